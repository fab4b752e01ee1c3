"""The programs that are compiled: each schedule and builder, with sets of features that usually occur together."""

from typing import NamedTuple

USUAL = "sobol roulette"
MODEL = f"{USUAL} meshes bvh"
FEATURE_SETS = {
    "spheres": f"{USUAL} spheres many_spheres quads mirror glass media sphere_lights quad_lights light_tree",
    "shapes": f"{USUAL} spheres general_shapes shape_textures shape_cutouts shape_lights point_lights beams mixes bump "
    "panorama clamp",
    "model": MODEL,
    "rich model": f"{MODEL} iridescence clear_walls caustics light_groups",
    "product": f"{MODEL} glass alpha see_through catchers hidden_objects",
    "research": f"{MODEL} faceted beckmann principled general_shapes suns caustics guiding splats",
    "molecule": f"{USUAL} particles sticks grid grid_balls grid_triangles meshes",
    "voxels": f"{USUAL} voxels streams",
    "cloud": f"{USUAL} volumes gridded_media uniform_media media suns environment_map samples_environment",
    "none": "",
}


class Program(NamedTuple):
    file: str
    feature_set: str


_WAVEFRONT = ("schedule/wavefront/trace.cl", "schedule/wavefront/stages.cl")
_BUILDERS = ("grid", "scan", "sort_runs", "sort_tiles", "photon_index", "guide_sums", "place_pages")

PROGRAMS = [
    Program("schedule/tiled.cl", "spheres"),
    *(Program("schedule/persistent.cl", name) for name in ("shapes", "model", "product", "cloud")),
    *(Program(file, name) for name in ("model", "rich model", "research", "molecule") for file in _WAVEFRONT),
    Program("schedule/streamed.cl", "voxels"),
    Program("schedule/photons.cl", "rich model"),
    Program("schedule/aovs.cl", "model"),
    Program("schedule/media_probe.cl", "product"),
    *(Program(f"build/{name}.cl", "none") for name in _BUILDERS),
]
