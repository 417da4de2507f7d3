"""A new kind of puzzle is its rules, its picture, its page and its declaration."""

import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
DECLARATION = """
class Latin(PrintableKind):
    def puzzle(self):
        from solvers.latin.puzzle import PUZZLE
        return PUZZLE

    def art(self):
        from bot.render import latin
        return latin

    def paper(self):
        from bot.paper import latin
        return latin

DECLARED = {"latin": Latin(),"""


def test_a_fifth_puzzle_keeps_the_contract_and_is_played_on_both_front_ends(tmp_path):
    for folder in ("bot", "solvers", "assets", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    shutil.copytree(HERE / "latin", tmp_path / "solvers/latin")
    shutil.copy(HERE / "art.py", tmp_path / "bot/render/latin.py")
    shutil.copy(HERE / "paper.py", tmp_path / "bot/paper/latin.py")
    catalogue = tmp_path / "solvers/catalogue.py"
    catalogue.write_text(catalogue.read_text().replace('"mahjong")', '"mahjong", "latin")'))
    kinds = tmp_path / "bot/kinds.py"
    kinds.write_text(kinds.read_text().replace("\nDECLARED: dict[str, Kind[Any]] = {", DECLARATION))

    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "journey or latin"]
    command += ["tests/fifth/journey.py", "tests/bot/commands/test_every_kind.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and "9 passed" in done.stdout, done.stdout + done.stderr
