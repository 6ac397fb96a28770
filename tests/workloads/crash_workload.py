"""Clients that keep a server busy with every kind of write until it dies, and then audit it."""

import http.client
import itertools
import json
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from support.dynamodb import definitions, key_schema, table_request
from support.items import index
from support.recovery import poll

REGIONS = ("us-east-1", "eu-west-1")
# More than one step of a backfill, a copy or an import takes.
ITEMS = 2500


class Api:
    """DynamoDB calls with no SDK in between, which would take most of the time."""

    def __init__(self, server, key="ledger", region=REGIONS[0]):
        self.caller = server.caller(key, region)

    def __call__(self, operation, **request):
        answer = self.caller.raw(operation, request)
        assert answer.status == 200, (operation, answer.body)
        return answer.json

    def describe(self, table):
        """None if there is no such table."""
        return self.caller.raw("DescribeTable", {"TableName": table}).json.get("Table")

    def settled(self, table):
        def is_settled(found):
            statuses = [found["TableStatus"]] if found else []
            for part, status in (
                ("GlobalSecondaryIndexes", "IndexStatus"),
                ("Replicas", "ReplicaStatus"),
            ):
                statuses += [each[status] for each in (found or {}).get(part, [])]
            return set(statuses) <= {"ACTIVE"}

        return poll(lambda: self.describe(table), is_settled)

    def pages(self, table, **request):
        while True:
            page = self("Scan", TableName=table, **request)
            yield page
            if "LastEvaluatedKey" not in page:
                return
            request["ExclusiveStartKey"] = page["LastEvaluatedKey"]

    def count(self, table, **request):
        return sum(page["Count"] for page in self.pages(table, Select="COUNT", **request))

    def items(self, table, **request):
        return [item for page in self.pages(table, **request) for item in page["Items"]]

    def records(self, table):
        arn = self.describe(table)["LatestStreamArn"]
        (shard,) = self("DescribeStream", StreamArn=arn)["StreamDescription"]["Shards"]
        where = {"StreamArn": arn, "ShardId": shard["ShardId"], "ShardIteratorType": "TRIM_HORIZON"}
        iterator = self("GetShardIterator", **where)["ShardIterator"]
        while (page := self("GetRecords", ShardIterator=iterator))["Records"]:
            yield from page["Records"]
            iterator = page["NextShardIterator"]

    def fill(self, table):
        self("CreateTable", **table_request(table))
        for first in range(0, ITEMS, 25):
            puts = [{"PutRequest": {"Item": filler(n)}} for n in range(first, first + 25)]
            self("BatchWriteItem", RequestItems={table: puts})


def filler(number):
    return {"pk": {"S": str(number)}, "team": {"S": str(number % 7)}}


def owner_and_number(item):
    return item["owner"]["S"], int(item["n"]["N"])


class Ledger:
    """A writer in each region commits numbered transactions, and a third counts with UpdateItem.

    Transaction N moves its writer's head to N and adds entry N, which has expired if N is odd.
    """

    def __init__(self, server):
        self.acknowledged = dict.fromkeys([*REGIONS, "counter"], 0)
        api = Api(server)
        for table in ("heads", "entries"):
            api("CreateTable", **table_request(table, stream="NEW_AND_OLD_IMAGES"))
            ttl = {"Enabled": True, "AttributeName": "expires"}
            api("UpdateTimeToLive", TableName=table, TimeToLiveSpecification=ttl)
            replica = {"Create": {"RegionName": REGIONS[1]}}
            api("UpdateTable", TableName=table, ReplicaUpdates=[replica])
            api.settled(table)
        self.expired = api.caller.now() - 60

    def clients(self):
        transactions = [lambda server, r=region: self.transact(server, r) for region in REGIONS]
        return [*transactions, self.count, self.sweep]

    def transact(self, server, region):
        number = self.acknowledged[region] + 1
        common = {"owner": {"S": region}, "n": {"N": str(number)}}
        entry = common | {"pk": {"S": f"{region} {number}"}}
        if number % 2 == 1:
            entry["expires"] = {"N": str(self.expired)}
        puts = {"heads": common | {"pk": {"S": region}}, "entries": entry}
        Api(server, region=region)(
            "TransactWriteItems",
            TransactItems=[{"Put": {"TableName": t, "Item": item}} for t, item in puts.items()],
        )
        self.acknowledged[region] = number

    def count(self, server):
        Api(server)(
            "UpdateItem",
            TableName="heads",
            Key={"pk": {"S": "counter"}},
            UpdateExpression="SET #owner = :owner ADD n :one",
            ExpressionAttributeNames={"#owner": "owner"},
            ExpressionAttributeValues={":owner": {"S": "counter"}, ":one": {"N": "1"}},
        )
        self.acknowledged["counter"] += 1

    def sweep(self, server):
        Api(server).caller.control("POST", "ttl/sweep")

    def audit(self, server):
        # A move of the clock waits for replication and expiry.
        Api(server).caller.advance("1s")
        heads = dict.fromkeys(self.acknowledged, 0)
        heads |= map(owner_and_number, Api(server).items("heads"))
        for owner, number in heads.items():
            # The write that was in flight may have committed.
            assert number - self.acknowledged[owner] in (0, 1), (heads, self.acknowledged)
        self.acknowledged = heads
        for region in REGIONS:
            self.audit_region(Api(server, region=region))

    def audit_region(self, api):
        def numbers(owners):
            return [(o, n) for o in sorted(owners) for n in range(1, self.acknowledged[o] + 1)]

        def changes(records, image):
            found = [r["dynamodb"][image] for r in records if image in r["dynamodb"]]
            return sorted(map(owner_and_number, found), key=lambda change: change[0])

        entries = numbers(REGIONS)
        kept = sorted(map(owner_and_number, api.items("entries")))
        assert kept == [(owner, n) for owner, n in entries if n % 2 == 0]
        assert changes(api.records("heads"), "NewImage") == numbers(self.acknowledged)
        records = list(api.records("entries"))
        assert changes(records, "NewImage") == entries
        assert sorted(changes(records, "OldImage")) == [(o, n) for o, n in entries if n % 2 == 1]


