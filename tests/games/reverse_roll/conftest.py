import pytest

from tests.games.reverse_roll.tables import SAMPLE


@pytest.fixture
def box(start):
    return start(SAMPLE)


@pytest.fixture
def verified(start, oddsbox, tmp_path):
    """Ends the night, and gives what `oddsbox verify` says of an honest journal."""

    def verified(box):
        box.run("hold ap; choose End night")
        result = oddsbox("verify", "--state", tmp_path / "state")
        assert result.exit_code == 0, result.output
        return result.output

    return verified
