"""What decks are made of: colours, symbols with their effects, and faces."""

from dataclasses import dataclass
from functools import cached_property

from solvers.wording import Template, Text, verbatim

Card = int  # the number of a face in its deck, as stored in snapshots and buttons
Colour = int

RED, YELLOW, GREEN, BLUE = LIGHT = (0, 1, 2, 3)
NO_COLOUR = 4
PINK, TEAL, ORANGE, PURPLE = DARK = (5, 6, 7, 8)

# A colour within a sentence, standing alone, and in a card's name.
_COLOUR_WORDS = {
    RED: (Text("red"), Text("Red"), Template("Red {symbol}")),
    YELLOW: (Text("yellow"), Text("Yellow"), Template("Yellow {symbol}")),
    GREEN: (Text("green"), Text("Green"), Template("Green {symbol}")),
    BLUE: (Text("blue"), Text("Blue"), Template("Blue {symbol}")),
    PINK: (Text("pink"), Text("Pink"), Template("Pink {symbol}")),
    TEAL: (Text("teal"), Text("Teal"), Template("Teal {symbol}")),
    ORANGE: (Text("orange"), Text("Orange"), Template("Orange {symbol}")),
    PURPLE: (Text("purple"), Text("Purple"), Template("Purple {symbol}")),
}
COLOUR_NAMES = {colour: words[0] for colour, words in _COLOUR_WORDS.items()}
COLOUR_LABELS = {colour: words[1] for colour, words in _COLOUR_WORDS.items()}


@dataclass(frozen=True, eq=False)
class Symbol:
    """A number, or a set of effects. Cards match by symbol; rules, strategies and art go by the fields."""

    name: Text
    number: int | None = None
    draws: int = 0  # the next player draws this many and loses the turn
    draws_to_colour: bool = False  # the next player draws until the colour in force comes, and loses the turn
    roulette: bool = False  # the same, but they name the colour themselves and draw in the open
    can_be_challenged: bool = False  # it is a bluff if its player holds the colour in force
    skips: bool = False
    skips_everyone: bool = False
    reverses: bool = False
    flips: bool = False
    discards_colour: bool = False  # its player's other cards of its colour go with it

    @cached_property
    def punishes(self) -> bool:
        """Whether the next player has to draw."""
        return self.draws > 0 or self.draws_to_colour or self.roulette

    @cached_property
    def steers(self) -> bool:
        """Whether someone other than the next player gets the turn."""
        return self.punishes or self.skips or self.skips_everyone or self.reverses


NUMBERS = tuple(Symbol(verbatim(str(number)), number) for number in range(10))
SKIP = Symbol(Text.meaning("card", "Skip"), skips=True)
SKIP_EVERYONE = Symbol(Text.meaning("card", "Skip Everyone"), skips_everyone=True)
REVERSE = Symbol(Text.meaning("card", "Reverse"), reverses=True)
FLIP = Symbol(Text.meaning("card", "Flip"), flips=True)
DISCARD_ALL = Symbol(Text.meaning("card", "Discard All"), discards_colour=True)
DRAW_ONE = Symbol(Text.meaning("card", "Draw One"), draws=1)
DRAW_TWO = Symbol(Text.meaning("card", "Draw Two"), draws=2)
DRAW_FOUR = Symbol(Text.meaning("card", "Draw Four"), draws=4)
DRAW_FIVE = Symbol(Text.meaning("card", "Draw Five"), draws=5)
WILD = Symbol(Text.meaning("card", "Wild"))
WILD_DRAW_TWO = Symbol(Text.meaning("card", "Wild Draw Two"), draws=2, can_be_challenged=True)
WILD_DRAW_FOUR = Symbol(Text.meaning("card", "Wild Draw Four"), draws=4, can_be_challenged=True)
WILD_DRAW_COLOUR = Symbol(Text.meaning("card", "Wild Draw Colour"), draws_to_colour=True, can_be_challenged=True)
WILD_REVERSE_DRAW_FOUR = Symbol(Text.meaning("card", "Wild Reverse Draw Four"), draws=4, reverses=True)
WILD_DRAW_SIX = Symbol(Text.meaning("card", "Wild Draw Six"), draws=6)
WILD_DRAW_TEN = Symbol(Text.meaning("card", "Wild Draw Ten"), draws=10)
WILD_ROULETTE = Symbol(Text.meaning("card", "Wild Colour Roulette"), roulette=True)


@dataclass(frozen=True, eq=False)
class Face:
    """All that a picture or a sentence needs to know of a card."""

    colour: Colour  # NO_COLOUR for a wild
    symbol: Symbol
    points: int
    palette: tuple[Colour, ...]  # the colours of its side of the deck

    @cached_property
    def is_wild(self) -> bool:
        return self.colour == NO_COLOUR

    @cached_property
    def names_colour(self) -> bool:
        """Whether its player chooses the colour."""
        return self.is_wild and not self.symbol.roulette

    @cached_property
    def name(self) -> Text:
        """Such as "Red 7", "Blue Draw Two" or "Wild"."""
        return self.symbol.name if self.is_wild else _COLOUR_WORDS[self.colour][2].fill(symbol=self.symbol.name)
