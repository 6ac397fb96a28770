"""The log keeps only the images that a stream shows, until a reader comes that needs more."""

from itertools import pairwise

import pytest

from support.dynamodb import create_table, scan_all, stream_records
from support.kinesis import KinesisStream, settled
from support.recovery import set_recovery
from support.regions import EU, Region, steer
from support.server import run_sandglass
from support.things import NOW, number, stop_clock

KEY = {"pk": {"S": "a"}}
VIEWS = pytest.mark.parametrize("view", ["KEYS_ONLY", "NEW_IMAGE", "OLD_IMAGE"])


@pytest.fixture
def server(start_server, tmp_path, kinesis_url):
    running = start_server("--db-path", tmp_path, "--kinesis-endpoint", kinesis_url)
    yield running
    assert running.stop() == 0
    checked = run_sandglass("check", "--db-path", tmp_path)
    assert checked.returncode == 0, checked.stdout


def version(n):
    return n and KEY | {"n": number(n)}


def write(dynamodb, *versions):
    """None deletes the item."""
    for n in versions:
        if n:
            dynamodb.put_item(TableName="things", Item=version(n))
        else:
            dynamodb.delete_item(TableName="things", Key=KEY)


def shown(records):
    return [
        (each["eventName"], each["dynamodb"].get("OldImage"), each["dynamodb"].get("NewImage"))
        for each in records
    ]


def expected(view, *versions):
    """The records of an item that goes through these versions."""
    return [
        (
            "MODIFY" if old and new else "INSERT" if new else "REMOVE",
            version(old) if "OLD" in view else None,
            version(new) if "NEW" in view else None,
        )
        for old, new in pairwise(versions)
    ]


@VIEWS
def test_recovery_that_comes_on_midway_restores_whole_items(caller, dynamodb, streams, view):
    stop_clock(caller)
    arn = create_table(dynamodb, stream=view)["LatestStreamArn"]
    write(dynamodb, 1, 1, 2)
    set_recovery(dynamodb)
    caller.advance("1m")
    write(dynamodb, 3, None, 4)
    dynamodb.restore_table_to_point_in_time(
        SourceTableName="things", TargetTableName="earlier", RestoreDateTime=NOW
    )
    caller.advance("1m")
    set_recovery(dynamodb, enabled=False)
    write(dynamodb, 5, None)
    assert scan_all(dynamodb, "earlier") == [version(2)]
    assert shown(stream_records(streams, arn)) == expected(view, None, 1, 2, 3, None, 4, 5, None)


@VIEWS
def test_kinesis_that_comes_on_midway_gets_both_images(dynamodb, streams, kinesis_url, view):
    arn = create_table(dynamodb, stream=view)["LatestStreamArn"]
    write(dynamodb, 1, 2)
    kinesis = KinesisStream(kinesis_url).create()
    dynamodb.enable_kinesis_streaming_destination(TableName="things", StreamArn=kinesis.arn)
    settled(dynamodb)
    write(dynamodb, 3, None)
    assert shown(kinesis.changes(2)) == expected("NEW_AND_OLD_IMAGES", 2, 3, None)
    assert shown(stream_records(streams, arn)) == expected(view, None, 1, 2, 3, None)


@VIEWS
def test_a_wider_stream_and_a_replica_that_follow_get_whole_items(caller, dynamodb, streams, view):
    def switch(**specification):
        answer = dynamodb.update_table(TableName="things", StreamSpecification=specification)
        return answer["TableDescription"]["LatestStreamArn"]

    narrow = create_table(dynamodb, stream=view)["LatestStreamArn"]
    write(dynamodb, 1, 2)
    switch(StreamEnabled=False)
    write(dynamodb, 3)
    wide = switch(StreamEnabled=True, StreamViewType="NEW_AND_OLD_IMAGES")
    Region(caller, caller.region).change_replicas("Create", EU)
    write(dynamodb, 4)
    steer(caller)
    assert shown(stream_records(streams, narrow)) == expected(view, None, 1, 2)
    assert shown(stream_records(streams, wide)) == expected("NEW_AND_OLD_IMAGES", 3, 4)
    assert scan_all(Region(caller, EU).dynamodb) == [version(4)]
