#!/usr/bin/env python3
"""Builds the Linux archive, then unpacks it elsewhere and has its program play a game.

The archive is laid out like ~/.local: the program in bin, and its icon, desktop entry and licences in share.
"""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any

Package = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
FILES = {
    "assets/icon.png": "share/icons/hicolor/256x256/apps/rummage.png",
    "assets/rummage.desktop": "share/applications/rummage.desktop",
    "assets/rummage-invite.desktop": "share/applications/rummage-invite.desktop",
    "assets/fonts/OFL.txt": "share/doc/rummage/LICENSE-FONTS",
    "LICENSE-MIT": "share/doc/rummage/LICENSE-MIT",
    "LICENSE-APACHE": "share/doc/rummage/LICENSE-APACHE",
    "README.md": "share/doc/rummage/README.md",
}
# By a file's path within its crate. The texts beside a crate's fonts are their licences.
NOTICE = re.compile(r"(^|/)((un)?licen[cs]e|copying|copyright|notice)[^/]*(?<!\.rs)$|^fonts/.*\.txt$", re.IGNORECASE)


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def linked(packages: list[Package]) -> list[Package]:
    """The others' crates that are in the program on this system."""
    tree = cargo("tree", "--locked", "--package=rummage", "--edges=normal,no-proc-macro", "--prefix=none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    return [it for it in packages if it["source"] and (it["name"], "v" + it["version"]) in used]


def notices(packages: list[Package]) -> str:
    """Each crate with its licence's name, and then each different text once, under the crates that have it."""
    lines = ["Rummage contains these crates. The source of each is at https://crates.io/crates/NAME/VERSION.", ""]
    texts: dict[str, list[str]] = {}
    for package in packages:
        name, folder = f"{package['name']} {package['version']}", Path(package["manifest_path"]).parent
        paths = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file())
        paths = [path for path in paths if NOTICE.search(path)]
        for path in paths:
            texts.setdefault((folder / path).read_text("utf-8", "replace").strip(), []).append(f"{name}: {path}")
        authors = "".join(f", {author.split(' <')[0]}" for author in package["authors"])
        where = "" if paths else f" (it comes with no licence file: see {package['repository']})"
        lines.append(f"{name}: {package['license'] or 'see below'}{authors}{where}")
    for text, owners in texts.items():
        lines += ["", "=" * 80, *owners, "=" * 80, "", text]
    return "\n".join(lines) + "\n"


def as_root(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid, member.gid, member.uname, member.gname = 0, 0, "root", "root"
    member.mode = 0o755 if member.isdir() or member.mode & 0o100 else 0o644
    return member


def pack(archive: Path, binary: Path, packages: list[Package]) -> None:
    with tempfile.TemporaryDirectory() as staging:
        folder = Path(staging)
        for source, place in [(binary, "bin/rummage"), *((ROOT / source, place) for source, place in FILES.items())]:
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, folder / place)
        subprocess.run(["strip", folder / "bin/rummage"], check=True)
        shutil.copytree(ROOT / "docs", folder / "share/doc/rummage/docs")
        (folder / "share/doc/rummage/NOTICES").write_text(notices(linked(packages)), "utf-8")
        archive.parent.mkdir(parents=True, exist_ok=True)
        with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
            tar.add(folder, archive.name.removesuffix(".tar.gz"), filter=as_root)


def play(archive: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-xzf", archive, "--strip-components=1"], cwd=folder, check=True)
        game: list[str | Path] = [Path(folder, "bin/rummage"), "sim", "First Flight", "Chaos Incarnate"]
        subprocess.run(game, cwd=folder, env=os.environ | {"RUMMAGE_HOME": f"{folder}/home"}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="a built program to pack, in place of a new release build")
    parser.add_argument("--out", type=Path, help="the folder for the archive (default: target/archive)")
    arguments = parser.parse_args()
    if platform.system() != "Linux":
        parser.error("the archive is built on Linux")
    if arguments.binary and not arguments.binary.is_file():
        parser.error(f"{arguments.binary} is not a file")

    host = cargo("--version", "--verbose").split("host: ")[1].split()[0]
    metadata = json.loads(cargo("metadata", "--locked", "--format-version=1", f"--filter-platform={host}"))
    target, packages = Path(metadata["target_directory"]), metadata["packages"]
    if not arguments.binary:
        cargo("build", "--locked", "--release", "--package=rummage")
    version = next(package["version"] for package in packages if package["name"] == "rummage")
    archive = (arguments.out or target / "archive").resolve() / f"rummage-{version}-linux-{platform.machine()}.tar.gz"
    pack(archive, arguments.binary or target / "release/rummage", packages)
    play(archive)
    print(archive)


if __name__ == "__main__":
    try:
        main()
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(f"error: {error}")
