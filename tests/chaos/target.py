"""The deployment that the faults strike, and a record of when it could serve nobody."""

import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.clients.cutting_proxy import CuttingProxy
from tests.deployment import Deployment, ReplicatedRedis
from tests.postgres import Postgres


class Target(Deployment):
    def __init__(self, folder: Path):
        self.archive = Postgres()
        archiving = {"ARCHIVE_URL": self.archive.url, "ARCHIVE_AFTER_SECONDS": 0}
        super().__init__(folder, ReplicatedRedis(folder / "store"), **archiving)
        for api in self.apis:
            api.settings["FROZEN_SECONDS"] = 3
        self.urls = self.direct_urls = [api.url for api in self.apis]  # Where clients send.
        self.outages = []  # Pairs of times, in seconds since 1970.

    def __enter__(self):
        self.archive.__enter__()
        return super().__enter__()

    def __exit__(self, *_):
        super().__exit__()
        self.archive.__exit__()

    @contextmanager
    def outage(self):
        """Enter this once no move can be made, and leave it before one can."""
        began = time.time()
        yield
        self.outages.append((began, time.time()))

    @contextmanager
    def cutting_connections(self, seed):
        """Send clients through proxies that cut half of all requests. Gives the proxies."""
        with ExitStack() as stack:
            proxies = [
                stack.enter_context(CuttingProxy(urlsplit(url).port, f"{seed} {number}", share=0.5))
                for number, url in enumerate(self.direct_urls)
            ]
            self.urls = [proxy.url for proxy in proxies]
            try:
                yield proxies
            finally:
                self.urls = self.direct_urls
