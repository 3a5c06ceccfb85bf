#!/usr/bin/env python3
"""Plants faults in compiled cards, by way of overrides, and counts those that the checks notice."""

import argparse
import json
import os
import pathlib
import random
import re
import shutil
import subprocess
import tempfile
from typing import Any

ROOT = pathlib.Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
Row = dict[str, Any]

# The words that a line must have, what to find in its model, and what to put there.
FAULTS = {
    'drop "you control"': ("you control", r",ControlledBy\(You\)", ""),
    '"that player" to "you"': ("that player", r"who:(Event\((Player|Other)\)|Target\(0\))", "who:You"),
    '"enters" to "dies"': ("enters", r"from:None,to:Some\(Battlefield\)", "from:Some(Battlefield),to:Some(Graveyard)"),
}


def output(command: list[str | pathlib.Path], overrides: pathlib.Path) -> list[str]:
    environment = os.environ | {"RUMMAGE_OVERRIDES": str(overrides)}
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, encoding="utf8", check=False).stdout.splitlines()


def cards(program: pathlib.Path, overrides: pathlib.Path, *words: str) -> list[Row]:
    command: list[str | pathlib.Path] = [program, "--cards", SHARED / "cards/oracle-cards.json.gz", "--json", "cards"]
    return [json.loads(line) for line in output([*command, *words], overrides)]


def plant(card: Row, fault: tuple[str, str, str], folder: pathlib.Path) -> bool:
    words, pattern, replacement = fault
    for line in card["lines"]:
        model, count = re.subn(pattern, replacement, ",".join(line["abilities"]), count=1)
        if count and words in line["rules"].lower():
            parts = ", ".join([f"Is([{model}])", *(link for link in line["links"] if link != "Gives(Activated)")])
            file = folder / line["file"]
            file.parent.mkdir(exist_ok=True)
            name = json.dumps(line["face"], ensure_ascii=False)
            file.write_text(f'(name: {name}, lines: {{"{line["hash"]}": [{parts}]}})', encoding="utf8")
            return True
    return False


def failed_trials(program: pathlib.Path, overrides: pathlib.Path, names: list[str]) -> set[str]:
    lines = output([SHARED / "tools/trials", program, *names, "--json"], overrides)
    rows = [json.loads(line) for line in lines if line.startswith("{")]
    return {row["id"].rsplit("#", 1)[0] for row in rows if row["result"] == "fail"}


def measure(program: pathlib.Path, everything: list[Row], fault: tuple[str, str, str], size: int) -> str:
    built_in = ROOT / "assets/overrides"
    fitting = [card["name"] for card in everything if fault[0] in card["text"].lower() and re.search(fault[1], card["abilities"])]
    sample = random.Random(1).sample(fitting, min(len(fitting), 2 * size))
    with tempfile.TemporaryDirectory() as temporary:
        folder = pathlib.Path(shutil.copytree(built_in, pathlib.Path(temporary, "overrides")))
        planted: dict[str, Row] = {}
        for card in cards(program, built_in, "overrides", "--", *sample):
            if len(planted) < size and plant(card, fault, folder):
                planted[card["name"]] = card
        names = list(planted)
        models = {card["name"]: [line["abilities"] for line in card["lines"]] for card in planted.values()}
        again = cards(program, folder, "overrides", "--", *names)
        if len(again) != len(names):
            raise SystemExit("The planted overrides could not be loaded.")
        changed = sum([line["abilities"] for line in card["lines"]] != models[card["name"]] for card in again)
        by_trials = failed_trials(program, folder, names) - failed_trials(program, built_in, names)
        games = [game["game"] for game in cards(program, folder, "test", str(ROOT / "tests/cards")) if game["result"] == "fail"]
        by_games = {name for name in names if any(game.startswith(name) for game in games)}
    return f"{len(names)} planted, {changed} change what is hashed, {len(by_trials | by_games)} fail a trial or a game"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=pathlib.Path)
    parser.add_argument("--cards", type=int, default=200, help="how many cards get each fault")
    arguments = parser.parse_args()
    listed = cards(arguments.program, ROOT / "assets/overrides", "list")
    everything = [card for card in listed if card["automatic"] and not card["override"] and "//" not in card["name"]]
    for name, fault in FAULTS.items():
        print(f"{name}: {measure(arguments.program, everything, fault, arguments.cards)}", flush=True)


if __name__ == "__main__":
    main()
