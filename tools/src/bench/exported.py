"""What raykiln_export writes: a JSON scene with every key given, colours as three numbers, and absolute paths."""

import json
from pathlib import Path

from common.raykiln import Json


def read_scene(path: Path) -> Json:
    scene: Json = json.loads(path.read_text())
    return scene


def emits(material: Json) -> bool:
    return any(material["emission"])
