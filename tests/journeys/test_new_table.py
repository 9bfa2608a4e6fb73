import pytest


@pytest.mark.parametrize("game", ["Beat the Odds", "Reverse Roll"])
def test_a_new_table_may_start_empty(start, game):
    box = start()
    box.run(f"hold ap; choose Tables; choose New table; choose {game}; choose None yet")
    assert (box.table.name, box.table.party) == ("Table 1", [])
    box.run("expect Nobody; hold ap; choose Party; choose New character; choose Choose a name")
    box.run("choose Wren; hold ap; tap roll; expect #1")
