"""How every command reports trouble: in plain lines on standard error."""

import errno
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from oddsbox.core.text import printable
from oddsbox.errors import BadInput


class _Plain(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return f"oddsbox: {printable(record.message)}"


@contextmanager
def plain_errors() -> Iterator[None]:
    handler = logging.StreamHandler()
    handler.setFormatter(_Plain())
    logging.basicConfig(handlers=[handler])
    logging.getLogger("oddsbox").setLevel(logging.INFO)
    try:
        yield
    except BadInput as error:
        for line in error.lines:
            print(f"oddsbox: {printable(line)}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        print("oddsbox: the output is cut short, as its disk is full", file=sys.stderr)
        sys.exit(1)
