from contextlib import closing

import pytest

from rommi.domain.store import Store, keys
from tests.deployment import RedisServer


@pytest.mark.parametrize("protocol", [2, 3])
def test_a_subscriber_hears_in_the_protocol_that_the_url_names(tmp_path, protocol):
    with (
        RedisServer(tmp_path) as redis,
        closing(Store(f"{redis.url}?protocol={protocol}")) as store,
        closing(store.notifications.subscribe_to_work()) as work,
    ):
        redis.call("PUBLISH", keys.work_channel(7), "people 1000 a_game")

        assert work.receive_work(1) == ("people", 1000, "a_game")