class Chores:
    """Long work, one piece after another. After a kill each must finish, or have never begun."""

    def __init__(self, server, s3_dir):
        self.under_way = None
        self.turns = itertools.cycle(
            [self.backfill, self.restore, self.add_replica, self.load, self.restore_snapshot]
        )
        # What the last acknowledged call made, for each piece; None while a call is in flight.
        self.exists = dict.fromkeys(["index", "restored", "replica", "loaded"], False)

        api = Api(server, "chores")
        api.fill("source")
        recovery = {"PointInTimeRecoveryEnabled": True}
        api(
            "UpdateContinuousBackups", TableName="source", PointInTimeRecoverySpecification=recovery
        )
        api.fill("global")
        api.caller.advance("2s")
        saved = Api(server, "snapshots")
        saved.fill("saved")
        saved.caller.control("PUT", "snapshots/full")
        (s3_dir / "bucket").mkdir()
        lines = (f'{{"Item": {{"pk": {{"S": "{n}"}}}}}}\n' for n in range(ITEMS))
        (s3_dir / "bucket" / "items.json").write_text("".join(lines))

    def clients(self):
        return [lambda server: next(self.turns)(server)]

    def remake(self, server, name, table, remove, make):
        api = Api(server, "chores")
        for wanted, (operation, request) in ((False, remove), (True, make)):
            if self.exists[name] != wanted:
                self.exists[name] = None
                self.under_way = name
                api(operation, **request)
                self.exists[name] = wanted
                api.settled(table)
                self.under_way = None

    def backfill(self, server):
        def update(kind, **index):
            return "UpdateTable", {
                "TableName": "source",
                "AttributeDefinitions": definitions(pk="S", team="S"),
                "GlobalSecondaryIndexUpdates": [{kind: {"IndexName": "by_team"} | index}],
            }

        shape = {"KeySchema": key_schema("team"), "Projection": {"ProjectionType": "ALL"}}
        self.remake(server, "index", "source", update("Delete"), update("Create", **shape))

    def restore(self, server):
        request = {
            "SourceTableName": "source",
            "TargetTableName": "restored",
            "UseLatestRestorableTime": True,
        }
        remove = "DeleteTable", {"TableName": "restored"}
        self.remake(server, "restored", "restored", remove, ("RestoreTableToPointInTime", request))

    def add_replica(self, server):
        def update(kind):
            updates = [{kind: {"RegionName": REGIONS[1]}}]
            return "UpdateTable", {"TableName": "global", "ReplicaUpdates": updates}

        self.remake(server, "replica", "global", update("Delete"), update("Create"))

    def load(self, server):
        request = {
            "S3BucketSource": {"S3Bucket": "bucket"},
            "InputFormat": "DYNAMODB_JSON",
            "TableCreationParameters": table_request("loaded"),
        }
        remove = "DeleteTable", {"TableName": "loaded"}
        self.remake(server, "loaded", "loaded", remove, ("ImportTable", request))

    def restore_snapshot(self, server):
        self.under_way = "snapshot"
        Api(server, "snapshots").caller.control("POST", "snapshots/full/restore")
        self.under_way = None

    def audit(self, server):
        api, abroad = Api(server, "chores"), Api(server, "chores", REGIONS[1])
        api.settled("global")
        indexed = "GlobalSecondaryIndexes" in api.settled("source")
        counts = {
            "index": api.count("source", IndexName="by_team") if indexed else None,
            "restored": api.settled("restored") and api.count("restored"),
            "replica": abroad.settled("global") and abroad.count("global"),
            "loaded": api.settled("loaded") and api.count("loaded"),
        }
        for name, count in counts.items():
            assert count in (None, ITEMS), name
            assert self.exists[name] in (None, count is not None), name
            self.exists[name] = count is not None
        assert Api(server, "snapshots").count("saved") == ITEMS
        self.under_way = None


