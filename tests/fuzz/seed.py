#!/usr/bin/env python3
"""Fills tests/fuzz/corpus with well-formed inputs for each target to start from.

seed.py [CARDS.json.gz [DECKLIST...]] adds every 20th of those cards, and the decklists.
"""

import gzip
import hashlib
import json
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VERSIONS = HERE.parent / "versions"


def add(target: str, content: bytes) -> None:
    folder = HERE / "corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)


def messages(*contents: object) -> bytes:
    return b"".join(json.dumps({"Message": content}).encode() for content in contents)


def add_games() -> None:
    for path in VERSIONS.glob("save-*"):
        lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
        add("save", path.read_bytes())
        add("save", b"".join(lines))
        # With no checkpoint, the game is set up from its position.
        add("save", b"".join(lines[:3]) + b"null\nnull\n")
    for path in VERSIONS.glob("replay-*"):
        lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
        for frames in (1, 4, 20):
            add("save", b"".join(lines[: 1 + frames]))
            add("protocol", messages(*({"Change": json.loads(line)[0]} for line in lines[1 : 1 + frames])))


def add_messages() -> None:
    for content in (
        "Resend",
        "Welcome",
        {"Game": 1},
        {"Refused": "No."},
        {"Command": "Start"},
        {"Ready": None},
        {"Play": "Concede"},
        {"Server": {"Lobby": {"name": "Ana", "heard": 0}}},
    ):
        add("protocol", messages(content))
        frame = messages(content)
        add("protocol", len(frame).to_bytes(4, "big") + frame)
    for path in VERSIONS.glob("pod-*/**/seat.json"):
        seat = json.loads(path.read_bytes())["content"]
        add("protocol", messages({"Deck": seat["memory"]["deck"]}))
    for path in VERSIONS.glob("pod-*/**/room.json"):
        settings = json.loads(path.read_bytes())["content"]["settings"]
        add("protocol", messages({"Command": {"Settings": settings}}, {"Create": [settings, None]}))


def add_cards(path: Path) -> None:
    for card in json.loads(gzip.decompress(path.read_bytes()))[::20]:
        face = card.get("card_faces", [card])[0]
        fields = ("name", "mana_cost", "type_line", "power", "oracle_text")
        add("oracle", "\n".join(face.get(field, "") for field in fields).encode())


def main(paths: list[Path]) -> None:
    add_games()
    add_messages()
    for cards in paths[:1]:
        add_cards(cards)
    for decklist in [*VERSIONS.glob("decks/*"), *paths[1:]]:
        add("decklist", decklist.read_bytes())


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
