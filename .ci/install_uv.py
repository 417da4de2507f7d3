"""Installs the locked version of uv as .tools/bin/uv, with nothing but Python's standard library."""

import hashlib
import importlib.util
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

try:
    import tomllib
except ImportError:
    sys.exit(f"Tekateki needs Python 3.11 or later; this is {sys.version.split()[0]}. Try: make PYTHON=python3.11 run")


def pip_command(wheel, scratch):
    """Debian's Python comes without pip or ensurepip, but pip can run from its own wheel."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    with urllib.request.urlopen(wheel["url"], timeout=60) as response:
        data = response.read()
    if f"sha256:{hashlib.sha256(data).hexdigest()}" != wheel["hash"]:
        sys.exit("The download of pip does not match its hash in uv.lock, so it was not run.")
    (scratch / "pip.whl").write_bytes(data)
    return [sys.executable, str(scratch / "pip.whl" / "pip")]


def main():
    lock = tomllib.loads(Path("uv.lock").read_text(encoding="utf-8"))
    locked = {package["name"]: package for package in lock["package"]}
    uv = locked["uv"]
    print(f"Installing uv {uv['version']} in .tools/", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        requirements = Path(folder, "requirements.txt")
        requirements.write_text(" --hash=".join([f"uv=={uv['version']}", *(wheel["hash"] for wheel in uv["wheels"])]))
        options = ["--quiet", "--disable-pip-version-check", "--upgrade", "--only-binary=:all:", "--target=.tools"]
        pip = pip_command(locked["pip"]["wheels"][0], Path(folder))
        subprocess.run([*pip, "install", *options, "--requirement", str(requirements)], check=True)


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Could not install uv: {error}\nCheck the network, or install uv yourself and try again.")
