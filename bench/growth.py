"""Whether cost follows the work: each case at two sizes, in memory and on disk."""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import Client, Json, Server, milliseconds, print_table, stored_sandglass, table_request
from scale import STREAM, add_items, expiring_table, item_count
from trigger_target import trigger_target
from work import BATCH, INDEXES_AND_STREAM, batch_write, create_table, item, key, keyed_by

WRITES = 20
ROUNDS = 200

# Given a size and whether to use the disk, the milliseconds of each thing that it times.
Case = Callable[[int, bool], dict[str, float]]


@contextmanager
def seeded(items: list[Json], on_disk: bool) -> Iterator[tuple[Server, Client]]:
    """The table `things` has two indexes, a stream and TTL."""
    ttl = {"TimeToLiveSpecification": {"Enabled": True, "AttributeName": "expires"}}
    table = table_request("things") | keyed_by("pk", "sk") | INDEXES_AND_STREAM | ttl
    with tempfile.TemporaryDirectory() as seed:
        Path(seed, "things.table.json").write_text(json.dumps(table))
        Path(seed, "things.jsonl").write_text("\n".join(json.dumps({"Item": i}) for i in items))
        with stored_sandglass(on_disk, "--seed", seed) as (server, _):
            server.wait_until_idle()
            yield server, Client(server.url)


def take_all(client: Client, count: int, query: Json) -> None:
    request = {"TableName": "things", "Limit": 1} | query
    for _ in range(count):
        (first,) = client.call("Query", request)["Items"]
        taken = {name: first[name] for name in ("pk", "sk")}
        client.call("DeleteItem", {"TableName": "things", "Key": taken})
    if client.call("Query", request)["Items"]:
        raise RuntimeError("the queue is not empty")


def queue(count: int, on_disk: bool) -> dict[str, float]:
    def by(name: str) -> Json:
        values = {":q": {"S": "p0"}}
        return {"KeyConditionExpression": f"{name} = :q", "ExpressionAttributeValues": values}

    items = [key(0, f"{number:07}") | {"text0": {"S": "p0"}} for number in range(count)]
    with seeded(items, on_disk) as (_, client):
        times = {"A seeded queue": milliseconds(take_all, client, count, by("pk"))}
    for what, query in (
        ("A queue", by("pk")),
        ("A queue on a GSI", by("text0") | {"IndexName": "by-text"}),
    ):
        with stored_sandglass(on_disk) as (server, _):
            client = Client(server.url)
            create_table(client, "things", INDEXES_AND_STREAM)
            for first in range(0, count, BATCH):
                client.call("BatchWriteItem", batch_write("things", items[first : first + BATCH]))
            times[what] = milliseconds(take_all, client, count, query)
    return times


def seed(count: int, on_disk: bool) -> dict[str, float]:
    expires = {"expires": {"N": str(int(time.time()) + 86_400)}}
    items = [item(number // 100, number % 100) | expires for number in range(count)]
    writes = batch_write(
        "things", [item(0, sort) | {"price": {"N": "1"}} for sort in range(WRITES)]
    )

    def test(client: Client) -> None:
        client.call("BatchWriteItem", writes)
        client.control("POST", "reset")

    with seeded(items, on_disk) as (_, client):
        times = []
        for number in range(ROUNDS):
            client.key = f"test{number}"
            times.append(milliseconds(test, client))
        if item_count(client, "things") != count:
            raise RuntimeError("a sandbox lacks the seed")
    return {f"A new sandbox on a seed, {WRITES} writes and a reset": statistics.median(times)}


def snapshot(count: int, on_disk: bool) -> dict[str, float]:
    with stored_sandglass(on_disk) as (server, _):
        client, saves, restores = Client(server.url), [], []
        expiring_table(client, "things", STREAM)
        add_items(client, "things", count)
        server.wait_until_idle()
        for number in range(10):
            client.call(
                "BatchWriteItem",
                batch_write("things", [key(-1, f"{number}-{n}") for n in range(WRITES)]),
            )
            saves.append(milliseconds(client.control, "PUT", "snapshots/base"))
            client.call(
                "BatchWriteItem", batch_write("things", [key(-2, n) for n in range(WRITES)])
            )
            restores.append(milliseconds(client.control, "POST", "snapshots/base/restore"))
        if item_count(client, "things") != count + 10 * WRITES:
            raise RuntimeError("a restore brought back other items")
    return {
        "Saving a snapshot, the slowest of ten": max(saves),
        "Restoring it, likewise": max(restores),
    }


def tables(count: int, on_disk: bool) -> dict[str, float]:
    def fill(client: Client) -> None:
        client.call_many("CreateTable", table_request("table@N@") | STREAM, count)
        client.call_many("PutItem", {"TableName": "table@N@", "Item": {"pk": {"S": "a"}}}, count)

    with stored_sandglass(on_disk) as (server, _):
        client = Client(server.url)
        times = {"Making tables with an item and a stream": milliseconds(fill, client)}
        for what, method, route, body in (
            ("Saving a snapshot of them", "PUT", "snapshots/base", None),
            ("Restoring them", "POST", "snapshots/base/restore", None),
            ("Emptying them", "POST", "reset", {"keep_tables": True}),
            ("Resetting them", "POST", "reset", None),
        ):
            server.wait_until_idle()
            times[what] = milliseconds(client.control, method, route, body)
    return times


def neighbours(count: int, on_disk: bool) -> dict[str, float]:
    """The server's processor time, which includes the delivery."""

    def cost_of_write(set_up: Callable[[Client, str], object]) -> float:
        with stored_sandglass(on_disk) as (server, _):
            client = Client(server.url)
            for number in range(count):
                client.call("CreateTable", table_request(f"table{number}") | STREAM)
                set_up(client, f"table{number}")
            server.wait_until_idle()
            before = server.cpu_seconds()
            for number in range(ROUNDS):
                client.call("PutItem", {"TableName": "table0", "Item": {"pk": {"S": str(number)}}})
                time.sleep(0.002)
            server.wait_until_idle()
            return (server.cpu_seconds() - before) * 1000 / ROUNDS

    def add_replica(client: Client, table: str) -> None:
        updates = [{"Create": {"RegionName": "eu-west-1"}}]
        client.call("UpdateTable", {"TableName": table, "ReplicaUpdates": updates})

    with trigger_target() as url:
        triggers = cost_of_write(
            lambda client, table: client.control("POST", "triggers", {"table": table, "url": url})
        )
    return {
        "A write among triggers": triggers,
        "A write among global tables": cost_of_write(add_replica),
    }


CASES: dict[str, tuple[Case, int, int]] = {
    "queue": (queue, 2000, 20_000),
    "seed": (seed, 1000, 100_000),
    "snapshot": (snapshot, 50_000, 500_000),
    "tables": (tables, 500, 5000),
    "neighbours": (neighbours, 10, 100),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run growth", description=__doc__)
    parser.add_argument("--case", choices=CASES, action="append", help="default: all")
    rows = []
    for name in parser.parse_args().case or CASES:
        case, small, large = CASES[name]
        places = [(case(small, on_disk), case(large, on_disk)) for on_disk in (False, True)]
        for what in places[0][0]:
            cells = [
                f"{a[what]:,.2f} and {b[what]:,.2f} ({b[what] / a[what]:.1f})" for a, b in places
            ]
            rows.append([what, f"{small:,} and {large:,}", *cells])
    print_table(["ms (ratio)", "sizes", "in memory", "on disk"], rows)


if __name__ == "__main__":
    main()
