#!/usr/bin/env python3
"""Times one play on a wide board in the real window. Needs Linux, Xvfb and xdotool.

    cargo build --release
    tests/bench/wide_board.py target/release/rummage ../shared/cases/saves/scute-1024.rummage-save

It opens the save, presses 1 to play the first card of the hand, and watches from outside. "Played" is the last write
to the game's files, which is made as the player is asked again. "Shown" is the second frame after that, since the first
may have been under way. "Settled" is the last change to the screen, so it counts animations too. "Longest stall" is the
longest time with no new frame from the key to "shown".
"""

import argparse
import json
import mmap
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

# The pointer starts in the middle of the screen, and so beside the window.
SCREEN = "2600x720x24"
# Longer than a notice stays up.
QUIET_BEFORE_SECONDS = 13.0
QUIET_AFTER_SECONDS = 3.0
PATIENCE_SECONDS = 600.0
LOOK_EVERY_SECONDS = 0.015


def watch(
    looks: list[Callable[[], object]], quiet: float, act: Callable[[], object], is_done: Callable[[], bool]
) -> list[list[float]]:
    """Acts, and gives the times at which each look saw a change, until none has for a while and it is done."""
    seen = [look() for look in looks]
    changes: list[list[float]] = [[] for _ in looks]
    start = latest = time.monotonic()
    act()
    while time.monotonic() - latest < quiet or not is_done():
        time.sleep(LOOK_EVERY_SECONDS)
        for place, look in enumerate(looks):
            if (sight := look()) != seen[place]:
                seen[place], latest = sight, time.monotonic()
                changes[place].append(latest - start)
        if time.monotonic() - start > PATIENCE_SECONDS:
            raise SystemExit("the window did not come to rest with the play finished")
    return changes


def play(rummage: Path, home: Path, env: dict[str, str], screen: mmap.mmap) -> dict[str, float]:
    def files() -> object:
        return {file: file.stat().st_mtime_ns for file in home.glob("*/*.rummage*")}

    def xdotool(*words: str) -> None:
        subprocess.run(["xdotool", *words], env=env, check=True)

    def board() -> tuple[int, int]:
        show = [str(rummage), "--json", "save", "show", str(next(home.glob("autosaves/*.rummage")))]
        save = json.loads(subprocess.run(show, env=env, capture_output=True, check=False).stdout)
        return save["battlefield"], save["stack"]

    looks: list[Callable[[], object]] = [lambda: screen[:], files]
    focus = ["search", "--sync", "--onlyvisible", "--name", "Rummage", "windowfocus"]
    watch(looks, QUIET_BEFORE_SECONDS, lambda: xdotool(*focus), lambda: bool(files()))
    before = board()

    def is_played() -> bool:
        permanents, stack = board()
        return permanents != before[0] and stack == 0

    frames, writes = watch(looks, QUIET_AFTER_SECONDS, lambda: xdotool("key", "1"), is_played)
    after = board()
    shown = ([frame for frame in frames if frame > writes[-1]][:2] or writes)[-1]
    moments = [0.0, *(frame for frame in frames if frame < shown), shown]
    return {
        "played, s": writes[-1],
        "shown, s": shown,
        "settled, s": frames[-1],
        "longest stall, s": max(later - earlier for earlier, later in pairwise(moments)),
        "new permanents": after[0] - before[0],
    }


def run_once(rummage: Path, save: Path, folder: Path) -> dict[str, float]:
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-fbdir", str(folder), "-nolisten", "tcp"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = server.stdout.readline().strip() if server.stdout else ""
            env = {**os.environ, "RUMMAGE_HOME": str(folder / "home"), "RUMMAGE_LOOPBACK_ONLY": "1"}
            env |= {"DISPLAY": f":{display}", "WAYLAND_DISPLAY": ""}
            window = subprocess.Popen([rummage, save], env=env, stderr=subprocess.DEVNULL)
            with window, (folder / "Xvfb_screen0").open("rb") as file:
                try:
                    return play(rummage, folder / "home", env, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
                finally:
                    window.terminate()
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rummage", type=Path, help="a release build")
    parser.add_argument("save", type=Path, help="a game in which the first card of the hand can be played")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()

    runs = []
    for _ in range(arguments.runs):
        with tempfile.TemporaryDirectory() as folder:
            runs.append(run_once(arguments.rummage.resolve(), arguments.save, Path(folder)))
    for name in runs[0]:
        figures = [run[name] for run in runs]
        print(f"{name:18} median {statistics.median(figures):8.2f}   from {min(figures):.2f} to {max(figures):.2f}")


if __name__ == "__main__":
    main()
