"""Clients, controls and a shutdown, all at once. RACE_ROUNDS and RACE_SEED make the long form.

The seed fixes what each client tries, but not how their calls interleave.
"""

import http.client
import os
import random
import re
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress

import pytest

from support.server import run_sandglass
from workloads.racer import ACTIONS, NoEffect, Racer, fill_bucket, write_seed

ROUNDS = int(os.environ.get("RACE_ROUNDS", "2"))
SEED = int(os.environ.get("RACE_SEED", "1"))
CLIENTS = 6
# Generous, for an unoptimised build under a sanitizer.
MOST_SECONDS = 900


class Race:
    def __init__(self, server, racers):
        self.server = server
        self.racers = racers
        self.stopping = threading.Event()
        self.successes = []
        self.answered = set()
        self.running = []

    def run(self, least_successes):
        """Stops the server in mid-race, once every kind of action has succeeded."""
        with ThreadPoolExecutor(len(self.racers)) as pool:
            self.running = [pool.submit(self.keep_acting, racer) for racer in self.racers]
            try:
                self.wait_while(lambda: set(ACTIONS) - set(self.successes))
                self.wait_while(lambda: len(self.successes) < least_successes)
                # The shutdown would end a call that hangs, and so hide it.
                self.answered.clear()
                self.wait_while(lambda: len(self.answered) < len(self.racers))
                self.stopping.set()
                assert self.server.stop() == 0
            finally:
                self.server.process.kill()
                print(*errors_in(self.server), sep="\n")
        for client in self.running:
            client.result()

    def wait_while(self, lacking):
        deadline = time.monotonic() + MOST_SECONDS
        while lack := lacking():
            assert time.monotonic() < deadline, lack
            for failed in wait(self.running, 0.02, FIRST_EXCEPTION).done:
                failed.result()

    def keep_acting(self, racer):
        try:
            while True:
                name = racer.choose()
                with suppress(NoEffect):
                    getattr(racer, name)()
                    self.successes.append(name)
                self.answered.add(racer)
        # A timeout is not among these, so a hang fails the test.
        except (ConnectionError, http.client.HTTPException):
            assert self.stopping.is_set(), "a connection was lost before the shutdown"


def errors_in(server):
    """Every line but the ordinary ones, so that a crash's last words count too."""
    return [line for line in server.log.splitlines() if not re.match(r"\S+ (info|warning): ", line)]


def require_sound(folder):
    result = run_sandglass("check", "--db-path", folder)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("number", range(ROUNDS), ids=f"seed {SEED}, round {{}}".format)
def test_nothing_hangs_and_no_answer_is_a_500(start_server, target, tmp_path, number):
    dice = random.Random(f"{SEED} {number}")
    on_disk = number % 2 == 1
    flags = ["--s3-dir", tmp_path, *(["--db-path", tmp_path] if on_disk else ["--in-memory"])]
    flags += ["--seed", write_seed(tmp_path)]
    fill_bucket(tmp_path)
    server = start_server(*flags)
    racers = [Racer(server, target.url, dice.random()) for _ in range(CLIENTS)]
    race = Race(server, racers)

    race.run(least_successes=dice.randrange(500, 1500))
    assert errors_in(server) == []
    if on_disk:
        require_sound(tmp_path)
        # A move of the clock takes up the work that the shutdown cut short.
        restarted = start_server(*flags)
        restarted.caller("race").advance("2d")
        assert restarted.stop() == 0
        assert errors_in(restarted) == []
        require_sound(tmp_path)
    print(f"{len(race.successes)} actions succeeded")
