"""Gives each renderer the same time for each scene."""

import argparse
import sys
import tempfile
from pathlib import Path

from bench.equal_time.scenes import HARD_SCENES, prepare
from bench.equal_time.sheet import Panel, save_sheet
from bench.launch import run_worker
from bench.renderers import Job, picture_path
from bench.report import number
from bench.scenes import Files
from common.errors import ToolError
from common.picture_files import load_picture
from common.table import format_table

OURS = {"raykiln": "raykiln", "raykiln-plain": "raykiln, no caustics or guiding"}
PEERS = {
    "mitsuba-llvm": "Mitsuba",
    "cycles-guided": "Cycles, guiding and MNEE",
    "luxcore-caustics": "LuxCore, light tracing or photons",
    "luxcore-bidir": "LuxCore, bidirectional",
}
TITLES = OURS | PEERS
COLUMNS = ["Scene", "Renderer", "spp", "Time, s", "Mean", "Version"]


def run(options: argparse.Namespace) -> int:
    """Leaves the sheet and the table in the output folder. Fails if a picture is missing."""
    renderers = [*OURS, *options.peers]
    rows: list[list[Panel]] = []
    table: list[list[str]] = []
    for scene in options.scenes:
        with tempfile.TemporaryDirectory() as name:
            files = prepare(scene, options.size, options.data, Path(name))
            entries = [_render(renderer, scene, files, Path(name, renderer), options) for renderer in renderers]
        rows.append([panel for panel, _ in entries])
        table += [[scene, renderer, *figures] for renderer, (_, figures) in zip(renderers, entries, strict=True)]
    save_sheet(options.out / "equal-time.jpg", [TITLES[renderer] for renderer in renderers], rows)
    text = format_table(COLUMNS, table)
    (options.out / "equal-time.md").write_text(text + "\n")
    print(text)
    return int(any(panel.picture is None for row in rows for panel in row))


def _render(
    renderer: str, scene: str, files: Files, folder: Path, options: argparse.Namespace
) -> tuple[Panel, list[str]]:
    print(f"{scene}: {renderer}", file=sys.stderr, flush=True)
    folder.mkdir()
    job = Job(
        renderer,
        files.of(renderer, folder),
        files.definitions,
        folder,
        on_gpu=False,
        seeds=1,
        seconds=options.equal_time,
        raykiln=options.raykiln,
        device=options.device,
        equal_time=True,
    )
    try:
        outcome = run_worker(job, None, options.time_limit + 2 * job.seconds)
    except ToolError as error:
        return Panel(None, f"{scene}: no picture"), ["-", "-", "-", str(error).replace("|", "/")]
    timing, picture = outcome.timings[0], load_picture(picture_path(folder, 0))
    spp, seconds = f"{timing.spp:,.0f}", f"{timing.seconds:.1f}"
    panel = Panel(picture * 2 ** HARD_SCENES[scene].exposure, f"{scene}: {spp} spp in {seconds} s")
    return panel, [spp, seconds, number(float(picture.mean())), outcome.version]
