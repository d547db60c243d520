"""Looks after the private Redis's files and disk while `rommi serve` runs."""

import os
import subprocess
import time

import structlog

from rommi.domain.archive import ArchiveLocation

from ..processes.supervisor import Supervisor
from .data_folder import DataFolder
from .private_redis import PrivateRedis

CHECK_SECONDS = 1

logger = structlog.get_logger()


class RedisMonitor:
    def __init__(self, folder: DataFolder, *, salvage: bool) -> None:
        self.redis = PrivateRedis(
            folder, lambda event, detail: logger.warning(event, detail=detail)
        )
        self._folder, self._salvage = folder, salvage
        own_archive = ArchiveLocation.of_file(folder.archive_file).url
        self._archive_url = "$ROMMI_ARCHIVE_URL" if os.getenv("ROMMI_ARCHIVE_URL") else own_archive
        self._check_at = 0.0
        self._has_lost_files = False

    def start_under(self, supervisor: Supervisor) -> None:
        if self._folder.key_file.exists() and self.redis.inventory.is_new():
            detail = f"{self._folder.path} has a signing key but no games. Starting empty."
            logger.warning("data_missing", detail=detail)
        process = supervisor.add("redis", self._start, lambda: bool(self.redis.send("PING")))
        self.redis.wait_until_loaded(process)
        self.redis.inventory.update()

    def check(self) -> None:
        if time.monotonic() < self._check_at:
            return
        self._check_at = time.monotonic() + CHECK_SECONDS
        self.redis.follow_disk_space()
        loss = self.redis.inventory.update()
        if loss and not self._has_lost_files:
            self.redis.send("BGREWRITEAOF")
            logger.error(
                "data_missing",
                detail=f"{loss} Redis still has everything in memory, and is writing it again. "
                f"Before you stop it, run: ROMMI_REDIS_URL={self.redis.url} "
                f"ROMMI_ARCHIVE_URL={self._archive_url} rommi backup FILE",
            )
        self._has_lost_files = bool(loss)

    def _start(self) -> "subprocess.Popen[bytes]":
        salvage, self._salvage = self._salvage, False  # Damage that comes later is refused.
        return self.redis.start(salvage=salvage, may_be_gone=salvage)
