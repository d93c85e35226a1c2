"""Wall time of some commands over that of `rustc` building a one-line program, and how it grows with the program."""

import argparse
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from generators import classic, project, shapes, v01

BENCH = Path(__file__).resolve().parent.parent
CASES = BENCH.parent / "test_gen/cases"
HELLO = {
    "classic": 'app [main!] { pf: platform "cli" }\nimport pf.Stdout\nmain! = |_| Stdout.line!("Hello")\n',
    "0.1": 'main! = |_| {\n\techo!("Hello\\n")\n\tOk({})\n}\n',
}
SHAPES = {"classic": classic, "0.1": v01}
LEVELS = {"full": [], "dev": ["--dev"]}
LARGE_FUNCTIONS = 10_000
APP_LINES = 20_000

# The rule of growth: a program that is GROWTH times as long takes at most MOST_GROWTH times as long to compile.
GROWTH, MOST_GROWTH = 4, 6


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--table", choices=TABLES, help="default: both. --only names shapes of the second")


def large_module() -> str:
    function = """\
## Adds up the orders of one region.
total{n} : List Order, U64 -> Result U64 [Empty]
total{n} = |orders, region|
    kept = List.keep_if(orders, |order| order.region == region + {n})
    when kept is
        [] -> Err(Empty)
        [first, ..] ->
            sum = List.walk(kept, first.price, |acc, order| acc + order.price)
            Ok(sum + total{previous}(kept, sum)?)

"""
    body = "".join(function.format(n=n + 1, previous=n) for n in range(LARGE_FUNCTIONS))
    head = f"module [total{LARGE_FUNCTIONS}]\n\nOrder : {{ price : U64, region : U64 }}\n\ntotal0 = |_, n| Ok(n)\n\n"
    return head + body


@dataclass
class Run:
    wall: float
    cpu: float
    output: bytes


def measure(command: list, cache: Path, is_fresh: bool = True) -> Run:
    if is_fresh:
        shutil.rmtree(cache, ignore_errors=True)
    start, environment = time.perf_counter(), {**os.environ, "ROC_BUILD_CACHE": str(cache)}
    child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=environment)
    output = child.stdout.read()
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{output.decode()}")
    return Run(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, output)


def median_wall(rounds: int, run: Callable[[], Run]) -> float:
    return statistics.median(run().wall for _ in range(rounds))


def commands(options: argparse.Namespace, scratch: Path) -> None:
    roc, rounds, cache, output = options.roc, options.rounds, scratch / "cache", scratch / "output"
    peer, hello, large = scratch / "hello.rs", scratch / "hello.roc", scratch / "Large.roc"
    peer.write_text('fn main() { println!("Hello"); }\n')
    rustc = median_wall(5 * rounds, lambda: measure(["rustc", peer, "-o", output], cache))
    print("| Program | Command | ms | Over `rustc` | Goal |\n|---|---|--:|--:|--:|")
    print(f"| Hello world in Rust | `rustc` | {rustc * 1000:.0f} | 1.00 | |")

    def row(program: str, command: str, goal: float | str, rounds: int, run: Callable[[], Run]) -> None:
        seconds = median_wall(rounds, run)
        print(f"| {program} | {command} | {seconds * 1000:,.0f} | {seconds / rustc:.2f} | {goal} |", flush=True)

    for (dialect, text), (verb, goal) in itertools.product(HELLO.items(), [("check", 0.15), ("run", 0.4)]):
        hello.write_text(text)
        row(f"Hello world, {dialect}", f"`roc {verb}`", goal, 5 * rounds, lambda: measure([roc, verb, hello], cache))
    row("Hello world, 0.1", "`roc run`, unchanged", "", 5 * rounds, lambda: measure([roc, "run", hello], cache, False))
    for name, (flags, goal) in itertools.product(["regex", "perft", "units"], [([], 15), (["--dev"], 2.5)]):
        command = [roc, "build", *flags, CASES / "v01/apps" / name / "main.roc", "--output", output]
        row(name, f"`{' '.join(['roc build', *flags])}`", goal, rounds, lambda: measure(command, cache))
    for verb, fresh_goal, edited_goal in [("run", 300, 30), ("dev", 50, 15), ("test", 50, 15)]:
        command, edited = [roc, verb, project.write(scratch / "app", APP_LINES)], itertools.count(50, 7)

        def after_an_edit() -> Run:
            project.edit(scratch / "app", next(edited))
            return measure(command, cache, False)

        row(f"{APP_LINES:,} lines", f"`roc {verb}`", fresh_goal, 1, lambda: measure(command, cache))
        row(f"{APP_LINES:,} lines", f"`roc {verb}`, after an edit", edited_goal, rounds, after_an_edit)
    large.write_text(large_module())
    lines = large.read_text().count("\n")
    rate = lines / median_wall(rounds, lambda: measure([roc, "check", large], cache))
    print(f"\n`roc check` of {lines:,} lines: {round(rate, -3):,.0f} lines a second.")
    hello.write_text(HELLO["classic"])
    measure([roc, "build", hello, "--output", output], cache)
    subprocess.run(["strip", output], check=True)
    print(f"Hello world, stripped: {output.stat().st_size / 1000:.0f} kB.\n")


def growth_of(roc: Path, name: str, dialect: str, scratch: Path) -> list[tuple[float, float]]:
    """For each level, the CPU seconds that the longer program takes, and their ratio to the shorter's."""
    source, times = scratch / "shape.roc", []
    for size in [shapes.SIZES[name], GROWTH * shapes.SIZES[name]]:
        source.write_text(getattr(SHAPES[dialect], name)(size))
        if name == "expects":
            runs = [measure([roc, "test", *flags, source], scratch / "cache") for flags in [["--optimize"], []]]
        else:
            runs = [measure([roc, "run", *flags, source], scratch / "cache") for flags in LEVELS.values()]
            if runs[0].output != runs[1].output:
                sys.exit(f"{name} of size {size} in {dialect}: the levels differ in output")
        times.append([run.cpu for run in runs])
    return [(long, long / short) for short, long in zip(*times)]


def growth(options: argparse.Namespace, scratch: Path) -> None:
    shutil.copy(CASES / "apps/json/Json.roc", scratch)
    columns = [f"{dialect}, {level}" for dialect in SHAPES for level in LEVELS]
    print(f"| Shape | Size | {' | '.join(columns)} |\n|---|--:|{'--:|' * len(columns)}")
    ratios = []
    for name in [name for name in shapes.SIZES if name in (options.only or shapes.SIZES)]:
        results = [result for dialect in SHAPES for result in growth_of(options.roc, name, dialect, scratch)]
        ratios += [ratio for _, ratio in results]
        cells = [f"{seconds:.2f} s, " + ("**{:.1f}**" if ratio > MOST_GROWTH else "{:.1f}").format(ratio) for seconds, ratio in results]
        print(f"| `{name}` | {GROWTH * shapes.SIZES[name]:,} | {' | '.join(cells)} |", flush=True)
    print(f"\n{sum(ratio <= MOST_GROWTH for ratio in ratios)} of {len(ratios)} ratios are at most {MOST_GROWTH}.")


TABLES = {"commands": commands, "growth": growth}


def run(options: argparse.Namespace, scratch: Path) -> None:
    for name in [options.table] if options.table else TABLES:
        TABLES[name](options, scratch)
