"""The settings that can also be changed on the box."""

from typing import Annotated

from oddsbox.core.fields import Flag, Number
from oddsbox.values import Value


class Preferences(Value, frozen=True, kw_only=True):
    brightness: Annotated[int, Number(low=1, high=100)] = 80  # percent
    tumble_ms: Annotated[int, Number(high=500)] = 400
    hold_ms: Annotated[int, Number(low=200, high=2000)] = 500
    sleep_minutes: Annotated[int, Number(high=1440)] = 10
    """0 is never. The panel dims at half this time."""
    sound: Annotated[bool, Flag()] = True
    light: Annotated[bool, Flag()] = True  # these two are for a buzzer and an LED, where fitted
