"""Every other way in, with a table of 7 sheets and one of 100."""

import time
from contextlib import closing
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

from bench.common import Row, fresh, ms, play, run, simulator, table_file, timed
from bench.presses import Live
from oddsbox.boards import Button
from oddsbox.web.server import Server

PARTY = "hold ap; choose Party"
PRESSES = {
    "play": ("", Button.BONUS),
    "roll and save": ("", Button.ROLL),
    "Who": ("hold bonus", Button.PENALTY),
    "Fight": ("hold penalty", Button.PENALTY),
    "menu": ("hold ap", Button.PENALTY),
    "Party": (PARTY, Button.PENALTY),
    "Sheets": ("hold ap; choose Sheets", Button.ROLL),
    "editor": (f"{PARTY}; tap roll; choose Edit", Button.PENALTY),
    "Fix roll": ("tap roll; hold ap; choose Fix", Button.PENALTY),
}


def press_times(state, table):
    """The processor's time from an edge to bytes on the bus: the median of some, in each place."""
    times = {}
    with simulator(state, table=table) as box:
        for name, (opening, button) in PRESSES.items():
            play(box, opening)
            taken = []
            for _ in range(9):
                began = time.process_time()
                box.edge(button, down=True)
                taken.append(time.process_time() - began)
                box.edge(button, down=False)
                box.wait(1000)
            times[name] = median(taken)
            play(box, "hold ap" if opening else "")
    return times


def merge_time(scratch, sheets):
    """From noticing that a file has been saved, with one sheet changed, to showing the change."""
    table, taken = table_file(scratch, sheets), []
    text = table.read_text()
    with simulator(fresh(scratch), table=table) as box:
        for edit in range(9):
            table.write_text(f'{text}notes = "{"!" * edit}!"\n')
            seq = box.runner.box.ledger.seq
            taken.append(timed(lambda: (box.runner.look_at_files(), box.wait(0))))
            assert box.runner.box.ledger.seq > seq
    return median(taken)


def page_times(scratch, table):
    """Requests to a live box, each from connecting to the last byte."""
    with (
        closing(Server("127.0.0.1", 0)) as server,
        closing(Live(fresh(scratch), None, server, table=table)) as live,
    ):
        client = build_opener(ProxyHandler({}))
        headers = {"Authorization": f"Bearer {live.runner.box.ledger.box_state.token}"}

        def ask(path, body=None):
            request = Request(f"http://127.0.0.1:{server.port}{path}", body, headers)
            time.sleep(0.01)  # the server paces its connections
            return timed(lambda: client.open(request).read())

        requests = {
            "the page": ("/",),
            "the party": ("/api/party",),
            "the referee's screen": ("/api/referee",),
            "its history": ("/api/history",),
            "an upload's preview": ("/api/file?name=bench.toml&preview", table.read_bytes()),
            "a download": ("/api/file",),
            "an upload": ("/api/file?name=bench.toml", table.read_bytes()),
        }
        return {name: median(ask(*request) for _ in range(9)) for name, request in requests.items()}


def measure(scratch):
    for game in ("beat-the-odds", "reverse-roll"):
        tables = [(fresh(scratch), table_file(scratch, sheets, game)) for sheets in (7, 100)]
        small, large = (press_times(*table) for table in tables)
        for which, name in (("slowest", max(large, key=large.get)), ("usual", "play")):
            yield Row(
                f"{game}, 100 sheets, {which} press ({name})",
                ms(large[name]),
                f"{ms(small[name])} with 7",
            )
    for words in (["party"], ["party", "--toml"], ["tally"]):
        small, large = (run(*words, "--state", state)[0] for state, _ in tables)
        yield Row(f"`{' '.join(words)}`, 100 sheets", ms(large), f"{ms(small)} with 7")
    small, large = (run("odds", "--table", table)[0] for _, table in tables)
    yield Row("`odds --table`, 100 sheets", ms(large), f"{ms(small)} with 7")
    small, large = (merge_time(scratch, sheets) for sheets in (7, 100))
    yield Row("Merging a saved file, 100 sheets", ms(large), f"{ms(small)} with 7")
    small, large = (page_times(scratch, table) for _, table in tables)
    for name in large:
        yield Row(f"Web request, 100 sheets: {name}", ms(large[name]), f"{ms(small[name])} with 7")
