"""The questions of the mahjong course, and why each wrong answer is wrong."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

from solvers.bits import mask_of
from solvers.lessons import Choice, Exercise, Figure, Page, Question, Workshop
from solvers.mahjong import reasons, sentences
from solvers.mahjong.generate import deal
from solvers.mahjong.look import Look
from solvers.mahjong.rules import Board, Pair, Position, Removal, Spot, groups_of
from solvers.mahjong.safety import Proof, safe_pairs
from solvers.mahjong.solve import find_order, problem_of
from solvers.mahjong.spoken import face_name
from solvers.puzzle import Marks
from solvers.wording import Template, Text, joined, listed, verbatim

# Each upper tile lies across two others, so that every face shows.
_SPOTS = (*(Spot(x, y, 0) for y in (0, 2, 4) for x in range(0, 10, 2)), Spot(3, 0, 1), Spot(5, 2, 1), Spot(3, 4, 1))
_FEWEST_TILES = 12
_MAY_BE_NEEDED = Template(
    "{blocked} has the same face, and would still be blocked. It may need one of those two as its partner.",
    "{blocked} have the same face, and would still be blocked. They may need one of those two as a partner.",
)
_MAY_WAIT = Template("{tile} is not in the way of {fourth}, so it can wait and be its partner later.")
_MUST_GO = Template("{tile} lies on {fourth}. If those two were left to the last, they could never be paired.")


def guided(board: Board, moves: Sequence[tuple[str, str, Text, Text]], _: Workshop) -> Exercise:
    """Each move is a tile, its partner, what is said before, and what is said after."""
    questions = []
    for label, partner, before, after in moves:
        position = Position(board)
        tile, other = position.labels.index(label), position.labels.index(partner)
        following = board.then(Removal(0, (tile, other)))
        choices = [
            Choice(verbatim(partner), Page(after, Figure(following)), True)
            if index == other
            else _refused(board, tile, index)
            for index in position.in_order(range(len(board.tiles)))
        ]
        ask = Text("Which tile can be taken with {tile}?", tile=label)
        questions.append(Question(Page(before, Figure(board, Marks(focus=(label,)))), ask, tuple(choices), 4))
        board = following
    return tuple(questions)


def _refused(board: Board, tile: int, other: int) -> Choice:
    position = Position(board)
    label = position.labels[other]
    if other == tile or other not in position.tiles:
        return Choice(verbatim(label))
    matches = position.match(tile, other)
    why = sentences.why_blocked(position, other) if matches else sentences.faces_differ(position, (tile, other))
    return Choice(verbatim(label), Page(why, Figure(board, Marks(focus=(position.labels[tile],), wrong=(label,)))))


def safe_pair(technique: str, workshop: Workshop) -> Exercise:
    """One pair that this technique shows to be safe, and two that no plain reason does."""
    for board, position, _ in _positions(workshop):
        look = Look(board)
        proofs = safe_pairs(look, look.pairs)
        if {proof.technique for proof in proofs} != {technique}:
            continue
        safe = workshop.rng.choice(proofs)
        if len(risky := [pair for pair in look.pairs if not safe_pairs(look, [pair])][:2]) == 2:
            choices = [_safe(board, look, safe), *(_risky(board, pair) for pair in risky)]
            lead = Text("Any of these pairs can be taken. For each, look at the other tiles of its face.")
            ask = Text("Which pair is plainly safe?")
            figure = Figure(board, unseen=_in_the_way(position, [safe.pair, *risky]))
            return (Question(Page(lead, figure), ask, tuple(sorted(choices, key=attrgetter("label")))),)
    raise AssertionError("deals never run out")


def _in_the_way(position: Position, pairs: list[Pair]) -> Text:
    """What blocks the other tiles of these pairs' faces."""
    others = (tile for tile in position.in_order(position.tiles) if any(position.match(tile, one) for one, _ in pairs))
    return joined(sentences.why_blocked(position, tile) for tile in others if not position.is_free(tile))


def _safe(board: Board, look: Look, proof: Proof) -> Choice:
    pair, why = look.position.named(proof.pair), reasons.why_safe(look, proof)
    marks = Marks(focus=pair, context=tuple(label for label in why.marks.context if label not in pair))
    return Choice(joined(pair, " + "), Page(why.text, Figure(board, marks)), True)


def _risky(board: Board, pair: Pair) -> Choice:
    position, after = Position(board), Position(board.then(Removal(0, pair)))
    left = after.in_order(tile for tile in after.tiles if position.match(pair[0], tile) and not after.is_free(tile))
    named, blocked = position.named(pair), tuple(position.labels[tile] for tile in left)
    why = _MAY_BE_NEEDED.fill(count=len(blocked), blocked=listed(blocked))
    return Choice(joined(named, " + "), Page(why, Figure(board, Marks(context=named, wrong=blocked))))


def right_partner(workshop: Workshop) -> Exercise:
    """No face is all free, and of three free tiles, just one may not be left behind."""
    for board, position, groups in _positions(workshop):
        if any(all(map(position.is_free, group)) for group in groups):
            continue
        for group in groups:
            free = position.in_order(filter(position.is_free, group))
            if len(free) != 3:
                continue
            (fourth,) = set(group) - set(free)
            covering = set(free) & set(position.blockers(fourth)[0])
            if len(covering) == 1 and all(
                find_order(problem_of(board).without(mask_of({*free} - {waiting})), workshop.budget) is not None
                for waiting in set(free) - covering
            ):
                return (_which_must_go(board, position, free, fourth, *covering),)
    raise AssertionError("deals never run out")


def _which_must_go(board: Board, position: Position, free: list[int], fourth: int, cover: int) -> Question:
    labels, buried = [position.labels[tile] for tile in free], position.labels[fourth]

    def choice(label: str) -> Choice:
        if label == position.labels[cover]:
            page = Page(
                _MUST_GO.fill(tile=label, fourth=buried), Figure(board, Marks(focus=(label,), context=(buried,)))
            )
            return Choice(verbatim(label), page, True)
        marks = Marks(wrong=(label,), context=(buried,))
        return Choice(verbatim(label), Page(_MAY_WAIT.fill(tile=label, fourth=buried), Figure(board, marks)))

    lead = Text(
        "{tiles} all match ({face}), and all are free. Find the fourth tile of that face.",
        tiles=listed(labels),
        face=face_name(position, fourth),
    )
    figure = Figure(board, Marks(focus=tuple(labels)), unseen=sentences.why_blocked(position, fourth))
    return Question(
        Page(lead, figure), Text("Which of the three must be in the pair that you take?"), tuple(map(choice, labels))
    )


def _positions(workshop: Workshop) -> Iterator[tuple[Board, Position, list[list[int]]]]:
    """Those on the way to winning one fresh deal after another, with their sets of matching tiles."""
    while True:
        board = Board(deal(_SPOTS, workshop.rng, workshop.budget))
        order: list[Pair] = find_order(problem_of(board), workshop.budget) or []
        for pair in order[: (len(_SPOTS) - _FEWEST_TILES) // 2 + 1]:
            position = Position(board)
            yield board, position, groups_of(position.tiles)
            board = board.then(Removal(0, pair))
