"""Ways to spoil one event of a record."""

from hypothesis import strategies as st

from rommi.domain.game.cards import CARDS, names
from rommi.domain.game.evolve import _GAME_CHANGES
from rommi.domain.game.evolve_deal import DEAL_CHANGES

EVENT_TYPES = ["game_created", *(kind.type for kind in (*DEAL_CHANGES, *_GAME_CHANGES))]
ODD_VALUES = [None, True, False, 1.0, 10**30, "", "\ud800", "stock", "discard", [], {}, [[]], [{}]]
VALUES = st.one_of(
    st.integers(-1, 7),
    st.sampled_from(names(CARDS)),
    st.sampled_from(ODD_VALUES),
    st.sampled_from(EVENT_TYPES),
    st.sampled_from(["0" * 64, "1999-01-01T00:00:00.000Z", "2999-01-01T00:00:00.000Z"]),
)


def places_in(value):
    """Every container and key under a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def any_index(draw, events):
    """Each type of event is as likely as any other, although most events are draws and discards."""
    kind = draw(st.sampled_from(sorted({event["type"] for event in events})))
    return draw(st.sampled_from([event["seq"] - 1 for event in events if event["type"] == kind]))


def change(draw, event):
    """Replace, remove or add one value, and name the field that it is in."""
    field = draw(st.sampled_from(sorted(event)))
    inside = places_in(event[field]) if isinstance(event[field], dict | list) else ()
    container, key = draw(st.sampled_from([(event, field), *inside]))
    how = draw(st.sampled_from(["replace", "replace", "replace", "remove", "add"]))
    if how == "replace":
        container[key] = draw(VALUES.filter(lambda value: repr(value) != repr(container[key])))
    elif how == "remove":
        del container[key]
    elif isinstance(container, dict):
        container["extra"] = draw(VALUES)
    else:
        container.insert(key, draw(VALUES))
    return field


def drop(events, index):
    del events[index]


def repeat(events, index):
    events.insert(index, dict(events[index]))


def swap(events, index, other):
    events[index], events[other] = events[other], events[index]


def renumber(events):
    for seq, event in enumerate(events, 1):
        event["seq"] = seq
