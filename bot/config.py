"""Settings from the environment, then from `.env` in the working folder."""

import io
import logging
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bot import lost_token
from bot.reading.text import decoded
from solvers.wording import Explained, Template, Text, joined

NAMES = ("DISCORD_TOKEN", "DATABASE_PATH", "LOG_LEVEL", "SHARD_COUNT", "SHARD_IDS")
_TOKEN_ADVICE = Text("In Discord's developer portal, open your application's Bot tab, press Reset Token and copy that.")

_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_MAX_FILE_BYTES = 1024 * 1024
_MAX_SHARDS = 10_000
_QUOTES = "\"'“”‘’`"
_NAME = "|".join(NAMES)
_OTHER_FILES = ("*.env", ".env*", "env", "env.txt", "*.env.txt", "token.txt")
_MISTAKEN_FOR_TOKENS = {
    r"[0-9]{17,20}": Template("{setting} looks like an application ID, not a bot token."),
    r"[0-9a-f]{64}": Template("{setting} looks like a public key, not a bot token."),
    r"[\w-]{32}": Template("{setting} looks like a client secret, not a bot token."),
    r"https?://.*": Template("{setting} looks like a web address, not a bot token."),
    r"(?s).*": Template("{setting} is not a bot token, which has three parts joined by dots."),
}


class SetupError(Explained):
    """Something that the host must put right. The message says what and how, and never holds a secret."""


@dataclass(frozen=True)
class Shards:
    count: int | None = None  # None leaves it to Discord
    ids: tuple[int, ...] | None = None  # None for all


@dataclass(frozen=True)
class Settings:
    """Each setting is checked when it is asked for, so that one a command does not need cannot stop it."""

    values: Mapping[str, str] = field(repr=False)
    sources: Mapping[str, Path | Text]
    env_file: Path

    def mislaid_token(self) -> Text | None:
        """Advice, if there is a good token under another name, in another file or with something round it."""
        folder = self.env_file.parent
        if found := lost_token.in_env_file(_read(self.env_file), self.env_file) or lost_token.in_environment(
            os.environ
        ):
            return found
        for path in sorted({path for pattern in _OTHER_FILES for path in folder.glob(pattern)} - {self.env_file}):
            with suppress(SetupError):
                if found := lost_token.in_other_file(_read(path), path):
                    return found
        if (folder / ".env.rtf").exists():
            return Text("There is a .env.rtf here: save it as plain text, named just .env.")
        return None

    def token(self) -> str:
        if "DISCORD_TOKEN" not in self.values:
            unset = Text("DISCORD_TOKEN is not set, in the environment or in {path}.", path=self.env_file)
            advice = joined([_TOKEN_ADVICE, Text("Then add the line DISCORD_TOKEN=... to that file.")])
            raise SetupError(joined([unset, self.mislaid_token() or advice]))
        token = re.sub(r"(?i)^Bot\s+", "", self.values["DISCORD_TOKEN"])
        if lost_token.application_id(token) is not None:
            return token
        # A bad value in the environment hides a good line in the file, which is then not at fault.
        is_from_file = self.sources["DISCORD_TOKEN"] == self.env_file
        if found := self.mislaid_token() if is_from_file else lost_token.in_environment(os.environ):
            raise SetupError(found)
        mistake = next(mistake for pattern, mistake in _MISTAKEN_FOR_TOKENS.items() if re.fullmatch(pattern, token))
        raise SetupError(joined([self._error("DISCORD_TOKEN", mistake).text, _TOKEN_ADVICE]))

    def database_path(self) -> Path:
        if "DATABASE_PATH" not in self.values:
            import platformdirs

            return platformdirs.user_data_path("tekateki", appauthor=False) / "tekateki.db"
        given = self.values["DATABASE_PATH"]
        try:
            os.fsencode(given)
        except UnicodeEncodeError:  # a service with an ASCII locale, on a disk whose names are UTF-8
            given = os.fsdecode(given.encode())
        path = Path(os.path.expanduser(os.path.expandvars(given))).absolute()  # noqa: PTH111 (this one never raises)
        if given.endswith(("/", os.sep)) or os.path.isdir(path):  # noqa: PTH112 (nor does this)
            problem = Template("{setting} is a folder. Name a file in it, such as {example}.")
            raise self._error("DATABASE_PATH", problem, example=path / "tekateki.db")
        return path

    def playground_path(self) -> Path:
        path = self.database_path()
        return path.with_name(f"{path.stem}-playground{path.suffix}")

    def health_path(self) -> Path:
        path = self.database_path()
        return path.with_name(f"{path.name}.health")

    def log_level(self) -> str:
        level = self.values.get("LOG_LEVEL", "INFO").upper()
        level = "WARNING" if level == "WARN" else level
        if level not in _LOG_LEVELS:
            raise self._error("LOG_LEVEL", Template("{setting} must be one of {names}."), names=", ".join(_LOG_LEVELS))
        return level

    def shards(self) -> Shards:
        if "SHARD_COUNT" not in self.values:
            if "SHARD_IDS" in self.values:
                problem = Template("{setting} needs SHARD_COUNT, the number of shards in all processes together.")
                raise self._error("SHARD_IDS", problem)
            return Shards()
        given = self.values["SHARD_COUNT"]
        if not re.fullmatch(r"[0-9]{1,5}", given) or not 1 <= int(given) <= _MAX_SHARDS:
            problem = Template("{setting} must be a whole number from 1 to {most}.")
            raise self._error("SHARD_COUNT", problem, most=str(_MAX_SHARDS))
        return Shards(int(given), self._shard_ids(int(given)) if "SHARD_IDS" in self.values else None)

    def _shard_ids(self, count: int) -> tuple[int, ...]:
        ids: set[int] = set()
        listing = re.sub(r"\s*[-–]\s*", "-", self.values["SHARD_IDS"].strip("[]"))
        for part in re.findall(r"[^\s,;]+", listing) or [""]:
            span = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
            if span is None or int(span[1]) > int(span[2] or span[1]):
                problem = Template("{setting} must be numbers or ranges with commas between them, such as 0,1,4-7.")
                raise self._error("SHARD_IDS", problem)
            last = int(span[2] or span[1])
            if last >= count:
                problem = Template("{setting} names shard {shard}, but SHARD_COUNT={shards} allows 0 to {most}.")
                raise self._error("SHARD_IDS", problem, shard=str(last), shards=str(count), most=str(count - 1))
            ids.update(range(int(span[1]), last + 1))
        return tuple(sorted(ids))

    def _error(self, name: str, problem: Template, **values: object) -> SetupError:
        setting = Text("{name} (from {source})", name=name, source=self.sources[name])
        return SetupError(problem.fill(setting=setting, **values))


