"""One run of a case at one size, and the data that cases share."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from harness import BINARY, Client, Json, Server, sandglass, table_request
from scale import STREAM
from work import BATCH, batch_write, keyed_by, strings

TTL = {"TimeToLiveSpecification": {"Enabled": True, "AttributeName": "expires"}}
ORDERS = table_request("orders") | keyed_by("pk", "sk") | strings("pk", "sk") | STREAM
NOW = int(time.time())
# One order in this many has its TTL value in milliseconds.
BAD_TTL_EVERY = 10


@dataclass(frozen=True)
class Timing:
    wait_ms: float
    # None if the timed work starts its own server.
    server_ms: float | None


class Trial(ExitStack):
    """Gives a case its size and an empty folder, and stops the servers that it starts."""

    def __init__(self, size: int, folder: Path) -> None:
        super().__init__()
        self.size = size
        self.folder = folder
        self.timings: dict[str, Timing] = {}
        self._server: Server | None = None

    def serve(self, *flags: str | Path) -> Client:
        """Later timings count the processor time of this server, and commands go to it."""
        self._server = self.enter_context(sandglass("--in-memory", "--log-level", "error", *flags))
        client = Client(self._server.url)
        self.callback(client.close)
        return client

    @contextmanager
    def timing(self, feature: str) -> Iterator[None]:
        server = self._server
        used = server.cpu_seconds() if server else 0
        started = time.perf_counter()
        yield
        wait_ms = (time.perf_counter() - started) * 1000
        server_ms = (server.cpu_seconds() - used) * 1000 if server else None
        self.timings[feature] = Timing(wait_ms, server_ms)

    def command(self, feature: str, *words: str | Path, stdin: str = "", status: int = 0) -> str:
        """Times a subcommand in the client's sandbox, and gives what it printed."""
        assert self._server is not None
        variables = {"AWS_ENDPOINT_URL": self._server.url, "AWS_ACCESS_KEY_ID": "bench"}
        with self.timing(feature):
            return run_program(BINARY, *words, stdin=stdin, status=status, variables=variables)


@dataclass(frozen=True)
class Case:
    run: Callable[[Trial], None]
    interface: str
    # The smaller of the two sizes, and what it counts.
    size: int
    unit: str


def run_program(
    *words: str | Path, stdin: str = "", status: int = 0, variables: dict[str, str] | None = None
) -> str:
    """Gives its standard output. `variables` replace the environment."""
    done = subprocess.run(
        words, input=stdin, env=variables, capture_output=True, text=True, timeout=120, check=False
    )
    if done.returncode != status:
        output = (done.stdout + done.stderr)[-2000:]
        raise RuntimeError(f"{words} exited with {done.returncode}: {output}")
    return done.stdout


def expect(found: object, wanted: object) -> None:
    if found != wanted:
        raise RuntimeError(f"the work was not done: found {found!r:.200}, not {wanted!r:.200}")


def order_key(number: int) -> Json:
    return {"pk": {"S": f"customer-{number // 20}"}, "sk": {"S": f"order-{number:07}"}}


def order(number: int) -> Json:
    expires = (NOW + 86_400 + number) * (1 if number % BAD_TTL_EVERY else 1000)
    return order_key(number) | {
        "state": {"S": ("open", "paid", "sent", "lost")[number % 4]},
        "total": {"N": f"{number % 977}.25"},
        "note": {"S": f"Leave parcel {number} with the neighbour at the café, please"},
        "expires": {"N": str(expires)},
    }


def add_orders(client: Client, count: int) -> None:
    """Makes the table `orders`, with a stream and TTL."""
    client.call("CreateTable", ORDERS)
    client.call("UpdateTimeToLive", {"TableName": "orders"} | TTL)
    for first in range(0, count, BATCH):
        items = [order(number) for number in range(first, min(first + BATCH, count))]
        client.call("BatchWriteItem", batch_write("orders", items))


def add_tables(client: Client, count: int) -> None:
    """Named table0, table1 and so on, each with a stream, TTL and an item."""
    client.call_many("CreateTable", table_request("table@N@") | STREAM, count)
    client.call_many("UpdateTimeToLive", {"TableName": "table@N@"} | TTL, count)
    item = {"pk": {"S": "a"}, "expires": {"N": str(NOW + 86_400)}}
    client.call_many("PutItem", {"TableName": "table@N@", "Item": item}, count)
