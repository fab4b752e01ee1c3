"""The same scene through either renderer."""

import json
import math
from pathlib import Path

import mitsuba as mi
import numpy as np

from common.picture_files import Picture, load_picture
from common.raykiln import Json, Raykiln
from judge.translate import translate_scene

SAMPLES_PER_PASS = 1024  # a square, as the stratified sampler needs


def with_settings(scene: Json, size: list[int], spp: int) -> Json:
    """Of the scene's own settings only the depth stays; the rest would bias the picture, or do not touch it."""
    max_depth = scene.get("render", {}).get("max_depth", 32)
    return scene | {"render": {"size": size, "spp": spp, "max_depth": max_depth, "filter": "box"}}


def render_with_raykiln(scene: Json, raykiln: Raykiln) -> Picture:
    path = raykiln.folder / "scene.json"
    path.write_text(json.dumps(scene))
    raykiln.render(path)
    return load_picture(raykiln.image)


def render_with_mitsuba(scene: Json, scratch: Path) -> Picture:
    loaded = mi.load_dict(translate_scene(scene, scratch))
    passes = math.ceil(scene["render"]["spp"] / SAMPLES_PER_PASS)
    spp = min(scene["render"]["spp"], SAMPLES_PER_PASS)
    total = sum(np.array(mi.render(loaded, spp=spp, seed=seed), float) for seed in range(passes))
    return np.asarray(total / passes, np.float32)
