import pytest

from bot.cli import main
from bot.config import NAMES
from tests.bot.cli.running import Outcome


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    """An empty working folder, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    path = tmp_path / "data" / "tekateki.db"
    monkeypatch.setenv("DATABASE_PATH", str(path))
    return path


@pytest.fixture
def tekateki(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run
