"""kill -9 at random moments. KILL_ROUNDS and KILL_SEED make the long form."""

import os
import random
import subprocess
import time

import pytest

from support.server import BINARY, run_sandglass
from workloads.crash_workload import Sharer, Workload

ROUNDS = int(os.environ.get("KILL_ROUNDS", "5"))
SEED = int(os.environ.get("KILL_SEED", "1"))
# Each audit reads the whole history, so a directory is used only so often.
ROUNDS_PER_DIRECTORY = 20
# How long after its start a server begins to merge the layers of shared data, in seconds.
MERGES_AFTER = 1


def require_sound(folder):
    result = run_sandglass("check", "--db-path", folder)
    assert result.returncode == 0, result.stdout + result.stderr


def kill_while_starting(flags, seconds):
    with subprocess.Popen([BINARY, "--port", "0", *flags], stdout=subprocess.DEVNULL) as starting:
        time.sleep(seconds)
        starting.kill()


@pytest.mark.parametrize(
    "first", range(0, ROUNDS, ROUNDS_PER_DIRECTORY), ids=f"seed {SEED}, round {{}}".format
)
def test_a_kill_loses_nothing_that_was_acknowledged(start_server, tmp_path, first):
    dice = random.Random(f"{SEED} {first}")
    flags = ["--db-path", tmp_path, "--s3-dir", tmp_path, "--seed", Sharer.write_seed(tmp_path)]
    server, started = start_server(*flags), time.monotonic()
    workload = Workload(server, tmp_path, dice)
    for number in range(min(ROUNDS - first, ROUNDS_PER_DIRECTORY)):
        seconds = dice.uniform(0.02, 0.6)
        if number % 4 == 3:
            seconds = started + MERGES_AFTER + dice.uniform(0, 0.03) - time.monotonic()
        workload.run_until_killed(server, max(seconds, 0.02))
        assert "error" not in server.log
        require_sound(tmp_path)
        if dice.random() < 0.25:
            kill_while_starting(flags, dice.uniform(0, 0.1))
        server, started = start_server(*flags), time.monotonic()
        workload.audit(server)
    assert server.stop() == 0
    require_sound(tmp_path)
    assert all(workload.ledger.acknowledged.values())
    print(f"\nwrites {workload.ledger.acknowledged}, cut short {dict(workload.interrupted)}")


def test_a_kill_during_the_first_start_leaves_a_directory_that_opens(start_server, tmp_path):
    began = time.monotonic()
    start_server("--db-path", tmp_path / "timed")
    took = time.monotonic() - began
    for tenths in range(10):
        flags = ["--db-path", tmp_path / str(tenths)]
        kill_while_starting(flags, took * tenths / 10)
        assert start_server(*flags).stop() == 0
