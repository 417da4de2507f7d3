"""Carries out a Dockerfile's instructions in a folder, without Docker.

The machine's own Python stands in for the base image, and everything runs as the present user.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

# The Dockerfile's own folders, which are moved under the stand-in root.
OWN_FOLDERS = re.compile(r"(?<![\w./])(?=/(?:src|opt/tekateki|data)\b)")


@dataclass
class Image:
    workdir: Path
    env: dict = field(default_factory=lambda: dict(os.environ))
    user: str = "root"
    command: list = field(default_factory=list)
    health_check: list = field(default_factory=list)


def build(context, scratch):
    root, stage, image = scratch / "root", None, None
    allowed = re.findall(r"^!(.+)", (context / ".dockerignore").read_text(), re.MULTILINE)
    for instruction, given in instructions(context / "Dockerfile"):
        argument = OWN_FOLDERS.sub(str(root), given)
        match instruction:
            case "FROM":
                if stage:
                    root.rename(scratch / stage)
                root.mkdir()
                stage, image = given.partition(" AS ")[2], Image(root)
            case "ENV":
                image.env |= dict(Template(pair).substitute(image.env).split("=", 1) for pair in shlex.split(argument))
            case "WORKDIR":
                image.workdir /= argument
                image.workdir.mkdir(parents=True, exist_ok=True)
            case "COPY" if given.startswith("--from="):
                earlier, source, _ = given.removeprefix("--from=").split()
                shutil.copytree(f"{scratch / earlier}{source}", argument.split()[-1], symlinks=True)
            case "COPY":
                *sources, target = argument.split()
                for source in sources:
                    if source not in allowed:
                        raise ValueError(f".dockerignore keeps {source} out of the build")
                    copy(context / source, image.workdir / target)
            case "RUN":
                script = f"chown() {{ :; }}; {argument}"
                subprocess.run(["sh", "-c", script], cwd=image.workdir, env=image.env, check=True)
            case "USER":
                image.user = given
            case "HEALTHCHECK":
                image.health_check = json.loads(given.partition(" CMD ")[2])
            case "CMD":
                image.command = json.loads(given)
            case "VOLUME":
                pass
            case _:
                raise ValueError(f"{instruction} cannot be carried out without Docker")
    return image


def instructions(dockerfile):
    lines = dockerfile.read_text().replace("\\\n", " ").splitlines()
    return [line.split(maxsplit=1) for line in lines if line.strip() and not line.startswith("#")]


def copy(source, target):
    if source.is_dir():
        shutil.copytree(source, target)
    else:
        shutil.copy(source, target)
