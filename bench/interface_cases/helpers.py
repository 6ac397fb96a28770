"""Whole runs of a suite on a seed, through the pytest plugin and the npm package."""

import os
import shlex
import sys
from pathlib import Path

from harness import BINARY, ROOT
from interface_cases.seeds import write_definition, write_json_lines
from interface_cases.trial import Case, Trial, expect, run_program

SEED_ITEMS = 5000
PACKAGE = ROOT / "clients" / "javascript"

# Each test deletes the same item, and so passes only if it has the seed to itself.
PYTHON_SUITE = """
import pytest

@pytest.mark.parametrize("number", range(COUNT))
def test_an_order_is_deleted(sandglass, number):
    key = {"pk": {"S": "customer-0"}, "sk": {"S": "order-0000001"}}
    answer = sandglass.client().delete_item(TableName="orders", Key=key, ReturnValues="ALL_OLD")
    assert answer["Attributes"]["state"] == {"S": "paid"}
"""
NODE_SUITE = """
const assert = require("node:assert");
const { test } = require("node:test");
const { DynamoDB } = require("@aws-sdk/client-dynamodb");
const { withSandbox } = require("./package/index.js");

for (let number = 0; number < COUNT; number++) {
  test(`order ${number} is deleted`, withSandbox(async (sandglass) => {
    const Key = { pk: { S: "customer-0" }, sk: { S: "order-0000001" } };
    const db = new DynamoDB(sandglass.clientConfig);
    const answer = await db.deleteItem({ TableName: "orders", Key, ReturnValues: "ALL_OLD" });
    assert.equal(answer.Attributes.state.S, "paid");
  }, { seed: `${__dirname}/seed` }));
}
"""


def write_suite(trial: Trial, name: str, text: str) -> Path:
    """Beside a folder named seed."""
    seed = trial.folder / "seed"
    seed.mkdir()
    write_definition(seed)
    write_json_lines(seed, SEED_ITEMS)
    suite = trial.folder / name
    suite.write_text(text.replace("COUNT", str(trial.size)))
    return suite


def pytest_suite(trial: Trial) -> None:
    suite = write_suite(trial, "test_orders.py", PYTHON_SUITE)
    source = ROOT / "clients" / "python" / "src"
    settings = f"[pytest]\nsandglass_seed = seed\npythonpath = {shlex.quote(str(source))}\n"
    (trial.folder / "pytest.ini").write_text(settings)
    flags = ("-p", "pytest_sandglass.plugin", f"--sandglass-binary={BINARY}")
    with trial.timing(f"A suite on a seed of {SEED_ITEMS:,} items"):
        output = run_program(sys.executable, "-m", "pytest", suite, *flags)
    expect(f" {trial.size} passed" in output, True)


def node_suite(trial: Trial) -> None:
    suite = write_suite(trial, "orders.test.cjs", NODE_SUITE)
    compiler = PACKAGE / "node_modules" / ".bin" / "tsc"
    run_program(compiler, "--project", PACKAGE, "--noCheck", "--outDir", trial.folder / "package")
    libraries = ROOT / "tests" / "clients" / "node_modules"
    variables = os.environ | {"SANDGLASS_BINARY": str(BINARY), "NODE_PATH": str(libraries)}
    with trial.timing(f"A suite on a seed of {SEED_ITEMS:,} items"):
        output = run_program("node", "--test-reporter=tap", suite, variables=variables)
    expect(f"# pass {trial.size}\n" in output, True)


CASES = [Case(pytest_suite, "pytest", 30, "tests"), Case(node_suite, "npm", 30, "tests")]
