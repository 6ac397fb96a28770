import json

from support.dynamodb import create_table
from support.things import put


def key(name, role):
    return {"AttributeName": name, "KeyType": role}


def create_orders(dynamodb):
    dynamodb.create_table(
        TableName="orders",
        KeySchema=[key("shop", "HASH"), key("number", "RANGE")],
        AttributeDefinitions=[
            {"AttributeName": name, "AttributeType": kind}
            for name, kind in {"shop": "S", "number": "N", "state": "S"}.items()
        ],
        GlobalSecondaryIndexes=[
            {
                "IndexName": "by-state",
                "KeySchema": [key("state", "HASH")],
                "Projection": {"ProjectionType": "INCLUDE", "NonKeyAttributes": ["total"]},
                "ProvisionedThroughput": {"ReadCapacityUnits": 1, "WriteCapacityUnits": 1},
            }
        ],
        ProvisionedThroughput={"ReadCapacityUnits": 5, "WriteCapacityUnits": 7},
        StreamSpecification={"StreamEnabled": True, "StreamViewType": "KEYS_ONLY"},
    )


def lines_of(done):
    assert (done.returncode, done.stderr) == (0, "")
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def test_tables_lists_each_with_its_keys_and_size(caller, dynamodb):
    create_orders(dynamodb)
    create_table(dynamodb)
    put(dynamodb)
    assert lines_of(caller.cli("tables")) == [
        "TABLE ITEMS BYTES PARTITION KEY SORT KEY STATUS",
        "orders 0 0 shop (S) number (N) ACTIVE",
        "things 1 3 pk (S) ACTIVE",
    ]


def test_describe_shows_settings_and_indexes(caller, dynamodb):
    create_orders(dynamodb)
    ttl = {"Enabled": True, "AttributeName": "expires"}
    dynamodb.update_time_to_live(TableName="orders", TimeToLiveSpecification=ttl)
    assert set(lines_of(caller.cli("describe", "orders"))) >= {
        "Sort key number (N)",
        "Capacity 5 read and 7 write units",
        "TTL on expires",
        "Stream KEYS_ONLY",
        "by-state global state (S) INCLUDE total 0 ACTIVE",
    }


def test_json_is_what_describe_table_answers(caller, dynamodb):
    create_orders(dynamodb)
    described = json.loads(caller.raw("DescribeTable", {"TableName": "orders"}).body)
    assert json.loads(caller.cli("describe", "orders", "--json").stdout) == described
    assert json.loads(caller.cli("tables", "--json").stdout) == {"Tables": [described["Table"]]}


def test_looking_in_the_wrong_place_says_where_the_tables_are(start_server):
    server = start_server("--in-memory")
    alice = server.caller("alice")
    create_table(alice.client())
    hint = f'sandbox "alice" has tables in {alice.region}'

    listed = server.caller("bob").cli("tables")
    assert listed.stdout.startswith("No tables at ")
    assert hint in listed.stderr
    for command in (["describe", "things"], ["sql", "SELECT * FROM things"]):
        done = alice.cli(*command, "--region", "ap-south-1")
        assert (done.returncode, done.stdout) == (1, "")
        assert 'there is no table "things" at ' in done.stderr
        assert "region ap-south-1" in done.stderr
        assert hint in done.stderr
