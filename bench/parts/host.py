"""CPU time of a call between an app and its platform's own host, over that of the same call from C."""

import argparse
import shutil
import subprocess
from pathlib import Path

SOURCES = Path(__file__).resolve().parent.parent / "host"
SYSTEM_INPUTS = ["Scrt1.o", "crti.o", "crtn.o", "libc.so.6"]


def add_options(parser: argparse.ArgumentParser) -> None:
    """It has none of its own."""


def output_of(command: list) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def run(options: argparse.Namespace, scratch: Path) -> None:
    folder = shutil.copytree(SOURCES, scratch / "host")
    inputs = folder / "platform/targets/x64glibc"
    inputs.mkdir(parents=True)
    for name in SYSTEM_INPUTS:
        shutil.copy(output_of(["cc", f"-print-file-name={name}"]), inputs / name)
    for name in ["host", "twin"]:
        output_of(["cc", "-O2", "-fPIC", "-c", folder / f"{name}.c", "-o", inputs / f"{name}.o"])
    output_of([options.roc, "build", folder / "main.roc", "--output", folder / "calls"])
    rounds = [[line.split("\t") for line in output_of([folder / "calls"]).splitlines()] for _ in range(options.rounds)]
    print("\n| Call | Roc ns | C ns | Roc / C |\n|---|--:|--:|--:|")
    for rows in zip(*rounds):
        roc, c = (min(float(row[column]) for row in rows) for column in (1, 2))
        print(f"| {rows[0][0]} | {roc:.1f} | {c:.1f} | {roc / c:.2f} |")
