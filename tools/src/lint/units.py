"""What the build compiles as one: a folder's sources, or a source that stands alone."""

import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Unit:
    sources: tuple[Path, ...]
    flags: tuple[str, ...]


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file, words = Path(entry["file"]), shlex.split(entry["command"])
        joined = re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE) if file.parent.name == "Unity" else []
        # Warnings are the build's to report.
        flags = [word for word in words[1 : words.index("-o")] if not word.startswith(("-W", "-O"))]
        units.append(Unit(tuple(map(Path, joined)) or (file,), (*flags, "-w")))
    return units
