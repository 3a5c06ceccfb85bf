#!/usr/bin/env python3
"""Times a card import, and then the start of the window with those cards. Needs Linux and Xvfb.

    cargo build --release
    tests/bench/startup.py target/release/rummage oracle-cards.json.gz

The window is watched from outside, in the frame buffer of an X server of its own. "Menu" is the first frame with
the Play button. "Settled" is the last change to the screen: the cards are loaded and the commanders painted.
"""

import argparse
import mmap
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

# A run of pixels in the dark theme's accent, as blue, green, red and padding. Only the Play button has one.
PLAY_BUTTON = [bytes([0xC2, 0xD8, 0x4F, padding]) * 100 for padding in (0x00, 0xFF)]
# The pointer starts in the middle of the screen, and so beside the window.
SCREEN = "2600x720x24"
QUIET_SECONDS = 2.0
PATIENCE_SECONDS = 60.0
LOOK_EVERY_SECONDS = 0.01


def peak_megabytes(process: subprocess.Popen[bytes]) -> float:
    """Waits for the process to end, and gives its peak resident memory."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return usage.ru_maxrss * 1024 / 1e6


def import_cards(rummage: Path, cards: Path, env: dict[str, str]) -> dict[str, float]:
    start = time.monotonic()
    process = subprocess.Popen([rummage, "cards", "import", cards], env=env, stdout=subprocess.DEVNULL)
    peak = peak_megabytes(process)
    if process.returncode != 0:
        raise SystemExit("the import failed")
    return {"import, s": time.monotonic() - start, "import, peak MB": peak}


def open_window(rummage: Path, env: dict[str, str], screen: mmap.mmap) -> dict[str, float]:
    shown = screen[:]
    menu = None
    start = changed = time.monotonic()
    process = subprocess.Popen([rummage], env=env)
    while menu is None or time.monotonic() - changed < QUIET_SECONDS:
        time.sleep(LOOK_EVERY_SECONDS)
        frame, now = screen[:], time.monotonic()
        if now - start > PATIENCE_SECONDS:
            process.kill()
            raise SystemExit("the menu did not appear and come to rest")
        if frame != shown:
            shown, changed = frame, now
            if menu is None and any(run in frame for run in PLAY_BUTTON):
                menu = now - start
    process.terminate()
    return {"menu, s": menu, "settled, s": changed - start, "window, peak MB": peak_megabytes(process)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rummage", type=Path, help="a release build")
    parser.add_argument("cards", type=Path, help="a Scryfall or MTGJSON card file")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    rummage = arguments.rummage.resolve()

    runs = []
    for _ in range(arguments.runs):
        with tempfile.TemporaryDirectory() as folder:
            xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-fbdir", folder, "-nolisten", "tcp"]
            with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
                try:
                    display = server.stdout.readline().strip() if server.stdout else ""
                    env = {**os.environ, "RUMMAGE_HOME": f"{folder}/home", "DISPLAY": f":{display}", "WAYLAND_DISPLAY": ""}
                    imported = import_cards(rummage, arguments.cards, env)
                    with open(f"{folder}/Xvfb_screen0", "rb") as file:
                        screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
                        runs.append(imported | open_window(rummage, env, screen))
                finally:
                    server.terminate()

    for name in runs[0]:
        figures = [run[name] for run in runs]
        print(f"{name:16} median {statistics.median(figures):7.2f}   from {min(figures):.2f} to {max(figures):.2f}")


if __name__ == "__main__":
    main()
