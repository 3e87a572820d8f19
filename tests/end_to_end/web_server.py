"""A running priorfix-serve on a free port of loopback."""
import http.client
import json
import socket
import subprocess
from urllib.parse import urlsplit

from programs import conforms


class WebServer:
    def __init__(self, programs, *options):
        self.process = programs.start("priorfix-serve", "--port", "0", *options, stdout=subprocess.PIPE,
                                      stderr=subprocess.PIPE, text=True)
        self.greeting = self.process.stdout.readline()
        assert self.greeting, self.process.communicate()
        self.port = urlsplit(self.greeting.split()[-1]).port
        self.url = f"http://127.0.0.1:{self.port}/"

    def request(self, path, body=None, method=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method or ("GET" if body is None else "POST"), path,
                           body.encode() if isinstance(body, str) else body, headers or {})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def json(self, schema, path, *arguments, status=200, **options):
        response = self.request(path, *arguments, **options)
        assert (response.status, response.headers.get_content_type()) == (status, "application/json"), response.body
        return conforms(json.loads(response.body), schema)

    def failure(self, status, path, *arguments, **options):
        return self.json("failure", path, *arguments, status=status, **options)["failure"]

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=60)

    def stop(self):
        """Gives all that it printed after its greeting."""
        if self.process.returncode is not None:
            return None
        self.process.terminate()
        printed = "".join(self.process.communicate(timeout=60))
        assert self.process.returncode == 0, printed
        return printed
