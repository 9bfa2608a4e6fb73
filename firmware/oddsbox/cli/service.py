"""`oddsbox-service`, which systemd starts: `oddsbox run`, but with no options to parse at boot."""

import sys

from oddsbox.cli import imports


def main() -> None:
    with imports.quickly():
        from oddsbox.cli import on_a_pi, reporting

    with reporting.plain_errors():
        if sys.argv[1:] not in ([], ["--card"]):  # which the image's unit gives
            sys.exit("oddsbox-service takes no options; use `oddsbox run`")
        on_a_pi.play(card="--card" in sys.argv)
