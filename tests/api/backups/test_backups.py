import signal

import pytest

from support.dynamodb import create_table, refused
from support.recovery import contents, put, set_recovery


def back_up(dynamodb, name="nightly", table="things"):
    return dynamodb.create_backup(TableName=table, BackupName=name)["BackupDetails"]["BackupArn"]


def describe(dynamodb, arn):
    return dynamodb.describe_backup(BackupArn=arn)["BackupDescription"]


def names(dynamodb, **request):
    pages = dynamodb.get_paginator("list_backups").paginate(**request)
    return [summary["BackupName"] for page in pages for summary in page["BackupSummaries"]]


def restore(dynamodb, arn, target="restored"):
    dynamodb.restore_table_from_backup(BackupArn=arn, TargetTableName=target)


def test_a_backup_keeps_the_items_as_they_were_and_outlives_the_table(dynamodb):
    create_table(dynamodb)
    put(dynamodb, "a", v="1")
    arn = back_up(dynamodb)
    put(dynamodb, "a", v="2")
    dynamodb.delete_table(TableName="things")
    assert dynamodb.list_tables()["TableNames"] == []
    restore(dynamodb, arn, "things")
    assert contents(dynamodb) == [{"pk": "a", "v": "1"}]


def test_a_backup_describes_its_source(dynamodb):
    table = create_table(dynamodb, ttl="expires", stream="KEYS_ONLY")
    put(dynamodb, "a")
    described = describe(dynamodb, back_up(dynamodb))
    details, source = described["BackupDetails"], described["SourceTableDetails"]
    assert details["BackupArn"].startswith(f"{table['TableArn']}/backup/")
    assert (details["BackupStatus"], details["BackupType"]) == ("AVAILABLE", "USER")
    assert (source["TableId"], source["KeySchema"]) == (table["TableId"], table["KeySchema"])
    assert (source["ItemCount"], details["BackupSizeBytes"]) == (1, 3)
    assert described["SourceTableFeatureDetails"] == {
        "StreamDescription": table["StreamSpecification"],
        "TimeToLiveDescription": {"TimeToLiveStatus": "ENABLED", "AttributeName": "expires"},
    }


def test_a_deleted_backup_is_gone(dynamodb):
    create_table(dynamodb)
    arn = back_up(dynamodb)
    deleted = dynamodb.delete_backup(BackupArn=arn)["BackupDescription"]
    assert deleted["BackupDetails"]["BackupStatus"] == "DELETED"
    with refused(f"Backup not found: {arn}", "BackupNotFoundException"):
        restore(dynamodb, arn)


def test_backups_are_listed_by_table_time_and_region(server, caller, dynamodb):
    caller.freeze()
    times = []
    for name in ("one", "two", "three"):
        create_table(dynamodb, name)
        times.append(describe(dynamodb, back_up(dynamodb, name, name)))
        caller.advance("1h")
    _, second, third = (each["BackupDetails"]["BackupCreationDateTime"] for each in times)
    assert names(dynamodb, Limit=1) == ["one", "two", "three"]
    assert names(dynamodb, TableName="two") == ["two"]
    bounds = {"TimeRangeLowerBound": second.timestamp(), "TimeRangeUpperBound": third.timestamp()}
    listed = caller.raw("ListBackups", bounds).json["BackupSummaries"]
    assert [summary["BackupName"] for summary in listed] == ["two"]
    assert names(server.caller(caller.key, "eu-west-1").client()) == []


