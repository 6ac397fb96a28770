"""A client that does whatever its dice say to a few tables that others are using too."""

import json
import random

from support.dynamodb import definitions, key_schema, table_request
from support.regions import AP, EU, US

TABLES = ("ants", "bees", "cats")
BUCKET = "bucket"
# More than one step of a backfill, a copy or an import takes.
IMPORTED_ITEMS = 2100
TEAM_INDEX = {
    "IndexName": "by_team",
    "KeySchema": key_schema("team"),
    "Projection": {"ProjectionType": "ALL"},
}
SETTINGS = {
    "transition-delay": "20ms",
    "replication-lag": "20ms",
    "read-lag": "1s",
    "index-lag": "1s",
    "ttl-delay": "1h",
    "stream-rollover": "1h",
}

# How often each is chosen, relative to the others.
ACTIONS = {}


def action(weight):
    def register(method):
        ACTIONS[method.__name__] = weight
        return method

    return register


class NoEffect(Exception):
    """An action was refused, or found nothing to work on. In a race that is no fault."""


def some(found):
    if not found:
        raise NoEffect
    return found


def fill_bucket(s3_dir):
    (s3_dir / BUCKET).mkdir()
    line = '{{"Item": {{"pk": {{"S": "{0}"}}, "team": {{"S": "{0}"}}}}}}\n'
    (s3_dir / BUCKET / "items.json").write_text("".join(map(line.format, range(IMPORTED_ITEMS))))


def write_seed(folder):
    """Seeds one of the tables, so that each reset has it share its items again."""
    table = table_request(
        TABLES[0],
        stream="NEW_AND_OLD_IMAGES",
        AttributeDefinitions=definitions(pk="S", team="S"),
        GlobalSecondaryIndexes=[TEAM_INDEX],
    )
    items = [{"pk": str(n), "team": "a"} for n in range(100)]
    (folder / "seed.json").write_text(json.dumps([table, *items]))
    return folder / "seed.json"


