"""What must stay quick as tables grow, items expire, and tables and sandboxes pile up."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from harness import Client, Json, median_and_range, print_table, sandglass
from load import Load, apply_load
from work import BATCH, batch_write, create_table, fill_for_reading, get_item, key, typical_test

Rows = Iterator[list[str]]

STREAM = {"StreamSpecification": {"StreamEnabled": True, "StreamViewType": "NEW_AND_OLD_IMAGES"}}
ROUNDS = 3


def item_count(client: Client, table: str) -> int:
    return int(client.call("DescribeTable", {"TableName": table})["Table"]["ItemCount"])


def add_items(
    client: Client, table: str, count: int, expires_in: int = 10**8, tag: str = ""
) -> None:
    """Of 200 bytes, in partitions of 25 named p0, p1 and so on, followed by `tag`."""
    expires = {"N": str(int(client.control("GET", "clock")["now"]) + expires_in)}
    fields = {"expires": expires, "text": {"S": "@N@" + " lorem ipsum" * 13}}
    items = [key(f"@N@{tag}", sort) | fields for sort in range(BATCH)]
    client.call_many("BatchWriteItem", batch_write(table, items), count // BATCH)


def expiring_table(client: Client, table: str, settings: Json | None = None) -> None:
    create_table(client, table, settings)
    ttl = {"Enabled": True, "AttributeName": "expires"}
    client.call("UpdateTimeToLive", {"TableName": table, "TimeToLiveSpecification": ttl})


def seconds_to_expire(client: Client, table: str, count: int) -> float:
    before = item_count(client, table)
    started = time.perf_counter()
    client.control("POST", "clock", {"advance": "2h"})
    took = time.perf_counter() - started
    if (deleted := before - item_count(client, table)) != count:
        raise RuntimeError(f"{deleted} items expired, not {count}")
    return took


def expiry() -> Rows:
    rates, usual, during = [], [], []
    for _ in range(ROUNDS):
        with sandglass("--in-memory") as server, ThreadPoolExecutor() as pool:
            client, reader = Client(server.url), Client(server.url)
            fill_for_reading(client, "read")
            expiring_table(client, "alone", STREAM)
            add_items(client, "alone", 1_000_000, expires_in=3600)
            server.wait_until_idle()
            rates.append(1_000_000 / seconds_to_expire(client, "alone", 1_000_000))

            expiring_table(client, "beside", STREAM)
            add_items(client, "beside", 1_000_000, expires_in=3600)
            server.wait_until_idle()
            reads = replace(get_item("read"), subject=None)
            usual.append(apply_load(reader, reads, 1, 1))
            sweep = pool.submit(seconds_to_expire, client, "beside", 1_000_000)
            during.append(apply_load(reader, reads, 1, 1))
            if sweep.result() < 1:
                raise RuntimeError("the sweep ended before the reads did")
    yield ["TTL deletes a second, with a stream on", median_and_range(rates), "100,000"]
    what = "GetItem's 99th percentile while 1,000,000 items expire"
    plain = [[each.p99_ms for each in runs] for runs in (during, usual)]
    yield compared(what, plain[0], plain[1], 2)
    corrected = [[each.corrected_p99_ms for each in runs] for runs in (during, usual)]
    yield compared("The same, corrected", corrected[0], corrected[1], 2)


def sweep_ms(table_size: int) -> list[float]:
    with sandglass("--in-memory") as server:
        client = Client(server.url)
        expiring_table(client, "sessions")
        add_items(client, "sessions", table_size)
        times = []
        for round_number in range(15):
            add_items(client, "sessions", 2000, expires_in=3600, tag=f"-{round_number}")
            server.wait_until_idle()
            times.append(seconds_to_expire(client, "sessions", 2000) * 1000)
        return times


def sweep() -> Rows:
    what = "Sweeping 2,000 items from 1,000,000, against 100,000"
    yield compared(what, sweep_ms(1_000_000), sweep_ms(100_000), 1.5)


def churn() -> Rows:
    with sandglass("--in-memory") as server:
        client, times = Client(server.url), []
        for number in range(4200):
            started = time.perf_counter()
            typical_test(client, f"test{number}")
            times.append((time.perf_counter() - started) * 1000)
    what = "The typical test after 4,000 tables, against the first 200"
    yield compared(what, times[4000:], times[:200], 1.3)


def read_ms(client: Client, items: int) -> dict[str, list[float]]:
    ranges = items // BATCH, BATCH
    query = {
        "KeyConditionExpression": "pk = :p",
        "ExpressionAttributeValues": {":p": {"S": "p@K@"}},
    }
    loads = [
        Load("GetItem", {"TableName": "large", "Key": key("@K@", "@J@")}, ranges, "lorem"),
        Load("Query", {"TableName": "large"} | query, ranges, "lorem", BATCH * 200),
    ]
    return {
        load.operation: [1000 / apply_load(client, load, 1, 2).per_second for _ in range(ROUNDS)]
        for load in loads
    }


def large_table() -> Rows:
    times, peak_mb = [], 0.0
    for items in (5_000_000, 500_000):
        with tempfile.TemporaryDirectory() as folder, sandglass("--db-path", folder) as server:
            client = Client(server.url)
            create_table(client, "large")
            add_items(client, "large", items)
            server.wait_until_idle()
            times.append(read_ms(client, items))
            peak_mb = max(peak_mb, server.peak_resident_mb())
    for operation, large in times[0].items():
        what = f"{operation} on disk at 5,000,000 items, against 500,000"
        yield compared(what, large, times[1][operation], 1.5)
    yield ["Peak memory while writing and reading them, MB", f"{peak_mb:.0f}", "under 512"]


def idle() -> Rows:
    with sandglass("--in-memory") as server:
        client = Client(server.url)
        for number in range(1000):
            client.key = f"test{number}"
            expiring_table(client, "sessions", STREAM)
            add_items(client, "sessions", BATCH, expires_in=3600)
        server.wait_until_idle()
        before = server.cpu_seconds()
        time.sleep(10)
        used_ms = (server.cpu_seconds() - before) * 1000
    yield ["CPU time in 10 idle seconds with 1,000 sandboxes, ms", f"{used_ms:.0f}", "0"]


def compared(what: str, milliseconds: list[float], base: list[float], most: float) -> list[str]:
    ours, theirs = statistics.median(milliseconds), statistics.median(base)
    return [what, f"{ours / theirs:.2f} times: {ours:.3g} ms and {theirs:.3g} ms", f"under {most}"]


CASES: dict[str, Callable[[], Rows]] = {
    case.__name__: case for case in (expiry, sweep, churn, large_table, idle)
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run scale", description=__doc__)
    parser.add_argument("--case", choices=CASES, action="append", help="default: all")
    names = parser.parse_args().case or CASES
    print_table(["what", "measured", "target"], [row for name in names for row in CASES[name]()])


if __name__ == "__main__":
    main()
