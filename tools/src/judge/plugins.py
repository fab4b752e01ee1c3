"""Mitsuba itself, and the values that its plugins take."""

from typing import Any

import mitsuba as mi

from common.raykiln import Json
from judge.scene_file import read_color

# The vectorised variant would depend on the system's LLVM, and aborts with Debian 12's default one.
mi.set_variant("scalar_rgb")

Transform = mi.ScalarTransform4f


def rgb(color: Any) -> Json:
    return {"type": "rgb", "value": read_color(color)}
