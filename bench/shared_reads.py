"""Processor time to read a table that shares a seed, beside one that has the same items to itself."""

import statistics
from collections.abc import Callable
from dataclasses import replace

from growth import WRITES, seeded
from harness import Client, Server, print_table
from load import Load, apply_load
from work import (
    PAGE,
    PARTITIONS,
    batch_get,
    batch_write,
    fill_for_reading,
    get_item,
    item,
    query,
    scan,
)

ROUNDS = 3
CONNECTIONS = 8
READS: list[Callable[[str], Load]] = [get_item, batch_get, query, scan]


def microseconds(server: Server, load: Load) -> float:
    before = server.cpu_seconds()
    done = apply_load(Client(server.url), replace(load, subject=None), CONNECTIONS, seconds=1)
    return (server.cpu_seconds() - before) * 1e6 / done.answered


def measure(on_disk: bool) -> list[str]:
    items = [item(partition, sort) for partition in range(PARTITIONS) for sort in range(PAGE)]
    with seeded(items, on_disk) as (server, client):
        fill_for_reading(client, "own")
        changed = [item(partition, 0) | {"price": {"N": "1"}} for partition in range(WRITES)]
        client.call("BatchWriteItem", batch_write("things", changed))
        cells = []
        for read in READS:
            rounds = [
                [microseconds(server, read(t)) for t in ("things", "own")] for _ in range(ROUNDS)
            ]
            shared, own = map(statistics.median, zip(*rounds, strict=True))
            cells.append(f"{shared:.1f} and {own:.1f} ({shared / own:.2f})")
        return cells


def main() -> None:
    names = [read("things").operation for read in READS]
    rows = list(zip(names, measure(False), measure(True), strict=True))
    print_table(["µs, shared and not (ratio)", "in memory", "on disk"], rows)


if __name__ == "__main__":
    main()
