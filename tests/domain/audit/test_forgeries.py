from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rommi.domain.audit import verify
from tests.domain.audit.forgeries import any_index, change, drop, renumber, repeat, swap
from tests.domain.audit.games import GAMES, KEYS, record_of

# What the rules leave to the players and the clock. Only the signature vouches for these, unless
# a later event happens to contradict the change.
CHOSEN = {
    "game_created": {"rules", "seats", "creator", "auto_start", "listed", "rematch_of", "setup"},
    "player_joined": {"player", "entropy"},
    "player_left": {"player"},
    "game_started": {"entropy"},
    "card_discarded": {"card"},
    "meld_laid": {"cards"},
    "card_laid_off": {"card", "meld"},
    "joker_swapped": {"card", "meld"},
    "knocked": {"card", "melds"},
    "player_resigned": {"seat"},
}
# A game can be legal without one of these, and without the move just before it.
OPTIONAL = {"player_resigned", "turn_timed_out", "clock_restarted"}


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def any_event(data):
    record = record_of(data.draw(st.sampled_from(GAMES)))
    return record, record["events"], any_index(data.draw, record["events"])


@seeded(150)
@given(st.data())
def test_a_changed_event_is_found(data):
    record, events, index = any_event(data)
    kind, seq = events[index]["type"], index + 1
    field = change(data.draw, events[index])

    assert not verify(record, KEYS).ok
    fault = verify(record).fault
    if field in {"at", "type", *CHOSEN.get(kind, ())}:
        assert fault is None or fault.seq >= seq
    elif field == "commitment" and events[-1]["reason"] in ("cancelled", "abandoned"):
        assert fault.seq in (1, len(events))  # With no shuffle, the seed may be blamed instead.
    else:
        assert fault.seq == seq


@seeded(50)
@given(st.data(), st.sampled_from(["drop", "repeat", "swap"]))
def test_an_event_out_of_place_is_named_without_keys(data, how):
    record, events, index = any_event(data)
    seq = _misplace(data, how, events, index)

    assert verify(record).fault.seq == seq
    assert verify(record, KEYS).fault.seq == seq


@seeded(50)
@given(st.data(), st.sampled_from(["drop", "repeat", "swap"]))
def test_numbering_the_events_again_does_not_hide_it(data, how):
    record, events, index = any_event(data)
    kinds = [event["type"] for event in events]
    seq = _misplace(data, how, events, index)
    renumber(events)

    assert not verify(record, KEYS).ok
    fault = verify(record).fault
    assert fault is None or fault.seq >= seq
    if how != "swap" and OPTIONAL.isdisjoint(kinds[index : index + 2]):
        assert fault is not None


def _misplace(data, how, events, index):
    """Spoil the order, and give the first `seq` that is now wrong."""
    if how == "drop":
        drop(events, index)
        return index + 1
    if how == "repeat":
        repeat(events, index)
        return index + 2
    other = data.draw(st.integers(0, len(events) - 1).filter(lambda other: other != index))
    swap(events, index, other)
    return min(index, other) + 1
