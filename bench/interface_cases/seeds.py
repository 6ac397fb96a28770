"""The start of a server with a seed, until its first answer."""

import csv
import json
from pathlib import Path

from interface_cases.trial import ORDERS, TTL, Case, Trial, expect, order
from scale import item_count


def write_json_lines(folder: Path, count: int, table: str = "orders") -> Path:
    path = folder / f"{table}.jsonl"
    path.write_text("".join(json.dumps({"Item": order(n)}) + "\n" for n in range(count)))
    return path


def write_csv(folder: Path, count: int) -> Path:
    path = folder / "orders.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(order(0))
        for number in range(count):
            rows.writerow(text for value in order(number).values() for text in value.values())
    return path


def write_definition(folder: Path, table: str = "orders") -> None:
    (folder / f"{table}.table.json").write_text(json.dumps(ORDERS | TTL | {"TableName": table}))


def start(trial: Trial, feature: str, table: str, items: int) -> None:
    with trial.timing(feature):
        expect(item_count(trial.serve("--seed", trial.folder), table), items)


def json_seed(trial: Trial) -> None:
    write_definition(trial.folder)
    write_json_lines(trial.folder, trial.size)
    start(trial, "A seed in JSON lines", "orders", trial.size)


def csv_seed(trial: Trial) -> None:
    write_definition(trial.folder)
    write_csv(trial.folder, trial.size)
    start(trial, "A seed in CSV", "orders", trial.size)


def seed_of_tables(trial: Trial) -> None:
    for number in range(trial.size):
        write_definition(trial.folder, f"table{number}")
        write_json_lines(trial.folder, 5, f"table{number}")
    start(trial, "A seed with two files for each table", f"table{trial.size - 1}", 5)


CASES = [
    Case(json_seed, "start", 5000, "items"),
    Case(csv_seed, "start", 5000, "items"),
    Case(seed_of_tables, "start", 200, "tables"),
]
