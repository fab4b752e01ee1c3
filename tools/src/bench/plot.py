"""The results as bars in SVG: a panel for each measure, and in it a group for each scene."""

from collections.abc import Callable, Iterator
from html import escape

from bench.report import TO_TARGET, number
from bench.results import Figures, Results, contenders

MEASURES: dict[str, Callable[[Figures], float | None]] = {
    TO_TARGET: lambda figures: figures.seconds_to_target,
    "M paths/s": lambda figures: figures.paths_per_second / 1e6,
    "First picture, cold, s": lambda figures: figures.cold_seconds,
    "First picture, warm, s": lambda figures: figures.warm_seconds,
    "Peak memory, MiB": lambda figures: figures.peak_bytes / 2**20,
}

LABELS_WIDTH, PANEL_WIDTH, BAR_WIDTH, LINE = 250, 170, 115, 16
OUR_COLOR, PEER_COLOR = "#d9480f", "#868e96"


def svg(results: Results) -> str:
    title = "{device}, {size}. Each group of bars has its own scale, from zero.".format_map(results.conditions)
    parts = [_text(8, LINE, f"{title} Shorter is better, except for paths.")]
    parts += [_text(_left(panel), 2.5 * LINE, name, "bold") for panel, name in enumerate(MEASURES)]
    y = 3 * LINE
    for scene, rows in results.by_scene().items():
        if figures := contenders(rows):
            parts += _group(scene, figures, y + LINE)
            y += (len(figures) + 1) * LINE
    size = f'width="{_left(len(MEASURES))}" height="{y}"'
    start = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([start, f'<rect {size} fill="white"/>', *parts, "</svg>\n"])


def _group(scene: str, figures: dict[str, Figures], top: int) -> Iterator[str]:
    yield _text(8, top, scene, "bold")
    for line, (renderer, own) in enumerate(figures.items()):
        y = top + line * LINE
        yield _text(LABELS_WIDTH - 105, y, renderer)
        for panel, measure in enumerate(MEASURES.values()):
            if value := measure(own):
                width = BAR_WIDTH * value / max(measure(other) or 0 for other in figures.values())
                color = OUR_COLOR if renderer.startswith("raykiln") else PEER_COLOR
                yield f'<rect x="{_left(panel)}" y="{y - 10}" width="{width:.1f}" height="12" fill="{color}"/>'
                yield _text(_left(panel) + width + 4, y, number(value))


def _left(panel: int) -> int:
    return LABELS_WIDTH + panel * PANEL_WIDTH


def _text(x: float, y: float, text: str, weight: str = "normal") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" font-weight="{weight}">{escape(text)}</text>'
