"""The kinds of work that servers are compared on. Most items are 1 KB, with twelve attributes."""

import base64
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from harness import Client, Json, table_request
from load import Load

PARTITIONS = 20
PAGE = 100
BATCH = 25
ITEM_BYTES = 1000
LARGE_BYTES = 75_000
# Each text of an item begins with the item's keys.
SAME_PARTITION = ("@K@", '"(%d+)%-%d+%-lorem')
SAME_ITEM = ("@K@-@J@", '"(%d+%-%d+)%-lorem')


def key(partition: object, sort: object) -> Json:
    return {"pk": {"S": f"p{partition}"}, "sk": {"S": f"s{sort}"}}


def item(partition: object, sort: object) -> Json:
    texts = {f"text{n}": {"S": f"{partition}-{sort}-" + "lorem ipsum " * 9} for n in range(8)}
    return key(partition, sort) | texts | {"price": {"N": "1234.5"}, "sold": {"BOOL": False}}


def binary_item(partition: object, sort: object) -> Json:
    blob = base64.b64encode(random.Random(1).randbytes(LARGE_BYTES)).decode()
    return key(partition, sort) | {"blob": {"B": blob}}


def text_item(partition: object, sort: object) -> Json:
    line = 'A "quoted" café, and lorem ipsum dolor sit amet to fill the line.\n'
    return key(partition, sort) | {"text": {"S": line * (LARGE_BYTES // len(line))}}


def nested_item(partition: object, sort: object) -> Json:
    def line(number: int) -> Json:
        amounts = {"count": {"N": str(number)}, "price": {"N": f"{number * 3.17:.2f}"}}
        return {"M": amounts | {"sku": {"S": f"lorem-{number}"}, "tags": {"SS": ["a", "b"]}}}

    return key(partition, sort) | {"lines": {"L": [line(number) for number in range(100)]}}


def keyed_by(partition: str, sort: str) -> Json:
    schema = [(partition, "HASH"), (sort, "RANGE")]
    return {"KeySchema": [{"AttributeName": name, "KeyType": kind} for name, kind in schema]}


def strings(*names: str) -> Json:
    return {"AttributeDefinitions": [{"AttributeName": n, "AttributeType": "S"} for n in names]}


def create_table(client: Client, name: str, settings: Json | None = None) -> None:
    request = table_request(name) | keyed_by("pk", "sk") | strings("pk", "sk") | (settings or {})
    description = client.call("CreateTable", request)["TableDescription"]
    while description["TableStatus"] != "ACTIVE":
        description = client.call("DescribeTable", {"TableName": name})["Table"]


def batch_write(table: str, items: list[Json]) -> Json:
    return {"RequestItems": {table: [{"PutRequest": {"Item": each}} for each in items]}}


def fill_for_reading(client: Client, table: str, settings: Json | None = None) -> None:
    create_table(client, table, settings)
    for partition in range(PARTITIONS):
        for first in range(0, PAGE, BATCH):
            items = [item(partition, sort) for sort in range(first, first + BATCH)]
            client.call("BatchWriteItem", batch_write(table, items))


def fill_with(make: Callable[[object, object], Json]) -> Callable[[Client, str, Json], None]:
    """One item in each partition."""

    def fill(client: Client, table: str, settings: Json) -> None:
        create_table(client, table, settings)
        items = [make(partition, 0) for partition in range(PARTITIONS)]
        client.call("BatchWriteItem", batch_write(table, items))

    return fill


def scan_pages(client: Client, request: Json) -> Iterator[Json]:
    while True:
        page = client.call("Scan", request)
        yield page
        if "LastEvaluatedKey" not in page:
            return
        request = request | {"ExclusiveStartKey": page["LastEvaluatedKey"]}


def count_items(client: Client, table: str, **options: str) -> int:
    request: Json = {"TableName": table, "Select": "COUNT"} | options
    return sum(page["Count"] for page in scan_pages(client, request))


def count_hits(client: Client, table: str) -> int:
    request = {"TableName": table, "ProjectionExpression": "hits"}
    found = [each for page in scan_pages(client, request) for each in page["Items"] if each]
    return sum(int(each["hits"]["N"]) for each in found)


def count_records(client: Client, table: str) -> int:
    arn = client.call("DescribeTable", {"TableName": table})["Table"]["LatestStreamArn"]
    count = 0
    for shard in client.call("DescribeStream", {"StreamArn": arn})["StreamDescription"]["Shards"]:
        start = {"ShardId": shard["ShardId"], "ShardIteratorType": "TRIM_HORIZON"}
        iterator = client.call("GetShardIterator", {"StreamArn": arn} | start)["ShardIterator"]
        while (
            iterator and (page := client.call("GetRecords", {"ShardIterator": iterator}))["Records"]
        ):
            count += len(page["Records"])
            iterator = page.get("NextShardIterator")
    return count


def count_in_indexes_and_stream(client: Client, table: str) -> int:
    entries = [count_items(client, table, IndexName=name) for name in ("by-sort", "by-text")]
    return min(*entries, count_records(client, table))


@dataclass(frozen=True)
class Work:
    name: str
    # Given the table's name.
    load: Callable[[str], Load]
    # Makes the table, given its name and `table_settings`.
    fill: Callable[[Client, str, Json], None] = fill_for_reading
    # For writes that can be counted: how many requests have left their mark in the table.
    count_writes: Callable[[Client, str], int] | None = None
    table_settings: Json = field(default_factory=dict)


def read(operation: str, request: Json, items: int, subject: tuple[str, str] | None = None) -> Load:
    return Load(operation, request, (PARTITIONS, PAGE), "lorem", items * ITEM_BYTES, subject)


def get_item(table: str) -> Load:
    return read("GetItem", {"TableName": table, "Key": key("@K@", "@J@")}, 1, SAME_ITEM)


def query(table: str) -> Load:
    request = {
        "TableName": table,
        "KeyConditionExpression": "pk = :pk",
        "ExpressionAttributeValues": {":pk": {"S": "p@K@"}},
    }
    return read("Query", request, PAGE, SAME_PARTITION)


def filtered_query(table: str) -> Load:
    request: Json = query(table).request | {
        "FilterExpression": "price > :least AND contains(text3, :word)",
        "ProjectionExpression": "pk, sk, text0",
    }
    request["ExpressionAttributeValues"] |= {":least": {"N": "5"}, ":word": {"S": "7-lorem"}}
    return read("Query", request, 1, SAME_PARTITION)


def index_query(table: str) -> Load:
    request = {
        "TableName": table,
        "IndexName": "by-sort",
        "KeyConditionExpression": "sk = :sk",
        "ExpressionAttributeValues": {":sk": {"S": "s@J@"}},
    }
    return read("Query", request, PARTITIONS)


def select_by_key(table: str) -> Load:
    request = {
        "Statement": f'SELECT * FROM "{table}" WHERE pk = ? AND sk = ?',
        "Parameters": list(key("@K@", "@J@").values()),
    }
    return read("ExecuteStatement", request, 1, SAME_ITEM)


def transact_get(table: str) -> Load:
    gets = [{"Get": {"TableName": table, "Key": key("@K@", sort)}} for sort in range(4)]
    return read("TransactGetItems", {"TransactItems": gets}, 4, SAME_PARTITION)


def describe_table(table: str) -> Load:
    return Load("DescribeTable", {"TableName": table}, marker="ACTIVE")


def get_from_no_table(table: str) -> Load:
    request = {"TableName": f"not-{table}", "Key": key(0, 0)}
    return Load("GetItem", request, marker="ResourceNotFound", status=400)


def get_one_of(least_bytes: int) -> Callable[[str], Load]:
    return lambda table: Load(
        "GetItem", {"TableName": table, "Key": key("@K@", 0)}, (PARTITIONS, 1), "Item", least_bytes
    )


def put_one_of(make: Callable[[object, object], Json]) -> Callable[[str], Load]:
    """It replaces items, so that the table stays small."""
    return lambda table: Load(
        "PutItem",
        {"TableName": table, "Item": make("@K@", 0) | {"n": {"N": "@N@"}}},
        (PARTITIONS, 1),
    )


def refused_put(table: str) -> Load:
    request = {
        "TableName": table,
        "Item": item("@K@", "@J@"),
        "ConditionExpression": "attribute_not_exists(pk)",
    }
    return Load("PutItem", request, (PARTITIONS, PAGE), "ConditionalCheckFailed", status=400)


def scan(table: str) -> Load:
    return read("Scan", {"TableName": table, "Limit": PAGE}, PAGE)


def batch_get(table: str) -> Load:
    keys = [key("@K@", sort) for sort in range(BATCH)]
    return read("BatchGetItem", {"RequestItems": {table: {"Keys": keys}}}, BATCH, SAME_PARTITION)


def put_item(table: str) -> Load:
    return Load("PutItem", {"TableName": table, "Item": item("@N@", "@J@")}, (1, PAGE))


def update_item(table: str) -> Load:
    request = {
        "TableName": table,
        "Key": key("@K@", "@J@"),
        "UpdateExpression": "SET note = :note ADD hits :one",
        "ConditionExpression": "attribute_exists(pk)",
        "ExpressionAttributeValues": {":note": {"S": "note @N@"}, ":one": {"N": "1"}},
    }
    return Load("UpdateItem", request, (PARTITIONS, PAGE))


def batch_put(table: str) -> Load:
    items = [item("@N@", sort) for sort in range(BATCH)]
    return Load("BatchWriteItem", batch_write(table, items), marker="UnprocessedItems")


def transaction(table: str) -> Load:
    put = {"TableName": table, "ConditionExpression": "attribute_not_exists(pk)"}
    actions = [{"Put": put | {"Item": item("@N@", sort)}} for sort in range(4)]
    return Load("TransactWriteItems", {"TransactItems": actions})


INDEXES_AND_STREAM = strings("pk", "sk", "text0") | {
    "GlobalSecondaryIndexes": [
        {"IndexName": name, "Projection": {"ProjectionType": "ALL"}} | keyed_by(partition, "pk")
        for name, partition in (("by-sort", "sk"), ("by-text", "text0"))
    ],
    "StreamSpecification": {"StreamEnabled": True, "StreamViewType": "NEW_AND_OLD_IMAGES"},
}

GET_ITEM = Work("GetItem", get_item)
PUT_ITEM = Work("PutItem", put_item, create_table, count_items)
ALL_WORK = [
    GET_ITEM,
    Work("GetItem, 75 KB binary", get_one_of(LARGE_BYTES), fill_with(binary_item)),
    Work("GetItem, 75 KB text", get_one_of(LARGE_BYTES), fill_with(text_item)),
    Work("GetItem, 100 maps", get_one_of(5000), fill_with(nested_item)),
    Work("GetItem, no such table", get_from_no_table, create_table),
    Work("PartiQL SELECT by key", select_by_key),
    Work(f"Query, {PAGE} items", query),
    Work(f"Query, {PAGE} items, filtered", filtered_query),
    Work(f"Query, GSI, {PARTITIONS} items", index_query, table_settings=INDEXES_AND_STREAM),
    Work(f"Scan, {PAGE} items", scan),
    Work(f"BatchGetItem, {BATCH}", batch_get),
    Work("Transaction, 4 gets", transact_get),
    Work("DescribeTable", describe_table, create_table),
    PUT_ITEM,
    Work("PutItem, 75 KB binary", put_one_of(binary_item), create_table),
    Work("PutItem, 75 KB text", put_one_of(text_item), create_table),
    Work("PutItem, 100 maps", put_one_of(nested_item), create_table),
    Work("PutItem, condition fails", refused_put),
    Work("UpdateItem", update_item, count_writes=count_hits),
    Work(
        f"BatchWriteItem, {BATCH}", batch_put, create_table, lambda c, t: count_items(c, t) // BATCH
    ),
    Work("Transaction, 4 puts", transaction, create_table, lambda c, t: count_items(c, t) // 4),
    Work(
        "PutItem, 2 GSIs, stream",
        put_item,
        create_table,
        count_in_indexes_and_stream,
        INDEXES_AND_STREAM,
    ),
]


def typical_test(client: Client, table: str) -> None:
    create_table(client, table)
    for sort in range(20):
        client.call("PutItem", {"TableName": table, "Item": item(0, sort)})
    request = query(table).request | {"ExpressionAttributeValues": {":pk": {"S": "p0"}}}
    if (count := client.call("Query", request)["Count"]) != 20:
        raise RuntimeError(f"a query found {count} of 20 items")
    client.call("DeleteTable", {"TableName": table})
