"""What each feature costs through each interface, on an input and on one ten times larger."""

import argparse
import os
import tempfile
from pathlib import Path

from harness import print_table
from interface_cases import commands, helpers, routes, sdk, seeds
from interface_cases.trial import Case, Timing, Trial

CASES = {
    case.run.__name__: case
    for module in (sdk, commands, seeds, helpers, routes)
    for case in module.CASES
}


def isolate_clients() -> None:
    """No client may find the user's AWS account, server or settings."""
    for name in list(os.environ):
        if name.startswith(("AWS_", "SANDGLASS_")):
            del os.environ[name]
    os.environ.update(
        AWS_EC2_METADATA_DISABLED="true",
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
    )


def measure(case: Case, size: int) -> dict[str, Timing]:
    with tempfile.TemporaryDirectory() as folder, Trial(size, Path(folder)) as trial:
        case.run(trial)
        return trial.timings


def compared(small: float | None, large: float | None) -> list[str]:
    if small is None or large is None:
        return ["", ""]
    return [f"{small:,.1f} and {large:,.1f}", f"{large / small:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run interfaces", description=__doc__)
    parser.add_argument("--case", choices=CASES, action="append", help="default: all")
    names = parser.parse_args().case or CASES
    isolate_clients()
    rows = []
    for name in names:
        case = CASES[name]
        small, large = measure(case, case.size), measure(case, 10 * case.size)
        sizes = f"{case.size:,} and {10 * case.size:,} {case.unit}"
        for feature in small:
            waits = compared(small[feature].wait_ms, large[feature].wait_ms)
            work = compared(small[feature].server_ms, large[feature].server_ms)
            rows.append([feature, case.interface, sizes, *waits, *work])
    header = ["feature", "interface", "sizes", "ms", "ratio", "server's processor, ms", "ratio"]
    print_table(header, rows)


if __name__ == "__main__":
    main()
