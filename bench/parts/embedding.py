"""Time of a call through an `Engine` and through a C library, over that of the same function in Rust."""

import argparse
import subprocess
from pathlib import Path

from parts.library_timer import SIZES, nanoseconds

SOURCES = Path(__file__).resolve().parent.parent / "library/hosts"

# The functions of Calls.roc, in the order in which its hosts number them.
FUNCTIONS = ["U64, U64 -> U64", "List U64 -> U64", "Str -> Str", "List F64 -> List F64", "List Str -> List Str"]


def add_options(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def run(options: argparse.Namespace, scratch: Path) -> None:
    engine, host, library = options.roc.parent / "examples/engine_calls", scratch / "c_host", scratch / "libcalls.a"
    subprocess.run([options.roc, "build", "--lib", SOURCES / "Calls.roc", "--output", library], check=True)
    subprocess.run(["cc", "-O2", "-I", scratch, SOURCES / "host.c", library, "-lm", "-o", host], check=True)
    print("\n| Function | Items | Rust ns | `Engine` ns | Over Rust | C library ns | Over Rust |\n|---|--:|--:|--:|--:|--:|--:|")
    calls = [[(engine, len(FUNCTIONS) + index), (engine, index), (host, index)] for index in range(len(FUNCTIONS))]
    races = [(name, calls[index], size) for index, name in enumerate(FUNCTIONS) for size in (SIZES if index else SIZES[:1])]
    for (name, _, size), (rust, *through) in zip(races, nanoseconds(races, options.rounds)):
        cells = (f"{time:,.0f} | {time / rust:.1f} |" for time in through)
        print(f"| `{name}` | {'' if name == FUNCTIONS[0] else f'{size:,}'} | {rust:,.1f} |", *cells)
