"""Reads a hint as a player would, and checks each sentence against the board. It shares no code with the hints."""

import re

from solvers.mahjong.faces import group_name
from solvers.mahjong.puzzle import PUZZLE
from solvers.mahjong.rules import Position
from tests.solvers.mahjong.samples import Referee

PROOF, TOLD_PROOF, REASON, SOLVER_ONLY = "proof", "proof with a hidden face", "reason and solver", "solver only"
LABEL = r"\b[A-Z]{2}\b"


class Auditor:
    """A method's docstring is the sentence that it checks."""

    def __init__(self, board, hint):
        position, text = Position(board), PUZZLE.write(board)
        self.referee, self.hint = Referee(text), hint
        self.tile_of = {position.labels[index]: tile for tile, index in enumerate(position.tiles)}
        self.faces = [str(group_name(tile.face)) for tile in position.tiles.values()]
        spots = [tuple(map(int, line.split()[:3])) for line in text.splitlines()]
        tops = {}
        for tile, (x, y, _) in sorted(enumerate(spots), key=lambda item: item[1][2]):
            tops |= {(x + right, y + down): tile for right in (0, 1) for down in (0, 1)}
        self.seen, self.free = set(tops.values()), self.free_without(set())
        self.pair = self.tiles(hint.move)
        self.face = self.all_of(self.faces[min(self.pair)])
        self.rest, self.freed = self.face - self.pair, self.freed_by(self.pair)
        self.gone, self.found, self.losing = set(), set(), []

    def verdict(self):
        """What the hint rests on. A sentence that is false, or unknown here, fails."""
        assert self.pair in self.referee.moves(self.referee.all)
        assert self.faces[min(self.pair)] in self.hint.stages[1].text, "A pad shows the reason by itself"
        checks = [method for name, method in vars(Auditor).items() if name.startswith("says_")]
        for stage in self.hint.stages:
            text, marks = str(stage.text), stage.marks
            marked = {*marks.focus, *marks.context, *(label for pair in marks.pairs for label in pair)}
            assert set(re.findall(LABEL, text)) <= marked and self.tiles(" ".join(marked)) <= self.seen, text
            while text:
                match, check = next(((m, c) for c in checks if (m := re.match(c.__doc__ + r"\.( |$)", text))), (0, 0))
                assert match, f"Unknown sentence: {text}"
                assert check(self, *match.groups()[:-1]), f"Untrue: {match[0]}"
                text = text[match.end() :]
        assert ("solver" in self.found) != (PROOF in self.found), "What is not proved must be called the solver's"
        if PROOF in self.found:
            return TOLD_PROOF if "unseen" in self.found else PROOF
        return REASON if REASON in self.found else SOLVER_ONLY

    def tiles(self, text):
        return {self.tile_of[label] for label in re.findall(LABEL, text)}

    def all_of(self, face):
        return {tile for tile, other in enumerate(self.faces) if other == face}

    def free_without(self, gone):
        left = self.referee.all - gone
        return {tile for tile in left if self.referee.is_free(tile, left)}

    def freed_by(self, gone):
        return self.free_without(gone) - self.free

    def behind(self, tiles, gone=frozenset()):
        """The tiles that these lie on, or hem in."""
        return {
            other
            for other, (above, left, right) in enumerate(self.referee.holders)
            if other not in gone and (tiles & above or (tiles & (left | right) and left - gone and right - gone))
        }

    def names(self, text, tiles):
        """Whether the text lists just these: by label if they show, and otherwise by number and by what covers them."""
        shown, count, covers = re.fullmatch(r"(.*?)(?:(a|\d+) tiles? hidden under (.*))?", text).groups()
        hidden, more = tiles - self.seen, int((re.findall(r"(\d+) more", shown) or [0])[0])
        return (
            self.tiles(shown) <= tiles
            and len(self.tiles(shown)) + more == len(tiles & self.seen)
            and len(hidden) == (1 if count == "a" else int(count or 0))
            and all(self.referee.holders[tile][0] & self.tiles(covers) for tile in hidden)
        )

    def note(self, kind):
        self.found.add(kind)
        return True

    def proves(self, needed=frozenset()):
        """A proof that needs a hidden tile's face must own up to it."""
        return self.note(PROOF) and bool(needed - self.seen) == ("You will see" in self.hint.text)

    def can_wait(self, text, left, gone):
        waiting = self.tiles(text)
        is_ready = waiting == left or (waiting < left and waiting <= self.free_without(gone))
        return len(left) == 2 and waiting and is_ready and not self.behind(waiting, gone) and self.proves()

    def lead(self, moves):
        return len(self.freed) - max(len(self.freed_by(move)) for move in moves if move != self.pair)

    def says_where(self, face):
        r"""Look at the ([\w ]+) tiles"""
        return self.all_of(face) == self.face

    def says_remove(self, pair):
        r"""Remove (\w\w and \w\w)"""
        return self.tiles(pair) == self.pair

    def says_that_frees(self, tiles):
        r"""That frees ([^.]+)"""
        return self.names(tiles, self.freed)

    def says_last_pair(self, face):
        r"""Only two ([^.]+) tiles are left, and both are free\.[^.]+"""
        return self.says_where(face) and not self.rest and self.proves()

    def says_all_free(self, face):
        r"""Every ([^.]+) tile that is left is free[^.]+"""
        return self.says_where(face) and self.face <= self.free and self.proves()

    def says_only_pair(self, face):
        r"""Two ([^.]+) tiles make the only free pair[^.]+"""
        return self.says_where(face) and self.referee.moves(self.referee.all) == [self.pair] and self.proves()

    def says_frees_the_rest(self, pair, tiles, count):
        r"""Taking (\w\w and \w\w \([^.)]+\)) frees the rest of this face: ([^.]+)\. All (\d+) can go in a row[^.]+"""
        blocked = self.rest - self.free
        is_so = self.says_remove(pair) and blocked <= self.freed and int(count) == len(self.face)
        return is_so and self.names(tiles, blocked) and self.proves(blocked)

    def says_forced(self, face, tiles, pair):
        r"""The other two ([^.]+) tiles are ([^.]+)\. Neither is free until (\w\w or \w\w) has gone[^.]+"""
        is_so = self.says_where(face) and len(self.rest) == 2
        is_so = is_so and all(self.referee.holders[tile][0] & self.pair for tile in self.rest)
        return is_so and self.says_remove(pair) and self.names(tiles, self.rest) and self.proves(self.rest)

    def says_unseen(self):
        r"""You will see the hidden [^.]+ once you make the move"""
        return self.note("unseen") and all(self.referee.holders[tile][0] <= self.pair for tile in self.rest - self.seen)

    def says_spare(self, face, tile):
        r"""Three ([^.]+) tiles are free, and (\w\w) is in no tile's way\.[^.]+"""
        return self.says_where(face) and len(self.face & self.free) == 3 and self.can_wait(tile, self.rest, set())

    def says_spare_afterwards(self, pair, tiles):
        r"""Once (\w\w and \w\w \([^.)]+\)) are gone, ([^.]+) in no tile's way\.[^.]+"""
        return self.says_remove(pair) and self.can_wait(tiles, self.rest, self.pair)

    def says_run(self, face, steps):
        r"""Follow these pairs, starting with ([^:]+): ((?:\d\. \w\w \w\w(?:, )?)+)"""
        pairs = [self.tiles(step) for step in steps.split(", ")]
        self.gone = self.referee.all - self.referee.replay(pairs)
        return self.says_where(face) and pairs[0] == self.pair

    def left_by_run(self):
        return {tile for gone in self.gone for tile in self.all_of(self.faces[gone])} - self.gone

    def says_run_clears(self, faces):
        r"""That takes every ([^.]+) tile\. No face is left half taken[^.]+"""
        return set().union(*map(self.all_of, re.split(", | and ", faces))) == self.gone and self.proves()

    def says_run_leaves(self, face, tiles):
        r"""That finishes those faces, except for two ([^.]+) tiles\. ([^.]+) in no tile's way[^.]+"""
        return self.left_by_run() <= self.all_of(face) and self.can_wait(tiles, self.left_by_run(), self.gone)

    def says_part_of_the_way(self, pair, tiles):
        r"""Taking (\w\w and \w\w \([^.)]+\)) frees nothing yet, but it clears part of the way to ([^.]+)"""
        held = self.behind(self.pair) - self.pair
        return self.says_remove(pair) and not self.freed and self.names(tiles, held) and self.note(REASON)

    def says_frees(self, pair, tiles):
        r"""Taking (\w\w and \w\w \([^.)]+\)) frees ([^.]+)"""
        return self.says_remove(pair) and self.names(tiles, self.freed) and self.note(REASON)

    def says_new_pair(self, tiles, face):
        r"""Then ([^.]+) \(([^.]+)\) are free and match"""
        group = self.all_of(face)
        return self.tiles(tiles) <= group & self.free_without(self.pair) and len(group & self.free) < 2

    def says_last_two(self, face, tiles):
        r"""Then the last two ([^.]+) tiles, (\w\w and \w\w), can go"""
        return self.says_whole_face(face, tiles)

    def says_whole_face(self, face, tiles):
        r"""Then every ([^.]+) tile is free: ([^.]+)"""
        group = self.all_of(face)
        return self.names(tiles, group) and group & self.freed and group <= self.free_without(self.pair)

    def says_most(self, how):
        r"""No other pair frees (as many|more) tiles"""
        return self.lead(self.referee.moves(self.referee.all)) >= (how == "as many")

    def says_most_of_its_face(self):
        r"""Any other pair of this face frees fewer tiles"""
        return self.lead([move for move in self.referee.moves(self.referee.all) if move <= self.face]) > 0

    def says_stranded(self, upper, lower, pair):
        r"""(\w\w) lies on (\w\w), so those two can never pair: taking (\w\w and \w\w) would lose the board"""
        self.losing.append(pair)
        upper, lower = self.tile_of[upper], self.tile_of[lower]
        return upper in self.referee.holders[lower][0] and self.face - self.tiles(pair) == {upper, lower}

    def says_checked(self):
        r"""No simple rule proves it safe, but the solver has checked that you can still win"""
        return self.note("solver")

    def says_checked_both(self, pair):
        r"""The solver has checked that you can still win after that, but not after taking (\w\w and \w\w)"""
        self.losing.append(pair)
        return self.tiles(pair) <= self.face and self.note("solver")
