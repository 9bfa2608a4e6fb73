"""A bad network on loopback: it passes bytes between page and box, or holds or drops them."""

import socket
from contextlib import suppress
from threading import Event, Thread


class Relay:
    def __init__(self, port):
        self._port, self._sockets = port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.to_box, self.to_page = Event(), Event()
        """Clear one to hold what goes that way, and set it to deliver that in one burst."""
        self.to_box.set()
        self.to_page.set()
        Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                page, _ = self._listener.accept()
                box = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += page, box
                for way in ((page, box, self.to_box), (box, page, self.to_page)):
                    Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink, flowing):
        with suppress(OSError):
            while data := source.recv(65536):
                flowing.wait()
                sink.sendall(data)
            flowing.wait()
            sink.shutdown(socket.SHUT_WR)

    def cut(self):
        """Break every connection, losing whatever was held. New ones get through."""
        while self._sockets:
            with self._sockets.pop() as each, suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        self.to_box.set()
        self.to_page.set()

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()
