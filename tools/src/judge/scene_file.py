"""Reads a raykiln scene, independently of raykiln's own reader."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from common.errors import ToolError
from common.raykiln import ROOT, Json

DATA_FOLDER = Path(os.environ.get("RAYKILN_DATA_DIR") or ROOT.parent / "shared/data")

_STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*|/\*.*?\*/', re.DOTALL)


class MissingDataError(ToolError):
    pass


def read_scene(path: Path) -> Json:
    """With absolute file names. A file that is not beside the scene is looked for in the data folder."""
    text = _STRING_OR_COMMENT.sub(lambda match: match[1] or "", path.read_text(encoding="utf-8-sig"))
    try:
        scene: Json = json.loads(text)
    except json.JSONDecodeError as error:
        raise ToolError(f"{path}: {error}") from error
    for node in _nodes_with_files(scene):
        node["file"] = str(_find(node["file"], path.parent))
    return scene


def _nodes_with_files(scene: Json) -> Iterator[Json]:
    for node in (scene.get("background"), *scene.get("objects", [])):
        if isinstance(node, dict) and "file" in node:
            yield node


def _find(name: str, scene_folder: Path) -> Path:
    for folder in (scene_folder, DATA_FOLDER):
        if (folder / name).exists():
            return (folder / name).resolve()
    raise MissingDataError(f"no {name} in RAYKILN_DATA_DIR")


def read_color(value: Any) -> list[float]:
    if isinstance(value, str):
        encoded = [byte / 255 for byte in bytes.fromhex(value.removeprefix("#"))]
        return [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in encoded]
    return [float(c) for c in value] if isinstance(value, list) else [float(value)] * 3


def emits(material: Json) -> bool:
    return any(read_color(material.get("emission", 0)))


def refuse_keys(node: Json, *keys: str) -> None:
    for key in keys:
        if key in node:
            raise ToolError(f'the judge cannot translate "{key}" to Mitsuba')
