"""A webhook receiver on loopback. The `standardwebhooks` package checks what it is sent."""

import json
import threading
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from standardwebhooks import Webhook

from tests.server import eventually
from tests.spec import check

WEBHOOK = "/v1/players/me/webhook"


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    def verified(self, secret):
        notice = Webhook(secret).verify(self.body, self.headers)
        check({"$ref": "#/components/schemas/WebhookNotice"}, notice)
        return notice


class Receiver(ThreadingHTTPServer):
    """`answers[path]` has the next answers, and then comes 204. Each is a status, or a function
    that is given the stream to write to."""

    block_on_close, request_queue_size = False, 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}"
        self.calls, self.answers, self.closed = [], defaultdict(list), threading.Event()
        self._secrets = {}
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *_):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def hang(self, _):
        self.closed.wait()

    def subscribe(self, player, path="/"):
        reply = player.request("PUT", WEBHOOK, {"url": self.url + path})
        self._secrets[player.id] = reply.json["secret"]
        return reply.json["secret"]

    def calls_for(self, player):
        return [call for call in self.calls if json.loads(call.body)["player"] == player.id]

    def notices(self, player, count):
        """All of a player's notices, once there are that many."""
        eventually(lambda: len(self.calls_for(player)) >= count)
        return [call.verified(self._secrets[player.id]) for call in self.calls_for(player)]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answers = self.server.answers[self.path]
        answer = answers.pop(0) if answers else 204
        self.server.calls.append(Received(self.path, dict(self.headers), body))
        with suppress(OSError):
            if callable(answer):
                answer(self.wfile)
            else:
                self.wfile.write(b"HTTP/1.1 %d Whatever\r\n\r\n" % answer)

    do_GET = do_CONNECT = do_POST