class Sharer:
    """One sandbox that writes to a seeded table, is reset, and saves and restores snapshots.

    A *world* gives the team of each item: under None for the table, and under each snapshot's name.
    """

    # More than one step of a merge of layers takes.
    SEEDED = tuple((str(n), str(n % 7)) for n in range(600))

    @classmethod
    def write_seed(cls, folder):
        table = table_request(
            "seeded",
            stream="NEW_IMAGE",
            AttributeDefinitions=definitions(pk="S", team="S"),
            GlobalSecondaryIndexes=[index("by_team", "team")],
        )
        ttl = {"TimeToLiveSpecification": {"Enabled": True, "AttributeName": "expires"}}
        items = [{"pk": pk, "team": team, "expires": 4_000_000_000} for pk, team in cls.SEEDED]
        (folder / "seeded.json").write_text(json.dumps([table, ttl, *items]))
        return folder / "seeded.json"

    def __init__(self, dice):
        self.dice = dice
        self.newcomers = (f"newcomer{n}" for n in itertools.count())
        # As acknowledged, and as it would be after the call that is in flight.
        self.world = self.next_world = {None: dict(self.SEEDED)}

    def clients(self):
        return [self.act]

    def act(self, server):
        actions = [self.write, self.write, self.save, self.save, self.restore, self.forget]
        actions += [self.reset, self.welcome]
        self.dice.choice(actions)(Api(server, "sharer"), self.dice.choice("abcd"))
        self.world = self.next_world

    def write(self, api, team):
        put, deleted = map(str, self.dice.sample(range(2 * len(self.SEEDED)), 2))
        teams = {pk: team for pk, team in self.world[None].items() if pk != deleted} | {put: team}
        self.next_world = self.world | {None: teams}
        item = {"pk": {"S": put}, "team": {"S": team}}
        writes = [
            {"Put": {"TableName": "seeded", "Item": item}},
            {"Delete": {"TableName": "seeded", "Key": {"pk": {"S": deleted}}}},
        ]
        api("TransactWriteItems", TransactItems=writes)

    def save(self, api, name):
        self.next_world = self.world | {name: self.world[None]}
        api.caller.control("PUT", f"snapshots/{name}")

    def restore(self, api, name):
        if name in self.world:
            self.next_world = self.world | {None: self.world[name]}
            api.caller.control("POST", f"snapshots/{name}/restore")

    def forget(self, api, name):
        if name in self.world:
            self.next_world = {other: teams for other, teams in self.world.items() if other != name}
            api.caller.control("DELETE", f"snapshots/{name}")

    def reset(self, api, _):
        self.next_world = self.world | {None: dict(self.SEEDED)}
        api.caller.control("POST", "reset", {"keep_tables": self.dice.random() < 0.5})

    def welcome(self, api, _):
        """A sandbox that is seeded, written to and reset."""
        newcomer = Api(api.caller.server, next(self.newcomers))
        request = {"Key": {"pk": {"S": "0"}}, "ReturnValues": "ALL_OLD"}
        assert "Attributes" in newcomer("DeleteItem", TableName="seeded", **request)
        newcomer.caller.control("POST", "reset")

    def teams(self, api):
        in_table, in_index = (
            sorted((item["pk"]["S"], item["team"]["S"]) for item in api.items("seeded", **way))
            for way in ({}, {"IndexName": "by_team"})
        )
        assert in_table == in_index
        return dict(in_table)

    def audit(self, server):
        api = Api(server, "sharer")
        found = {None: self.teams(api)}
        latest = found[None]
        for snapshot in api.caller.control("GET", "snapshots")["snapshots"]:
            api.caller.control("POST", f"snapshots/{snapshot['name']}/restore")
            latest = found[snapshot["name"]] = self.teams(api)
        assert found in (self.world, self.next_world)
        self.world = self.next_world = found | {None: latest}
        # This one shares the seed of the first start, and never writes to it.
        assert self.teams(Api(server)) == dict(self.SEEDED)


class Workload:
    """The server has the seed of `Sharer.write_seed`."""

    def __init__(self, server, s3_dir, dice):
        self.sharer = Sharer(random.Random(dice.random()))
        self.ledger = Ledger(server)
        self.chores = Chores(server, s3_dir)
        self.interrupted = Counter()

    def run_until_killed(self, server, seconds):
        killed = threading.Event()

        def repeat(client):
            try:
                while True:
                    client(server)
            except (OSError, http.client.HTTPException):
                assert killed.is_set(), server.log

        clients = self.ledger.clients() + self.chores.clients() + self.sharer.clients()
        with ThreadPoolExecutor(len(clients)) as pool:
            running = [pool.submit(repeat, client) for client in clients]
            killed.wait(seconds)
            killed.set()
            server.process.kill()
        for client in running:
            client.result()
        server.stop()
        self.interrupted[self.chores.under_way] += 1

    def audit(self, server):
        self.ledger.audit(server)
        self.chores.audit(server)
        self.sharer.audit(server)
