"""What the benchmarks share: a server under measurement, a thin client, and a table of results."""

import ctypes
import http.client
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[1]
BINARY = Path(os.environ.get("SANDGLASS_BINARY", ROOT / "build" / "sandglass"))
STREAM_OPERATIONS = {"DescribeStream", "GetRecords", "GetShardIterator", "ListStreams"}

Json = dict[str, Any]


@dataclass
class Server:
    """A running server. Memory and CPU time come from Linux's /proc."""

    url: str
    pid: int
    seconds_to_listen: float
    seconds_to_answer: float = 0

    def resident_mb(self) -> float:
        return self._status_mb("VmRSS")

    def peak_resident_mb(self) -> float:
        return self._status_mb("VmHWM")

    def cpu_seconds(self) -> float:
        clock = ctypes.c_int()
        if error := ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock)):
            raise OSError(error, os.strerror(error))
        return time.clock_gettime(clock.value)

    def wait_until_idle(self) -> None:
        """Until flushes and compactions have ended."""
        used = -1.0
        while (now := self.cpu_seconds()) - used > 0.001:
            used = now
            time.sleep(0.2)

    def _status_mb(self, name: str) -> float:
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(name)) * 1024 / 1e6


@contextmanager
def sandglass(*flags: str | Path) -> Iterator[Server]:
    started = time.perf_counter()
    with subprocess.Popen([BINARY, "--port", "0", *flags], stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout is not None
            url = process.stdout.readline().decode().split()[-1]
            yield Server(url, process.pid, time.perf_counter() - started)
        finally:
            process.terminate()


@contextmanager
def stored_sandglass(on_disk: bool, *flags: str | Path) -> Iterator[tuple[Server, Path]]:
    """With the folder that holds its data, which stays empty in memory."""
    with tempfile.TemporaryDirectory() as folder:
        storage = ("--db-path", folder) if on_disk else ("--in-memory",)
        with sandglass(*storage, "--log-level", "warn", *flags) as server:
            yield server, Path(folder)


def disk_mb(folder: Path) -> float:
    size = 0
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError):
            size += path.stat().st_blocks * 512
    return size / 1e6


class Refused(Exception):
    """An answer that is an error."""


class Client:
    """One kept-alive connection, without an SDK's cost."""

    def __init__(self, url: str, key: str = "bench", region: str = "us-east-1") -> None:
        self.url = url
        self.key = key
        self.region = region
        self._connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=600)

    def close(self) -> None:
        self._connection.close()

    def headers(self, operation: str) -> dict[str, str]:
        service = "DynamoDBStreams" if operation in STREAM_OPERATIONS else "DynamoDB"
        scope = f"{self.key}/20300101/{self.region}/dynamodb/aws4_request"
        return {
            "Authorization": f"AWS4-HMAC-SHA256 Credential={scope}, SignedHeaders=host, Signature=0",
            "Content-Type": "application/x-amz-json-1.0",
            "X-Amz-Date": "20300101T000000Z",
            "X-Amz-Target": f"{service}_20120810.{operation}",
        }

    def call(self, operation: str, request: Json) -> Json:
        return self.call_text(operation, json.dumps(request))

    def call_text(self, operation: str, request: str) -> Json:
        return self._send("POST", "/", request, self.headers(operation))

    def call_many(self, operation: str, request: Json, times: int) -> None:
        """With 0, 1 and so on in place of each @N@."""
        template, headers = json.dumps(request), self.headers(operation)
        for number in range(times):
            self._send("POST", "/", template.replace("@N@", str(number)), headers)

    def control(
        self, method: str, route: str, body: Json | None = None, keyed: bool = True
    ) -> Json:
        text = "" if body is None else json.dumps(body)
        query = f"?key={self.key}" if keyed else ""
        return self._send(method, f"/_sandglass/{route}{query}", text, {})

    def _send(self, method: str, target: str, body: str, headers: dict[str, str]) -> Json:
        self._connection.request(method, target, body.encode() or None, headers)
        response = self._connection.getresponse()
        text = response.read()
        if response.status != 200:
            raise Refused(f"{headers.get('X-Amz-Target', target)} failed: {text[:500]!r}")
        answer: Json = json.loads(text)
        return answer


def table_request(name: str, **extra: Any) -> Json:
    """An on-demand table keyed by the string `pk`."""
    return {
        "TableName": name,
        "KeySchema": [{"AttributeName": "pk", "KeyType": "HASH"}],
        "AttributeDefinitions": [{"AttributeName": "pk", "AttributeType": "S"}],
        "BillingMode": "PAY_PER_REQUEST",
    } | extra


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - started) * 1000


def percentile(samples: Sequence[float], percent: int) -> float:
    return statistics.quantiles(samples, n=100, method="inclusive")[percent - 1]


def median_and_range(samples: Sequence[float], digits: int = 0) -> str:
    middle, low, high = statistics.median(samples), min(samples), max(samples)
    return f"{middle:,.{digits}f} ({low:,.{digits}f} to {high:,.{digits}f})"


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, ready for docs/performance.md."""
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(row)} |")
