import json

import pytest

from support.dynamodb import create_table, scan_all
from support.things import fill, keys, number, put

ALL = "SELECT * FROM things"


@pytest.fixture(autouse=True)
def _things(dynamodb):
    create_table(dynamodb)


def sql(caller, *arguments, **options):
    done = caller.cli("sql", *arguments, **options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_the_key_comes_first_unless_the_statement_names_columns(caller, dynamodb):
    put(dynamodb, "a", count=number(12), name={"S": "Ann"})
    assert sql(caller, ALL) == "pk  count  name\na   12     Ann\n(1 item)\n"
    assert sql(caller, "SELECT name, pk FROM things") == "name  pk\nAnn   a\n(1 item)\n"


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (number("1.5"), "1.5"),
        ({"S": "1.5"}, "'1.5'"),
        ({"S": ""}, "''"),
        ({"S": "it's "}, "'it''s '"),
        ({"S": "true"}, "'true'"),
        ({"BOOL": True}, "true"),
        ({"NULL": True}, "null"),
        ({"B": b"\x01\x02\x03"}, "<binary AQID>"),
        ({"NS": ["1"]}, "<<1>>"),
        ({"M": {"tags": {"L": [{"S": "x"}, number(2)]}}}, "{'tags': ['x', 2]}"),
    ],
)
def test_a_value_shows_its_type(caller, dynamodb, value, shown):
    put(dynamodb, v=value)
    assert sql(caller, "SELECT v FROM things").splitlines()[1] == shown


def test_wide_characters_line_up(caller, dynamodb):
    padded = {"日本語": "日本語  ", "😀🎉": "😀🎉    ", "é": "é       "}
    for text in padded:
        put(dynamodb, text, n=number(1))
    rows = sql(caller, ALL).splitlines()[1:-1]
    assert set(rows) == {cell + "1" for cell in padded.values()}


def test_stored_text_cannot_drive_the_terminal(caller, dynamodb):
    text = "\x1b[2J\x9b1m\x07\r\n\x7f\u202e\x00"
    put(dynamodb, text, **{text: {"M": {text: {"SS": [text]}}}})
    table, as_json = sql(caller, ALL), sql(caller, ALL, "--json")
    refusal = (
        caller.cli("sql", "SELECT * FROM things '\x1b[2J'").stderr
        + caller.cli("describe", "\x1b[2J").stderr
    )
    assert "\\x1b[2J" in table
    assert "\\x1b[2J" in refusal
    assert len(table.splitlines()) == 3
    assert (table + as_json + refusal).replace("\n", "").isprintable()
    assert json.loads(as_json)["Items"] == scan_all(dynamodb)


def test_every_page_is_followed_and_only_the_table_cuts_values(caller):
    long = {"S": "x" * 100_000}
    fill(caller, {f"k{n}": {"v": long} for n in range(25)})
    assert sql(caller, ALL).endswith("(25 items; long values are cut; --json shows everything)\n")
    answer = json.loads(sql(caller, ALL, "--json"))
    assert answer["Count"] == 25
    assert [item["v"] for item in answer["Items"]] == [long] * 25


def test_columns_past_the_fortieth_are_counted(caller):
    fill(caller, {f"k{n}": {f"only{n}": number(n)} for n in range(50)})
    assert "(50 items; 11 more columns; --json" in sql(caller, ALL)


def test_a_script_comes_from_standard_input_as_windows_saves_it(caller, dynamodb):
    script = (
        "\ufeff-- Two; not three.\r\n"
        "INSERT INTO things VALUE {'pk': 'a;b'};;\r\n"
        "SELECT * FROM things WHERE pk = 'other';\r\n"
        "DELETE FROM things WHERE pk = 'a;b' RETURNING ALL OLD *; /* The end. */\r\n"
    )
    assert sql(caller, input=script) == "Done.\nNo items.\npk\na;b\n(1 item)\n"
    assert keys(dynamodb) == []


def test_what_surrounds_a_statement_does_not_count_toward_its_length(caller):
    longest = "SELECT * FROM things".replace(" ", " " * (8192 - 19), 1)
    assert len(longest) == 8192
    assert sql(caller, input=f"-- Twice.\n{longest} ;\n{longest}\n") == "No items.\n" * 2


def test_a_script_stops_at_its_first_failure(caller, dynamodb):
    script = ";".join(f"INSERT INTO things VALUE {{'pk': '{key}'}}" for key in "aab")
    done = caller.cli("sql", script)
    assert done.returncode == 1
    assert "statement 2 of 3" in done.stderr
    assert "DuplicateItem" in done.stderr
    assert keys(dynamodb) == ["a"]


def test_json_can_be_imported(caller, dynamodb, tmp_path):
    put(dynamodb, n=number("1.000000000000000000001"))
    (tmp_path / "saved.json").write_text(sql(caller, ALL, "--json"))
    create_table(dynamodb, "copy")
    assert caller.cli("import", tmp_path / "saved.json", "--table", "copy").returncode == 0
    assert scan_all(dynamodb, "copy") == scan_all(dynamodb)


@pytest.mark.parametrize(
    ("script", "status", "named"),
    [(" ; ", 2, "give a statement"), ("SELEC 1", 1, "well formed"), ("'open", 1, "well formed")],
)
def test_a_wrong_script_prints_only_an_error(caller, script, status, named):
    done = caller.cli("sql", "--json", input=script)
    assert (done.returncode, done.stdout) == (status, "")
    assert named in done.stderr
