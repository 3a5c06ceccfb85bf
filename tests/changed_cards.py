#!/usr/bin/env python3
"""Shows the old and new English of each card that compiles differently than at an earlier revision."""

import argparse
import json
import pathlib
import subprocess
import tarfile
import tempfile
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parent.parent
CARDS = ROOT.parent / "shared/cards/oracle-cards.json.gz"
CACHE = ROOT / "target/changed-cards"
Card = dict[str, Any]


def git(*arguments: str) -> str:
    return subprocess.run(["git", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def build(source: pathlib.Path, target: pathlib.Path) -> pathlib.Path:
    command = ["cargo", "build", "-p", "rummage-cli", "--example", "headless", "--target-dir", str(target)]
    subprocess.run(command, cwd=source, check=True)
    return target / "debug/examples/headless"


def listing(program: pathlib.Path) -> str:
    command = [str(program), "--cards", str(CARDS), "cards", "list", "--json"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf8").stdout


def listing_at(revision: str) -> str:
    """No Oracle text is committed, so the old English comes from a build of that revision. It is kept."""
    commit = git("rev-parse", "--verify", f"{revision}^{{commit}}")
    kept = CACHE / f"{commit}.jsonl"
    if not kept.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as folder:
            archive = pathlib.Path(folder, "source.tar")
            git("archive", "--output", str(archive), commit)
            with tarfile.open(archive) as files:
                files.extractall(folder, filter="data")
            # Cargo goes by the time of change, and these files have their commit's.
            for file in pathlib.Path(folder).rglob("*"):
                file.touch()
            kept.write_text(listing(build(pathlib.Path(folder), CACHE / "build")), encoding="utf8")
    return kept.read_text(encoding="utf8")


def by_name(lines: str) -> dict[str, list[Card]]:
    cards: dict[str, list[Card]] = {}
    for line in lines.rstrip("\n").split("\n"):
        card = json.loads(line)
        cards.setdefault(card["name"], []).append(card)
    return cards


def english(cards: list[Card]) -> list[str]:
    read = [line for card in cards for line in card["text"].splitlines()]
    return read + [f"(unread) {line}" for card in cards for line in card["unread"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", nargs="?", default="HEAD", help="what to compare with (default: HEAD)")
    parser.add_argument("--old", type=pathlib.Path, help="the output of `cards list --json`, in place of a revision")
    parser.add_argument("--program", type=pathlib.Path, help="the new program, in place of building it")
    parser.add_argument("--models", action="store_true", help="also show the models that differ with the same English")
    args = parser.parse_args()
    old = by_name(args.old.read_text(encoding="utf8") if args.old else listing_at(args.revision))
    new = by_name(listing(args.program or build(ROOT, ROOT / "target")))

    reworded = remodelled = 0
    for name in sorted(old.keys() | new.keys()):
        before, after = english(old.get(name, [])), english(new.get(name, []))
        if before != after:
            reworded += 1
        elif old.get(name) != new.get(name):
            remodelled += 1
            if not args.models:
                continue
            before, after = ([card["abilities"] for card in cards.get(name, [])] for cards in (old, new))
        else:
            continue
        gone = [f"  - {line}" for line in before if line not in after]
        print(name, *gone, *(f"  {' ' if line in before else '+'} {line}" for line in after), sep="\n")
    print(f"{reworded} cards read differently. {remodelled} more have another model and the same English (--models).")


if __name__ == "__main__":
    main()
