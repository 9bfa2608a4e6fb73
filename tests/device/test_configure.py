import pytest

from device import configure
from device.configure import Refused, boot_files, hardware_needs, with_setting
from oddsbox.boards import BOARDS, DEFAULT_BOARD


def test_the_installer_knows_each_board_and_its_bus():
    assert {name: board.panel.bus for name, board in BOARDS.items()} == configure.BOARD_BUSES
    assert hardware_needs({}, "") == hardware_needs({"board": DEFAULT_BOARD}, "")


def test_a_panel_moved_to_another_bus_gets_that_bus():
    lines, modules = hardware_needs({"panel": {"bus": "spi"}}, "")
    assert ([line for line in lines if "dtparam" in line], modules) == (["dtparam=spi=on"], [])


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[panel]\nport = 1\n[serial]\n# port = 2\n", '[panel]\nport = 1\n[serial]\nport = "x"\n'),
        ("[serial]\n# port = 1\n port=2\n", '[serial]\n# port = 1\nport = "x"\n'),
        ("[serial]\n[panel]\n# port = 1\n", '[serial]\nport = "x"\n[panel]\n# port = 1\n'),
        ("# mine", '# mine\n[serial]\nport = "x"\n'),
        ("[serial]\nport = 'x'  # mine", "[serial]\nport = 'x'  # mine"),
    ],
    ids=["example", "in force", "no line", "no section", "already so"],
)
def test_a_setting_changes_in_its_own_section(before, after):
    assert with_setting(before, "serial", "port", "x") == after


def test_a_top_setting_goes_above_the_sections():
    assert with_setting("[pins]\n", "", "board", "x") == 'board = "x"\n[pins]\n'


def test_a_setting_that_is_turned_off_stays_as_a_comment():
    assert with_setting('[web]\nlisten = "x"\n', "web", "listen", None) == '[web]\n# listen = "x"\n'


@pytest.mark.parametrize("value", ["x", None])
@pytest.mark.parametrize("text", ['web = { listen = "y" }\n', '[web]\n"listen" = "y"\n'])
def test_a_layout_that_it_cannot_edit_is_refused(text, value):
    with pytest.raises(Refused, match=r"web\.listen .* by hand"):
        with_setting(text, "web", "listen", value)


def test_lines_below_the_block_stay_below_it_and_for_every_model():
    config, _ = boot_files("[pi4]\narm_boost=1", "", ["old"], free_uart=False)
    config, _ = boot_files(config + "mine\n", "", ["new"], free_uart=False)
    in_force = [line for line in config.splitlines() if not line.startswith("#")]
    assert in_force == ["[pi4]", "arm_boost=1", "[all]", "new", "mine"]
    assert boot_files(config, "", [], free_uart=False)[0] == "[pi4]\narm_boost=1\n[all]\nmine\n"


def test_half_a_block_is_refused_so_that_no_line_of_the_owner_is_lost():
    with pytest.raises(Refused, match="marks"):
        boot_files(f"{configure.BEGIN}\nmine\n", "", ["new"], free_uart=False)
