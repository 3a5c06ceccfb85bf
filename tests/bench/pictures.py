#!/usr/bin/env python3
"""Measures the window's peak memory in a game with card pictures. Needs Linux, Xvfb and xdotool.

    cargo build --release
    tests/bench/pictures.py target/release/rummage oracle-cards.json.gz DECK DECK DECK DECK

All the cards are installed. Bots play the decks in a 2560x1440 window, and a server on loopback stands in for Scryfall,
with a picture of Scryfall's size for every card.
"""

import argparse
import gzip
import json
import multiprocessing
import os
import random
import struct
import subprocess
import tempfile
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from startup import peak_megabytes

WIDTH, HEIGHT = 488, 680
SCREEN = ("2560", "1440")


def picture() -> bytes:
    """A PNG file of about 100 KB, as Scryfall's JPEG files are."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    noise = random.Random(0)
    rows = b"".join((b"\0" + noise.randbytes(3 * WIDTH)) * 10 for _ in range(HEIGHT // 10))
    header = struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


class Pictures(BaseHTTPRequestHandler):
    body = picture()

    def do_GET(self) -> None:
        if not self.path.startswith("/pictures/"):
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", str(len(self.body)))
        self.end_headers()
        self.wfile.write(self.body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def write_cards(source: Path, target: Path, url: str) -> None:
    """The cards of a gzipped Scryfall array, with addresses of pictures as long as the real ones."""
    with gzip.open(source) as file, target.open("w") as out:
        for number, card in enumerate(json.load(file)):
            for side, face in enumerate(card.get("card_faces") or [card]):
                sizes = ("small", "normal", "large", "art_crop")
                face["image_uris"] = {size: f"{url}/pictures/{size}/{side}/{number:056}" for size in sizes}
            print(json.dumps(card), file=out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rummage", type=Path, help="a release build")
    parser.add_argument("cards", type=Path, help="a gzipped array of Scryfall cards")
    parser.add_argument("decks", type=Path, nargs="+")
    parser.add_argument("--seconds", type=float, default=180, help="how long the game is watched")
    arguments = parser.parse_args()
    rummage = arguments.rummage.resolve()

    scryfall = ThreadingHTTPServer(("127.0.0.1", 0), Pictures)
    threading.Thread(target=scryfall.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{scryfall.server_port}"
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "x".join(SCREEN) + "x24", "-nolisten", "tcp"]
    with tempfile.TemporaryDirectory() as folder, subprocess.Popen(xvfb, stdout=subprocess.PIPE, text=True) as server:
        try:
            home, cards, save = (Path(folder, name) for name in ("home", "cards.jsonl", "game.rummage"))
            display = server.stdout.readline().strip() if server.stdout else ""
            env = {**os.environ, "RUMMAGE_HOME": str(home), "RUMMAGE_SCRYFALL_URL": url, "RUMMAGE_LOOPBACK_ONLY": "1"}
            env |= {"DISPLAY": f":{display}", "WAYLAND_DISPLAY": ""}
            # In a process of its own, since a child's peak memory starts at its parent's.
            writer = multiprocessing.Process(target=write_cards, args=(arguments.cards, cards, url))
            writer.start()
            writer.join()
            for command in (["cards", "import", cards], ["sim", *arguments.decks, "--save", save, "--save-after", "20"]):
                subprocess.run([rummage, *command], env=env, check=True, stdout=subprocess.DEVNULL)
            settings = {"rummage_settings": 1, "pictures": {"on": True}, "playmat": "pines", "sound": {"volume": 0}}
            (home / "settings.json").write_text(json.dumps(settings))

            window = subprocess.Popen([rummage, save], env=env)
            resize = ["xdotool", "search", "--sync", "--name", "Rummage", "windowmove", "0", "0", "windowsize", *SCREEN]
            subprocess.run(resize, env=env, check=True, timeout=60)
            time.sleep(arguments.seconds)
            window.terminate()
            peak, shown = peak_megabytes(window), len(list(home.glob("pictures/*.jpg")))
        finally:
            server.terminate()
    if shown == 0:
        raise SystemExit("no picture was shown")
    print(f"{shown} different pictures, peak {peak:.0f} MB")


if __name__ == "__main__":
    main()
