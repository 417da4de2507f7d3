"""Runs the benchmarks in turn, each in a process of its own, and prints their tables as one Markdown page."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path

from solvers.catalogue import KINDS

NAMES = (
    "kakuro",
    "antimagic",
    "wordsearch",
    "mahjong",
    "lessons",
    "uno",
    "pictures",
    "taps",
    "photos",
    "paper",
    "records",
    "load",
)


def corpora_for(names, corpus):
    """The corpus file of each benchmark that has one."""
    if corpus is None:
        return {}
    puzzles = [name for name in names if name in KINDS]
    if corpus.is_dir():
        found = {name: path for name in puzzles if (path := corpus / f"{name}.jsonl").is_file()}
        if not found:
            raise ValueError(f"{corpus} holds no KIND.jsonl for the chosen benchmarks")
        return found
    if not corpus.exists():
        raise ValueError(f"{corpus} does not exist")
    if len(puzzles) != 1:
        raise ValueError(f"a corpus file is for one kind of puzzle: choose one of {', '.join(KINDS)}")
    return {puzzles[0]: corpus}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all by default")
    parser.add_argument("--corpus", type=Path, metavar="PATH", help="one kind's puzzles, or a folder of KIND.jsonl")
    arguments = parser.parse_args()
    names = [name for given in arguments.names for name in given.split(",")] or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]}: choose from {', '.join(NAMES)}")
    try:
        corpora = corpora_for(names, arguments.corpus)
    except ValueError as error:
        parser.error(str(error))

    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    failed = []
    for name in names:
        print(f"\n# {name}\n", flush=True)
        corpus = ["--corpus", str(corpora[name])] if name in corpora else []
        if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}", *corpus]).returncode:
            failed.append(name)
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
