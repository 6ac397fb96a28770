"""Runs a paced, mixed load in memory and on disk at once, and fails unless resources level off.

The first third of the run fills caches and retention windows. The last third must then stay at
the level of the second. Compaction makes memory and disk rise and fall, so both their peaks and
their troughs are compared.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness import Server, disk_mb, print_table, sandglass
from soak_load import HOURS_PER_ROUND, Load
from trigger_target import trigger_target

SECONDS_PER_ROUND = 0.4
# The directory is largest for a moment of each compaction, which one look a round often misses.
SECONDS_BETWEEN_DISK_READINGS = 0.02
# By how much each may rise: a share of its earlier level, plus a fixed amount.
ALLOWANCES = {
    "memory, MB": (0.1, 0),
    "disk, MB": (0.1, 0),
    # Each of the two triggers may be in the middle of a delivery.
    "descriptors": (0, 8),
    "threads": (0, 2),
}

Sample = dict[str, float]


@dataclass
class Run:
    mode: str
    samples: list[Sample]
    disk_readings: list[float]
    records_read: int


@contextmanager
def watching_disk(folder: Path) -> Iterator[list[float]]:
    readings: list[float] = []
    done = threading.Event()

    def watch() -> None:
        while not done.wait(SECONDS_BETWEEN_DISK_READINGS):
            readings.append(disk_mb(folder))

    with ThreadPoolExecutor() as pool:
        watcher = pool.submit(watch)
        try:
            yield readings
        finally:
            done.set()
        watcher.result()


def take_sample(server: Server, folder: Path) -> Sample:
    process = Path(f"/proc/{server.pid}")
    return {
        "memory, MB": server.resident_mb(),
        "disk, MB": disk_mb(folder),
        "descriptors": len(list((process / "fd").iterdir())),
        "threads": len(list((process / "task").iterdir())),
        "processor, s": server.cpu_seconds(),
    }


def soak(mode: str, minutes: float, trigger_url: str) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--in-memory"] if mode == "in memory" else ["--db-path", folder]
        with (
            sandglass(*flags, "--log-level", "warn") as server,
            watching_disk(Path(folder)) as disk_readings,
        ):
            load = Load(server.url, trigger_url)
            samples: list[Sample] = []
            start = time.monotonic()
            while time.monotonic() < start + 60 * minutes:
                load.round()
                samples.append(take_sample(server, Path(folder)))
                if load.rounds % 50 == 0:
                    figures = "; ".join(f"{name} {n:.0f}" for name, n in samples[-1].items())
                    print(f"{mode}, round {load.rounds}: {figures}", file=sys.stderr)
                time.sleep(max(0, start + load.rounds * SECONDS_PER_ROUND - time.monotonic()))
            return Run(mode, samples, disk_readings, load.records_read)


def thirds(run: Run, name: str) -> list[list[float]]:
    values = run.disk_readings if name == "disk, MB" else [each[name] for each in run.samples]
    return [values[len(values) * i // 3 : len(values) * (i + 1) // 3] for i in range(3)]


def levels_off(run: Run, name: str) -> bool:
    share, amount = ALLOWANCES[name]
    _, middle, last = thirds(run, name)
    return all(level(last) <= level(middle) * (1 + share) + amount for level in (min, max))


def report(runs: list[Run]) -> None:
    rows = []
    for run in runs:
        days = len(run.samples) * HOURS_PER_ROUND / 24
        read = f"{run.records_read:,} stream records read"
        print(f"{run.mode}: {len(run.samples):,} rounds, {days:.0f} simulated days, {read}")
        for name in ALLOWANCES:
            spans = [f"{min(part):.0f} to {max(part):.0f}" for part in thirds(run, name)]
            rows.append([run.mode, name, *spans, "yes" if levels_off(run, name) else "**no**"])
        costs = [(part[-1] - part[0]) / len(part) for part in thirds(run, "processor, s")]
        rows.append([run.mode, "processor ms a round", *(f"{1000 * c:.0f}" for c in costs), ""])
    print_table(["server", "resource", "first third", "second", "last", "level"], rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20, help="a short run is still filling")
    minutes = parser.parse_args().minutes
    with trigger_target() as url, ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda mode: soak(mode, minutes, url), ["in memory", "on disk"]))
    report(runs)
    return 0 if all(levels_off(run, name) for run in runs for name in ALLOWANCES) else 1


if __name__ == "__main__":
    sys.exit(main())
