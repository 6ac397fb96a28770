"""Puts a server under load with wrk, and checks what it answers."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path

from harness import Client, Json


class WrongAnswers(Exception):
    """The server failed under load, or lost writes."""


@dataclass(frozen=True)
class Load:
    """One kind of request. See load.lua for what varies in it."""

    operation: str
    request: Json
    # How many values @K@ and @J@ take.
    ranges: tuple[int, int] = (1, 1)
    # Each answer holds this text, and has at least this many bytes.
    marker: str = "{"
    shortest: int = 2
    # A template for what a request asks for, and a Lua pattern that finds that in its answer.
    subject: tuple[str, str] | None = None
    status: int = 200


@dataclass(frozen=True)
class Outcome:
    answered: int
    per_second: float
    p99_ms: float
    # With the requests that a stall would have delayed, had they kept coming at the mean rate.
    corrected_p99_ms: float


def apply_load(client: Client, load: Load, connections: int, seconds: int) -> Outcome:
    """Each connection sends its next request once it has an answer. A wrong answer raises."""
    command = ["wrk", "-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "60s"]
    command += ["-s", str(Path(__file__).with_name("load.lua"))]
    for name, value in client.headers(load.operation).items():
        command += ["-H", f"{name}: {value}"]
    arguments = [
        json.dumps(load.request, ensure_ascii=False),
        *load.ranges,
        load.marker,
        load.shortest,
    ]
    arguments += [load.status, connections, *(load.subject or ())]
    report = subprocess.check_output([*command, client.url, "--", *map(str, arguments)], text=True)

    *figures, first_wrong = report.partition("RESULT ")[2].split(" ", 6)
    answered, microseconds, p99, corrected_p99, dropped, wrong = map(int, figures)
    if wrong:
        raise WrongAnswers(f"{wrong} wrong answers to {load.operation}, such as {first_wrong}")
    if dropped or not answered:
        raise WrongAnswers(f"{answered} answers to {load.operation}, and {dropped} socket errors")
    return Outcome(answered, answered * 1e6 / microseconds, p99 / 1000, corrected_p99 / 1000)
