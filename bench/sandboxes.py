"""What a test pays for isolation: a new sandbox, a reset, a restore and a move of the clock."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import Client, percentile, print_table, sandglass, table_request

ROUNDS = 2000
ITEMS = 20

Step = Callable[[Client], object]


def create_table(client: Client) -> None:
    client.call("CreateTable", table_request("bench"))


def fill_table(client: Client) -> None:
    """With items that expire in an hour."""
    create_table(client)
    ttl = {"Enabled": True, "AttributeName": "expires"}
    client.call("UpdateTimeToLive", {"TableName": "bench", "TimeToLiveSpecification": ttl})
    expires = {"N": str(int(time.time()) + 3600)}
    items = [
        {"pk": {"S": str(n)}, "expires": expires, "text": {"S": "x" * 100}} for n in range(ITEMS)
    ]
    writes = [{"PutRequest": {"Item": item}} for item in items]
    client.call("BatchWriteItem", {"RequestItems": {"bench": writes}})


def save_and_reset(client: Client) -> None:
    fill_table(client)
    client.control("PUT", "snapshots/base")
    client.control("POST", "reset")


def item_counts(client: Client) -> list[int]:
    names = client.call("ListTables", {})["TableNames"]
    return [client.call("Scan", {"TableName": name})["Count"] for name in names]


def post(route: str, **body: object) -> Step:
    return lambda client: client.control("POST", route, body)


# What is timed, its set-up, the step itself, the item counts that it must leave, and the target.
CASES: list[tuple[str, Step, Step, list[int], str]] = [
    ("A new sandbox with one table", lambda _: None, create_table, [0], "under 2"),
    (f"Reset of a table of {ITEMS} items", fill_table, post("reset"), [], "under 2"),
    ("The same, keeping the table", fill_table, post("reset", keep_tables=True), [0], "under 2"),
    ("Restore of a snapshot of it", save_and_reset, post("snapshots/base/restore"), [ITEMS], ""),
    ("A clock move that expires it all", fill_table, post("clock", advance="2h"), [0], ""),
]


def measure(prepare: Step, step: Step, expected: list[int], *flags: str | Path) -> str:
    """Each round has a sandbox of its own on one server. Times include the client's."""
    milliseconds = []
    with sandglass("--log-level", "warn", *flags) as server:
        client = Client(server.url)
        for round_number in range(ROUNDS):
            client.key = f"test{round_number}"
            prepare(client)
            started = time.perf_counter()
            step(client)
            milliseconds.append((time.perf_counter() - started) * 1000)
            if (left := item_counts(client)) != expected:
                raise RuntimeError(f"expected item counts of {expected}, but found {left}")
    return f"{percentile(milliseconds, 50):.2f} ({percentile(milliseconds, 99):.2f})"


def main() -> None:
    rows = []
    for what, prepare, step, expected, target in CASES:
        in_memory = measure(prepare, step, expected, "--in-memory")
        with tempfile.TemporaryDirectory() as directory:
            on_disk = measure(prepare, step, expected, "--db-path", directory)
        rows.append([what, in_memory, on_disk, target])
    print_table(["median (99th percentile), ms", "in memory", "on disk", "target"], rows)


if __name__ == "__main__":
    main()
