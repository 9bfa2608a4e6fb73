import os
import pty
import select
import signal
import subprocess
import sys
import termios

import pytest

from oddsbox.frames import BLANK
from oddsbox.sim.terminal import draw
from tests.support import eventually


def test_each_pixel_lands_in_its_place_in_both_sizes():
    frame = bytes([0b11]) + BLANK[1:-1] + bytes([0x80])
    large, small = draw(frame, 200, 60), draw(frame, 80, 24)
    assert (len(large), "m█ " in large[1], " ▄\x1b" in large[-2]) == (34, True, True)
    assert (len(small), "m⠃⠀" in small[1], "⠀⢀\x1b" in small[-2]) == (18, True, True)


@pytest.mark.parametrize("leave", ["q", signal.SIGINT, signal.SIGTERM])
def test_keys_play_and_the_terminal_is_restored(leave):
    ours, theirs = pty.openpty()
    modes, seen = termios.tcgetattr(theirs), bytearray()

    def shows(text):
        while select.select([ours], [], [], 0)[0]:
            seen.extend(os.read(ours, 65536))
        return text.encode() in seen

    command = [sys.executable, "-m", "oddsbox", "sim"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as box:
        try:
            eventually(lambda: shows("q quits"))
            os.write(ours, b"\x1b[AP ")
            os.write(ours, b"r")
            eventually(lambda: shows("Ayla attacks Ogre, best of 2"))
            os.write(ours, b"q") if leave == "q" else box.send_signal(leave)
            eventually(lambda: shows("\x1b[?25h\x1b[?1049l") and box.poll() is not None)
        finally:
            box.kill()
    assert (box.returncode, termios.tcgetattr(theirs)) == (0, modes)
    os.close(ours)
    os.close(theirs)


def test_with_no_terminal_and_no_script_it_says_what_to_do(oddsbox):
    result = oddsbox("sim")
    assert (result.exit_code, "--script" in result.output) == (2, True)
