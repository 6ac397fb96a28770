import re

import pytest

from support.dynamodb import create_table, refused, stream_records

NOW = 1_893_456_000
KEY = {"pk": {"S": "a"}}
INVALID = "One or more parameter values were invalid: "


@pytest.fixture(autouse=True)
def _frozen(caller):
    caller.control("POST", "clock", {"set": NOW, "frozen": True})


@pytest.fixture
def arn(dynamodb):
    return create_table(dynamodb, stream="NEW_AND_OLD_IMAGES")["LatestStreamArn"]


def version(n):
    return KEY | {"n": {"N": str(n)}}


def put(dynamodb, *items):
    for item in items:
        dynamodb.put_item(TableName="things", Item=item)


def describe(streams, arn):
    return streams.describe_stream(StreamArn=arn)["StreamDescription"]


def iterator(streams, arn, kind="TRIM_HORIZON", **extra):
    request = {"ShardId": describe(streams, arn)["Shards"][0]["ShardId"]} | extra
    answer = streams.get_shard_iterator(StreamArn=arn, ShardIteratorType=kind, **request)
    return answer["ShardIterator"]


def versions(streams, at):
    records = streams.get_records(ShardIterator=at)["Records"]
    return [int(record["dynamodb"]["NewImage"]["n"]["N"]) for record in records]


def switch(dynamodb, enabled, view=None):
    specification = {"StreamEnabled": enabled} | ({"StreamViewType": view} if view else {})
    answer = dynamodb.update_table(TableName="things", StreamSpecification=specification)
    return answer["TableDescription"]


def test_a_record_has_the_fields_and_forms_that_aws_gives(caller, dynamodb, streams, arn):
    assert arn.endswith(":table/things/stream/2030-01-01T00:00:00.000")
    put(dynamodb, {"pk": {"S": "Fred"}})
    (shard,) = describe(streams, arn)["Shards"]
    assert re.fullmatch(rf"shardId-0+{NOW}000-[0-9a-f]{{8}}", shard["ShardId"])

    (record,) = caller.raw("GetRecords", {"ShardIterator": iterator(streams, arn)}).json["Records"]
    assert re.fullmatch("[0-9a-f]{32}", record.pop("eventID"))
    sequence = record["dynamodb"].pop("SequenceNumber")
    assert re.fullmatch(r"\d{21,40}", sequence)
    assert int(sequence) > int(shard["SequenceNumberRange"]["StartingSequenceNumber"])
    assert record == {
        "eventName": "INSERT",
        "eventVersion": "1.1",
        "eventSource": "aws:dynamodb",
        "awsRegion": "us-east-1",
        "dynamodb": {
            "ApproximateCreationDateTime": NOW,
            "Keys": {"pk": {"S": "Fred"}},
            "NewImage": {"pk": {"S": "Fred"}},
            "SizeBytes": 12,
            "StreamViewType": "NEW_AND_OLD_IMAGES",
        },
    }


@pytest.mark.parametrize("view", ["KEYS_ONLY", "NEW_IMAGE", "OLD_IMAGE", "NEW_AND_OLD_IMAGES"])
def test_the_view_type_picks_the_images(dynamodb, streams, view):
    arn = create_table(dynamodb, stream=view)["LatestStreamArn"]
    put(dynamodb, version(1), version(2))
    dynamodb.delete_item(TableName="things", Key=KEY)

    records = stream_records(streams, arn)
    assert [record["eventName"] for record in records] == ["INSERT", "MODIFY", "REMOVE"]
    changes = [record["dynamodb"] for record in records]
    old = [None, version(1), version(2)] if "OLD" in view else [None] * 3
    new = [version(1), version(2), None] if "NEW" in view else [None] * 3
    assert [change.get("OldImage") for change in changes] == old
    assert [change.get("NewImage") for change in changes] == new
    assert all(change["Keys"] == KEY for change in changes)


def test_only_a_ttl_delete_has_a_user_identity(caller, dynamodb, streams):
    arn = create_table(dynamodb, stream="KEYS_ONLY", ttl="n")["LatestStreamArn"]
    put(dynamodb, version(NOW + 60))
    dynamodb.delete_item(TableName="things", Key=KEY)
    put(dynamodb, version(NOW + 60))
    caller.advance("1h")
    records = stream_records(streams, arn)
    service = {"PrincipalId": "dynamodb.amazonaws.com", "Type": "Service"}
    assert [record.get("userIdentity") for record in records] == [None, None, None, service]
    assert records[3]["dynamodb"]["ApproximateCreationDateTime"].timestamp() == NOW + 3600


