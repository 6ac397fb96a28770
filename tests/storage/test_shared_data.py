"""Sandboxes, snapshots and backups share what they have not changed, and none can tell."""

import random
import shutil
import signal
import time

import pytest

from support.dynamodb import definitions, set_ttl, table_request
from support.items import index, plain, typed
from support.recovery import poll, set_recovery
from support.regions import EU, US, Region, steer
from support.server import ROOT, run_sandglass
from support.things import NOW, YEAR, keys, stop_clock
from support.transfers import Bucket, export
from support.vectors import search, vector_index

DAY = 86400
TTL = {"TimeToLiveSpecification": {"Enabled": True, "AttributeName": "expires"}}
INDEXED = table_request(
    sort="N",
    stream="NEW_AND_OLD_IMAGES",
    AttributeDefinitions=definitions(pk="S", sk="N", team="S", rank="N"),
    GlobalSecondaryIndexes=[index("by_team", "team")],
    LocalSecondaryIndexes=[index("by_rank", "pk", "rank")],
    VectorIndexes=[vector_index()],
)


def thing(pk, rank=0, **more):
    """Its place in every index follows from its rank."""
    return {"pk": pk, "sk": 0, "team": f"team {rank}", "rank": rank, "point": [rank, 0]} | more


SEEDED = {pk: thing(pk, rank) for rank, pk in enumerate("abc")}


class Host:
    """Starts a server, in memory or on one data directory."""

    def __init__(self, start_server, write_seed, folder, on_disk):
        self._start_server = start_server
        self._write_seed = write_seed
        self.folder = folder
        self.on_disk = on_disk
        self.server = None

    def start(self, *seed):
        """The seed is the values of one file."""
        flags = ["--db-path", self.folder] if self.on_disk else ["--in-memory"]
        flags += ["--seed", self._write_seed({"things.json": seed})] if seed else []
        self.server = self._start_server(*flags, "--s3-dir", self.folder)
        return self.server

    def stop(self, how=signal.SIGTERM):
        self.server.stop(how)
        assert " error: " not in self.server.log
        if self.on_disk:
            checked = run_sandglass("check", "--db-path", self.folder)
            assert checked.returncode == 0, checked.stdout + checked.stderr


@pytest.fixture(params=["in memory", "on disk"])
def host(request, start_server, write_seed, tmp_path):
    made = Host(start_server, write_seed, tmp_path, request.param == "on disk")
    yield made
    made.stop()


on_disk = pytest.mark.parametrize("host", ["on disk"], indirect=True)


class Things(Region):
    """One sandbox's table of the shape INDEXED."""

    def __init__(self, server, key="test"):
        super().__init__(server.caller(key), US)

    def write(self, item):
        self.dynamodb.put_item(TableName="things", Item=typed(**item))

    def erase(self, pk):
        self.dynamodb.delete_item(TableName="things", Key=typed(pk=pk, sk=0))

    def holds(self, wanted, table="things"):
        """Asserts that the table and each of its indexes have just these items."""

        def by_key(items):
            return sorted(items, key=lambda item: item["pk"])

        for way in ({}, {"IndexName": "by_team"}, {"IndexName": "by_rank"}):
            found = self.dynamodb.scan(TableName=table, **way)["Items"]
            assert by_key(map(plain, found)) == by_key(wanted.values()), way
        hits = search(self.dynamodb, 0, 0, TableName=table, TopK=100)["SearchResults"]
        distances = sorted((hit["Item"]["pk"]["S"], hit["Score"]) for hit in hits)
        assert distances == sorted((pk, item["rank"]) for pk, item in wanted.items())
        described = self.dynamodb.describe_table(TableName=table)["Table"]
        assert described["ItemCount"] == len(wanted)

    def change(self, rank):
        """Makes one change of each kind to SEEDED, and gives the outcome."""
        self.write(thing("new", rank))
        self.erase("a")
        self.dynamodb.update_item(
            TableName="things",
            Key=typed(pk="b", sk=0),
            AttributeUpdates={
                name: {"Value": value}
                for name, value in typed(**thing("b", rank)).items()
                if name not in ("pk", "sk")
            },
        )
        return {"new": thing("new", rank), "b": thing("b", rank), "c": SEEDED["c"]}


def seeded_at(server, key, moment):
    things = Things(server, key)
    things.caller.control("POST", "clock", {"set": moment, "frozen": True})
    things.describe()
    return things


def test_sandboxes_on_one_seed_see_none_of_each_other_s_writes(host):
    server = host.start(INDEXED, *SEEDED.values())
    one, two, reader = (Things(server, key) for key in ("one", "two", "reader"))
    reader.holds(SEEDED)
    first, second = one.change(10), two.change(20)
    one.holds(first)
    two.holds(second)
    reader.holds(SEEDED)
    two.dynamodb.delete_table(TableName="things")
    one.holds(first)
    Things(server, "late").holds(SEEDED)


