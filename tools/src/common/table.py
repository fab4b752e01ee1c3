"""Results as a Markdown table, which reads well on a terminal and pastes into the docs."""

from collections.abc import Iterable, Sequence


def format_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, *rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(format_table(header, rows))
