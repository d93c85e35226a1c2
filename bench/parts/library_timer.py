"""Times calls in programs that serve them, as library/serve.rs describes."""

import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

SIZES = (8, 10_000)

# A timing is the least of several samples this long, which is short enough for most to run undisturbed.
SAMPLE_NANOSECONDS = 400_000
SAMPLES_PER_ROUND = 3

# A program, and the number of one of its calls.
Call = tuple[Path, int]

# A title, some calls that must give the same results, and a size.
Race = tuple[str, list[Call], int]


def nanoseconds(races: list[Race], rounds: int) -> list[list[float]]:
    """The time of each call in each race. A round goes through all the races, so that no spell of noise covers one."""
    with Timer() as timer:
        repeats = [timer.repeats_for(calls, size) for _, calls, size in races]
        runs = [[timer.run(*race, count) for race, count in zip(races, repeats)] for _ in range(rounds)]
    return [[min(times) for times in zip(*of_race)] for of_race in zip(*runs)]


class Timer(ExitStack):
    """Keeps a process for each program and size."""

    def __init__(self):
        super().__init__()
        self.processes = {}

    def sample(self, call: Call, size: int, repeats: int) -> tuple[int, int]:
        program, index = call
        if (program, size) not in self.processes:
            started = subprocess.Popen([program, str(size)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            self.processes[program, size] = self.enter_context(started)
        process = self.processes[program, size]
        print(index, repeats, file=process.stdin, flush=True)
        answer = process.stdout.readline().split() or sys.exit(f"{program.name} ended at its call {index}")
        return int(answer[0]), int(answer[1])

    def repeats_for(self, calls: list[Call], size: int) -> int:
        """A first run is cold, and would make the samples too short."""
        repeats = 4
        warm = lambda call: min(self.sample(call, size, repeats)[0] for _ in range(2))
        while (slowest := max(map(warm, calls))) < SAMPLE_NANOSECONDS:
            repeats *= 8 if 8 * slowest < SAMPLE_NANOSECONDS else 2
        return repeats

    def run(self, title: str, calls: list[Call], size: int, repeats: int) -> list[float]:
        turns = [[self.sample(call, size, repeats) for call in calls] for _ in range(SAMPLES_PER_ROUND)]
        if len({checksum for samples in turns for _, checksum in samples}) > 1:
            sys.exit(f"{title} at {size} items: the results differ")
        return [min(time for time, _ in samples) / repeats for samples in zip(*turns)]
