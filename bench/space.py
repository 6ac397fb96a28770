"""What a server holds in memory and on disk, and whether it gives that back."""

import base64
import random
import time
from collections.abc import Callable
from pathlib import Path

from harness import Client, Json, Server, disk_mb, print_table, stored_sandglass, table_request

ITEMS = 300_000
BATCH = 25
PATIENCE_SECONDS = 10


def noise(size: int, dice: random.Random) -> Json:
    """It does not compress."""
    return {"B": base64.b64encode(dice.randbytes(size)).decode()}


def streamed(view: str) -> Json:
    return {"StreamSpecification": {"StreamEnabled": True, "StreamViewType": view}}


def updates_of_a_large_item(on_disk: bool) -> str:
    with stored_sandglass(on_disk) as (server, folder):
        client = Client(server.url)
        client.call("CreateTable", table_request("things") | streamed("KEYS_ONLY"))
        key = {"pk": {"S": "large"}}
        large = key | {"blob": noise(300_000, random.Random(1))}
        client.call("PutItem", {"TableName": "things", "Item": large})
        update = {
            "UpdateExpression": "SET n = :n",
            "ExpressionAttributeValues": {":n": {"N": "@N@"}},
        }
        client.call_many("UpdateItem", {"TableName": "things", "Key": key} | update, 2000)
        server.wait_until_idle()
        held = f"{server.resident_mb():.0f} (peak {server.peak_resident_mb():.0f})"
        return f"{held}; {disk_mb(folder):.0f} on disk" if on_disk else held


def fill(client: Client, distinct: bool) -> None:
    """With items of 1 KB. If they are not distinct, only the stream's log grows."""
    dice = random.Random(1)
    client.call(
        "CreateTable", table_request("things") | ({} if distinct else streamed("NEW_IMAGE"))
    )
    for first in range(0, ITEMS, BATCH):
        numbers = range(first, first + BATCH) if distinct else range(BATCH)
        items = [{"pk": {"S": str(number)}, "blob": noise(1000, dice)} for number in numbers]
        writes = [{"PutRequest": {"Item": item}} for item in items]
        client.call("BatchWriteItem", {"RequestItems": {"things": writes}})


def given_back(empty: Callable[[Client], object], distinct: bool, on_disk: bool) -> str:
    def usage(server: Server, folder: Path) -> list[float]:
        return [server.resident_mb(), disk_mb(folder)][: 1 + on_disk]

    with stored_sandglass(on_disk) as (server, folder):
        client = Client(server.url)
        client.call("ListTables", {})
        idle = usage(server, folder)
        fill(client, distinct)
        full = usage(server, folder)
        empty(client)
        time.sleep(PATIENCE_SECONDS)
        parts = zip(("", " on disk"), idle, full, usage(server, folder), strict=False)
        return "; ".join(f"{a - base:.0f} to {b - base:.0f}{unit}" for unit, base, a, b in parts)


EMPTYINGS: list[tuple[str, Callable[[Client], object], bool]] = [
    ("a reset", lambda client: client.control("POST", "reset"), True),
    ("DeleteTable", lambda client: client.call("DeleteTable", {"TableName": "things"}), True),
    ("a stream's trim", lambda client: client.control("POST", "clock", {"advance": "25h"}), False),
]


def main() -> None:
    places = (False, True)
    what = "2,000 updates of a 300 KB item, with a KEYS_ONLY stream"
    rows = [[what, *map(updates_of_a_large_item, places)]]
    for name, empty, distinct in EMPTYINGS:
        what = f"Above idle, before {name} and {PATIENCE_SECONDS} s after"
        rows.append([what, *(given_back(empty, distinct, on_disk) for on_disk in places)])
    print_table(["MB of memory", "in memory", "on disk"], rows)


if __name__ == "__main__":
    main()
