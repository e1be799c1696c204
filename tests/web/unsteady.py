"""A phone's way to the server, on the loopback address, which can be slow, be cut, or lose the answers."""

import contextlib
import socket
import threading
import time


class UnsteadyNetwork:
    def __init__(self, server):
        self.delay = 0  # This is in seconds, each way.
        self.loses_answers = False
        self._is_cut = False
        self._server_port = server.port
        self._connections = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._is_cut = True
        while self._connections:
            _hang_up(self._connections.pop())

    def mend(self):
        self._is_cut = False
        self.loses_answers = False
        self.delay = 0

    def close(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                phone, _address = self._listener.accept()
                if self._is_cut:
                    _hang_up(phone)
                    continue
                server = socket.create_connection(("127.0.0.1", self._server_port))
                self._connections += [phone, server]
                threading.Thread(target=self._carry, args=(phone, server), daemon=True).start()
                threading.Thread(target=self._carry, args=(server, phone), daemon=True).start()

    def _carry(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(self.delay)
                is_answer_to_a_turn = b'"said"' in data
                if self._is_cut or (self.loses_answers and is_answer_to_a_turn):
                    break
                target.sendall(data)
        _hang_up(source)
        _hang_up(target)


def _hang_up(connection):
    with contextlib.suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
