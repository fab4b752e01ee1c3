"""Time and memory of each reader, on a file of a usual size and on one of ten times that."""

import argparse
import gzip
import json
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from common.table import print_table
from measure import large_files, large_grids
from measure.bench import Bench
from measure.meshes import Terrain, write_instanced_gltf, write_ply

Make = Callable[[Bench, int], Path]


def written(name: str, pieces: Callable[[int], large_files.Pieces]) -> Make:
    def make(bench: Bench, count: int) -> Path:
        path = bench.raykiln.folder / name
        with gzip.open(path, "wb", compresslevel=1) if name.endswith(".gz") else path.open("wb") as file:
            file.writelines(piece.encode() if isinstance(piece, str) else piece for piece in pieces(count))
        return path

    return make


def rendered(name: str, bench: Bench, pixels: int) -> Path:
    """A picture of the studio, and for a map or a texture, the file that names it."""
    folder, height = bench.raykiln.folder, math.isqrt(pixels // 2)
    (folder / "a.json").write_text('{"background": "studio"}')
    bench.raykiln.render(folder / "a.json", "--size", f"{2 * height}x{height}", "--spp", 1, output=folder / name)
    (folder / "a.json").write_text(json.dumps({"background": {"file": name}}))
    (folder / "a.obj").write_text(f"mtllib a.obj\nnewmtl a\nmap_Kd {name}\nusemtl a\nv 0 0 0\nf 1 1 1\n")
    return folder / {"a.rkfilm": name, "a.png": "a.obj"}.get(name, "a.json")


CASES: list[tuple[str, int, Make]] = [
    ("JSON scene, spheres", 50_000, written("a.json", large_files.scene)),
    ("glTF, triangles", 500_000, lambda bench, n: write_instanced_gltf(bench.raykiln.folder, Terrain.of_about(n), 1)),
    ("glTF, nodes in one chain", 20_000, written("a.gltf", large_files.gltf_of_nodes)),
    ("OBJ, triangles", 500_000, written("a.obj", large_files.obj)),
    ("OBJ, corners of a slanted comb", 20_000, written("a.obj", large_files.obj_of_a_comb)),
    ("OBJ, corners of a ragged star", 20_000, written("a.obj", large_files.obj_of_a_star)),
    ("MTL, materials", 5_000, written("materials.obj", large_files.obj_with_materials)),
    ("binary PLY, triangles", 500_000, lambda bench, n: write_ply(bench.raykiln.folder, Terrain.of_about(n))),
    ("ASCII PLY, triangles", 500_000, written("a.ply", large_files.ascii_ply)),
    ("binary STL, triangles", 500_000, written("a.stl", large_files.binary_stl)),
    ("ASCII STL, triangles", 200_000, written("a.stl", large_files.ascii_stl)),
    ("XYZ, atoms", 1_000_000, written("a.xyz", large_files.xyz)),
    ("gzipped XYZ, atoms", 1_000_000, written("a.xyz.gz", large_files.xyz)),
    ("LAMMPS, atoms", 1_000_000, written("a.dump", large_files.lammps)),
    ("CSV, particles", 1_000_000, written("a.csv", large_files.csv)),
    ("PDB, atoms", 1_000_000, written("a.pdb", large_files.pdb)),
    ("mmCIF, atoms", 1_000_000, written("a.cif", large_files.mmcif)),
    ("binary PLY, points", 1_000_000, written("a.ply", large_files.ply_of_points)),
    ("MagicaVoxel, voxels", 1_000_000, written("a.vox", large_files.vox)),
    ("Mitsuba volume, samples", 16_000_000, written("a.vol", large_grids.mitsuba)),
    ("MRC, samples", 16_000_000, written("a.mrc", large_grids.mrc)),
    ("NRRD, samples", 16_000_000, written("a.nrrd", large_grids.nrrd)),
    ("gzipped NIfTI, samples", 16_000_000, written("a.nii.gz", large_grids.nifti)),
    ("cube, samples", 2_000_000, written("a.cube", large_grids.cube)),
    ("CHGCAR, samples", 2_000_000, written("CHGCAR", large_grids.chgcar)),
    ("PNG texture, texels", 2_000_000, partial(rendered, "a.png")),
    ("Radiance map, texels", 2_000_000, partial(rendered, "a.hdr")),
    ("OpenEXR map, texels", 2_000_000, partial(rendered, "a.exr")),
    ("checkpoint, pixels", 500_000, partial(rendered, "a.rkfilm")),
]


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", default="", metavar="TEXT", help="just the rows whose name has this")


def cost(bench: Bench, file: Path) -> tuple[float, float]:
    """CPU seconds and peak MiB."""
    arguments = ("merge", file, "-o", bench.raykiln.image) if file.suffix == ".rkfilm" else ("info", file, "--json")
    runs = [bench.raykiln.run(*arguments) for _ in range(bench.runs)]
    for made in bench.raykiln.folder.iterdir():
        made.unlink()
    return median(run.cpu_seconds for run in runs), median(run.peak_bytes / 2**20 for run in runs)


def measure(bench: Bench, options: argparse.Namespace) -> None:
    rows = []
    for name, count, make in CASES:
        if options.only in name:
            (seconds, peak), (more_seconds, more_peak) = (cost(bench, make(bench, n)) for n in (count, 10 * count))
            growth = f"{more_seconds / seconds:.1f}x", f"{more_peak / peak:.1f}x"
            rows.append([name, f"{count:,}", f"{seconds:.2f}", f"{peak:.0f}", *growth])
    print_table(["Reader", "Count", "CPU s", "Peak MiB", "Time at 10x", "Peak at 10x"], rows)
