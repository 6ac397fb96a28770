"""Sandglass beside its peers, other builds and a bare HTTP server. They take turns at each work."""

import argparse
import shlex
import shutil
import statistics
import sys
import time
import uuid
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import chart
from contenders import PEERS, SANDGLASS, Contender, floor, running
from harness import Client, Refused, Server, print_table
from load import WrongAnswers, apply_load
from work import ALL_WORK, GET_ITEM, PUT_ITEM, Work, typical_test

STARTS_IN_A_ROUND = 15
TESTS_IN_A_ROUND = 20
# The lengths of Sandglass's own answers.
FLOOR_ANSWER_BYTES = {GET_ITEM.name: 1150, PUT_ITEM.name: 2}


@dataclass(frozen=True)
class Cost:
    """Of one load. The processor time is the server's, for each request."""

    microseconds: float
    per_second: float
    p99_ms: float


def new_name() -> str:
    return f"bench-{uuid.uuid4().hex[:12]}"


def supports(client: Client, work: Work, table: str) -> bool:
    """Not every peer has PartiQL, transactions and streams."""
    description = client.call("DescribeTable", {"TableName": table})["Table"]
    if "StreamSpecification" in work.table_settings and "LatestStreamArn" not in description:
        return False
    try:
        client.call(work.load(table).operation, {})
    except Refused as refusal:
        return "UnknownOperation" not in str(refusal)
    return True


