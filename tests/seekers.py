"""The queue of seekers, as tests see it."""


def is_queued(store, player):
    return player.id in (place.player_id for place in store.seeks.places())
