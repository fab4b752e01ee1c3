"""clang-tidy on a unit's sources at once, since it spends most of its time on the libraries' headers."""

import re
import subprocess
import tempfile
from pathlib import Path

from common.raykiln import ROOT
from lint.units import Unit


def tidy(unit: Unit) -> str:
    """Returns the findings."""
    texts = [source.read_text().rstrip("\n").split("\n") for source in unit.sources]
    places = [f"{source}:{i + 1}" for source, lines in zip(unit.sources, texts, strict=True) for i in range(len(lines))]
    with tempfile.TemporaryDirectory() as folder:
        # Pasted and not included, because some checks look only at the main file.
        joined = Path(folder) / "joined.cpp"
        joined.write_text("".join(f"{line}\n" for lines in texts for line in lines))
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(joined), "--", *unit.flags]
        # This skips the bodies of templates that nothing uses, which is most of what the libraries hold.
        command += ["-fdelayed-template-parsing", "-iquote", str(unit.sources[0].parent)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return ""
    findings = result.stdout or result.stderr or f"clang-tidy failed on {unit.sources[0]}\n"
    return re.sub(rf"{re.escape(str(joined))}:(\d+)", lambda match: places[int(match[1]) - 1], findings)
