"""Small tools that tests in every folder share."""

import os
import shutil
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def lacking(reason):
    """Skip a test that this machine cannot run, except in CI, where that is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def needs(program):
    """The path of a system program."""
    return shutil.which(program) or lacking(f"{program} is not installed")


def eventually(condition, seconds=20):
    """Poll until `condition()` is true, and return its value. The limit only ends a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.005)
    return value
