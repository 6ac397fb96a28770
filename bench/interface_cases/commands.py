"""Features through the subcommands."""

import json

from harness import BINARY, Client, sandglass
from interface_cases.seeds import write_csv, write_json_lines
from interface_cases.trial import (
    BAD_TTL_EVERY,
    Case,
    Trial,
    add_orders,
    add_tables,
    expect,
    order,
    run_program,
)
from scale import item_count

POLICY = {
    "Version": "2012-10-17",
    "Statement": [{"Effect": "Allow", "Action": "dynamodb:GetItem", "Resource": "*"}],
}


def transfers(trial: Trial) -> None:
    source = trial.serve()
    add_orders(source, trial.size)
    client = trial.serve()
    trial.command("copy", "copy", "--from", source.url)
    keys = ("--partition-key", "pk", "--sort-key", "sk")
    for name, write in (("jsonl", write_json_lines), ("csv", write_csv)):
        path = write(trial.folder, trial.size)
        trial.command(f"import of a .{name} file", "import", path, "--table", name, *keys)
    for name, flags in (("JSON", ()), ("Ion", ("--format", "ion"))):
        folder = trial.folder / name
        trial.command(f"export, as {name}", "export", "orders", folder, *flags)
        trial.command(f"import of an export in {name}", "import", folder, "--table", name)
    for table in ("orders", "jsonl", "csv", "JSON", "Ion"):
        expect(item_count(client, table), trial.size)


def one_table(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, trial.size)
    select = "SELECT * FROM orders"
    expect(trial.command("sql, a SELECT of all", "sql", select).count("order-"), trial.size)
    expect(json.loads(trial.command("sql --json", "sql", select, "--json"))["Count"], trial.size)
    expect(f"{trial.size}, in" in trial.command("describe", "describe", "orders"), True)
    records = trial.command("stream tail", "stream", "tail", "orders", "--no-follow")
    expect(records.count("INSERT"), trial.size)
    trial.command("snapshots save", "snapshots", "save", "base")
    report = json.loads(trial.command("ttl doctor", "ttl", "doctor", "--json", status=1))
    expect(report["tables"][0]["never"], trial.size // BAD_TTL_EVERY)
    # Without a write, the server would reuse what the doctor has read.
    client.call("PutItem", {"TableName": "orders", "Item": order(1) | {"state": {"S": "sent"}}})
    page = json.loads(trial.command("ttl items", "ttl", "items", "orders", "--json"))
    expect(page["total"], trial.size)
    fix = json.loads(trial.command("ttl fix --apply", "ttl", "fix", "orders", "--apply", "--json"))
    expect(fix["fixed"], trial.size // BAD_TTL_EVERY)
    trial.command("clock advance, past every expiry", "clock", "advance", "30d")
    expect(item_count(client, "orders"), 0)
    trial.command("snapshots restore", "snapshots", "restore", "base")
    expect(item_count(client, "orders"), trial.size)


def script(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, 0)
    inserts = (f"INSERT INTO orders VALUE {{'pk': 'a', 'sk': '{n}'}};\n" for n in range(trial.size))
    trial.command("sql, a script of INSERTs", "sql", stdin="".join(inserts))
    expect(item_count(client, "orders"), trial.size)


def many_tables(trial: Trial) -> None:
    source = trial.serve()
    add_tables(source, trial.size)
    expect(trial.command("tables", "tables").count("ACTIVE"), trial.size)
    expect("table7" in trial.command("describe", "describe", "table7"), True)
    trial.command("describe of a missing table", "describe", "absent", status=1)
    expect(f"table{trial.size - 1}" in trial.command("ttl doctor", "ttl", "doctor"), True)
    expect(f"table{trial.size - 1}" in trial.command("usage", "usage"), True)
    target = trial.serve()
    trial.command("copy", "copy", "--from", source.url)
    expect(sum(item_count(target, f"table{n}") for n in range(trial.size)), trial.size)


def many_controls(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, 100)
    for number in range(trial.size - 1):
        client.control("PUT", f"snapshots/saved{number}")
    for number in range(trial.size - 1):
        client.control("POST", "faults", {"table": f"table{number}", "latency": "1ms"})
        client.control("POST", "principals", {"name": f"user{number}", "policies": [POLICY]})
    policy = trial.folder / "policy.json"
    policy.write_text(json.dumps(POLICY))
    for kind, *addition in (
        ("faults", "add", "--table", "last", "--latency", "1ms"),
        ("principals", "add", "last", "--policy", str(policy)),
        ("snapshots", "save", "last"),
    ):
        trial.command(f"{kind} {addition[0]}, one more", kind, *addition)
        listed = json.loads(trial.command(f"{kind} list", kind, "list", "--json"))
        expect(len(listed[kind]), trial.size)


def check(trial: Trial) -> None:
    with sandglass("--db-path", trial.folder, "--log-level", "error") as server:
        client = Client(server.url)
        add_orders(client, trial.size)
        client.close()
    with trial.timing("check"):
        report = run_program(BINARY, "check", "--db-path", trial.folder)
    expect(f"items {trial.size}," in report, True)


CASES = [
    Case(transfers, "command line", 5000, "items"),
    Case(one_table, "command line", 5000, "items"),
    Case(check, "command line", 5000, "items"),
    Case(script, "command line", 1000, "statements"),
    Case(many_tables, "command line", 400, "tables"),
    Case(many_controls, "command line", 100, "of each"),
]
