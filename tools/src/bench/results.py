"""What was measured, and its JSON file, to which several runs can add."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from bench.scenes import SCENES
from common.errors import ToolError
from common.raykiln import Json

TARGET_NOISE = 0.01
PLAIN = "raykiln-plain"  # without caustics and guiding


@dataclass(frozen=True)
class Figures:
    version: str
    spp: float
    seconds: float
    paths_per_second: float
    rays_per_second: float | None
    variance: float  # relative, of one picture
    uncapped_variance: float
    agrees: bool
    mean_difference: float
    worst_block: float
    cold_seconds: float | None
    warm_seconds: float
    peak_bytes: int

    @property
    def seconds_to_target(self) -> float:
        return self.seconds * self.variance / TARGET_NOISE**2

    @property
    def uncapped_seconds_to_target(self) -> float:
        return self.seconds * self.uncapped_variance / TARGET_NOISE**2


@dataclass(frozen=True)
class Row:
    scene: str
    renderer: str
    figures: Figures | None = None
    failure: str | None = None


class Results:
    def __init__(self, path: Path, conditions: Json) -> None:
        """Starts from the file's rows, if it exists."""
        self._path, self.conditions = path, conditions
        self._rows: dict[tuple[str, str], Row] = {}
        if not path.exists():
            return
        try:
            stored = json.loads(path.read_text())
            if stored["conditions"] != conditions:
                raise ToolError(f"{path} was measured with {stored['conditions']}; give another --out")
            self.add([Row(**row | {"figures": row["figures"] and Figures(**row["figures"])}) for row in stored["rows"]])
        except (KeyError, TypeError, ValueError) as error:
            raise ToolError(f"{path} does not hold the benchmark's results; give another --out") from error

    def add(self, rows: list[Row]) -> None:
        self._rows |= {(row.scene, row.renderer): row for row in rows}

    def by_scene(self) -> dict[str, list[Row]]:
        """raykiln comes first in each."""
        scenes = {scene: [row for row in self._rows.values() if row.scene == scene] for scene in SCENES}
        return {scene: rows for scene, rows in scenes.items() if rows}

    def save(self) -> None:
        document = {"conditions": self.conditions, "rows": [asdict(row) for row in self._rows.values()]}
        draft = self._path.with_suffix(".partial")
        draft.write_text(json.dumps(document, indent=1) + "\n")
        draft.replace(self._path)


def contenders(rows: list[Row]) -> dict[str, Figures]:
    """Those of a scene's renderers whose times can be compared with raykiln's."""
    return {row.renderer: row.figures for row in rows if row.figures and row.figures.agrees} if rows[0].figures else {}