def load_settings() -> Settings:
    env_file = Path(".env").absolute()
    values: dict[str, str] = {}
    sources: dict[str, Path | Text] = {}
    for source, given in ((env_file, _parse(_read(env_file), env_file)), (Text("the environment"), os.environ)):
        for name in NAMES:
            # Docker's --env-file and Windows' `set` hand over the quotes too.
            if value := given.get(name, "").strip().strip(_QUOTES).strip():
                values[name], sources[name] = value, source
    return Settings(values, sources, env_file)


def _read(path: Path) -> str:
    try:
        if path.is_dir():  # a common name for a virtual environment
            return ""
        with path.open("rb") as stream:
            data = stream.read(_MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise SetupError(Text("Cannot read {path}: {reason}.", path=path, reason=error.strerror)) from None
    if len(data) > _MAX_FILE_BYTES:
        raise SetupError(Text("{path} is larger than 1 MB. It should hold a few NAME=value lines.", path=path))
    # Windows PowerShell's >> appends UTF-16 to a file that did not begin in it.
    found = decoded(data if b"\0" in data[:4] else data.replace(b"\0", b""))
    if found is None or found.text.startswith("{\\rtf"):
        raise SetupError(Text("{path} is not plain text. Save it as plain text, in UTF-8.", path=path))
    return found.text


def _parse(text: str, path: Path) -> dict[str, str]:
    """A line at a time, since dotenv would pass over a bad one in silence, and an open quote would swallow the next."""
    from dotenv import dotenv_values

    logging.getLogger("dotenv.main").disabled = True  # it would call every line the first
    values: dict[str, str] = {}
    for number, line in enumerate(text.translate(dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))).splitlines(), 1):
        # Other programs' lines are theirs to judge.
        if not re.match(rf"(?i)\s*(export\s+|set\s+|\$env:)?({_NAME})\b", line):
            continue
        # Between double quotes, the \t of C:\tekateki would become a tab.
        found = dotenv_values(stream=io.StringIO(line.replace("\\", "\0")), interpolate=False)
        name, value = next(iter(found.items()), ("", None))
        if value is None or name.upper() not in NAMES:
            problem = Template("Line {line} of {path} cannot be read. Write it as NAME=value, and close any quotes.")
            raise SetupError(problem.fill(line=number, path=path))
        if value.strip():
            values[name.upper()] = value.replace("\0", "\\")
    return values
