"""A tray through each way in, at ten times the usual sheets, rolls and dice. Processor's times."""

import random
import time
from statistics import median

from bench.common import Row, fresh, ms, play, simulator, timed
from oddsbox import Simulator
from oddsbox.daemon.messages import Request, Sent
from oddsbox.games.tray.rules.commands import Throw
from oddsbox.history.records import as_json
from oddsbox.web import referee

_TIMES = 15


def table(scratch, times):
    """Usually eight sheets with four rolls each, and two dice of damage."""

    def attack(number):
        dice = f"{times}d20kh1+{random.randint(1, 9)}"
        damage = f"{2 * times}d{random.choice([4, 6, 8])}"
        return f'{{ name = "Blow {number}", dice = "{dice}", against = "AC", damage = "{damage}" }}'

    def sheet(kind, number):
        rolls = [*map(attack, range(4 * times - 1)), '{ name = "Initiative", dice = "1d20" }']
        return (
            f'[[{kind}]]\nname = "{kind} {number}"\ntracks = [{{ name = "HP", boxes = 999 }}]\n'
            f"numbers = {{ AC = {random.randint(8, 16)} }}\nrolls = [{', '.join(rolls)}]\n"
        )

    sheets = (sheet(kind, n) for kind in ("character", "creature") for n in range(4 * times))
    path = fresh(scratch) / "tray.toml"
    path.write_text('game = "tray"\n' + "".join(sheets))
    return path


def _seconds(work, then=lambda: None, times=_TIMES):
    return median((timed(work, clock=time.process_time), then())[0] for _ in range(times))


def _ways_in(scratch, times):
    path, opened = table(scratch, times), []
    opening = _seconds(lambda: opened.append(simulator(fresh(scratch), table=path)), times=1)
    with opened[0] as box:
        yield "to read the file", opening
        yield "`Start fight`, with its menu and tumble", _played(box, "hold ap; choose Start fight")

        def press(button):
            return _seconds(lambda: box.edge(button, down=True), lambda: _let_go(box, button))

        yield "AP, for the next roll and its odds", press("ap")
        yield "ROLL, until the dice are in the air", press("roll")
        yield "BONUS", _seconds(lambda: box.tap("bonus"), lambda: box.tap("penalty"))
        box.hold("bonus")
        yield "a step in Who", press("penalty")
        play(box, "tap ap; tap roll; hold ap; choose Fix roll")
        yield "a step in `Fix roll`", press("penalty")
        box.hold("ap")

        def send():
            now, replies = box.runner.box.context.table, []
            box.runner.post(Request(Sent(Throw(now.opening()), now.id), replies.append))
            box.wait(0)
            assert box.runner.box.context.table.next_roll > now.next_roll, replies

        yield "a throw from the page", _seconds(send, lambda: box.wait(2000))
        yield "the referee's screen", _seconds(lambda: as_json(referee.screen(box.runner.box)))
    with Simulator(table=path) as box:
        play(box, "hold ap; choose Start fight")
        yield "an attack in a script", _played(box, "tap roll", _TIMES)


def _played(box, text, times=1):
    return _seconds(lambda: play(box, text), times=times)


def _let_go(box, button):
    box.edge(button, down=False)
    box.wait(2000)


def measure(scratch):
    usual = dict(_ways_in(scratch, 1))
    for what, seconds in _ways_in(scratch, 10):
        yield Row(
            f"A tray at ten times the size: {what}", ms(seconds), f"{ms(usual[what])} usually"
        )