def test_a_write_that_changes_nothing_leaves_no_record(dynamodb, streams, arn):
    a, b = {"a": {"N": "1"}}, {"b": {"SS": ["x", "y"]}}
    put(dynamodb, KEY | {"m": {"M": a | b}})
    put(dynamodb, KEY | {"m": {"M": {"b": {"SS": ["y", "x"]}, "a": {"N": "1.0"}}}})
    dynamodb.update_item(TableName="things", Key=KEY, UpdateExpression="REMOVE absent")
    dynamodb.delete_item(TableName="things", Key={"pk": {"S": "missing"}})
    with refused(code="ConditionalCheckFailedException"):
        dynamodb.delete_item(TableName="things", Key=KEY, ConditionExpression="attribute_exists(z)")
    assert len(stream_records(streams, arn)) == 1


def test_each_iterator_type_starts_where_it_says(caller, dynamodb, streams, arn):
    for n in (1, 2, 3):
        put(dynamodb, version(n))
        caller.advance("10s")
    second = stream_records(streams, arn)[1]["dynamodb"]["SequenceNumber"]
    latest = iterator(streams, arn, "LATEST")
    put(dynamodb, version(4))

    def read(kind, **extra):
        return versions(streams, iterator(streams, arn, kind, **extra))

    assert read("TRIM_HORIZON") == [1, 2, 3, 4]
    assert read("AT_SEQUENCE_NUMBER", SequenceNumber=second) == [2, 3, 4]
    assert read("AFTER_SEQUENCE_NUMBER", SequenceNumber=second) == [3, 4]
    assert versions(streams, latest) == versions(streams, latest) == [4]

    shard = describe(streams, arn)["Shards"][0]["ShardId"]
    timed = {"StreamArn": arn, "ShardId": shard, "ShardIteratorType": "AT_TIMESTAMP"}
    at = caller.raw("GetShardIterator", timed | {"Timestamp": NOW + 20}).json["ShardIterator"]
    assert versions(streams, at) == [3, 4]
    assert caller.raw("GetShardIterator", timed | {"Timestamp": NOW + 99}).status == 400


def test_a_page_ends_at_its_limit_or_at_one_megabyte(dynamodb, streams):
    arn = create_table(dynamodb, stream="NEW_IMAGE")["LatestStreamArn"]
    put(dynamodb, *(version(n) | {"pad": {"S": "x" * 300_000}} for n in range(5)))
    first = streams.get_records(ShardIterator=iterator(streams, arn), Limit=1)
    assert len(first["Records"]) == 1
    assert versions(streams, first["NextShardIterator"]) == [1, 2, 3]


def test_an_iterator_lasts_fifteen_minutes(caller, streams, arn):
    at = iterator(streams, arn)
    caller.advance("15m")
    following = streams.get_records(ShardIterator=at)["NextShardIterator"]
    caller.advance("1s")
    with refused("Shard iterator has expired", "ExpiredIteratorException"):
        streams.get_records(ShardIterator=at)
    assert versions(streams, following) == []


def test_records_are_trimmed_after_a_day(caller, dynamodb, streams, arn):
    put(dynamodb, version(1))
    first = stream_records(streams, arn)[0]["dynamodb"]["SequenceNumber"]
    caller.advance("23h59m")
    put(dynamodb, version(2))
    before_trim = iterator(streams, arn)
    assert versions(streams, before_trim) == [1, 2]

    caller.advance("2m")
    assert versions(streams, iterator(streams, arn)) == [2]
    with refused(code="TrimmedDataAccessException"):
        streams.get_records(ShardIterator=before_trim)
    with refused(code="TrimmedDataAccessException"):
        iterator(streams, arn, "AT_SEQUENCE_NUMBER", SequenceNumber=first)


