"""How a phone reaches the box."""

from collections.abc import Callable

from msgspec import Struct


class Hotspot(Struct, frozen=True, omit_defaults=True):
    name: str
    password: str
    just_joined: bool = False  # by a phone

    @property
    def invitation(self) -> str:
        """What a phone's camera takes as a network to join."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"


class WebLink(Struct, frozen=True):
    """Where the web page is served."""

    address: Callable[[], str]  # asked for each time, since the network may come up after the box
    hotspot: Callable[[], Hotspot | None] = lambda: None  # the box's own network, while it is on

    def link(self, token: str) -> str:
        return f"{self.address()}/#{token}"

    def seat_link(self, key: str) -> str:
        return f"{self.address()}/me#{key}"