class Racer:
    def __init__(self, server, trigger_url, seed):
        self.server = server
        self.trigger_url = trigger_url
        self.dice = random.Random(seed)
        self.now = server.caller().now()

    def choose(self):
        """Picks a place to act, and gives the name of an action."""
        region = US if self.dice.random() < 0.85 else EU
        self.caller = self.server.caller("race", region)
        self.table, self.other = self.dice.sample(TABLES, 2)
        return self.dice.choices(list(ACTIONS), ACTIONS.values())[0]

    def either(self, *choices):
        return self.dice.choice(choices)

    def accept(self, call, answer, refusals=()):
        if 400 <= answer.status < 500 or answer.status in refusals:
            raise NoEffect
        assert answer.status == 200, (call, answer.status, answer.body)
        return answer.json

    def call(self, operation, **request):
        return self.accept((operation, request), self.caller.raw(operation, request))

    def on_table(self, operation, **request):
        return self.call(operation, TableName=self.table, **request)

    def control(self, method, route, body=None, refusals=(), **query):
        answer = self.caller.try_control(method, route, body, **query)
        return self.accept((method, route, body), answer, refusals)

    def place(self):
        return {"table": self.table, "region": self.caller.region}

    def describe(self):
        return self.on_table("DescribeTable")["Table"]

    def key(self):
        return {"pk": {"S": str(self.dice.randrange(30))}}

    def item(self):
        expires = self.now + self.either(-60, 1, 3600, 86400)
        return self.key() | {"team": {"S": self.either("a", "b")}, "expires": {"N": str(expires)}}

    def any_backup(self):
        found = some(self.call("ListBackups", BackupType="ALL")["BackupSummaries"])
        return self.dice.choice(found)["BackupArn"]

    def make_room(self):
        """Deletes the other table if it can, and gives its name."""
        answer = self.caller.raw("DeleteTable", {"TableName": self.other})
        assert answer.status < 500, answer.body
        return self.other

    # Items

    @action(10)
    def put_item(self):
        self.on_table("PutItem", Item=self.item())

    @action(6)
    def update_item(self):
        count = {"UpdateExpression": "ADD n :n", "ExpressionAttributeValues": {":n": {"N": "1"}}}
        self.on_table("UpdateItem", Key=self.key(), **count)

    @action(4)
    def delete_item(self):
        some(self.on_table("DeleteItem", Key=self.key(), ReturnValues="ALL_OLD"))

    @action(10)
    def write_batch(self):
        items = {item["pk"]["S"]: item for item in (self.item() for _ in range(25))}
        puts = [{"PutRequest": {"Item": item}} for item in items.values()]
        self.call("BatchWriteItem", RequestItems={self.table: puts})

    @action(8)
    def write_transaction(self):
        puts = [{"Put": {"TableName": t, "Item": self.item()}} for t in (self.table, self.other)]
        token = str(self.dice.randrange(1000))
        self.call("TransactWriteItems", TransactItems=puts, ClientRequestToken=token)

    @action(4)
    def read_transaction(self):
        gets = [{"Get": {"TableName": t, "Key": self.key()}} for t in (self.table, self.other)]
        some(any(self.call("TransactGetItems", TransactItems=gets)["Responses"]))

    @action(4)
    def get_item(self):
        some(self.on_table("GetItem", Key=self.key(), ConsistentRead=self.either(True, False)))

    @action(4)
    def scan(self):
        some(self.on_table("Scan", Limit=50)["Items"])

    @action(6)
    def query_index(self):
        statement = f"SELECT * FROM {self.table}.by_team WHERE team = 'a'"
        some(self.call("ExecuteStatement", Statement=statement)["Items"])

    # Tables

    @action(12)
    def create_table(self):
        index = {
            "AttributeDefinitions": definitions(pk="S", team="S"),
            "GlobalSecondaryIndexes": [TEAM_INDEX],
        }
        shape = self.either({}, index)
        self.call("CreateTable", **table_request(self.table, stream="NEW_AND_OLD_IMAGES", **shape))

    @action(2)
    def delete_table(self):
        self.on_table("DeleteTable")

    @action(3)
    def create_index(self):
        self.on_table(
            "UpdateTable",
            AttributeDefinitions=definitions(pk="S", team="S"),
            GlobalSecondaryIndexUpdates=[{"Create": TEAM_INDEX}],
        )

    @action(2)
    def delete_index(self):
        updates = [{"Delete": {"IndexName": "by_team"}}]
        self.on_table("UpdateTable", GlobalSecondaryIndexUpdates=updates)

    # Expiry

    @action(6)
    def switch_ttl(self):
        ttl = {"Enabled": self.dice.random() < 0.8, "AttributeName": "expires"}
        self.on_table("UpdateTimeToLive", TimeToLiveSpecification=ttl)

    @action(4)
    def sweep(self):
        some(self.control("POST", "ttl/sweep")["deleted"])

    # Streams

    @action(2)
    def switch_stream(self):
        on = {"StreamEnabled": True, "StreamViewType": "NEW_AND_OLD_IMAGES"}
        self.on_table("UpdateTable", StreamSpecification=self.either(on, {"StreamEnabled": False}))

    @action(5)
    def read_stream(self):
        arn = self.dice.choice(some(self.call("ListStreams")["Streams"]))["StreamArn"]
        shards = self.call("DescribeStream", StreamArn=arn)["StreamDescription"]["Shards"]
        shard = {"StreamArn": arn, "ShardId": self.dice.choice(some(shards))["ShardId"]}
        start = self.call("GetShardIterator", ShardIteratorType="TRIM_HORIZON", **shard)
        some(self.call("GetRecords", Limit=50, **start)["Records"])

    @action(2)
    def add_trigger(self):
        trigger = {"url": self.trigger_url, "starting_position": "TRIM_HORIZON"}
        self.control("POST", "triggers", trigger | self.place())

    @action(2)
    def drain_triggers(self):
        # 504 says that the others wrote faster than the target was called.
        drained = self.control("POST", "triggers/drain", {"timeout": "50ms"}, refusals=[504])
        some(any(trigger["delivered"] for trigger in drained["triggers"]))

    @action(1)
    def delete_triggers(self):
        some(self.control("DELETE", "triggers")["deleted"])

    # Recovery

    @action(5)
    def switch_recovery(self):
        recovery = {"PointInTimeRecoveryEnabled": self.dice.random() < 0.8}
        self.on_table("UpdateContinuousBackups", PointInTimeRecoverySpecification=recovery)

    @action(2)
    def restore_to_point_in_time(self):
        tables = {"SourceTableName": self.table, "TargetTableName": self.make_room()}
        self.call("RestoreTableToPointInTime", UseLatestRestorableTime=True, **tables)

    @action(2)
    def create_backup(self):
        self.on_table("CreateBackup", BackupName="saved")

    @action(2)
    def restore_backup(self):
        arn = self.any_backup()
        self.call("RestoreTableFromBackup", BackupArn=arn, TargetTableName=self.make_room())

    @action(2)
    def delete_backup(self):
        self.call("DeleteBackup", BackupArn=self.any_backup())

    @action(2)
    def export_table(self):
        arn = self.describe()["TableArn"]
        self.call("ExportTableToPointInTime", TableArn=arn, S3Bucket=BUCKET, S3Prefix="out")

    @action(1)
    def import_table(self):
        self.call(
            "ImportTable",
            S3BucketSource={"S3Bucket": BUCKET, "S3KeyPrefix": "items"},
            InputFormat="DYNAMODB_JSON",
            TableCreationParameters=table_request(self.make_room()),
        )

    # Global tables. No region is cut off, since a strongly consistent table then answers 500.

    @action(3)
    def add_replica(self):
        self.on_table("UpdateTable", ReplicaUpdates=[{"Create": {"RegionName": EU}}])

    @action(2)
    def add_strong_replicas(self):
        self.table = self.make_room()
        self.create_table()
        updates = [{"Create": {"RegionName": region}} for region in (EU, AP)]
        self.on_table("UpdateTable", ReplicaUpdates=updates, MultiRegionConsistency="STRONG")

    @action(4)
    def delete_replicas(self):
        regions = {replica["RegionName"] for replica in self.describe().get("Replicas", [])}
        updates = [{"Delete": {"RegionName": r}} for r in sorted(regions - {self.caller.region})]
        self.on_table("UpdateTable", ReplicaUpdates=some(updates))

    @action(2)
    def steer_replication(self):
        self.control("POST", "replication", self.either({"paused": True}, {"paused": False}, {}))

    # Controls

    @action(4)
    def jump_clock(self):
        move = {"advance": self.either("1s", "2h", "2d", "40d"), "frozen": self.dice.random() < 0.2}
        self.now = int(self.control("POST", "clock", move)["now"])

    @action(1)
    def change_setting(self):
        name = self.either(*SETTINGS)
        off = "never" if name == "stream-rollover" else "0s"
        self.control("PATCH", "settings", {name: self.either(SETTINGS[name], off)})

    @action(4)
    def inspect(self):
        whole = ("tables", "snapshots", "replication", "triggers", "requests", "ttl/report")
        route = self.either(*whole, "ttl/items", "stream/records")
        query = {"region": self.caller.region} if route in whole else self.place()
        self.control("GET", route, **query)

    @action(0.7)
    def reset(self):
        self.control("POST", "reset")

    @action(1)
    def empty_tables(self):
        self.control("POST", "reset", {"keep_tables": True})

    @action(2)
    def save_snapshot(self):
        self.control("PUT", f"snapshots/{self.either('one', 'two')}")

    @action(1.5)
    def restore_snapshot(self):
        self.control("POST", f"snapshots/{self.either('one', 'two')}/restore")

    @action(0.7)
    def delete_snapshot(self):
        self.control("DELETE", f"snapshots/{self.either('one', 'two')}")