@pytest.mark.parametrize("end", ["disable", "delete"])
def test_a_closed_stream_is_readable_for_a_day(caller, dynamodb, streams, arn, end):
    put(dynamodb, version(1))
    if end == "delete":
        dynamodb.delete_table(TableName="things")
    else:
        table = switch(dynamodb, False)
        assert table["LatestStreamArn"] == arn
        assert "StreamSpecification" not in dynamodb.describe_table(TableName="things")["Table"]
        put(dynamodb, version(2))
    caller.advance("23h")

    description = describe(streams, arn)
    assert description["StreamStatus"] == "DISABLED"
    assert "EndingSequenceNumber" in description["Shards"][0]["SequenceNumberRange"]
    page = streams.get_records(ShardIterator=iterator(streams, arn))
    assert len(page["Records"]) == 1
    assert "NextShardIterator" not in page

    caller.advance("2h")
    assert streams.list_streams()["Streams"] == []
    with refused(
        f"Requested resource not found: Stream: {arn} not found", "ResourceNotFoundException"
    ):
        describe(streams, arn)


def test_a_stream_turned_on_again_is_new_and_empty(dynamodb, streams, arn):
    put(dynamodb, version(1))
    switch(dynamodb, False)
    again = switch(dynamodb, True, "NEW_IMAGE")["LatestStreamArn"]
    put(dynamodb, version(2))
    assert versions(streams, iterator(streams, arn)) == [1]
    assert versions(streams, iterator(streams, again)) == [2]

    first = streams.list_streams(TableName="things", Limit=1)
    rest = streams.list_streams(ExclusiveStartStreamArn=first["LastEvaluatedStreamArn"])
    assert [stream["StreamArn"] for stream in first["Streams"] + rest["Streams"]] == [again, arn]
    assert streams.list_streams(TableName="unknown")["Streams"] == []


def test_pages_hold_each_stream_once_and_the_newest_first(caller, dynamodb, streams):
    made = []
    for number in (3, 0, 6, 1, 5, 2, 4):
        made.append(create_table(dynamodb, f"table{number}", stream="KEYS_ONLY")["LatestStreamArn"])
        caller.advance("1s")
    listed, request = [], {"Limit": 2}
    for _ in range(4):
        page = streams.list_streams(**request)
        listed += [stream["StreamArn"] for stream in page["Streams"]]
        request["ExclusiveStartStreamArn"] = page.get("LastEvaluatedStreamArn")
    assert listed == made[::-1]
    assert "LastEvaluatedStreamArn" not in page


def test_snapshots_and_backups_add_no_stream_to_the_list(caller, dynamodb, streams, arn):
    def listed():
        return [stream["StreamArn"] for stream in streams.list_streams()["Streams"]]

    caller.control("PUT", "snapshots/base")
    dynamodb.create_backup(TableName="things", BackupName="copy")
    assert listed() == [arn]

    caller.control("POST", "snapshots/base/restore")
    assert listed() == [dynamodb.describe_table(TableName="things")["Table"]["LatestStreamArn"]]
    caller.control("POST", "reset")
    assert listed() == []


def test_a_table_made_again_in_the_same_millisecond_gets_another_stream(dynamodb, arn):
    dynamodb.delete_table(TableName="things")
    assert create_table(dynamodb, stream="KEYS_ONLY")["LatestStreamArn"] == arn[:-1] + "1"


@pytest.mark.usefixtures("arn")
def test_switching_a_stream_to_what_it_is_is_refused(dynamodb):
    with refused("Table already has an enabled stream: TableName: things"):
        switch(dynamodb, True, "KEYS_ONLY")
    switch(dynamodb, False)
    with refused("Table has no stream to disable: TableName: things"):
        switch(dynamodb, False)
    with refused(INVALID + "If stream is being enabled then UpdateViewType is required"):
        switch(dynamodb, True)


def test_bad_stream_requests_get_the_errors_that_aws_gives(streams, arn):
    with refused("Invalid StreamArn"):
        describe(streams, "x" * 40)
    with refused("Invalid ShardIterator"):
        streams.get_records(ShardIterator="nonsense")
    with refused(INVALID + "Limit should be less than or equal to 1000"):
        streams.get_records(ShardIterator=iterator(streams, arn), Limit=1001)
    with refused(INVALID + "SequenceNumber cannot be null"):
        iterator(streams, arn, "AT_SEQUENCE_NUMBER")
    with refused(INVALID + "SequenceNumber should not be passed for this iterator type"):
        iterator(streams, arn, "LATEST", SequenceNumber="1" * 21)
    with refused("Invalid SequenceNumber for the shard"):
        iterator(streams, arn, "AT_SEQUENCE_NUMBER", SequenceNumber="9" * 40)
    with refused("Requested resource not found: Shard does not exist", "ResourceNotFoundException"):
        iterator(streams, arn, ShardId=f"shardId-{1:020}-00000000")
