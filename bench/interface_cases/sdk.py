"""Features through boto3."""

import time
from collections.abc import Callable
from typing import Any

import boto3

from harness import Client, Json
from interface_cases.trial import (
    ORDERS,
    Case,
    Trial,
    add_orders,
    add_tables,
    expect,
    order,
    order_key,
)
from scale import item_count
from work import count_items, keyed_by, strings

# A single request is too quick to time, so it is sent this often.
REPEATS = 20
TABLE = {"TableName": "orders"}
BY_TOKEN = ("NextToken", "NextToken")


def sdk_client(client: Client, service: str = "dynamodb") -> Any:
    make: Callable[..., Any] = boto3.client
    return make(
        service,
        endpoint_url=client.url,
        region_name=client.region,
        aws_access_key_id=client.key,
        aws_secret_access_key="unused",
    )


def paging_by(name: str) -> tuple[str, str]:
    return f"LastEvaluated{name}", f"ExclusiveStart{name}"


def count_pages(
    call: Callable[..., Json], member: str, tokens: tuple[str, str], **request: object
) -> int:
    """The length of `member` over all pages. `tokens` names an answer's token and a request's."""
    count = 0
    while True:
        page = call(**request)
        count += len(page[member])
        if tokens[0] not in page:
            return count
        request[tokens[1]] = page[tokens[0]]


def count_records(streams: Any, arn: str) -> int:
    count = 0
    for shard in streams.describe_stream(StreamArn=arn)["StreamDescription"]["Shards"]:
        iterator = streams.get_shard_iterator(
            StreamArn=arn, ShardId=shard["ShardId"], ShardIteratorType="TRIM_HORIZON"
        )["ShardIterator"]
        while (page := streams.get_records(ShardIterator=iterator))["Records"]:
            count += len(page["Records"])
            iterator = page["NextShardIterator"]
    return count


