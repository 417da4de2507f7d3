"""The schema, as ordered steps. A released step never changes: add another."""

APPLICATION_ID = 0x54454B41  # "TEKA"

_FORMAT_1 = f"""
PRAGMA application_id = {APPLICATION_ID};

-- Game time stands still while the bot is down. Deadlines and `touched` columns are in game time.
CREATE TABLE clock (id INTEGER PRIMARY KEY CHECK (id = 1), game_time REAL NOT NULL);

-- Server 0 holds direct messages.
CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL DEFAULT '{{}}',
    next_post REAL,
    removed REAL
);
CREATE INDEX servers_by_next_post ON servers (next_post) WHERE next_post IS NOT NULL;

CREATE TABLE members (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    member INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (server, member)
) WITHOUT ROWID;
CREATE INDEX members_by_member ON members (member);

-- Ids are never used twice, so an old button cannot reach a new game.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel INTEGER NOT NULL,
    kind TEXT NOT NULL,
    role TEXT NOT NULL,
    day TEXT,
    open INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    deadline REAL,
    touched REAL NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE UNIQUE INDEX one_game_a_channel ON games (server, channel, role) WHERE open AND role IN ('table', 'shared');
CREATE INDEX games_by_server ON games (server, role, day);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;

-- Snapshots know players only by number.
CREATE TABLE players (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    member INTEGER NOT NULL,
    touched REAL NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX players_by_member ON players (member, game);

-- The public messages that show a game, and the revision that each is known to show.
CREATE TABLE posts (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    part TEXT NOT NULL,
    message INTEGER,
    revision INTEGER NOT NULL,
    PRIMARY KEY (game, part)
) WITHOUT ROWID;

CREATE TABLE dailies (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    snapshot TEXT NOT NULL,
    PRIMARY KEY (server, day, kind)
);

CREATE TABLE results (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game INTEGER NOT NULL,
    round INTEGER NOT NULL,
    member INTEGER NOT NULL,
    kind TEXT NOT NULL,
    variant TEXT NOT NULL,
    finished TEXT NOT NULL,
    won INTEGER NOT NULL,
    points INTEGER NOT NULL,
    seconds INTEGER,
    hints INTEGER NOT NULL,
    daily TEXT,
    PRIMARY KEY (server, game, round, member)
) WITHOUT ROWID;
CREATE INDEX results_by_member ON results (member, server, daily, kind);
CREATE INDEX results_by_daily ON results (server, daily, kind, hints, seconds) WHERE daily IS NOT NULL;

-- Sums of results for 'all', each month and each week, so that a leaderboard never reads the results.
-- The variant '' sums all of a kind's variants.
CREATE TABLE totals (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    period TEXT NOT NULL,
    kind TEXT NOT NULL,
    member INTEGER NOT NULL,
    variant TEXT NOT NULL,
    played INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    points INTEGER NOT NULL,
    best_seconds INTEGER,
    PRIMARY KEY (server, period, kind, member, variant)
) WITHOUT ROWID;
CREATE INDEX totals_by_rank ON totals (server, period, kind, variant, wins DESC, points DESC, played);
CREATE INDEX totals_by_member ON totals (member, server, period);
"""

_FORMAT_2 = """
-- A JSON object of deadlines by name. `deadline` is the earliest of them.
ALTER TABLE games ADD COLUMN timers TEXT NOT NULL DEFAULT '{}';
UPDATE games SET timers = json_object('turn', deadline) WHERE deadline IS NOT NULL;

CREATE INDEX results_by_day ON results (server, finished);

-- When someone who had seen this puzzle was erased: the newest game, and those that could be joined, as ,4,17,
ALTER TABLE dailies ADD COLUMN exposed_at INTEGER;
ALTER TABLE dailies ADD COLUMN open_then TEXT;

ALTER TABLE posts ADD COLUMN refusal TEXT;
-- Replaced messages that are still to be deleted.
CREATE TABLE leftovers (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    message INTEGER NOT NULL,
    PRIMARY KEY (game, message)
) WITHOUT ROWID;

-- When a server that has the commands but not the bot last used them.
ALTER TABLE servers ADD COLUMN used_without_bot REAL;

-- A member's own view of a board, as JSON: cursor, pencil marks and half-made move.
ALTER TABLE players ADD COLUMN view TEXT NOT NULL DEFAULT '{}';

CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    member INTEGER NOT NULL,
    text TEXT NOT NULL,
    made REAL NOT NULL
);
CREATE INDEX drafts_by_member ON drafts (member);

CREATE TABLE preferences (member INTEGER PRIMARY KEY, pings INTEGER NOT NULL, language TEXT);

-- A server's own word lists. `key` is the name without its letter case.
CREATE TABLE themes (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    words TEXT NOT NULL,
    PRIMARY KEY (server, key)
);
"""

_FORMAT_3 = """
ALTER TABLE preferences ADD COLUMN pictures INTEGER NOT NULL DEFAULT 1;

-- What is remembered of a member from one game to the next, as JSON.
CREATE TABLE memos (
    member INTEGER NOT NULL,
    topic TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (member, topic)
) WITHOUT ROWID;

-- The language of whoever started a game, for its public messages where the server has none.
CREATE TABLE game_languages (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, language TEXT NOT NULL);

-- Nothing is kept of an erasure any more. `solvers` counts those who ranked, whether or not they were erased later.
CREATE TABLE plain_dailies (
    server INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    snapshot TEXT NOT NULL,
    solvers INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server, day, kind)
);
INSERT INTO plain_dailies SELECT server, day, kind, snapshot, (
    SELECT count(*) FROM results WHERE server = dailies.server AND daily = dailies.day AND kind = dailies.kind
) FROM dailies;
DROP TABLE dailies;
ALTER TABLE plain_dailies RENAME TO dailies;

-- The zone named EST has no summer time, and is never the one that was meant.
UPDATE servers SET settings = json_set(settings, '$.time_zone', 'America/New_York')
    WHERE json_extract(settings, '$.time_zone') = 'EST';

-- Of an UNO round: its deck and, against computers only, their level.
ALTER TABLE results ADD COLUMN deck TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN level TEXT NOT NULL DEFAULT '';

-- The points of the dailies played so far: for each day, and for the week, the month and all time.
WITH days AS (
    SELECT server, member, daily, date(daily, '-3 days', 'weekday 4') AS thursday,
        max(1 + 9 * (field - rank) / max(field - 1, 1)) AS points
    FROM (
        SELECT server, member, daily, rank() OVER (PARTITION BY server, daily, kind ORDER BY hints, seconds) AS rank,
            count(*) OVER (PARTITION BY server, daily, kind) AS field
        FROM results WHERE daily IS NOT NULL AND server != 0
    ) GROUP BY server, member, daily
), periods AS (
    SELECT server, member, points, daily AS period FROM days
    UNION ALL SELECT server, member, points, printf('%.4s-W%02d', thursday, (strftime('%j', thursday) + 6) / 7)
        FROM days
    UNION ALL SELECT server, member, points, substr(daily, 1, 7) FROM days
    UNION ALL SELECT server, member, points, 'all' FROM days
)
INSERT INTO totals SELECT server, period, 'daily', member, '', count(*), 0, sum(points), NULL
    FROM periods GROUP BY server, period, member;
"""

MIGRATIONS = [_FORMAT_1, _FORMAT_2, _FORMAT_3]
