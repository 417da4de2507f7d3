"""The controls under a board: a few buttons in public, and a kind's keys on a pad."""

from bot.chat import Button, Menu, MenuOption, Row, Style
from bot.commands.core.controls import control_id
from bot.commands.lessons.courses import link_after_solving
from bot.commands.puzzles.last_played import harder
from bot.commands.puzzles.open_pads import Screen
from bot.commands.puzzles.own_words import has_own_words
from bot.commands.puzzles.sitting import Sitting
from solvers.pad import ROW_LENGTH, Key, KeyMenu, Pad
from solvers.parts import Part
from solvers.wording import Text, verbatim

PLAY = Text.meaning("a puzzle", "Play")
RULES = Text("Rules")
SHOW_SOLUTION = Text("Show the solution")
_ARROWS = (("◀", 0, -1), ("▲", -1, 0), ("▼", 1, 0), ("▶", 0, 1))


def public_rows(sitting: Sitting) -> tuple[Row, ...]:
    if sitting.state.outcome in ("replaced", "closed", "removed"):
        return ()
    if sitting.state.outcome:
        return *ways_to_look(sitting), *afterwards(sitting, _removal(sitting))
    play = Button(control_id("pad.open", sitting.game.id), PLAY, "primary")
    answer, hint, check, undo, give_up = _standard(sitting, "board.undo")
    rows = (play, answer, hint, _rules(sitting)), (check, undo, give_up, *_removal(sitting))
    return *ways_to_look(sitting), *_actions(sitting), *rows


def ways_to_look(sitting: Sitting) -> tuple[Row, ...]:
    part = sitting.puzzle.part(sitting.state.board)
    return (arrows(sitting.game.id, part),) if part else ()


def arrows(game: int, part: Part) -> Row:
    """Each id ends with the arrow's place, since two that lead nowhere would be alike."""
    buttons = []
    for place, (arrow, down, across) in enumerate(_ARROWS):
        middle = part.next_middle(down, across)
        control = control_id("board.look", game, *(middle or part.middle), place)
        buttons.append(Button(control, verbatim(arrow), disabled=middle is None))
    return tuple(buttons)


def _rules(sitting: Sitting) -> Button:
    return Button(control_id("board.rules", 0, sitting.game.kind), RULES)


def remove_button(sitting: Sitting) -> Button:
    return Button(control_id("board.remove", sitting.game.id), Text.meaning("a board", "Remove"))


def _removal(sitting: Sitting) -> tuple[Button, ...]:
    """In plain sight only where a member's own words are."""
    return (remove_button(sitting),) if has_own_words(sitting.game.kind, sitting.state.options) else ()


def withdraw_button(sitting: Sitting) -> Button:
    return Button(control_id("board.quit.no", sitting.game.id), Text("Withdraw my vote"), "primary")


def is_typed(sitting: Sitting, pad: Pad) -> bool:
    """Whether the kind has no keys, so that moves are typed, and offers nothing else."""
    return pad == Pad() and not sitting.puzzle.actions(sitting.state.board)


def pad_rows(sitting: Sitting, pad: Pad, screen: Screen, has_voted: bool) -> tuple[Row, ...]:
    game = sitting.game.id
    answer, hint, check, undo, give_up = standard = _standard(sitting, "pad.undo")
    back = Button(control_id("pad.open", game), Text.meaning("button", "Back"))
    if screen.page == "reading":
        return ((*screen.offers, back),)
    rules = Button(control_id("pad.rules", game), RULES)
    if is_typed(sitting, pad):
        return standard, (rules,)
    if screen.page == "more":
        # Give up stands clear of the last row, where a second tap would confirm it.
        return (rules, withdraw_button(sitting) if has_voted else give_up), (answer, check, back)
    keys = [_row(game, index, row) for index, row in enumerate(pad.rows)]
    more = Button(control_id("pad.more", game), Text.meaning("button", "More"))
    last = (*(_button(game, key) for key in pad.spare), hint, undo, more)
    for offers in _actions(sitting):  # they join a stuck board's dead keys, so that Undo does not move
        first = keys[0] if keys and not isinstance(keys[0], Menu) else ()
        keys[:1] = [(*offers, *first)[:ROW_LENGTH]]
    return *keys, last


def _row(game: int, index: int, row: tuple[Key, ...] | KeyMenu) -> Row:
    if isinstance(row, KeyMenu):
        options = tuple(MenuOption(key.id, key.label) for key in row.keys)
        return Menu(control_id("pad.menu", game, index), row.prompt, options)
    return tuple(_button(game, key) for key in row)


def _button(game: int, key: Key) -> Button:
    style: Style = "success" if key.lit else "primary" if key.role == "move" else "secondary"
    return Button(control_id("pad", game, key.id), key.label, style, disabled=key.disabled)


def _standard(sitting: Sitting, undo: str) -> tuple[Button, ...]:
    game = sitting.game.id
    return (
        Button(control_id("board.form", game), Text.meaning("button", "Answer")),
        Button(control_id("board.hint", game), Text("Hint")),
        Button(control_id("board.check", game), Text.meaning("button", "Check")),
        Button(control_id(undo, game, sitting.state.moves), Text("Undo")),
        Button(control_id("board.quit", game), Text("Give up"), "danger"),
    )


def _actions(sitting: Sitting) -> tuple[tuple[Button, ...], ...]:
    state = sitting.state
    offers = tuple(
        Button(control_id("board.act", sitting.game.id, state.moves, action.name), action.label, "success")
        for action in sitting.puzzle.actions(state.board)
    )
    return (offers,) if offers else ()


def afterwards(sitting: Sitting, others: tuple[Button, ...] = ()) -> tuple[Row, ...]:
    game, options = sitting.game, sitting.state.options
    menu = Button(control_id("play.menu"), Text("More games"))
    if game.role in ("daily", "racer") or sitting.state.outcome in ("replaced", "removed"):
        return ((menu,),)
    again = control_id("board.again", game.id) if options else control_id("board.new", 0, game.kind)
    offers = [Button(again, Text("Play another"), "primary")]
    if not options or sitting.state.outcome != "solved":
        return ((*offers, menu, *others),)
    if harder(game.kind, options):
        offers.append(Button(control_id("board.again", game.id, "harder"), Text("A harder one")))
    return tuple(offers), (*link_after_solving(game.kind, options.difficulty or "medium"), menu, *others)