class Comparison:
    """The figures of all rounds, in memory or on disk, by row and then by server."""

    def __init__(self, options: argparse.Namespace, on_disk: bool) -> None:
        self.options = options
        self.on_disk = on_disk
        self.costs: dict[str, dict[str, list[Cost]]] = defaultdict(lambda: defaultdict(list))
        self.others: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def measure_start_and_test(self, contender: Contender) -> None:
        for _ in range(STARTS_IN_A_ROUND if contender.is_command else 0):
            with running(contender, self.on_disk) as server:
                self.note(
                    "Start to the first answer, ms", contender, server.seconds_to_answer * 1000
                )
                self.note("Resident when idle, MB", contender, server.resident_mb())
        with running(contender, self.on_disk) as server:
            client = Client(server.url)
            for _ in range(TESTS_IN_A_ROUND):
                started = time.perf_counter()
                typical_test(client, new_name())
                self.note("A typical test, ms", contender, (time.perf_counter() - started) * 1000)

    def note(self, what: str, contender: Contender, figure: float) -> None:
        self.others[what][contender.name].append(figure)

    def measure_work(self, contender: Contender, work: Work, check_answers: bool) -> None:
        with running(contender, self.on_disk) as server:
            client, table = Client(server.url), new_name()
            work.fill(client, table, work.table_settings)
            if not supports(client, work, table):
                return
            # Matching answers to requests takes a fifth of wrk's time, so it has a run to itself.
            if check_answers and work.load(table).subject:
                apply_load(client, work.load(table), self.options.connections, seconds=1)
            answered, cost = self.apply(server, work, table)
            client = Client(server.url)
            stored = work.count_writes(client, table) if work.count_writes else answered
            # Each connection may have had one more in flight.
            if not answered <= stored <= answered + self.options.connections:
                raise WrongAnswers(f"{contender.name} kept {stored} of {answered} writes")
            self.costs[work.name][contender.name].append(cost)
            if not contender.is_command:
                client.call("DeleteTable", {"TableName": table})

    def measure_floor(self, work: Work) -> None:
        with running(floor(FLOOR_ANSWER_BYTES[work.name])) as server:
            unchecked = replace(work, load=lambda table: replace(work.load(table), marker="{"))
            self.costs[work.name]["floor"].append(self.apply(server, unchecked, new_name())[1])

    def apply(self, server: Server, work: Work, table: str) -> tuple[int, Cost]:
        load = replace(work.load(table), subject=None)
        before = server.cpu_seconds() if server.pid else 0
        done = apply_load(Client(server.url), load, self.options.connections, self.options.seconds)
        spent = server.cpu_seconds() - before if server.pid else float("nan")
        return done.answered, Cost(spent * 1e6 / done.answered, done.per_second, done.p99_ms)

    def run(self, contenders: Sequence[Contender], kinds: Sequence[Work]) -> None:
        for round_number in range(self.options.rounds):
            for contender in contenders:
                self.measure_start_and_test(contender)
            for work in kinds:
                for contender in contenders:
                    try:
                        self.measure_work(contender, work, check_answers=round_number == 0)
                    except WrongAnswers as failure:
                        if contender is SANDGLASS:
                            raise
                        print(f"{contender.name}, {work.name}: {failure}", file=sys.stderr)
                if self.options.floor and work.name in FLOOR_ANSWER_BYTES and not self.on_disk:
                    self.measure_floor(work)

    def median(self, work: str, server: str) -> Cost:
        columns = zip(*(vars(cost).values() for cost in self.costs[work][server]), strict=True)
        return Cost(*map(statistics.median, columns))

    def cell(self, work: str, server: str) -> str:
        if server not in self.costs[work]:
            return ""
        cost = self.median(work, server)
        return f"{cost.microseconds:,.1f} ({cost.per_second:,.0f}; {cost.p99_ms:.2f})"

    def report(self, servers: Sequence[str]) -> None:
        """The last column is the first server's cost over the second's."""
        rows, shares = [], []
        for work, by_server in self.costs.items():
            times = [
                self.median(work, name).microseconds for name in servers[:2] if name in by_server
            ]
            shares += [times[0] / times[1]] if len(times) == 2 else []
            share = f"{shares[-1]:.2f}" if len(times) == 2 else ""
            rows.append([work, *(self.cell(work, name) for name in servers), share])
        if shares:
            mean = f"{statistics.geometric_mean(shares):.2f}"
            rows.append(["Geometric mean", *("" for _ in servers), mean])
        for what, samples in self.others.items():
            middles = [
                statistics.median(samples[name]) if name in samples else 0 for name in servers
            ]
            share = f"{middles[0] / middles[1]:.2f}" if len(servers) > 1 and middles[1] else ""
            rows.append([what, *(f"{middle:.1f}" if middle else "" for middle in middles), share])
        place = "on disk" if self.on_disk else "in memory"
        print_table([f"{place}: µs (a second; 99th percentile, ms)", *servers, "share"], rows)
        print()

    def draw_chart(self, path: Path) -> None:
        times = {
            work: {name: self.median(work, name).microseconds for name in found if name != "floor"}
            for work, found in self.costs.items()
        }
        path.write_text(
            chart.draw("Microseconds of processor time for a request, in memory", times)
        )


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run compare", description=__doc__)
    for peer in PEERS:
        parser.add_argument(
            f"--{peer.name.lower()}",
            metavar="COMMAND_OR_URL",
            default=shutil.which(peer.given),
            help=f"default: {peer.given}, if it is on the path",
        )
    parser.add_argument("--build", action="append", default=[], help="another Sandglass binary")
    parser.add_argument("--floor", action="store_true", help="also the bare HTTP server")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=1, help="of each load")
    parser.add_argument("--connections", type=int, default=8)
    parser.add_argument("--work", default="", help="only the kinds whose name holds this")
    parser.add_argument("--only", choices=["memory", "disk"])
    parser.add_argument("--chart", type=Path, help="where to write an SVG")
    return parser.parse_args()


def main() -> None:
    options = parse_arguments()
    contenders = [SANDGLASS]
    for peer in PEERS:
        if given := getattr(options, peer.name.lower()):
            contenders.append(replace(peer, given=given))
        else:
            print(f"Leaving out {peer.name}: give --{peer.name.lower()}", file=sys.stderr)
    contenders += [replace(SANDGLASS, name=path, given=shlex.quote(path)) for path in options.build]

    for on_disk in [options.only == "disk"] if options.only else [False, True]:
        able = [contender for contender in contenders if contender.runs(on_disk)]
        comparison = Comparison(options, on_disk)
        comparison.run(able, [work for work in ALL_WORK if options.work in work.name])
        comparison.report([each.name for each in able] + ["floor"] * options.floor)
        if options.chart and not on_disk:
            comparison.draw_chart(options.chart)


if __name__ == "__main__":
    main()
