"""Checking a record, or a stored log, from its first event to its signature."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..game import VARIANTS, Json, event_view
from ..game.events import Entry, Event, GameCreated, GameEnded, GameStarted
from ..game.shuffle import commitment_to, seed_from
from ..game.variants.registry import NAME, UnknownVariant
from ..game.versions import RULES_VERSION
from . import claim as read
from .blind_referee import BlindReferee
from .comparison import shown
from .errors import Fault, NewerRecord, UnknownRules
from .names import committed_players, with_player
from .public_keys import Keys, check_signature, signature_of
from .record import FIELDS, make_record, require_record
from .referee import Referee
from .report import Report

ALWAYS_CHECKED = ("rules", "shuffles", "scores")
FIRST_VERSION_WITH_PACKAGES = 3


def verify(
    record: Json,
    keys: Keys | None = None,
    commitment: str | None = None,
    entropy: Iterable[str] = (),
) -> Report:
    """Check a record, also against what a player noted.

    Raises `Unreadable` if it is no record, and `UnknownRules` if it needs a package, or a
    newer Rommi.
    """
    referee = _referee_for(require_record(record))
    noted = (entropy,) if isinstance(entropy, str) else tuple(entropy)
    faults = [*_faults_in(record, referee), *_against_notes(referee, commitment, noted)]
    signed_by = None
    if keys is not None:
        try:
            signed_by = check_signature(record, keys, sound=not faults)
        except Fault as fault:
            faults.append(fault)
    asked = {"signature": signed_by, "commitment": commitment, "entropy": noted or None}
    checked = (*ALWAYS_CHECKED, *(check for check, given in asked.items() if given is not None))
    return Report(
        game=record["game"],
        events=len(record["events"]),
        fault=_first(faults),
        state=referee.game,
        signed_by=signed_by,
        checked=() if faults else checked,
        own_entropy=noted,
        withheld=() if faults else _withheld(record),
    )


def entries_of(record: Json) -> list[Entry]:
    """The log that a record was made from. Raises `Unreadable`, or the record's first `Fault`."""
    referee = _referee_for(require_record(record))
    if fault := _first(_faults_in(record, referee)):
        raise fault
    *entries, last = referee.log
    for seq, player in committed_players(record).items():
        entries[seq - 1] = with_player(entries[seq - 1], player)
    assert isinstance(last.event, GameEnded)
    return [*entries, last._replace(event=replace(last.event, signature=signature_of(record)))]


def check_log(entries: Sequence[Entry], keys: Keys | None = None) -> Report:
    """Check a stored log as its record would be. The game need not be finished."""
    if not entries or not isinstance(created := entries[0].event, GameCreated):
        return Report("", len(entries), Fault(1, "A game starts with game_created."), None)
    referee = Referee([_view_of(entry) for entry in entries], created.seed)
    faults, signed_by = [*_faults_of(referee, to_the_end=False), *_unshown(entries, referee)], None
    if not faults and keys is not None and isinstance(entries[-1].event, GameEnded):
        try:
            signed_by = check_signature(make_record(entries), keys, sound=True)
        except Fault as fault:
            faults.append(fault)
    checked = () if faults else (*ALWAYS_CHECKED, "signature") if signed_by else ALWAYS_CHECKED
    return Report(created.game, len(entries), _first(faults), referee.game, signed_by, checked)


def _referee_for(record: Json) -> Referee:
    events = record["events"]
    require_known_rules(events)
    created = events[0] if events and isinstance(events[0], dict) else {}
    with suppress(ValueError):  # A practice game's seed follows from its first event.
        setup = read.json_object(created.get("setup"))
        return Referee(events, seed_from(read.text(setup.get("seed"))))
    seeds = list(_seeds_in(events))
    for seed in seeds:
        if commitment_to(seed) == created.get("commitment"):
            return Referee(events, seed)
    return BlindReferee(events, seeds[-1] if seeds else bytes(32))


