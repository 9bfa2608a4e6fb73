"""Small tools that tests in every folder share."""

import os
import shutil
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def needs(program):
    """The path of a system program. Without it the test is skipped, except in CI."""
    path = shutil.which(program)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


def eventually(condition, seconds=20):
    """Poll until `condition()` is true, and return its value. The limit only ends a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
    return value
