"""The job of a player with notices waiting: send them to the player's webhook, oldest first."""

import random
import threading

import structlog

from rommi.domain.services.write_path import now
from rommi.domain.store import Store, StoreUnavailable
from rommi.domain.store.webhooks import NOTICE_LIFE_MS, Delivery
from rommi.domain.webhook_hosts import WebhookHosts

from ..webhooks.request import Answer, NoAnswer, send

SUCCESS = range(200, 300)
MAX_AT_ONCE = 400
MAX_PER_RECEIVER = 100
TIME_SLICE_MS = 1000
FIRST_RETRY_MS = 1000
MAX_RETRY_MS = 10 * 60 * 1000

logger = structlog.get_logger()


class Deliver:
    """Each job gets a thread, so that the worker can take the next while a receiver is slow."""

    def __init__(self, store: Store, hosts: WebhookHosts) -> None:
        self._webhooks, self._hosts = store.webhooks, hosts
        self._threads = threading.Semaphore(MAX_AT_ONCE)
        self._calling: list[tuple[str, int]] = []  # The host and port of each call under way.

    def __call__(self, player_id: str, lease: int) -> None:
        self._threads.acquire()
        threading.Thread(target=self._run, args=[player_id, lease], daemon=True).start()

    def _run(self, player_id: str, lease: int) -> None:
        """After an error the lease runs out, and the player is due again."""
        try:
            self.deliver(player_id, lease)
        except StoreUnavailable as error:
            logger.warning("store_unavailable", player=player_id, reason=str(error))
        except Exception as error:
            logger.error("job_failed", player=player_id, exc_info=error)
        finally:
            self._threads.release()

    def deliver(self, player_id: str, lease: int) -> None:
        slice_ends_at = now() + TIME_SLICE_MS
        while delivery := self._webhooks.take(player_id, lease, now()):
            if not self._attempt(delivery):
                break
            lease = delivery.lease if now() < slice_ends_at else now()
            after = delivery.webhook._replace(failures=0, error="", delivered_at=now())
            self._webhooks.settle(delivery, after, lease, delivered=True)
            if lease != delivery.lease:  # The player is due again, behind the others.
                break

    def _attempt(self, delivery: Delivery) -> bool:
        """Whether the receiver took the notice. If not, the player has been put off."""
        try:
            answer = self._send(delivery)
        except NoAnswer as error:
            self._fail(delivery, str(error))
            return False
        if answer is None:
            due_at = now() + TIME_SLICE_MS
            self._webhooks.settle(delivery, delivery.webhook, due_at, delivered=False)
            return False
        status, retry_after = answer
        if status not in SUCCESS:
            self._fail(delivery, f"The answer was {status}.", retry_after, gone=status == 410)
        return status in SUCCESS

    def _send(self, delivery: Delivery) -> Answer | None:
        """None if the receiver already has its share of the threads."""
        try:
            endpoint = self._hosts.endpoint(delivery.webhook.url)
        except ValueError as error:
            raise NoAnswer(str(error)) from None
        self._calling.append(receiver := (endpoint.host, endpoint.port))
        try:
            if self._calling.count(receiver) > MAX_PER_RECEIVER:
                return None
            return send(endpoint, delivery.webhook.secret, delivery.message)
        finally:
            self._calling.remove(receiver)

    def _fail(
        self, delivery: Delivery, error: str, retry_after: float = 0, *, gone: bool = False
    ) -> None:
        earlier = delivery.webhook.failures
        delay = min(FIRST_RETRY_MS * 2**earlier, MAX_RETRY_MS) * random.uniform(0.8, 1)
        delay = max(delay, min(retry_after * 1000, NOTICE_LIFE_MS))
        after = delivery.webhook._replace(gone=gone, failures=earlier + 1, error=error)
        self._webhooks.settle(delivery, after, now() + (0 if gone else int(delay)), delivered=False)
        if gone or not earlier:
            logger.info("webhook_failed", player=delivery.message.player_id, reason=error)
