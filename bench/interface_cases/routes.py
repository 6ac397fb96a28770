"""The routes that the console's pages poll. console.py times the browser."""

from collections.abc import Callable

from harness import Client, Json
from interface_cases.trial import Case, Trial, add_orders, add_tables, expect

POLLS = 10


def poll(
    trial: Trial, client: Client, route: str, count: Callable[[Json], object], wanted: int
) -> None:
    """Each poll follows a write, as beside a running application, so no answer can be reused."""
    write = {"TableName": "orders", "Item": {"pk": {"S": "polled"}, "sk": {"S": "polled"}}}
    with trial.timing(f"{POLLS} of GET {route.partition('?')[0]}"):
        for _ in range(POLLS):
            client.call("PutItem", write)
            expect(count(client.control("GET", route, keyed=False)), wanted)


def pages_of_a_table(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, trial.size - 1)
    scope = f"key={client.key}&region={client.region}"
    table = f"{scope}&table=orders"
    poll(trial, client, f"ttl/report?{table}", lambda a: a["tables"][0]["items"], trial.size)
    poll(trial, client, f"ttl/items?{table}", lambda a: a["total"], trial.size)
    latest = f"stream/records?{table}&from=LATEST&back=100"
    poll(trial, client, latest, lambda a: len(a["records"]), 100)
    poll(trial, client, f"requests?{scope}", lambda a: len(a["requests"]), 100)
    with trial.timing(f"{POLLS} of POST peek/Scan"):
        for _ in range(POLLS):
            scan = {"TableName": "orders", "Limit": 50}
            expect(client.control("POST", f"peek/Scan?{scope}", scan, keyed=False)["Count"], 50)


def pages_of_a_sandbox(trial: Trial) -> None:
    client = trial.serve()
    add_tables(client, trial.size - 1)
    add_orders(client, 0)
    scope = f"key={client.key}&region={client.region}"
    for route in ("tables", "usage", "ttl/report"):
        poll(trial, client, f"{route}?{scope}", lambda a: len(a["tables"]), trial.size)


def list_of_sandboxes(trial: Trial) -> None:
    client = trial.serve()
    for number in range(trial.size):
        client.key = f"test{number}"
        add_orders(client, 0)
    poll(trial, client, "sandboxes", lambda a: len(a["sandboxes"]), trial.size)


CASES = [
    Case(pages_of_a_table, "console", 5000, "items"),
    Case(pages_of_a_sandbox, "console", 200, "tables"),
    Case(list_of_sandboxes, "console", 200, "sandboxes"),
]
