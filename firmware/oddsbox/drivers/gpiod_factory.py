"""gpiozero pins over libgpiod 2, which sleeps until an edge. The kernel debounces and times it."""

import os
import select
from datetime import timedelta
from threading import RLock, Thread

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import PinInfo
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

_BIASES = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
_EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING, "none": Edge.NONE}
_DIRECTIONS = {"input": Direction.INPUT, "output": Direction.OUTPUT}
_ZERO_2_W = 0x902120


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    """Digital inputs and outputs on one chip. One thread serves every pin's edges, oldest first."""

    def __init__(self, path: str, consumer: str) -> None:
        super().__init__()
        self.pin_class = GpiodPin
        self.chip = gpiod.Chip(path)
        self.consumer = consumer
        self.lock = RLock()  # so that no line is released while its edges are being read
        self._watched: dict[int, GpiodPin] = {}
        self._poll = select.epoll()
        self._stop = os.eventfd(0)
        self._poll.register(self._stop, select.EPOLLIN)
        self._thread = Thread(target=self._serve, name="gpio edges", daemon=True)
        self._thread.start()

    def watch(self, descriptor: int, pin: "GpiodPin") -> None:
        self._watched[descriptor] = pin
        self._poll.register(descriptor, select.EPOLLIN)

    def unwatch(self, descriptor: int) -> None:
        if self._watched.pop(descriptor, None):
            self._poll.unregister(descriptor)

    def close(self) -> None:
        super().close()
        if self._thread.is_alive():
            os.eventfd_write(self._stop, 1)
            self._thread.join()
            os.close(self._stop)
            self._poll.close()
            self.chip.close()

    def _get_revision(self) -> int:
        """gpiozero wants this only for the header's layout, which is the same on every model.

        The real one comes from the firmware, which may not give it, or may give one too new.
        """
        return _ZERO_2_W

    def _serve(self) -> None:
        while self._stop not in dict(self._poll.poll()):
            with self.lock:
                # Asked again, since a line may have been released while we waited for the lock.
                ready = [self._watched[fd] for fd, _ in self._poll.poll(0) if fd != self._stop]
                edges = [(edge, pin) for pin in ready for edge in pin.read_edges()]
            for edge, pin in sorted(edges, key=lambda each: each[0].timestamp_ns):
                pin.report(edge)


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    def __init__(self, factory: GpiodFactory, info: PinInfo) -> None:
        super().__init__(factory, info)
        self._request: gpiod.LineRequest | None = None
        self._function, self._pull, self._edges = "input", info.pull or "floating", "none"
        self._bounce: float | None = None
        self._level = Value.INACTIVE

    def close(self) -> None:
        with self.factory.lock:
            self._when_changed = None
            self._release()

    def output_with_state(self, state: bool) -> None:
        self._level = Value(bool(state))
        self.function = "output"

    def read_edges(self) -> list[gpiod.EdgeEvent]:
        return self._line().read_edge_events()

    def report(self, edge: gpiod.EdgeEvent) -> None:
        # The kernel's clock is `time.monotonic`, which is also the factory's `ticks`.
        if changed := self.when_changed:
            changed(edge.timestamp_ns / 1e9, edge.event_type is edge.Type.RISING_EDGE)

    def _line(self) -> gpiod.LineRequest:
        return self._request or self._claim()

    def _claim(self) -> gpiod.LineRequest:
        """Anew each time: some kernels lose edges on a debounced line that is reconfigured."""
        settings = gpiod.LineSettings(_DIRECTIONS[self._function], output_value=self._level)
        watching = self._function == "input" and self.when_changed is not None
        if self._function == "input":
            settings.bias = _BIASES[self._pull]
        if watching:
            settings.edge_detection = _EDGES[self._edges]
            settings.debounce_period = timedelta(seconds=self._bounce or 0)
        with self.factory.lock:
            self._release()
            request: gpiod.LineRequest = self.factory.chip.request_lines(
                {self._number: settings}, consumer=self.factory.consumer
            )
            self._request = request
            if watching:
                self.factory.watch(request.fd, self)
        return request

    def _release(self) -> None:
        request, self._request = self._request, None
        if request:
            self.factory.unwatch(request.fd)
            request.release()

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        self._function = value
        self._claim()

    def _get_state(self) -> bool:
        return self._line().get_value(self._number) is Value.ACTIVE

    def _set_state(self, value: bool) -> None:
        self._level = Value(bool(value))
        self._line().set_value(self._number, self._level)

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._pull = value
        self._claim()

    def _get_bounce(self) -> float | None:
        return self._bounce

    def _set_bounce(self, value: float | None) -> None:
        self._bounce = value
        self._claim()

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        self._claim()

    def _enable_event_detect(self) -> None:
        self._claim()

    def _disable_event_detect(self) -> None:
        self._when_changed = None
        self._claim()
