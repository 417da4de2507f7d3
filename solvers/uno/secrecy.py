"""A drawn card that fits is its holder's secret, and so is the draw, until they play the card or pass."""

from msgspec.structs import replace

from solvers.uno.state import Round, Seat


def as_seen_by(round: Round, seat: Seat | None) -> Round:
    """The round to show this seat, or with None the public: without another's secret draw. Hands are not hidden."""
    if round.secret_draw is None or seat == round.turn:
        return round
    before, holder = round.secret_draw.before, round.turn
    shown = replace(round, phase="turn", drawn=None, secret_draw=None, set_aside=before.set_aside).copy()
    shown.flips_to = before.flips_to
    for layer, earlier in zip(shown.layers, before.layers, strict=True):
        layer.hands[holder], layer.pile, layer.discards = earlier.hands[before.turn], earlier.pile, earlier.discards
    shown.tells[holder], shown.called[holder] = before.tells[before.turn], before.called[before.turn]
    return shown
