#!/usr/bin/env python3
"""Times the rules through the command line: random games of precons, on one thread and two, and a wide scenario.

    cargo build --release
    tests/bench/speed.py target/release/rummage oracle-cards.json.gz PRECON_FOLDER
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

Row = dict[str, Any]

RUNS = 5


def run(rummage: Path, *arguments: object) -> list[Row]:
    done = subprocess.run([rummage, "--json", *map(str, arguments)], check=True, capture_output=True, text=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def sim(rummage: Path, decks: list[Path], games: int, threads: int) -> tuple[list[Row], float]:
    """The games, and the seconds that the whole command took."""
    began = time.perf_counter()
    rows = run(rummage, "sim", "--bots", "random", "--games", games, "--threads", threads, *decks)
    return rows, time.perf_counter() - began


def spread(figures: list[float], digits: int) -> str:
    return f"{statistics.median(figures):.{digits}f} (from {min(figures):.{digits}f} to {max(figures):.{digits}f})"


def turns_a_second(rummage: Path, precons: list[Path], pods: int) -> None:
    speeds, slowest = [], 0.0
    for _ in range(RUNS):
        rows = [row for seed in range(pods) for row in sim(rummage, random.Random(seed).sample(precons, 4), 4, 1)[0]]
        speeds.append(sum(row["turns"] for row in rows) / sum(row["seconds"] for row in rows))
        slowest = max(slowest, *(row["slowest_ms"] for row in rows))
    print(f"{4 * pods} games of {pods} pods: {spread(speeds, 0)} turns a second; slowest decision {slowest:.1f} ms")


def two_threads(rummage: Path, precons: list[Path]) -> None:
    """Each run has another pod, as one very long game can keep a thread busy while the other has nothing left."""
    ratios, same = [], True
    for seed in range(RUNS):
        decks = random.Random(seed).sample(precons, 4)
        (alone, one), (together, two) = (sim(rummage, decks, 200, threads) for threads in (1, 2))
        same &= [row["hash"] for row in alone] == [row["hash"] for row in together]
        ratios.append(one / two)
    print(f"200 games on two threads: {spread(ratios, 2)} times as fast, {[round(it, 2) for it in ratios]}; same hashes: {same}")


def wide_scenario(width: int, phases: int) -> Row:
    """Makes the tokens, then attacks with each, then destroys them, as far as `phases` says."""

    def entry(turn: int, step: str, **play: object) -> Row:
        return {"turn": turn, "step": step, "player": "A", **play}

    board = ["Glorious Anthem", "Intangible Virtue", "Soul Warden", "Impact Tremors", "Bastion of Remembrance"]
    library = [{"card": "Wastes", "count": 10}]
    script = [
        [entry(1, "main1", do="cast", card="Storm Herd")],
        [entry(3, "declare_attackers", do="attack", **{"with": {"token": "Pegasus"}})] * width,
        [entry(3, "main2", do="cast", card="Wrath of God")],
    ]
    lost = [width, 4 * width, 5 * width + 1][phases - 1]
    return {
        "id": f"wide-{width}-{phases}",
        "starting_life": 40,
        "first_draw": False,
        "players": [
            {
                "seat": "A",
                "life": width,
                "battlefield": [{"card": name} for name in board] + [{"card": "Plains", "count": 10}],
                "hand": [{"card": "Storm Herd"}, {"card": "Wrath of God"}],
                "library": library,
            },
            {"seat": "B", "life": 1_000_000, "library": library},
        ],
        "script": [entry for phase in script[:phases] for entry in phase],
        "stop": {"turn": 3, "step": "end"},
        "expect": [{"check": "life", "player": "B", "is": 1_000_000 - lost}],
    }


def wide_boards(rummage: Path, folder: Path) -> None:
    for phases, name in enumerate(["The tokens", "and the attack", "and the wrath"], 1):
        seconds = []
        for width in (250, 2500):
            file = folder / "wide.jsonl"
            file.write_text(json.dumps(wide_scenario(width, phases)) + "\n")
            seconds.append(min(run(rummage, "scenario", file)[0]["seconds"] for _ in range(5)))
        small, large = seconds
        print(f"{name}: {small * 1e3:.1f} ms at 250, {large * 1e3:.1f} ms at 2,500, {large / small:.1f} times as much")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rummage", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("precons", type=Path)
    parser.add_argument("--pods", type=int, default=50, help="how many sets of four decks play, four games each")
    options = parser.parse_args()
    precons = sorted(options.precons.glob("*.txt"))
    with tempfile.TemporaryDirectory() as home:
        os.environ["RUMMAGE_HOME"] = home
        run(options.rummage, "cards", "import", options.cards)
        turns_a_second(options.rummage, precons, options.pods)
        two_threads(options.rummage, precons)
        wide_boards(options.rummage, Path(home))


if __name__ == "__main__":
    main()
