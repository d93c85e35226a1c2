"""Time of single library calls over that of their twins in Rust, at 8 and 10,000 items. `--only` takes any part of a title."""

import argparse
import os
import re
import shutil
import statistics
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from parts.library_rows import Table, mentions
from parts.library_timer import SIZES, nanoseconds

LIBRARY = Path(__file__).resolve().parent.parent / "library"
FOLDERS = {"classic": "classic", "0.1": "v01"}
HEADERS = {"classic": 'app [main!] { pf: platform "cli" }', "0.1": 'app [main!] { pf: platform "cli", roc: "0.1.0" }'}

WORST_RATIO = 2.5

# A call stands out if its time grows faster than n√n. That leaves room for n log n, and for what caches add.
MOST_GROWTH = (SIZES[1] / SIZES[0]) ** 1.5


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--every-call", action="store_true", help=f"list each call, and not only those over {WORST_RATIO}")


@dataclass
class Entry:
    """One call. Without a twin, its result may have any type."""

    title: str
    roc: dict[str, str]
    rust: str | None = None
    # For each dialect and for "rust", at each size.
    nanoseconds: dict[str, list[float]] = field(default_factory=dict)

    def ratios(self, dialect: str) -> list[float]:
        return [roc / rust for roc, rust in zip(self.nanoseconds[dialect], self.nanoseconds["rust"])]

    def is_steep(self) -> bool:
        return any(self.nanoseconds[dialect][1] > MOST_GROWTH * self.nanoseconds[dialect][0] for dialect in self.roc)


def written_entries(table: Table) -> list[Entry]:
    entries = []
    for text in (LIBRARY / "calls.txt").read_text().split("\n\n")[1:]:
        title, *lines, rust = text.splitlines()
        roc = {"0.1" if line.startswith("0.1: ") else "classic": line.removeprefix("0.1: ") for line in lines}
        if "0.1" not in roc and (translated := table.in_v01(roc["classic"])):
            roc["0.1"] = translated
        entries.append(Entry(title, roc, rust))
    return entries


def closure(entry: Entry, dialect: str) -> str:
    body = entry.roc[dialect]
    it, turn = (name if mentions(body, name) else "_" for name in ("it", "turn"))
    call = f"repeat!(inputs, repeats, |{it}, {turn}| {body})" if entry.rust else f"keep!(inputs, repeats, |{it}| {body})"
    return f"    |inputs, repeats| Timing.{call},\n"


def build_roc(roc: Path, dialect: str, entries: list[Entry], scratch: Path) -> Path:
    folder = shutil.copytree(LIBRARY / FOLDERS[dialect], scratch / f"library-{dialect}")
    calls = "".join(closure(entry, dialect) for entry in entries)
    defined = re.findall(r"^\t?([a-z_]+) : .*->", (folder / "Inputs.roc").read_text(), re.MULTILINE)
    helpers = ", ".join(name for name in defined if re.search(rf"(?<![.\w]){name}\b", calls))
    imports = "import Timing\n" + (f"import Inputs exposing [{helpers}]\n" if helpers else "")
    (folder / "main.roc").write_text(f"{HEADERS[dialect]}\n{imports}\nmain! = |args| Timing.serve!(args, [\n{calls}])\n")
    subprocess.run([roc, "build", folder / "main.roc", "--output", folder / dialect], check=True)
    return folder / dialect


def build_rust(entries: list[Entry], scratch: Path) -> Path:
    calls = "".join(f"|inputs, repeats| repeat(inputs, repeats, |it, turn| {entry.rust}),\n" for entry in entries)
    (scratch / "calls.rs").write_text(f"[{calls}]")
    rustc = ["rustc", "--edition=2021", "-Copt-level=3", LIBRARY / "twins.rs", "-o", scratch / "twins"]
    subprocess.run(rustc, check=True, env={**os.environ, "CALLS": str(scratch / "calls.rs")})
    return scratch / "twins"


def measure(options: argparse.Namespace, entries: list[Entry], scratch: Path) -> None:
    served = {dialect: [entry for entry in entries if dialect in entry.roc] for dialect in HEADERS}
    programs = {dialect: build_roc(options.roc, dialect, own, scratch) for dialect, own in served.items() if own}
    served["rust"] = [entry for entry in entries if entry.rust]
    programs["rust"] = build_rust(served["rust"], scratch)
    calls = [{name: (programs[name], own.index(entry)) for name, own in served.items() if entry in own} for entry in entries]
    races = [(entry.title, list(own.values()), size) for entry, own in zip(entries, calls) for size in SIZES]
    times = nanoseconds(races, options.rounds)
    for entry, own, small, large in zip(entries, calls, times[0::2], times[1::2]):
        entry.nanoseconds = dict(zip(own, zip(small, large)))


def print_ratios(entries: list[Entry], lists_all: bool) -> None:
    columns = [f"{dialect} at {size:,}" for dialect in HEADERS for size in SIZES]
    print("\n| Over Rust |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    ratios = [[entry.ratios(dialect)[size] for entry in entries if dialect in entry.roc] for dialect in HEADERS for size in (0, 1)]
    print("| calls |", *(f"{len(column)} |" for column in ratios))
    for label, summary in (("geometric mean", statistics.geometric_mean), ("median", statistics.median), ("worst", max)):
        print(f"| **{label}** |", *(f"**{summary(column):.2f}** |" if column else "|" for column in ratios))
    worst = {entry.title: max(max(entry.ratios(dialect)) for dialect in entry.roc) for entry in entries}
    for entry in sorted(entries, key=lambda entry: -worst[entry.title]):
        if lists_all or worst[entry.title] > WORST_RATIO:
            cells = ("{:.2f} | {:.2f} |".format(*entry.ratios(it)) if it in entry.roc else "| |" for it in HEADERS)
            print(f"| {entry.title} |", *cells)


def run(options: argparse.Namespace, scratch: Path) -> None:
    table = Table(options.roc)
    written = written_entries(table)
    others = table.rows_without({(dialect, entry.title.split()[0]) for entry in written for dialect in entry.roc})
    entries = written + [Entry(row.name, {row.dialect: row.call}) for row in others if row.call]
    is_wanted = lambda title: not options.only or any(part in title for part in options.only)
    if not (entries := [entry for entry in entries if is_wanted(entry.title)]):
        return
    measure(options, entries, scratch)
    print_ratios([entry for entry in entries if entry.rust], options.every_call)
    notes = {
        "Growing faster than n√n": [entry.title for entry in entries if entry.is_steep()],
        "With no twin, and timed only for their growth": [entry.title for entry in entries if not entry.rust],
        "Not timed, since their types do not tell how to call them": [row.name for row in others if not row.call],
    }
    print()
    for label, titles in notes.items():
        print(f"- {label}: {', '.join(f'`{title}`' for title in dict.fromkeys(filter(is_wanted, titles))) or 'none'}.")
