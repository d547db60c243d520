"""A client that sends each request until it is answered."""

import itertools
import time

from tests.client import Client
from tests.server import TIMEOUT_SECONDS

REPLY_SECONDS = 1


class ImpatientClient(Client):
    def __init__(self, url, token):
        super().__init__(url, token)
        self._connection.timeout = REPLY_SECONDS


class Caller:
    """One account. It turns to the other API whenever a request gets no answer."""

    def __init__(self, target, name, first_api):
        self.resent = 0
        self._target, self._first_api = target, first_api
        url = target.urls[first_api]
        self._client = ImpatientClient(url, Client(url).sign_up(name).token)
        self._keys = itertools.count()

    def get(self, path):
        return self._answer_to(("GET", path), ())

    def post(self, path, body, *, once=True, may_refuse=()):
        """The reply's body. It has a `code` if it is one of the refusals in `may_refuse`."""
        headers = {"Idempotency-Key": f"key-{next(self._keys)}"} if once else None
        return self._answer_to(("POST", path, body, headers), may_refuse)

    def _answer_to(self, request, may_refuse):
        give_up_at = time.monotonic() + TIMEOUT_SECONDS
        while (answer := self._attempt(request)) is None:
            assert time.monotonic() < give_up_at, f"No answer to {request}."
            self.resent += 1
            time.sleep(0.05)
        status, body = answer
        assert status < 300 or body["code"] in may_refuse, (request, body)
        return body

    def _attempt(self, request):
        urls = self._target.urls
        if (url := urls[(self._first_api + self.resent) % len(urls)]) != self._client.url:
            self._client = ImpatientClient(url, self._client.token)
        # A reply that is cut in its headers looks whole, and then fails the checks of its body.
        failures = ConnectionError if url in self._target.direct_urls else Exception
        try:
            reply = self._client.request(*request)
            return None if reply.status == 503 else (reply.status, reply.json)
        except failures:
            return None
