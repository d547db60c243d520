"""An event as one viewer may see it. Whatever is not named here stays hidden.

With all cards open, these views are the events of a record, which is signed. So the view of a
stored event must never change: show a new field only for the events that were logged with it.
"""

from . import events as ev
from .cards import names
from .deadwood import Arrangement
from .fixtures import fixture_view
from .game_view import Viewer, player_view
from .moves import Json
from .shuffle import commitment_to
from .times import format_time


def event_view(entry: ev.Entry, viewer: Viewer) -> Json:
    seq, at, event = entry
    view = {"seq": seq, "type": event.type, "at": format_time(at), **_public(event, at)}
    if event.since > 1:  # In an older game, this is what tells an older verifier to upgrade.
        view["rules_version"] = event.since
    return view if viewer is None else view | _private(event, viewer)


def _public(event: ev.Event, at: int) -> Json:
    match event:
        case ev.CardDrawn():
            seen: Json = {"card": event.card.name} if event.source == "discard" else {}
            if isinstance(event, ev.PileTaken):
                seen["cards"] = names((event.card, *event.above))
            return {"seat": event.seat, "source": event.source, **seen}
        case ev.CardDiscarded():
            return {"seat": event.seat, "card": event.card.name}
        case ev.MeldLaid():
            return {"seat": event.seat, "meld": event.meld, "cards": names(event.cards)}
        case ev.CardLaidOff() | ev.JokerSwapped():
            return {"seat": event.seat, "meld": event.meld, "card": event.card.name}
        case ev.StockTurned():
            return {"reshuffled": event.reshuffled}
        case ev.Knocked() | ev.Declared():
            melds = [names(meld) for meld in event.melds]
            return {"seat": event.seat, "card": event.card.name, "melds": melds}
        case ev.ClockRestarted() if event.time_left_ms is not None:
            return {"seat": event.seat, "time_left_ms": event.time_left_ms}
        case (
            ev.UpcardPassed()
            | ev.PlayerDropped()
            | ev.TurnTimedOut()
            | ev.ClockRestarted()
            | ev.PlayerResigned()
        ):
            return {"seat": event.seat}
        case ev.DealStarted():
            return _deal_started(event)
        case ev.DealEnded():
            return _deal_ended(event)
        case ev.DealScored():
            outcome = {"deal": event.deal, "winner": event.winner, "points": event.points}
            return {**outcome, "scores": list(event.scores)}
        case ev.GameCreated():
            return _game_created(event, at)
        case ev.PlayerJoined():
            player = player_view(event.player)
            return {"seat": event.seat, "player": player, "entropy": event.entropy}
        case ev.PlayerLeft() | ev.InvitationDeclined():
            return {"seat": event.seat, "player": player_view(event.player)}
        case ev.StartRequested():
            return {"entropy": event.entropy}
        case ev.GameAborted():
            return {"player": event.player and player_view(event.player)}
        case ev.GameStarted():
            return {"entropy": list(event.entropy)}
        case ev.GameEnded():
            standing = {"winners": list(event.winners), "scores": list(event.scores)}
            return {**standing, "seed": event.seed.hex(), "reason": event.reason}
    raise NotImplementedError(f"{event.type} has no view")


def _private(event: ev.Event, viewer: Viewer) -> Json:
    match event:
        case ev.CardDrawn() if viewer in (event.seat, "all"):
            return {"card": event.card.name}
        case ev.DealStarted() if isinstance(viewer, int):
            return {"hand": names(event.hand(viewer))}
        case ev.DealStarted() if viewer == "all":
            return {"deck": names(event.deck)}
        case ev.StockTurned() if viewer == "all":
            return {"stock": names(event.stock)}
        case ev.GameCreated() if viewer == "all" and event.setup is not None:
            return {"setup": _setup(event.setup)}
    return {}


def _game_created(event: ev.GameCreated, at: int) -> Json:
    return {
        "game": event.game,
        "variant": event.variant.name,
        "rules": dict(event.variant.rules),
        "rules_version": event.rules_version,
        "seats": list(event.seats),
        "commitment": commitment_to(event.seed),
        "practice": event.setup is not None,
        "creator": event.creator,
        "auto_start": event.auto_start,
        "listed": event.listed,
        "rematch_of": event.rematch_of,
        **({"rated": event.rated} if event.rules_version > 1 else {}),
        **({"tournament": fixture_view(event.fixture, at)} if event.fixture else {}),
    }


def _setup(setup: ev.Setup) -> Json:
    decks = [names(deck) for deck in setup.decks] or None
    fixed = {"dealer": setup.dealer, "decks": decks, "seed": setup.seed}
    return {name: value for name, value in fixed.items() if value is not None}


def _deal_started(event: ev.DealStarted) -> Json:
    view: Json = {"deal": event.deal, "dealer": event.dealer, "upcard": event.upcard.name}
    if event.wild:
        view["wild"] = event.wild.name
    if event.out:
        view["out"] = list(event.out)
    return view


def _deal_ended(event: ev.DealEnded) -> Json:
    view: Json = {"deal": event.deal, "reason": event.reason}
    view["hands"] = [names(hand) for hand in event.hands]
    if event.arrangements:
        view["arrangements"] = [_arrangement(*each) for each in enumerate(event.arrangements)]
    return view


def _arrangement(seat: int, arrangement: Arrangement) -> Json:
    return {
        "seat": seat,
        "melds": [names(meld) for meld in arrangement.melds],
        "lay_offs": [{"card": card.name, "meld": meld} for card, meld in arrangement.lay_offs],
        "unmatched": names(arrangement.unmatched),
        "deadwood": arrangement.deadwood,
    }
