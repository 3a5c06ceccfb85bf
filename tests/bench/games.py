#!/usr/bin/env python3
"""Has bots play many games over all the decks of some folders, and gives the cause and the command of each failure.

    cargo build --release
    tests/bench/games.py target/release/rummage oracle-cards.json.gz FOLDER... --bots normal,random --seats 2-6 --games 10000
    tests/bench/games.py target/release/rummage oracle-cards.json.gz FOLDER... --listed games.jsonl

A game fails if it ends in `error`, a bot is at fault in it, the program aborts, or it is not over in time.
"""

import argparse
import collections
import itertools
import json
import os
import random
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

Row = dict[str, Any]

# The games of a pod share one start of the program.
GAMES_A_POD = 10
SLOWEST_SHOWN = 5


@dataclass(frozen=True)
class Pod:
    decks: list[Path]
    bots: str
    seed: int
    games: int

    def command(self, options: argparse.Namespace) -> list[str]:
        flags = ["--bots", self.bots, "--variant", options.variant, "--seed", self.seed, "--games", self.games]
        check = ["--check"] if options.check else []
        return [str(word) for word in [options.rummage, "--json", "sim", *check, *flags, *self.decks]]


def seat_counts(text: str) -> range:
    least, _, most = text.partition("-")
    return range(int(least), int(most or least) + 1)


def random_pods(options: argparse.Namespace, decks: list[Path]) -> Iterator[Pod]:
    """Every deck plays once before any plays again."""
    luck = random.Random(options.seed)
    order = itertools.chain.from_iterable(luck.sample(decks, len(decks)) for _ in itertools.count())
    for played in range(0, options.games, GAMES_A_POD):
        seats = luck.choice(options.seats)
        bots = ",".join(luck.choices(options.bots.split(","), k=seats))
        games = min(GAMES_A_POD, options.games - played)
        yield Pod(list(itertools.islice(order, seats)), bots, options.seed + played, games)


def listed_pods(file: Path, decks: list[Path]) -> Iterator[Pod]:
    by_name = {deck.stem: deck for deck in decks}
    for game in map(json.loads, file.read_text().splitlines()):
        yield Pod([by_name[name] for name in game["decks"]], game["bots"], game["seed"], 1)


def run(command: list[str], seconds: float) -> tuple[list[Row], str, str]:
    """The games that were finished, the standard error, and why the program stopped."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            output, errors = process.communicate(timeout=seconds)
            stop = f"the program stopped with status {process.returncode}"
        except subprocess.TimeoutExpired:
            process.kill()
            output, errors = process.communicate()
            stop = f"its pod was not over in {seconds:g} s"
    return [json.loads(line) for line in output.splitlines()], errors, stop


def play(options: argparse.Namespace, pod: Pod) -> list[Row]:
    rows, errors, stop = run(pod.command(options), options.timeout)
    for row in rows:
        labels = (f"error: seed {row['seed']},", f"warning: seed {row['seed']}:")
        row["fault"] = "\n".join(line for line in errors.splitlines() if line.startswith(labels))
    if len(rows) < pod.games:
        rows.append({"seed": pod.seed + len(rows), "end": "unfinished", "fault": stop})
    elif errors and not any(row["fault"] for row in rows):
        rows[0]["fault"] = f"one of the {pod.games} games from this one on wrote to standard error"
    for row in rows:
        row["command"] = shlex.join(replace(pod, seed=row["seed"], games=1).command(options))
    if failed := [f"{row['fault']}\n  {row['command']}\n" for row in rows if row["fault"]]:
        print("".join(failed) + errors, flush=True)
    left = replace(pod, seed=pod.seed + len(rows), games=pod.games - len(rows))
    return rows + (play(options, left) if left.games else [])


def report(rows: list[Row]) -> None:
    finished = sorted((row for row in rows if "seconds" in row), key=lambda row: -row["seconds"])
    for row in finished[:SLOWEST_SHOWN]:
        print(f"{row['seconds']:.2f} s, {row['end']}: {row['command']}")
    ends = collections.Counter(row["end"] for row in rows)
    wins = collections.Counter(seat for row in finished for seat in row["winners"])
    turns = sum(row["turns"] for row in finished) / max(len(finished), 1)
    seconds = sum(row["seconds"] for row in finished)
    print(f"{dict(ends)}, {turns:.0f} turns on average, wins by seat {dict(sorted(wins.items()))}")
    print(f"{len(rows)} games in {seconds:.0f} s of play, {sum(bool(row['fault']) for row in rows)} failed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rummage", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--bots", default="normal", help="levels, parted by commas: each seat gets one at random")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--variant", default="commander")
    parser.add_argument("--seats", type=seat_counts, default="4", help="a number, or a range such as 2-6")
    parser.add_argument("--seed", type=int, default=0, help="of the pods, and of the first game")
    parser.add_argument("--check", action=argparse.BooleanOptionalAction, default=True, help="check every invariant")
    parser.add_argument("--listed", type=Path, help="play these games: one a line, with `seed`, `bots` and `decks`")
    parser.add_argument("--timeout", type=float, default=600, help="the seconds that a pod's games may take")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many pods play at once")
    options = parser.parse_args()
    decks = sorted(file for folder in options.folders for file in folder.glob("*.txt"))
    if not decks:
        parser.error("those folders hold no deck")
    pods = listed_pods(options.listed, decks) if options.listed else random_pods(options, decks)
    with tempfile.TemporaryDirectory() as home, ThreadPoolExecutor(options.jobs) as threads:
        os.environ["RUMMAGE_HOME"] = home
        subprocess.run([options.rummage, "cards", "import", options.cards], check=True, capture_output=True)
        rows = list(itertools.chain.from_iterable(threads.map(partial(play, options), pods)))
    report(rows)
    sys.exit(1 if any(row["fault"] for row in rows) else 0)


if __name__ == "__main__":
    main()
