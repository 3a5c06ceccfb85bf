#!/usr/bin/python3
"""Reads and drives the real window over AT-SPI, as a screen reader does, on a display and a bus of its own.

Usage: tests/access/screen_reader.py target/debug/rummage
Needs (Debian): xvfb libgl1-mesa-dri dbus at-spi2-core python3-pyatspi
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from typing import Any

PATIENCE = 120.0
SETTINGS = '{ "rummage_settings": 1, "reduced_motion": true, "table": { "pace": { "secs": 0, "nanos": 0 } } }'


def nodes(node: Any) -> Iterator[Any]:
    yield node
    for child in node:
        if child is not None:
            yield from nodes(child)


def find(*words: str, press: bool = False) -> str:
    """Waits for a control or a text whose name has any of these words, and gives the name."""
    import pyatspi  # type: ignore[import-not-found]
    from gi.repository import GLib  # type: ignore[import-not-found]

    deadline, names = time.monotonic() + PATIENCE, []
    while time.monotonic() < deadline:
        try:
            named = [(node.name, node) for node in nodes(pyatspi.Registry.getDesktop(0))]
            names = [name for name, _ in named if name]
            for name, node in named:
                if any(word in name for word in words) and (not press or node.getRole() == pyatspi.ROLE_PUSH_BUTTON):
                    print("press" if press else "read ", name, flush=True)
                    if press:
                        node.queryAction().doAction(0)
                    return str(name)
        except (GLib.Error, IndexError):
            pass  # The tree changed while it was read.
        time.sleep(0.3)
    sys.exit(f"none of {words} among {names}")


def play() -> None:
    find("Play Token Triumph", press=True)
    find("Start game", press=True)
    find("in your hand")
    find("Keep", press=True)
    find("Your seat")
    find("Opponent")
    find("Your turn")
    # The deal is by chance. A hand with no land passes turns until one comes.
    while "can be played" not in find("can be played", "To combat", "End turn", "can be picked", press=True):
        time.sleep(1)
    find("on your battlefield")
    find("Just now")
    print("The window was read and driven over AT-SPI.")


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        if "RUMMAGE_OWN_BUS" not in os.environ:
            own = {"RUMMAGE_OWN_BUS": "1", "XDG_RUNTIME_DIR": folder, "GSETTINGS_BACKEND": "memory"}
            usual = {name: value for name, value in os.environ.items() if name not in ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS")}
            call = ["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", "dbus-run-session", sys.executable, __file__, program]
            sys.exit(subprocess.run(call, env=usual | own, check=False).returncode)
        with open(f"{folder}/settings.json", "w") as settings:
            settings.write(SETTINGS)
        for switch in ("IsEnabled", "ScreenReaderEnabled"):
            where = ["--dest=org.a11y.Bus", "/org/a11y/bus", "org.freedesktop.DBus.Properties.Set"]
            what = ["string:org.a11y.Status", f"string:{switch}", "variant:boolean:true"]
            subprocess.run(["dbus-send", "--session", "--print-reply", *where, *what], check=True, capture_output=True)
        window = subprocess.Popen([program], env=os.environ | {"RUMMAGE_HOME": folder, "RUMMAGE_LOOPBACK_ONLY": "1"})
        try:
            play()
        finally:
            window.kill()
            window.wait()


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