@pytest.mark.parametrize("emptied", [False, True])
def test_seeded_items_have_their_grace_on_each_sandbox_s_clock(host, emptied):
    items = {"due": thing("due", expires=NOW - 60), "kept": thing("kept")}
    server = host.start(INDEXED, TTL, *items.values())
    bystander = seeded_at(server, "bystander", NOW)
    things = seeded_at(server, "one", NOW + DAY)
    if emptied:
        things.caller.control("POST", "reset", {"keep_tables": True})
        seeded_at(server, "one", NOW + 2 * DAY)
    things.holds(items)
    things.caller.advance("2s")
    things.holds({"kept": thing("kept")})
    bystander.holds(items)


@pytest.mark.parametrize("host", ["in memory"], indirect=True)
def test_a_seeded_item_that_has_expired_goes_by_itself_after_its_grace(host):
    things = Things(host.start(INDEXED, TTL, thing("due", expires=int(time.time()) - 60)))
    poll(things.keys, lambda left: not left)
    seeded, expired = (
        record["dynamodb"]["ApproximateCreationDateTime"] for record in things.records()
    )
    assert (expired - seeded).total_seconds() >= 2


@pytest.mark.parametrize("emptied", [False, True])
def test_the_five_year_rule_is_judged_when_each_sandbox_is_seeded(host, emptied):
    items = thing("old", expires=NOW), thing("recent", expires=NOW + 5 * YEAR)
    server = host.start(INDEXED, TTL, *items)
    early = seeded_at(server, "early", NOW + 4 * YEAR)
    late = seeded_at(server, "late", NOW - DAY if emptied else NOW + 6 * YEAR)
    if emptied:
        late.caller.control("POST", "reset", {"keep_tables": True})
        seeded_at(server, "late", NOW + 6 * YEAR)
    for things in early, late:
        things.caller.advance("3650d")
    assert (early.keys(), late.keys()) == ([], ["old"])


def test_a_seeded_item_that_was_too_old_expires_once_the_clock_has_returned(host):
    server = host.start(INDEXED, TTL, thing("a", expires=int(time.time()) + DAY))
    things = seeded_at(server, "one", int(time.time()) + 10 * YEAR)
    things.caller.advance("5s")
    things.caller.control("POST", "clock", {"reset": True})
    assert things.keys() == ["a"]
    things.caller.advance("2d")
    assert things.keys() == []


def test_a_jump_just_after_seeding_expires_all_of_a_kept_table_whose_ttl_the_seed_lacks(host):
    # So many that the jump lands while their expiry entries are still being made.
    items = [{"pk": str(n), "expires": NOW + DAY} for n in range(20_000)]
    caller = host.start(table_request(), *items).caller()
    set_ttl(dynamodb := caller.client(), "things", "expires")
    caller.control("POST", "reset", {"keep_tables": True})
    stop_clock(caller)
    assert caller.raw("Scan", {"TableName": "things", "Limit": 1}).json["Count"] == 1
    caller.advance("3650d")
    assert keys(dynamodb) == []


def test_the_seed_s_records_are_as_old_as_each_sandbox_s_seeding(host):
    def records(things):
        changes = [(record["eventName"], record["dynamodb"]) for record in things.records()]
        return [
            (name, change["Keys"]["pk"]["S"], change["ApproximateCreationDateTime"].timestamp())
            for name, change in changes
        ]

    def inserts(moment):
        return [("INSERT", pk, moment) for pk in SEEDED]

    server = host.start(INDEXED, *SEEDED.values())
    one, two = seeded_at(server, "one", NOW), seeded_at(server, "two", NOW + YEAR)
    one.caller.advance("23h")
    one.erase("a")
    removal = [("REMOVE", "a", NOW + 23 * 3600)]
    assert records(one) == inserts(NOW) + removal
    one.caller.advance("2h")
    assert records(one) == removal
    assert records(two) == inserts(NOW + YEAR)
    assert [plain(each["dynamodb"]["NewImage"]) for each in two.records()] == [*SEEDED.values()]


def test_a_seeded_table_s_past_is_restored_exported_and_backed_up(host):
    def restore(operation, target, **source):
        operation(TargetTableName=target, **source)
        things.caller.advance("1m")

    def exported(**when):
        records = bucket.exported(export(dynamodb, bucket, **when))
        return {record["Item"]["pk"]["S"]: plain(record["Item"]) for record in records}

    things = seeded_at(host.start(INDEXED, *SEEDED.values()), "one", NOW)
    dynamodb, bucket = things.dynamodb, Bucket(host.folder / "bucket")
    set_recovery(dynamodb)
    things.caller.advance("1h")
    changed = things.change(10)
    backup = dynamodb.create_backup(TableName="things", BackupName="changed")["BackupDetails"]
    things.caller.advance("1h")
    things.erase("c")

    assert exported(ExportTime=NOW + 60) == SEEDED
    assert exported(ExportTime=NOW + 3660) == changed
    past = {"SourceTableName": "things", "RestoreDateTime": NOW + 60}
    restore(dynamodb.restore_table_to_point_in_time, "earlier", **past)
    dynamodb.delete_table(TableName="things")
    restore(dynamodb.restore_table_from_backup, "saved", BackupArn=backup["BackupArn"])
    things.holds(SEEDED, "earlier")
    things.holds(changed, "saved")
    Things(host.server, "two").holds(SEEDED)