def require_known_rules(events: list[Any]) -> None:
    """Not only the first event names a version: a later one may have ended an older game."""
    for event in events:
        version = event.get("rules_version") if isinstance(event, dict) else None
        if type(version) is int and version > RULES_VERSION:
            raise NewerRecord("rules_version", version, RULES_VERSION)
    if events and isinstance(events[0], dict):
        _require_known_variant(events[0])


def _require_known_variant(created: Json) -> None:
    """A first event that no package could have led to is left for the referee to fault."""
    try:
        name, rules = read.text(created.get("variant")), read.json_object(created.get("rules"))
        version = read.whole_number(created.get("rules_version"))
    except ValueError:
        return
    if (
        version >= FIRST_VERSION_WITH_PACKAGES
        and name not in VARIANTS.built_in
        and NAME.fullmatch(name)
    ):
        try:
            VARIANTS.require(name, rules)
        except UnknownVariant as unknown:
            raise UnknownRules(unknown.detail) from None


def _seeds_in(events: list[Any]) -> Iterator[bytes]:
    """Every seed in any event, since a forger may have moved `game_ended`."""
    for event in events:
        if isinstance(event, dict) and "seed" in event:
            with suppress(ValueError):
                yield read.bytes_in_hex(event["seed"])


def _faults_of(referee: Referee, *, to_the_end: bool) -> Iterator[Fault]:
    try:
        referee.run(to_the_end=to_the_end)
    except Fault as fault:
        yield fault


def _faults_in(record: Json, referee: Referee) -> Iterator[Fault]:
    yield from _faults_of(referee, to_the_end=True)
    if referee.game and referee.game.id != record["game"]:
        theirs, ours = shown(referee.game.id), shown(record["game"])
        yield Fault(1, f"It creates the game {theirs}, but the record is said to be of {ours}.")
    try:
        committed_players(record)
    except Fault as fault:
        yield fault
    if extra := record.keys() - FIELDS[record["format"]]:
        yield Fault(None, f"The field {shown(min(extra))} does not belong in a record.")


def _withheld(record: Json) -> tuple[str, ...]:
    players = committed_players(record).values()
    return tuple(dict.fromkeys(player.id for player in players if player.salt is None))


def _against_notes(
    referee: Referee, commitment: str | None, entropy: tuple[str, ...]
) -> Iterator[Fault]:
    if (game := referee.game) is None:
        return
    recorded = referee.events[0]["commitment"]
    if commitment is not None and commitment.strip().lower() != recorded:
        yield Fault(1, f"Its commitment is {recorded}, not the one that you noted.")
    if game.status != "open":
        starts = (seq for seq, _, event in referee.log if isinstance(event, GameStarted))
        seq = next(starts, game.version)
        for lost in (text for text in entropy if text not in game.entropy):
            found = shown(list(game.entropy))
            yield Fault(seq, f"Your entropy {shown(lost)} is not in the game's, which is {found}.")


def _view_of(entry: Entry) -> Json | None:
    """None for an entry that is too damaged to show. The referee then reports it."""
    with suppress(IndexError, OverflowError):
        return event_view(entry, "all")
    return None


def _unshown(stored: Sequence[Entry], referee: Referee) -> Iterator[Fault]:
    """Checks the stored fields that no view shows, such as the size of a hand."""
    for entry, proved in zip(stored, referee.log, strict=False):
        if _unsigned(entry.event) != proved.event:
            yield Fault(proved.seq, f"This {entry.event.type} is not stored as the rules give it.")


def _unsigned(event: Event) -> Event:
    return replace(event, signature=None) if isinstance(event, GameEnded) else event


def _first(faults: Iterable[Fault]) -> Fault | None:
    """The fault with the lowest `seq`; one without a `seq` comes last."""
    return min(faults, key=lambda fault: fault.seq or float("inf"), default=None)
