"""Wall time of some commands over that of `rustc` building a one-line program."""

import argparse
import os
import shutil
import statistics
import subprocess
import time
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
HELLO = 'app [main!] { pf: platform "cli" }\nimport pf.Stdout\nmain! = |_| Stdout.line!("Hello")\n'
LARGE_FUNCTIONS = 10_000


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--test", type=Path, nargs="+", default=[], metavar="FILE", help="also time `roc test` of these")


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


def wall_time(command: list, rounds: int, cache: Path, cached: bool = False) -> float:
    times = []
    for _ in range(rounds + 1):
        if not cached:
            shutil.rmtree(cache, ignore_errors=True)
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env={**os.environ, "ROC_BUILD_CACHE": str(cache)})
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def run(options: argparse.Namespace, scratch: Path) -> None:
    roc, rounds, cache, output = options.roc, 3 * options.rounds, scratch / "cache", scratch / "output"
    hello, large, peer = scratch / "hello.roc", scratch / "Large.roc", scratch / "hello.rs"
    hello.write_text(HELLO)
    large.write_text(large_module())
    peer.write_text('fn main() { println!("Hello"); }\n')
    commands = [
        ("`rustc`, hello world", ["rustc", peer, "-o", output], False),
        ("`roc check`, hello world", [roc, "check", hello], False),
        ("`roc run`, hello world, nothing cached", [roc, "run", hello], False),
        ("`roc run bench/vm.roc 0`, cached", [roc, "run", BENCH / "vm.roc", "0"], True),
        ("`roc build bench/vm.roc`", [roc, "build", BENCH / "vm.roc", "--output", output], False),
        *((f"`roc test {path.name}`", [roc, "test", path], False) for path in options.test),
    ]
    times = [wall_time(command, rounds, cache, cached) for _, command, cached in commands]
    print("| Command | ms | Over `rustc` |\n|---|--:|--:|")
    for (label, _, _), seconds in zip(commands, times):
        print(f"| {label} | {seconds * 1000:.0f} | {seconds / times[0]:.2f} |")
    lines = large.read_text().count("\n")
    rate = lines / wall_time([roc, "check", large], options.rounds, cache)
    print(f"\n`roc check` of {lines:,} lines: {round(rate, -3):,.0f} lines a second.")
    subprocess.run([roc, "build", hello, "--output", output], check=True)
    subprocess.run(["strip", output], check=True)
    print(f"Hello world, stripped: {output.stat().st_size / 1000:.0f} kB.")
