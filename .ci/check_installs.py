"""Installs the last commit in each of the documented ways, and starts the result away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import urllib.parse
import urllib.request
from pathlib import Path

import dockerfile

CHECKOUT = Path(__file__).resolve().parent.parent
KINDS = ("wordsearch", "kakuro", "antimagic", "mahjong")
LANGUAGES = ("english", "indonesian", "spanish", "portuguese")
PATIENCE_SECONDS = 120
NOT_INHERITED = "DISCORD_TOKEN DATABASE_PATH LOG_LEVEL SHARD_COUNT SHARD_IDS PYTHONPATH VIRTUAL_ENV"


def require(holds, problem):
    if not holds:
        sys.exit(f"Failed: {problem}")


def expect(status, command, folder, env, stdin=""):
    done = subprocess.run(command, cwd=folder, env=env, input=stdin, capture_output=True, encoding="utf-8")
    require(done.returncode == status, f"{command} exited {done.returncode}, not {status}\n{done.stdout}{done.stderr}")
    return done


def check_puzzles(folder, env):
    """Word lists, layouts and fonts must all have been packed."""
    for kind in KINDS:
        made = expect(0, ["tekateki", "generate", kind, "--seed=1", f"--png={kind}.png"], folder, env)
        require((folder / f"{kind}.png").read_bytes().startswith(b"\x89PNG"), f"no picture of {kind}")
        expect(0, ["tekateki", "solve", kind, "-"], folder, env, made.stdout)


def check_languages(folder, env):
    """So must the catalogues."""
    made = expect(0, ["tekateki", "generate", "kakuro", "--seed=1"], folder, env).stdout
    hints = {
        expect(0, ["tekateki", "--locale", name, "hint", "kakuro", "-"], folder, env, made).stdout for name in LANGUAGES
    }
    require(len(hints) == len(LANGUAGES), "two languages gave the same hint")


def check_playground(folder, env):
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    process = subprocess.Popen(["tekateki"], cwd=folder, env=env, stdout=subprocess.PIPE, encoding="utf-8")
    watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
    watchdog.start()
    try:
        addresses = (found[0] for line in process.stdout if (found := re.search(r"http://127\.0\.0\.1:\d+/?", line)))
        address = next(addresses, None)
        require(address, "the playground printed no address")
        links = re.findall(r'(?:src|href)="([^":#]+)"', fetch(address).read().decode())
        require(links, "the playground's page has no script or style sheet")
        for link in links:
            require(fetch(urllib.parse.urljoin(address, link)).read(), f"the playground's {link} is empty")
        process.terminate()
        require(process.wait() == 0, "SIGTERM did not end the playground with status 0")
    finally:
        watchdog.cancel()
        process.kill()


def check_image(source, scratch):
    image = dockerfile.build(source, scratch)
    require(image.user.partition(":")[0] not in ("root", "0"), "the image runs as root")
    require("DISCORD_TOKEN" in expect(2, image.command, image.workdir, image.env).stderr, "no word of the token")
    expect(1, image.health_check, image.workdir, image.env)
    check_puzzles(image.workdir, image.env)
    check_languages(image.workdir, image.env)
    expect(0, ["tekateki", "read", "kakuro", "kakuro.png"], image.workdir, image.env)
    check_playground(image.workdir, image.env)


def check_tool(requirement, scratch, *options):
    env = os.environ | {
        "UV_TOOL_DIR": str(scratch / "tools"),
        "UV_TOOL_BIN_DIR": str(scratch / "bin"),
        "DATABASE_PATH": str(scratch / "data" / "tekateki.db"),
        "PATH": f"{scratch / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    expect(0, ["uv", "tool", "install", requirement, *options], scratch, env)
    check_puzzles(scratch, env)
    check_languages(scratch, env)
    check_playground(scratch, env)
    return env


def check_wheel(source, scratch):
    # Built by way of the source distribution, which checks that too.
    expect(0, ["uv", "build", "--out-dir", str(scratch / "dist")], source, os.environ)
    check_tool(str(next(scratch.glob("dist/*.whl"))), scratch)


def check_git_url(source, scratch):
    check_tool(f"git+{source.as_uri()}", scratch)


def check_oldest_libraries(source, scratch):
    """The lowest version of each library that pyproject.toml allows."""
    oldest = str(scratch / "oldest.txt")
    compiling = ["uv", "pip", "compile", "pyproject.toml", "--extra=photos", "--resolution=lowest-direct", "-o", oldest]
    expect(0, compiling, source, os.environ)
    env = check_tool(f"{source}[photos]", scratch, "--constraints", oldest)
    expect(0, ["tekateki", "read", "kakuro", "kakuro.png"], scratch, env)
    for encoding in ("cp1252", "utf-16", "utf-32"):
        (scratch / "words.txt").write_bytes("limão\ncoração\nmaçã\n".encode(encoding))
        made = expect(0, ["tekateki", "generate", "wordsearch", "--words=words.txt", "--seed=1"], scratch, env)
        require("LIMÃO" in made.stdout.upper(), f"a list in {encoding} was misread")
    expect(0, ["tekateki", "generate", "kakuro", "--pdf=kakuro.pdf"], scratch, env)


def export_last_commit(source):
    """Into a repository of its own, since uv cannot install from a shallow clone."""
    git = ["git", "-c", "user.name=ci", "-c", "user.email=ci@localhost", "-c", "commit.gpgsign=false"]
    expect(0, [*git, "clone", str(CHECKOUT), str(source)], source.parent, os.environ)
    shutil.rmtree(source / ".git")
    for arguments in (["init"], ["add", "--force", "."], ["commit", "--message=Export"]):
        expect(0, [*git, *arguments], source, os.environ)


def main():
    for name in NOT_INHERITED.split():
        os.environ.pop(name, None)
    # The checkout's own tekateki must not be the one that answers.
    folders = [folder for folder in os.environ["PATH"].split(os.pathsep) if Path(folder) != Path(sys.prefix, "bin")]
    os.environ["PATH"] = os.pathsep.join(folders)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "source")
        export_last_commit(source)
        checks = {
            "Dockerfile": check_image,
            "Wheel": check_wheel,
            "Git URL": check_git_url,
            "Oldest libraries": check_oldest_libraries,
        }
        for name, check in checks.items():
            check(source, Path(tempfile.mkdtemp(dir=folder)))
            print(f"{name}: installs, and runs with its assets", flush=True)


if __name__ == "__main__":
    main()
