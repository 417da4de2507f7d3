"""The `tekateki` command. Heavy libraries are imported inside the commands that need them."""

from collections.abc import Sequence

import click

from bot.cli import arena, doctor, hosting, puzzles
from bot.cli.terminal import Exit, complain, drop_unwritable_output, prepare_streams, report_fault
from bot.config import SetupError
from solvers.puzzle import PuzzleError

__all__ = ["main"]


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    commands=[*hosting.COMMANDS, *puzzles.COMMANDS, arena.arena, doctor.doctor],
)
@click.version_option(package_name="tekateki")
@click.pass_context
def tekateki(context: click.Context) -> int | None:
    """A Discord bot for UNO, word search, kakuro, antimagic squares and mahjong solitaire.

    With no command, it connects to Discord if DISCORD_TOKEN is set, and otherwise starts the playground.
    """
    return None if context.invoked_subcommand else hosting.run_or_play()


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    try:
        return int(tekateki.main(arguments, prog_name="tekateki", standalone_mode=False) or Exit.OK)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "tekateki"
        message = " ".join(error.format_message().split())
        complain(f"{message}{'' if message.endswith(('.', '?', ')')) else '.'} See `{command} --help`.")
        return Exit.BAD_INPUT
    except (PuzzleError, SetupError) as error:
        complain(str(error))
        return Exit.BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        return Exit.INTERRUPTED
    except Exception as error:
        return report_fault(error)
    finally:
        drop_unwritable_output()
