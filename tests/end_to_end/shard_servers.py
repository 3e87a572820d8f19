"""Xapian's own servers, on loopback."""
import contextlib
import os
import signal
import socket
import subprocess
import threading

from programs import wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class XapianServer:
    def __init__(self, program, *arguments):
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.process = subprocess.Popen([program, "--interface", "127.0.0.1", "--port", str(self.port), *arguments],
                                        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        wait_until(lambda: is_listening(self.port))

    def signal(self, number):
        """Also to the process that it has forked for each connection."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, number)

    def stop(self):
        self.signal(signal.SIGKILL)
        self.process.wait()


class CountingRelay:
    """Passes one connection on to a port, and counts how often the client spoke after the server."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.round_trips = 0
        self.server_spoke_last = True
        threading.Thread(target=self.relay, args=(port,), daemon=True).start()

    def relay(self, port):
        with self.listener, self.listener.accept()[0] as client:
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=self.pass_on, args=(server, client, True), daemon=True).start()
                self.pass_on(client, server, False)

    def pass_on(self, source, target, is_server):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                self.round_trips += self.server_spoke_last and not is_server
                self.server_spoke_last = is_server
                target.sendall(data)
