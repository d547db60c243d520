"""A TCP proxy on loopback that cuts connections, at seeded random points or by a script."""

import json
import random
import re
import socket
import threading
from collections import Counter
from contextlib import suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

CUTS = ("in_request", "after_request", "before_reply", "in_reply")


class CuttingProxy(ThreadingTCPServer):
    """Carries one request on each connection, and cuts `share` of the connections.

    With `after_request` the client is cut off while the server may still be working, so
    the retry races the first attempt. With `before_reply` the server has finished.
    """

    daemon_threads, block_on_close = True, False

    def __init__(self, server_port, seed, share, longest_part=1000):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.server_port, self.cuts = server_port, Counter()
        self._random, self._share, self._longest_part = random.Random(seed), share, longest_part

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def plan_cut(self, request):
        """Where to cut, if at all, and how many bytes of the request and the reply get through."""
        cut = self._random.choice(CUTS) if self._random.random() < self._share else None
        part = self._random.random()
        sent = int(part * len(request)) if cut == "in_request" else len(request)
        return cut, sent, {None: float("inf"), "in_reply": part * self._longest_part}.get(cut, 0)


class ScriptedProxy(CuttingProxy):
    """Passes requests on, except for those given to `fail`. `requests` has each first line."""

    def __init__(self, server_port):
        super().__init__(server_port, seed=0, share=0)
        self.requests, self._faults = [], []

    def fail(self, pattern, fault, times=float("inf"), after_bytes=0):
        """`fault` is one of `CUTS`, "silence", or the bytes of a reply to give instead."""
        self._faults.append([re.compile(pattern), times, fault, after_bytes])

    def count(self, pattern):
        return sum(bool(re.search(pattern, line)) for line in self.requests)

    def plan_cut(self, request):
        self.requests.append(line := request.partition(b" HTTP/")[0].decode())
        for entry in self._faults:
            pattern, times, fault, after_bytes = entry
            if times and pattern.search(line):
                entry[1] -= 1
                return fault, len(request), after_bytes
        return None, len(request), float("inf")


def canned_reply(status, body, *headers):
    text = body if isinstance(body, str) else json.dumps(body)
    head = [f"HTTP/1.1 {status} Canned", f"Content-Length: {len(text)}", "Connection: close"]
    return "\r\n".join([*head, *headers, "", text]).encode()


INTERNAL_ERROR = canned_reply(500, {"code": "internal_error", "detail": "It broke."})


class _Connection(StreamRequestHandler):
    def handle(self):
        if not (request := self._read_request()):
            return
        cut, sent, allowed = self.server.plan_cut(request)
        if isinstance(cut, bytes):
            self.wfile.write(cut)
            return
        address = ("127.0.0.1", self.server.server_port)
        with suppress(OSError), socket.create_connection(address, timeout=60) as upstream:
            upstream.sendall(request[:sent])
            if cut in ("in_request", "after_request") or not self._relay(upstream, allowed):
                self.server.cuts[cut] += 1
            if cut == "silence":
                self.rfile.read()  # Until the client gives up.

    def _read_request(self):
        lines = []
        while (line := self.rfile.readline()).strip():
            lines += [] if line.lower().startswith(b"connection:") else [line]
        head = b"".join(lines)
        length = re.search(rb"(?i)content-length: (\d+)", head)
        body = self.rfile.read(int(length[1])) if length else b""
        return head and head + b"Connection: close\r\n\r\n" + body

    def _relay(self, upstream, allowed):
        """Whether the whole reply got through."""
        while data := upstream.recv(65536):
            if len(data) > allowed:
                self.wfile.write(data[: int(allowed)])
                return False
            self.wfile.write(data)
            allowed -= len(data)
        return True
