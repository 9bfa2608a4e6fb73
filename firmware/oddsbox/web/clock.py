"""The referee's browser tells the box the time."""

from datetime import datetime
from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from oddsbox.daemon.clock import zone_called
from oddsbox.daemon.messages import TimeTold
from oddsbox.errors import BadInput
from oddsbox.web.api import Api, decode, reply

_YEARS = range(2025, 2200)  # a phone whose battery ran flat may believe that it is 1970 or 2000


class Told(Struct):
    time: Annotated[datetime, Meta(tz=True)]
    zone: Annotated[str, Meta(pattern=r"\A[\w/+-]{0,64}\Z")] = ""


class Clock(Api):
    def routes(self) -> list[web.RouteDef]:
        return [web.post("/api/clock", self._tell)]

    async def _tell(self, request: web.Request) -> web.Response:
        told: Told = decode(await request.read(), Told)
        if told.time.year not in _YEARS:
            raise BadInput(f"It is not {told.time.year}; set this device's clock")
        zone = told.zone if zone_called(told.zone) else f"{told.time:%z}"
        self._runner.post(TimeTold(told.time, zone))
        return reply({})
