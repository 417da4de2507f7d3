"""Checking a choice among named options, such as a difficulty or a method."""

from collections.abc import Collection

from solvers.puzzle import Options, PuzzleError
from solvers.wording import Template, Text, listed, quoted

NO_SUCH_DIFFICULTY = Template("{typed} is not a difficulty. Choose {names}.")
NO_SUCH_METHOD = Template("{typed} is not a method for this kind of puzzle. Choose {names}.")
NO_SUCH_TECHNIQUE = Template("{typed} is not a technique for this kind of puzzle. Choose {names}.")
# A menu in chat shows these translated, but the command line takes them in English, so a translation gives both.
_SHOWN = {
    "easy": Text.meaning("grade, with its English in brackets", "easy"),
    "medium": Text.meaning("grade, with its English in brackets", "medium"),
    "hard": Text.meaning("grade, with its English in brackets", "hard"),
}


def technique_of(options: Options) -> str | None:
    """The technique to practise, which sets the size and the grade itself."""
    if (technique := dict(options.others).get("technique")) is None:
        return None
    if options.size is not None or options.difficulty:
        raise PuzzleError(Text("A technique sets its own size and difficulty, so leave those out."))
    return str(technique)


def chosen(typed: str | None, names: Collection[str], refusal: Template, default: str) -> str:
    """The name that was meant, in whichever letter case it was typed. The refusal is given `typed` and `names`."""
    name = (typed or "").strip().lower() or default
    if name not in names:
        shown = listed((_SHOWN.get(each, each) for each in names), "or")
        raise PuzzleError(refusal.fill(typed=quoted(typed or name), names=shown))
    return name
