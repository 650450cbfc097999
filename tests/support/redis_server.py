"""A real Redis."""

from tests.support.binaries import binary
from tests.support.processes import Process, free_port


class RedisServer:
    def __init__(self, *options, program="redis-server"):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self._command = [binary(program), "--bind", "127.0.0.1", "--port", self.port, "--save", "", *options]
        self.start()

    def start(self):
        self.process = Process(self._command)
        self.process.wait_for_line("Ready to accept connections")

    def stop(self):
        self.process.kill()
