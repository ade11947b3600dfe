"""A real server on a free loopback port, and a client for it."""

import json
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from typing import NamedTuple

from workbench.server.limits import HOST, Limits
from workbench.server.listening import Server

PATIENCE = 300
"""Seconds. A first match may compile its game."""


class Answer(NamedTuple):
    status: int
    type: str
    body: bytes

    @property
    def json(self):
        assert (self.status, self.type) == (200, "application/json"), self.body[:500]
        return json.loads(self.body, parse_constant=_not_json)

    def error(self, status):
        assert (self.status, self.type) == (status, "application/json"), self.body[:500]
        return json.loads(self.body)["error"]


def _not_json(constant):
    raise AssertionError(f"{constant} is not JSON")


class Client:
    def __init__(self, port, data=None):
        self.port, self.data = port, data

    def connect(self):
        return HTTPConnection(HOST, self.port, timeout=PATIENCE)

    def send(self, method, path, body=None, **headers):
        with closing(self.connect()) as connection:
            connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
            return answer_on(connection)

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, body, **headers):
        return self.send("POST", path, json.dumps(body), **{"Content_Type": "application/json", **headers})

    def play(self, *bots, **more):
        return self.post("/api/matches", {"bots": bots, **more})


def answer_on(connection):
    response = connection.getresponse()
    return Answer(response.status, response.headers["content-type"], response.read())


@contextmanager
def serving(data, names=(), **limits):
    server = Server(data, HOST, 0, names, Limits(**limits), quiet=True)
    thread = threading.Thread(target=server.serve_until_stopped)
    thread.start()
    try:
        yield Client(server.port, data)
    finally:
        server.should_exit = True
        thread.join()
