"""Real processes on free loopback ports. Tests wait on what a process says or serves, never on the clock."""

import socket
import subprocess
import threading
import time

PATIENCE = 120


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(probe, what):
    """Polls for a state that nothing announces, and returns the first true result."""
    deadline = time.monotonic() + PATIENCE
    while not (result := probe()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        threading.Event().wait(0.02)
    return result


class Process:
    def __init__(self, command, env=None, cwd=None):
        self.popen = subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=env,
            cwd=cwd,
            text=True,
            errors="replace",
        )
        self.lines = []
        self._ended = False
        self._changed = threading.Condition()
        threading.Thread(target=self._collect, daemon=True).start()

    def wait_for_line(self, text):
        def found():
            return next((line for line in self.lines if text in line), None)

        with self._changed:
            self._changed.wait_for(lambda: found() or self._ended, PATIENCE)
            assert found(), f"{self.popen.args[0]} never said {text!r}:\n{''.join(self.lines[-30:])}"
            return found()

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def _collect(self):
        with self.popen.stdout:
            for line in self.popen.stdout:
                with self._changed:
                    self.lines.append(line)
                    self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()