@pytest.mark.parametrize("emptied", [False, True])
def test_writes_to_a_seeded_global_table_reach_its_replicas_and_no_other_sandbox(host, emptied):
    shape = table_request(stream="NEW_AND_OLD_IMAGES")
    shape["StreamSpecification"].pop("StreamEnabled")
    shape["Replicas"] = [{"Region": US}, {"Region": EU}]
    template = {"Resources": {"T": {"Type": "AWS::DynamoDB::GlobalTable", "Properties": shape}}}
    server = host.start(template, *({"pk": pk} for pk in "abc"))
    us, eu, other = (
        Region(server.caller(key), name) for key, name in [("1", US), ("1", EU), ("2", EU)]
    )
    if emptied:
        us.delete("c")
        us.caller.control("POST", "reset", {"keep_tables": True})
    us.delete("a")
    steer(us.caller)
    eu.put("b", note="changed")
    steer(us.caller)
    for region in us, eu:
        assert (region.keys(), region.get("b")) == (["b", "c"], {"pk": "b", "note": "changed"})
        assert [record["eventName"] for record in region.records()] == ["REMOVE", "MODIFY"]
    assert (other.keys(), other.get("b")) == (["a", "b", "c"], {"pk": "b"})


class History:
    """Random writes, saves, restores and deletions of snapshots, and what each should hold."""

    def __init__(self, things):
        self.things = things
        self.dice = random.Random(1)
        self.items = dict(SEEDED)
        self.saved = {}

    def write(self):
        pk = self.dice.choice("abcdef")
        if self.dice.random() < 0.4:
            self.things.erase(pk)
            self.items.pop(pk, None)
        else:
            self.items[pk] = thing(pk, self.dice.randrange(50), expires=4 * NOW)
            self.things.write(self.items[pk])

    def save(self, name):
        self.things.caller.control("PUT", f"snapshots/{name}")
        self.saved[name] = dict(self.items)

    def restore(self, name):
        self.things.caller.control("POST", f"snapshots/{name}/restore")
        self.items = dict(self.saved[name])
        self.things.holds(self.items)

    def grow(self, count):
        for _ in range(count):
            self.write()
            self.write()
            self.save(f"s{self.dice.randrange(1000)}")

    def wander(self, steps):
        for _ in range(steps):
            self.restore(self.dice.choice([*self.saved]))
            self.grow(1)
            del self.saved[name := self.dice.choice([*self.saved])]
            self.things.caller.control("DELETE", f"snapshots/{name}")

    def restore_all(self):
        for name in self.dice.sample([*self.saved], len(self.saved)):
            self.restore(name)


def test_many_snapshots_are_restored_and_deleted_in_any_order(host):
    history = History(Things(host.start(INDEXED, TTL, *SEEDED.values())))
    history.grow(12)
    history.wander(12)
    history.restore_all()
    Things(host.server, "two").holds(SEEDED)


@on_disk
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_what_was_shared_outlasts_a_seed_that_changes_and_then_goes(host, how):
    history = History(Things(host.start(INDEXED, TTL, *SEEDED.values())))
    Things(host.server, "reader").holds(SEEDED)
    history.grow(6)
    other = {"z": thing("z", 9)}
    for seed in (INDEXED, *other.values()), ():
        host.stop(how)
        history.things = Things(host.start(*seed))
        history.things.holds(history.items)
        history.wander(3)
        history.restore_all()
        Things(host.server, "reader").holds(SEEDED)
        Things(host.server, "newcomer").holds(other)


@on_disk
def test_a_snapshot_of_format_1_is_restored_with_its_indexes_and_expiry(host):
    shutil.copytree(ROOT / "tests/storage/formats/1", host.folder / "sandglass-data")
    caller = host.start().caller()
    dynamodb = caller.client()
    for _ in range(2):
        caller.advance("3650d")
        caller.control("POST", "snapshots/saved/restore")
        ways = {}, {"IndexName": "by_rank"}, {"IndexName": "by_code"}
        assert [keys(dynamodb, "orders", **way) for way in ways] == [["zoë"]] * 3
        assert len(search(dynamodb, 0, 0, TableName="points")["SearchResults"]) == 1
        caller.advance("1d")
        assert [keys(dynamodb, "orders", **way) for way in ways] == [[]] * 3
