"""CPU time and peak memory of each NAME.roc over those of NAME.rs, and of NAME.ml where there is one."""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
DIALECTS = {"classic": BENCH, "0.1": BENCH / "v01"}


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--dialect", choices=DIALECTS, help="default: both")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="also draw the programs' ratios")


@dataclass
class Result:
    name: str
    seconds: dict[str, float]
    megabytes: dict[str, float]

    def over(self, peer: str) -> float:
        return self.seconds["roc"] / self.seconds[peer]


def companion(source: Path, suffix: str) -> Path:
    """A program's twin, arguments or output. One in Roc 0.1 shares those of its classic namesake, if it has one."""
    beside = source.with_suffix(suffix)
    return beside if beside.exists() else BENCH / beside.name


def build(roc: Path, source: Path, into: Path) -> dict[str, Path]:
    commands = {
        "roc": [roc, "build", source, "--output", into / "roc"],
        "rust": ["rustc", "--edition=2021", "-Copt-level=3", companion(source, ".rs"), "-o", into / "rust"],
    }
    if companion(source, ".ml").exists() and shutil.which("ocamlopt"):
        twin = shutil.copy(companion(source, ".ml"), into)
        commands["ocaml"] = ["ocamlopt", "-O3", "-w", "-a", twin, "-o", into / "ocaml"]
    for command in commands.values():
        subprocess.run(command, check=True)
    return {language: into / language for language in commands}


def arguments(source: Path) -> list[str]:
    return companion(source, ".args").read_text().split()


def right_output(source: Path, twin: Path) -> bytes:
    """An output that is too long to keep has no file, and is the Rust twin's."""
    kept = companion(source, ".out")
    return kept.read_bytes() if kept.exists() else subprocess.check_output([twin, *arguments(source)])


def measure(binary: Path, source: Path, expected: bytes) -> tuple[float, float]:
    """CPU seconds and peak megabytes of one run, whose output must be right."""
    # GNU time is the parent, since a child of this script would start with the script's own peak memory.
    command = ["time", "-f", "%M", binary, *arguments(source)]
    child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    output, kilobytes = child.stdout.read(), child.stderr.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0 or output != expected:
        sys.exit(f"{source.stem} in {binary.name}: wrong output or exit status")
    return usage.ru_utime + usage.ru_stime, int(kilobytes) / 1024


def race(roc: Path, source: Path, rounds: int, scratch: Path) -> Result:
    binaries = build(roc, source, scratch)
    expected = right_output(source, binaries["rust"])
    runs = [{language: measure(binary, source, expected) for language, binary in binaries.items()} for _ in range(rounds)]
    return Result(
        source.stem,
        {language: min(run[language][0] for run in runs) for language in binaries},
        {language: max(run[language][1] for run in runs) for language in binaries},
    )


def run(options: argparse.Namespace, scratch: Path) -> None:
    results = []
    for dialect in [options.dialect] if options.dialect else DIALECTS:
        sources = [path for path in sorted(DIALECTS[dialect].glob("*.roc")) if path.stem in (options.only or [path.stem])]
        if sources:
            print(f"Dialect: {dialect}\n")
            results += table(options, sources, scratch)
    if options.chart:
        options.chart.write_text(chart(results))


def table(options: argparse.Namespace, sources: list[Path], scratch: Path) -> list[Result]:
    print("| Program | Roc s | Rust s | Roc / Rust | Roc / OCaml | Roc MB | Rust MB |\n|---|--:|--:|--:|--:|--:|--:|")
    results = []
    for source in sources:
        results.append(one := race(options.roc, source, options.rounds, scratch))
        ocaml = f"{one.over('ocaml'):.2f}" if "ocaml" in one.seconds else ""
        cells = f"{one.seconds['roc']:.2f} | {one.seconds['rust']:.2f} | {one.over('rust'):.2f} | {ocaml}"
        print(f"| {one.name} | {cells} | {one.megabytes['roc']:.1f} | {one.megabytes['rust']:.1f} |", flush=True)
    ratios = [[one.over(peer) for one in results if peer in one.seconds] for peer in ("rust", "ocaml")]
    means = [f"**{statistics.geometric_mean(column):.2f}**" if column else "" for column in ratios]
    print(f"| geometric mean | | | {means[0]} | {means[1]} | | |\n")
    return results


def chart(results: list[Result]) -> str:
    left, unit, row = 100, 260, 22
    bottom = row * (len(results) + 1) + 8
    shapes = [f'<text x="{left}" y="16" font-weight="bold">CPU time over the Rust twin\'s (less is better)</text>']
    for index, one in enumerate(sorted(results, key=lambda one: one.over("rust")), 1):
        top, width = index * row + 6, one.over("rust") * unit
        shapes.append(f'<text x="{left - 8}" y="{top + 12}" text-anchor="end">{one.name}</text>')
        shapes.append(f'<rect x="{left}" y="{top}" width="{width:.0f}" height="16" fill="#7c59cf"/>')
        shapes.append(f'<text x="{left + 6}" y="{top + 12}" fill="white">{one.over("rust"):.2f}</text>')
    shapes.append(f'<path d="M{left + unit} {row + 2}V{bottom}" stroke="black" stroke-dasharray="4 3"/>')
    shapes.append(f'<text x="{left + unit}" y="{bottom + 14}" text-anchor="middle">Rust</text>')
    size = f'width="{left + 2 * unit}" height="{bottom + 22}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([head, f'<rect {size} fill="white"/>', *shapes, "</svg>\n"])
