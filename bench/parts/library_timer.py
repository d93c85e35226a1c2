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


class Timer(ExitStack):
    """Keeps a process for each program and size."""

    def __init__(self, rounds: int):
        super().__init__()
        self.rounds, self.processes = rounds, {}

    def sample(self, call: Call, size: int, repeats: int) -> tuple[int, int]:
        program, index = call
        if (program, size) not in self.processes:
            started = subprocess.Popen([program, str(size)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            self.processes[program, size] = self.enter_context(started)
        process = self.processes[program, size]
        print(index, repeats, file=process.stdin, flush=True)
        answer = process.stdout.readline().split() or sys.exit(f"{program.name} ended at its call {index}")
        return int(answer[0]), int(answer[1])

    def nanoseconds(self, name: str, calls: list[Call], size: int) -> list[float]:
        """The time of each of some calls that must give the same results. They take turns, so that noise hits all."""
        repeats = 4
        while (slowest := max(self.least_of_two(call, size, repeats) for call in calls)) < SAMPLE_NANOSECONDS:
            repeats *= 8 if 8 * slowest < SAMPLE_NANOSECONDS else 2
        rounds = [[self.sample(call, size, repeats) for call in calls] for _ in range(SAMPLES_PER_ROUND * self.rounds)]
        if len({checksum for samples in rounds for _, checksum in samples}) > 1:
            sys.exit(f"{name} at {size} items: the results differ")
        return [min(time for time, _ in samples) / repeats for samples in zip(*rounds)]

    def least_of_two(self, call: Call, size: int, repeats: int) -> int:
        """A first run is cold, and would make the samples too short."""
        return min(self.sample(call, size, repeats)[0] for _ in range(2))