def test_pages_hold_each_backup_of_both_types_once(caller, dynamodb):
    caller.freeze()
    # System backups of one instant share an id, and these names begin alike.
    for tables in (["one", "one-b", "one.c"], ["two"]):
        for table in tables:
            create_table(dynamodb, table)
            set_recovery(dynamodb, table=table)
            back_up(dynamodb, f"{table}-user", table)
            dynamodb.delete_table(TableName=table)
        caller.advance("1h")
    whole = names(dynamodb, BackupType="ALL")
    assert len(set(whole)) == 8
    assert set(whole[6:]) == {"two-user", "two$DeletedTableBackup"}
    for limit in (1, 2, 3):
        assert names(dynamodb, BackupType="ALL", Limit=limit) == whole
        assert names(dynamodb, Limit=limit) == [name for name in whole if name.endswith("-user")]
    assert names(dynamodb, BackupType="SYSTEM", TableName="one") == ["one$DeletedTableBackup"]
    assert names(dynamodb, BackupType="AWS_BACKUP") == []
    assert "LastEvaluatedBackupArn" not in dynamodb.list_backups(BackupType="ALL", Limit=8)


def test_a_backup_in_use_cannot_be_deleted_or_restored(caller, dynamodb):
    create_table(dynamodb)
    caller.configure(transition_delay="1m")
    arn = back_up(dynamodb)
    assert describe(dynamodb, arn)["BackupDetails"]["BackupStatus"] == "CREATING"
    with refused(code="BackupInUseException"):
        restore(dynamodb, arn)
    caller.advance("1m")
    restore(dynamodb, arn)
    with refused(f"Backup is being used to restore another table: {arn}", "BackupInUseException"):
        restore(dynamodb, arn, "other")
    with refused(f"Backup is being used to restore table: {arn}", "BackupInUseException"):
        dynamodb.delete_backup(BackupArn=arn)
    caller.advance("1m")
    dynamodb.delete_backup(BackupArn=arn)


def test_deleting_a_table_with_recovery_leaves_a_system_backup_for_35_days(caller, dynamodb):
    caller.freeze()
    for recovery in (True, True, False):
        create_table(dynamodb)
        set_recovery(dynamodb, enabled=recovery)
        put(dynamodb, "a")
        dynamodb.delete_table(TableName="things")
    assert names(dynamodb) == []
    assert names(dynamodb, BackupType="ALL") == ["things$DeletedTableBackup"] * 2
    arn = dynamodb.list_backups(BackupType="SYSTEM")["BackupSummaries"][0]["BackupArn"]
    assert arn.endswith("-00000000")
    with refused():
        dynamodb.delete_backup(BackupArn=arn)
    caller.advance("34d")
    restore(dynamodb, arn)
    assert contents(dynamodb, "restored") == [{"pk": "a"}]
    caller.advance("1d1s")
    assert names(dynamodb, BackupType="ALL") == []


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_backups_and_windows_survive_a_restart(start_server, tmp_path, how):
    first = start_server("--db-path", tmp_path)
    first.caller().control("POST", "clock", {"set": first.caller().now() - 86400})
    dynamodb = first.caller().client()
    create_table(dynamodb)
    set_recovery(dynamodb)
    put(dynamodb, "a", v="1")
    arn = back_up(dynamodb)
    then = first.caller().advance("1h")
    first.caller().advance("1h")
    put(dynamodb, "a", v="2")
    first.stop(how)

    dynamodb = start_server("--db-path", tmp_path).caller().client()
    restore(dynamodb, arn)
    dynamodb.restore_table_to_point_in_time(
        SourceTableName="things", TargetTableName="earlier", RestoreDateTime=then
    )
    assert (
        contents(dynamodb, "restored") == contents(dynamodb, "earlier") == [{"pk": "a", "v": "1"}]
    )


def test_a_snapshot_brings_back_backups_and_starts_windows_afresh(caller, dynamodb):
    create_table(dynamodb)
    set_recovery(dynamodb)
    put(dynamodb, "a")
    arn = back_up(dynamodb)
    saved_at = caller.advance("1h")
    caller.control("PUT", "snapshots/s")
    dynamodb.delete_backup(BackupArn=arn)
    caller.control("POST", "snapshots/s/restore")
    restore(dynamodb, arn)
    assert contents(dynamodb, "restored") == [{"pk": "a"}]
    assert set_recovery(dynamodb)["EarliestRestorableDateTime"].timestamp() >= int(saved_at)