def reads(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, trial.size)
    db, streams = sdk_client(client), sdk_client(client, "dynamodbstreams")
    arn = db.describe_table(**TABLE)["Table"]["LatestStreamArn"]
    with trial.timing("Scan, in pages of 50"):
        expect(count_pages(db.scan, "Items", paging_by("Key"), Limit=50, **TABLE), trial.size)
    with trial.timing("Scan, in 16 segments"):
        segments = [TABLE | {"Segment": n, "TotalSegments": 16} for n in range(16)]
        expect(
            sum(count_pages(db.scan, "Items", paging_by("Key"), **each) for each in segments),
            trial.size,
        )
    with trial.timing("A PartiQL scan with a filter, in pages of 50"):
        select: Json = {"Statement": "SELECT sk FROM orders WHERE state = 'lost'", "Limit": 50}
        expect(count_pages(db.execute_statement, "Items", BY_TOKEN, **select), trial.size // 4)
    with trial.timing("GetRecords"):
        expect(count_records(streams, arn), trial.size)


def shards(trial: Trial) -> None:
    client = trial.serve("--stream-shards", str(trial.size))
    add_orders(client, 5000)
    arn = client.call("DescribeTable", TABLE)["Table"]["LatestStreamArn"]
    streams = sdk_client(client, "dynamodbstreams")
    with trial.timing("GetRecords of 5,000 records"):
        expect(count_records(streams, arn), 5000)


def remaking(trial: Trial) -> None:
    client = trial.serve()
    db = sdk_client(client)
    with trial.timing("CreateTable and DeleteTable of one name, with a stream"):
        for _ in range(trial.size):
            db.create_table(**ORDERS)
            db.delete_table(**TABLE)
    streams, tokens = sdk_client(client, "dynamodbstreams"), paging_by("StreamArn")
    expect(count_pages(streams.list_streams, "Streams", tokens), trial.size)


def copies(trial: Trial) -> None:
    client = trial.serve("--recovery-lag", "0s")
    add_orders(client, trial.size)
    db = sdk_client(client)
    recovery = {"PointInTimeRecoveryEnabled": True}
    db.update_continuous_backups(PointInTimeRecoverySpecification=recovery, **TABLE)

    def wait_for(table: str) -> None:
        def statuses() -> set[str]:
            described = client.call("DescribeTable", {"TableName": table})["Table"]
            indexes = described.get("GlobalSecondaryIndexes", [])
            return {described["TableStatus"], *(index["IndexStatus"] for index in indexes)}

        deadline = time.monotonic() + 60
        while statuses() != {"ACTIVE"} and time.monotonic() < deadline:
            time.sleep(0.002)

    with trial.timing("CreateBackup"):
        arn = db.create_backup(BackupName="nightly", **TABLE)["BackupDetails"]["BackupArn"]
    with trial.timing("RestoreTableFromBackup"):
        db.restore_table_from_backup(TargetTableName="restored", BackupArn=arn)
        wait_for("restored")
    client.control("POST", "clock", {"advance": "1s"})
    with trial.timing("RestoreTableToPointInTime"):
        db.restore_table_to_point_in_time(
            SourceTableName="orders", TargetTableName="earlier", UseLatestRestorableTime=True
        )
        wait_for("earlier")
    expect([item_count(client, name) for name in ("restored", "earlier")], [trial.size] * 2)
    index = {"IndexName": "by-state", "Projection": {"ProjectionType": "ALL"}}
    updates = [{"Create": index | keyed_by("state", "sk")}]
    with trial.timing("Adding a GSI"):
        db.update_table(GlobalSecondaryIndexUpdates=updates, **TABLE, **strings("state", "sk"))
        wait_for("orders")
    expect(count_items(client, "orders", IndexName="by-state"), trial.size)
    with trial.timing("Adding a replica"):
        db.update_table(ReplicaUpdates=[{"Create": {"RegionName": "eu-west-1"}}], **TABLE)
        client.control("POST", "replication", {})
    client.region = "eu-west-1"
    expect(item_count(client, "orders"), trial.size)


def expressions(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, 1000)
    db, terms = sdk_client(client), range(trial.size)
    values = {f":{n}": {"N": f"{n}.25"} for n in terms}
    matches = sum(number % 977 < trial.size for number in range(1000))
    with trial.timing(f"{REPEATS} Scans of 1,000 items with a filter of ORs"):
        for _ in range(REPEATS):
            page = db.scan(
                FilterExpression=" OR ".join(f"#t = :{n}" for n in terms),
                ExpressionAttributeNames={"#t": "total"},
                ExpressionAttributeValues=values,
                Select="COUNT",
                **TABLE,
            )
            expect(page["Count"], matches)
    with trial.timing(f"{REPEATS} updates with many SETs"):
        for number in range(REPEATS):
            changed = db.update_item(
                Key=order_key(number),
                UpdateExpression="SET " + ", ".join(f"a{n} = :{n}" for n in terms),
                ExpressionAttributeValues=values,
                ReturnValues="UPDATED_NEW",
                **TABLE,
            )
            expect(len(changed["Attributes"]), trial.size)


def key_lists(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, 1000)
    db = sdk_client(client)
    customers = ", ".join(f"'customer-{n}'" for n in range(trial.size))
    select = f"SELECT sk FROM orders WHERE pk IN [{customers}]"
    with trial.timing(f"{REPEATS} PartiQL SELECTs with an IN list"):
        for _ in range(REPEATS):
            found = count_pages(db.execute_statement, "Items", BY_TOKEN, Statement=select)
            expect(found, 20 * trial.size)


def collections(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, REPEATS)
    db = sdk_client(client)
    members = [str(n * 7919 % 1_000_003) for n in range(2 * trial.size)]
    first, second = members[: trial.size], members[trial.size :]

    def update(expression: str, value: Json) -> None:
        for number in range(REPEATS):
            db.update_item(
                Key=order_key(number),
                UpdateExpression=expression,
                ExpressionAttributeValues={":v": value},
                **TABLE,
            )

    def stored(name: str, kind: str) -> Any:
        return db.get_item(Key=order_key(0), **TABLE)["Item"][name][kind]

    for kind in ("SS", "NS"):
        update("SET tags = :v", {kind: first})
        with trial.timing(f"{REPEATS} ADDs and DELETEs on a set, {kind}"):
            update("ADD tags :v", {kind: second})
            update("DELETE tags :v", {kind: first})
        expect(set(stored("tags", kind)), set(second))
    with trial.timing(f"{REPEATS} ADDs of one member to a set"):
        update("ADD tags :v", {"NS": ["-1"]})
    expect(len(stored("tags", "NS")), trial.size + 1)
    entries = {"L": [{"N": member} for member in first]}
    update("SET entries = :v", entries)
    with trial.timing(f"{REPEATS} list_appends"):
        update("SET entries = list_append(entries, :v)", entries)
    expect(len(stored("entries", "L")), 2 * trial.size)


def transactions(trial: Trial) -> None:
    client = trial.serve()
    add_orders(client, 0)
    db = sdk_client(client)
    rounds = [range(n * trial.size, (n + 1) * trial.size) for n in range(REPEATS)]
    put: Json = TABLE | {"ConditionExpression": "attribute_not_exists(pk)"}
    with trial.timing(f"{REPEATS} TransactWriteItems"):
        for numbers in rounds:
            db.transact_write_items(
                TransactItems=[{"Put": put | {"Item": order(n)}} for n in numbers]
            )
    with trial.timing(f"{REPEATS} TransactGetItems"):
        for numbers in rounds:
            gets = [{"Get": TABLE | {"Key": order_key(n)}} for n in numbers]
            answers = db.transact_get_items(TransactItems=gets)["Responses"]
            expect(sum("Item" in answer for answer in answers), trial.size)
    delete = {"Statement": "DELETE FROM orders WHERE pk = ? AND sk = ?"}
    with trial.timing(f"{REPEATS} ExecuteTransactions"):
        for numbers in rounds:
            deletes = [delete | {"Parameters": list(order_key(n).values())} for n in numbers]
            db.execute_transaction(TransactStatements=deletes)
    expect(item_count(client, "orders"), 0)


def listings(trial: Trial) -> None:
    client = trial.serve()
    add_tables(client, trial.size)
    client.call_many("CreateBackup", {"TableName": "table@N@", "BackupName": "one"}, trial.size)
    db, streams = sdk_client(client), sdk_client(client, "dynamodbstreams")
    for feature, call, member, token in (
        ("ListTables", db.list_tables, "TableNames", "TableName"),
        ("ListBackups", db.list_backups, "BackupSummaries", "BackupArn"),
        ("ListStreams", streams.list_streams, "Streams", "StreamArn"),
    ):
        with trial.timing(f"{feature}, in pages of 100"):
            expect(count_pages(call, member, paging_by(token), Limit=100), trial.size)
    with trial.timing(f"{REPEATS} ListStreams of one table"):
        for number in range(REPEATS):
            expect(len(streams.list_streams(TableName=f"table{number}")["Streams"]), 1)


CASES = [
    Case(reads, "boto3", 1000, "items"),
    Case(shards, "boto3", 10, "shards"),
    Case(remaking, "boto3", 200, "rounds"),
    Case(copies, "boto3", 5000, "items"),
    Case(expressions, "boto3", 15, "terms"),
    Case(key_lists, "boto3", 5, "keys"),
    Case(collections, "boto3", 500, "members"),
    Case(transactions, "boto3", 10, "actions"),
    Case(listings, "boto3", 400, "tables"),
]
