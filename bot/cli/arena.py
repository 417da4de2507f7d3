"""`tekateki arena`."""

from random import Random

import click
import msgspec

from bot.cli.terminal import Progress, json_option, show, show_json
from solvers.uno.arena import run_arena
from solvers.uno.decks import DECKS
from solvers.uno.setup import Rules
from solvers.uno.strategies import STRATEGIES
from solvers.wording import Text, joined, listed

_STRATEGY = click.Choice(STRATEGIES, case_sensitive=False)


@click.command(epilog=f"The strategies are {listed(STRATEGIES)}.")
@click.argument("strategy", type=_STRATEGY, metavar="STRATEGY")
@click.argument("opponent", type=_STRATEGY, metavar="OPPONENT")
@click.option("--players", type=click.IntRange(2, 10), default=2, show_default=True, metavar="N", help="Table size.")
@click.option("--rounds", type=click.IntRange(min=1), default=2000, show_default=True, metavar="N", help="How many.")
@click.option("--seed", type=int, metavar="S", help="A whole number. The same seed gives the same result.")
@click.option(
    "--deck", type=click.Choice(DECKS, case_sensitive=False), default="classic", show_default=True, help="The cards."
)
@json_option
def arena(strategy: str, opponent: str, players: int, rounds: int, seed: int | None, deck: str, as_json: bool) -> None:
    """Play one UNO strategy against copies of another.

    Seats are rotated, and there are no house rules.
    """
    if objection := Rules(deck_name=deck).objection_to(players):
        raise click.BadParameter(objection, param_hint="'--players'")
    seed = Random().getrandbits(32) if seed is None else seed
    with Progress(Text.meaning("after a progress bar's count", "rounds"), rounds) as progress:
        result = run_arena(strategy, opponent, players, rounds, seed, progress.advance, deck=deck)
    if as_json:
        show_json(msgspec.structs.asdict(result))
        return
    summary = Text.plural(
        "{strategy} against {opponent}: {players} players, {count} round, seed {seed}",
        "{strategy} against {opponent}: {players} players, {count} rounds, seed {seed}",
        count=result.rounds,
        strategy=strategy,
        opponent=opponent,
        players=players,
        seed=str(seed),
    )
    won, margin, par = (f"{share:.1%}" for share in (result.win_rate, result.margin, 1 / players))
    show(summary if deck == "classic" else joined([DECKS[deck].title, summary], " · "))
    show(Text("Rounds won:     {won} ± {margin} (95% margin; par is {par})", won=won, margin=margin, par=par))
    show(Text("Points a round: {points}", points=f"{result.points_per_round:.1f}"))
