"""The stored form of an event: a MessagePack row, `[format, code, at, field...]`.

Codes and the order of fields are the format, and never change within one. A field may be added
at the end of a row if the event has a default for it. Anything more takes a new `FORMAT`, and a
step in `entry_from` that upgrades rows of the one before.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

import msgspec

from ..game import VARIANTS, Variant
from ..game import events as ev
from ..game.cards import CARDS
from ..game.deadwood import Arrangement
from ..game.events import Entry
from ..game.variants import UnknownVariant
from ..game.variants.placeholder import Placeholder, Traits, placeholder
from ..game.versions import RULES_VERSION
from ..tournament import events as tv

FORMAT = 1
Row = list[Any]

pack: Callable[[Any], bytes] = msgspec.msgpack.Encoder().encode
unpack: Callable[[bytes], Any] = msgspec.msgpack.Decoder().decode


class UnknownFormat(Exception):
    """Stored data that a later version wrote."""

    def __init__(self, what: str = "This log") -> None:
        super().__init__(f"{what} was stored by a later version of Rommi. Upgrade.")


class Codec(NamedTuple):
    """How a value is stored, and how it comes back."""

    store: Callable[[Any], Any]
    load: Callable[[Any], Any]


def optional(codec: Codec) -> Codec:
    return Codec(
        lambda value: None if value is None else codec.store(value),
        lambda stored: None if stored is None else codec.load(stored),
    )


def many(codec: Codec) -> Codec:
    return Codec(
        lambda values: [*map(codec.store, values)], lambda row: tuple(map(codec.load, row))
    )


def record(kind: Callable[..., Any], /, **codecs: Codec) -> Codec:
    fields = [(name, codec.store, codec.load) for name, codec in codecs.items()]

    def load_row(row: Row) -> Any:
        if len(row) > len(fields):  # To drop a later version's field would change a signed record.
            raise UnknownFormat
        return kind(**{name: load(x) for (name, _, load), x in zip(fields, row, strict=False)})

    return Codec(lambda value: [store(getattr(value, name)) for name, store, _ in fields], load_row)


def _variant_row(variant: Variant) -> Row:
    traits = [] if variant.name in VARIANTS.built_in else [[*Traits.of(variant)]]
    return [variant.name, variant.rules, *traits]


def _variant_from(row: Row) -> Variant:
    name, rules, *traits = row
    try:
        return VARIANTS.require(name, rules).as_logged(rules)
    except UnknownVariant:
        if not traits:  # It is built in, in a later version.
            raise UnknownFormat from None
        return placeholder(name, rules, Traits(*traits[0]))


def _known_version(rules_version: int) -> int:
    if rules_version > RULES_VERSION:
        raise UnknownFormat
    return rules_version


AS_IS = Codec(lambda value: value, lambda stored: stored)
CARD = Codec(int, CARDS.__getitem__)
PILE = Codec(bytes, lambda stored: tuple([CARDS[number] for number in stored]))
PLAYER = record(ev.Player, id=AS_IS, name=AS_IS, commitment=AS_IS)
_SOURCE = Codec(("stock", "discard").index, ("stock", "discard").__getitem__)
_VARIANT = Codec(_variant_row, _variant_from)
_LAY_OFF = Codec(lambda pair: [int(pair[0]), pair[1]], lambda row: (CARDS[row[0]], row[1]))
_ARRANGEMENT = record(
    Arrangement, melds=many(PILE), unmatched=PILE, lay_offs=many(_LAY_OFF), count=AS_IS
)
_SIGNATURE = optional(record(ev.Signature, key_id=AS_IS, value=AS_IS))
_TERMS = record(
    tv.Terms,
    name=AS_IS,
    variant=_VARIANT,
    format=AS_IS,
    rounds=AS_IS,
    simultaneous=AS_IS,
    starts_at=AS_IS,
    join_seconds=AS_IS,
    rated=AS_IS,
    programs=AS_IS,
)
_TABLE = record(tv.Table, players=many(AS_IS), game=AS_IS)
_RESULT = record(tv.Result, points=many(AS_IS), reason=AS_IS, margin=AS_IS)
_STANDING = record(
    tv.Standing, rank=AS_IS, player=AS_IS, points=AS_IS, tie_breaks=many(AS_IS), withdrawn=AS_IS
)

_EVENTS: dict[int, tuple[type[ev.Event], dict[str, Codec]]] = {
    1: (
        ev.GameCreated,
        {
            "game": AS_IS,
            "variant": _VARIANT,
            "seats": many(AS_IS),
            "seed": AS_IS,
            "creator": AS_IS,
            "setup": optional(record(ev.Setup, dealer=AS_IS, decks=many(PILE), seed=AS_IS)),
            "auto_start": AS_IS,
            "listed": AS_IS,
            "rematch_of": AS_IS,
            "rules_version": Codec(int, _known_version),
            "rated": AS_IS,
            "fixture": optional(
                record(ev.Fixture, tournament=AS_IS, round=AS_IS, join_seconds=AS_IS)
            ),
        },
    ),
    2: (ev.PlayerJoined, {"seat": AS_IS, "player": PLAYER, "entropy": AS_IS}),
    3: (ev.PlayerLeft, {"seat": AS_IS, "player": PLAYER}),
    4: (ev.GameStarted, {"entropy": many(AS_IS)}),
    5: (
        ev.DealStarted,
        {
            "deal": AS_IS,
            "dealer": AS_IS,
            "deck": PILE,
            "seats": AS_IS,
            "hand_size": AS_IS,
            "out": many(AS_IS),
            "shows_wild_card": AS_IS,
        },
    ),
    6: (ev.CardDrawn, {"seat": AS_IS, "source": _SOURCE, "card": CARD}),
    7: (ev.StockTurned, {"reshuffled": AS_IS, "stock": PILE}),
    8: (ev.MeldLaid, {"seat": AS_IS, "meld": AS_IS, "cards": PILE}),
    9: (ev.CardLaidOff, {"seat": AS_IS, "meld": AS_IS, "card": CARD}),
    10: (ev.JokerSwapped, {"seat": AS_IS, "meld": AS_IS, "card": CARD}),
    11: (ev.CardDiscarded, {"seat": AS_IS, "card": CARD}),
    12: (ev.Knocked, {"seat": AS_IS, "card": CARD, "melds": many(PILE)}),
    13: (ev.UpcardPassed, {"seat": AS_IS}),
    14: (ev.TurnTimedOut, {"seat": AS_IS}),
    15: (ev.ClockRestarted, {"seat": AS_IS, "time_left_ms": AS_IS}),
    16: (ev.PlayerResigned, {"seat": AS_IS}),
    17: (
        ev.DealEnded,
        {"deal": AS_IS, "reason": AS_IS, "hands": many(PILE), "arrangements": many(_ARRANGEMENT)},
    ),
    18: (ev.DealScored, {"deal": AS_IS, "winner": AS_IS, "points": AS_IS, "scores": many(AS_IS)}),
    19: (
        ev.GameEnded,
        {
            "winners": many(AS_IS),
            "scores": many(AS_IS),
            "seed": AS_IS,
            "reason": AS_IS,
            "signature": _SIGNATURE,
        },
    ),
    20: (ev.InvitationDeclined, {"seat": AS_IS, "player": PLAYER}),
    21: (ev.StartRequested, {"entropy": AS_IS}),
    22: (ev.GameAborted, {"player": optional(PLAYER)}),
    23: (ev.PileTaken, {"seat": AS_IS, "source": _SOURCE, "card": CARD, "above": PILE}),
    24: (ev.Declared, {"seat": AS_IS, "card": CARD, "melds": many(PILE)}),
    25: (ev.PlayerDropped, {"seat": AS_IS}),
    # A tournament's events start at 64.
    64: (
        tv.TournamentCreated,
        {
            "tournament": AS_IS,
            "organiser": AS_IS,
            "terms": _TERMS,
            "seed": AS_IS,
            "code_hash": AS_IS,
            "rules_version": Codec(int, _known_version),
        },
    ),
    65: (tv.PlayerEntered, {"player": AS_IS}),
    66: (tv.PlayerWithdrew, {"player": AS_IS, "reason": AS_IS}),
    67: (tv.TournamentStarted, {"rounds": AS_IS}),
    68: (tv.RoundPaired, {"round": AS_IS, "tables": many(_TABLE)}),
    69: (tv.RoundStarted, {"round": AS_IS}),
    70: (tv.GameDecided, {"game": AS_IS, "result": _RESULT}),
    71: (tv.GameVoided, {"game": AS_IS}),
    72: (tv.TournamentCancelled, {}),
    73: (
        tv.TournamentEnded,
        {"reason": AS_IS, "standings": many(_STANDING), "seed": AS_IS, "signature": _SIGNATURE},
    ),
}
_CODECS = {code: record(kind, **codecs) for code, (kind, codecs) in _EVENTS.items()}
_CODES = {kind: code for code, (kind, _) in _EVENTS.items()}


def row_from(entry: Entry) -> Row:
    code = _CODES[type(entry.event)]
    return [FORMAT, code, entry.at, *_CODECS[code].store(entry.event)]


def entry_from(seq: int, row: Row) -> Entry:
    """Raises `UnknownVariant` at the first event of a log whose package is missing."""
    entry = _decoded(seq, row)
    if seq == 1 and (missing := _placeholder_in(entry)):
        VARIANTS.require(missing.name, missing.rules)
    return entry


def entries_to_keep(rows: Iterable[Row]) -> Iterator[Entry]:
    """A whole log, for those who need no rules: its variant may be a `Placeholder`."""
    entries = map(_decoded, count(1), rows)
    for entry in entries:
        if missing := _placeholder_in(entry):
            log = [entry, *entries]
            missing.follow(each.event for each in log)
            yield from log
        else:
            yield entry


def _placeholder_in(entry: Entry) -> Placeholder | None:
    match entry.event:
        case ev.GameCreated(variant=Placeholder() as missing):
            return missing
        case tv.TournamentCreated(terms=tv.Terms(variant=Placeholder() as missing)):
            return missing
    return None


def _decoded(seq: int, row: Row) -> Entry:
    if row[0] != FORMAT or row[1] not in _CODECS:
        raise UnknownFormat(f"Event {seq}")
    return Entry(seq, row[2], _CODECS[row[1]].load(row[3:]))


def split_rows(joined: bytes, number: int) -> list[Row]:
    """Rows that were written one after another, read in one go as the items of an array."""
    rows: list[Row] = unpack(b"\xdd" + number.to_bytes(4) + joined)
    return rows
