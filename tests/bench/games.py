#!/usr/bin/env python3
"""Has bots play many games over all the decks of some folders, with every invariant checked, and counts the faults.

    cargo build --release
    tests/bench/games.py target/release/rummage oracle-cards.json.gz FOLDER... --bots random --games 5000
"""

import argparse
import collections
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Row = dict[str, Any]

GAMES_A_POD = 10
# A pod that takes longer has hung. Most take seconds, but checking a board of 12,000 tokens after each event takes minutes.
SECONDS_A_POD = 600


def pods(decks: list[Path], seats: int) -> Iterator[list[Path]]:
    """Every deck plays once before any plays again."""
    order = itertools.chain.from_iterable(random.Random(lap).sample(decks, len(decks)) for lap in itertools.count())
    while True:
        yield list(itertools.islice(order, seats))


def play(options: argparse.Namespace, number: int, decks: list[Path]) -> list[Row]:
    flags = ["--bots", options.bots, "--variant", options.variant, "--games", GAMES_A_POD, "--seed", number * GAMES_A_POD]
    command = [str(word) for word in [options.rummage, "--json", "sim", "--check", *flags, *decks]]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=SECONDS_A_POD, check=False)
        rows, fault = [json.loads(line) for line in done.stdout.splitlines()], done.stderr
    except subprocess.TimeoutExpired:
        rows, fault = [], "it hung\n"
    if fault:
        print(f"{subprocess.list2cmdline(command)}\n{fault}", end="", flush=True)
    return rows + [{"end": "error", "turns": 0, "winners": []}] * (GAMES_A_POD - len(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rummage", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--bots", default="normal")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--variant", default="commander")
    parser.add_argument("--seats", type=int, default=4)
    options = parser.parse_args()
    decks = sorted(file for folder in options.folders for file in folder.glob("*.txt"))
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(os.cpu_count()) as threads:
        os.environ["RUMMAGE_HOME"] = home
        subprocess.run([options.rummage, "cards", "import", options.cards], check=True, capture_output=True)
        numbers = range(options.games // GAMES_A_POD)
        played = threads.map(play, itertools.repeat(options), numbers, pods(decks, options.seats))
        rows = list(itertools.chain.from_iterable(played))
    ends = collections.Counter(row["end"] for row in rows)
    wins = [sum(seat in row["winners"] for row in rows) for seat in range(options.seats)]
    turns = sum(row["turns"] for row in rows) / len(rows)
    print(f"{options.variant}, {options.bots}: {dict(ends)}, {turns:.0f} turns on average, wins by seat {wins}")
    sys.exit(1 if ends["error"] else 0)


if __name__ == "__main__":
    main()
