import os
from itertools import count

import pytest


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tables").mkdir()
    return tmp_path / "tables"


@pytest.fixture
def save(folder):
    """Saves a file in the tables folder. A running box reads it at its script's next line."""
    clock = count(1)

    def save(text, name="friday.toml"):
        (folder / name).write_text(text)
        os.utime(folder / name, (0, next(clock)))

    return save


@pytest.fixture
def begin(start, save):
    """Starts the box on the tables folder, with this as `friday.toml`."""

    def begin(text):
        save(text)
        return start(settings="")

    return begin
