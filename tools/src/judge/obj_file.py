"""Splits an OBJ model by material, since Mitsuba reads neither MTL files nor relative indices."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from common.errors import ToolError
from common.raykiln import Json

_MATERIAL_KEYS = {"Kd": "color", "Ke": "emission"}


def split_by_material(path: Path) -> Iterator[tuple[Json, str]]:
    """Each material as a raykiln scene would state it, with the text of an OBJ file of its faces."""
    materials: dict[str, Json] = {}
    vertices: list[str] = []
    faces: dict[str, list[str]] = defaultdict(list)
    current = ""
    for keyword, words in _statements(path):
        if keyword == "mtllib":
            materials |= _read_materials(path.parent / " ".join(words))
        elif keyword == "usemtl":
            current = " ".join(words)
        elif keyword == "v":
            vertices.append(f"v {' '.join(words[:3])}\n")
        elif keyword == "vn":
            raise ToolError(f"{path}: the judge translates flat faces only, without normals")
        elif keyword == "f":
            indices = [int(word.split("/")[0]) for word in words]
            faces[current].append(f"f {' '.join(str(i if i > 0 else len(vertices) + 1 + i) for i in indices)}\n")
    for name, lines in faces.items():
        yield materials.get(name, {}), "".join(vertices + lines)


def _read_materials(path: Path) -> dict[str, Json]:
    materials: dict[str, Json] = {}
    current: Json = {}
    for keyword, words in _statements(path):
        if keyword == "newmtl":
            current = materials.setdefault(" ".join(words), {})
        elif keyword in _MATERIAL_KEYS:
            current[_MATERIAL_KEYS[keyword]] = [float(word) for word in words]
        elif keyword.startswith("map_") or (keyword == "Ks" and any(map(float, words))):
            raise ToolError(f"{path}: the judge translates diffuse and emissive colours only, not {keyword}")
    return materials


def _statements(path: Path) -> Iterator[tuple[str, list[str]]]:
    for line in path.read_text(errors="replace").splitlines():
        if words := line.partition("#")[0].split():
            yield words[0], words[1:]
