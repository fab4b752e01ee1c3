"""The results as Markdown."""

import math
from statistics import geometric_mean

from bench.results import PLAIN, TARGET_NOISE, Figures, Results, Row, contenders
from bench.scenes import HEADLINE_SCENES
from common.table import format_table

TO_TARGET = f"To {TARGET_NOISE:.0%} noise, s".replace("%", " %")
SUMMARY = ["Scene", "raykiln, s", "Fastest peer", "Its time, s", "raykiln's speed", "Uncapped", "Plain"]
DETAILS = ["Scene", "Renderer", TO_TARGET, "spp", "M paths/s", "M rays/s", "Cold, s", "Warm, s", "Peak, MiB", "Picture"]


def markdown(results: Results) -> str:
    scenes = results.by_scene()
    rows = [row for rows in scenes.values() for row in rows]
    versions = dict.fromkeys(row.figures.version for row in rows if row.figures)
    paragraphs = [
        "{device}, {size}, about {seconds:g} s a picture. ".format_map(results.conditions) + "; ".join(versions) + ".",
        "Time to equal noise, against the fastest peer whose picture agrees. Uncapped counts fireflies in full, and "
        "plain is without caustics and guiding.",
        format_table(SUMMARY, _summary({scene: contenders(rows) for scene, rows in scenes.items()})),
        "Cold and warm are times to the first picture. A dash under rays means that the renderer does not count them.",
        format_table(DETAILS, [[row.scene, row.renderer, *_details(row)] for row in rows]),
    ]
    return "\n\n".join(paragraphs) + "\n"


def number(value: float | None, unit: float = 1) -> str:
    """To three significant digits."""
    return "-" if value is None else f"{float(f'{value / unit:.3g}'):,.10g}"


def _summary(scenes: dict[str, dict[str, Figures]]) -> list[list[str]]:
    lines, speeds = [], {}
    for scene, figures in scenes.items():
        ours, plain = figures.pop("raykiln", None), figures.pop(PLAIN, None)
        if not ours or not figures:
            lines.append([scene, number(ours.seconds_to_target if ours else None), "none", *["-"] * 4])
            continue
        name, fastest = min(figures.items(), key=lambda peer: peer[1].seconds_to_target)
        speeds[scene] = [
            fastest.seconds_to_target / ours.seconds_to_target,
            min(peer.uncapped_seconds_to_target for peer in figures.values()) / ours.uncapped_seconds_to_target,
            fastest.seconds_to_target / plain.seconds_to_target if plain else math.nan,
        ]
        times = number(ours.seconds_to_target), name, number(fastest.seconds_to_target)
        lines.append([scene, *times, *map(_ratio, speeds[scene])])
    if speeds.keys() >= set(HEADLINE_SCENES):
        means = map(geometric_mean, zip(*(speeds[scene] for scene in HEADLINE_SCENES), strict=True))
        lines.append(["geometric mean of the six", "", "", "", *map(_ratio, means)])
    return lines


def _ratio(value: float) -> str:
    return "-" if math.isnan(value) else f"{value:.2f}x"


def _details(row: Row) -> list[str]:
    figures = row.figures
    if not figures:
        return [*["-"] * (len(DETAILS) - 3), str(row.failure).replace("|", "/")]
    verdict = "agrees" if figures.agrees else "DIFFERS"
    difference = f"{verdict}: mean {figures.mean_difference:+.1%}, worst block {figures.worst_block:+.1%}"
    return [
        number(figures.seconds_to_target if figures.agrees else None),
        f"{figures.spp:,.0f}",
        number(figures.paths_per_second, 1e6),
        number(figures.rays_per_second, 1e6),
        number(figures.cold_seconds),
        number(figures.warm_seconds),
        number(figures.peak_bytes, 2**20),
        "reference" if row.renderer == "raykiln" else difference,
    ]
