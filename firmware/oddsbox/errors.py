"""The errors that are meant for people to read."""


class BadInput(Exception):
    """A file, setting or argument is wrong. The message gives the place, cause and remedy.

    Where there are several mistakes, it has a line for each.
    """

    def __init__(self, *mistakes: str) -> None:
        self.mistakes = mistakes or ("",)
        super().__init__("\n".join(mistakes))


class Refused(Exception):
    """The rules or a limit forbid a command. The message fits one line of the panel."""


class WrongFace(Exception):
    """A simulator script fixed a face that the die being thrown does not have."""
