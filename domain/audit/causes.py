"""Works out from a record's event which command must have caused it."""

from contextlib import suppress
from typing import Any

from ..game import Game, Move, Variant, variant_named
from ..game import commands as do
from ..game import moves as mv
from ..game.clock import timeout_at
from ..game.events import Fixture, Player, Setup
from ..game.scoring import awaits_conclusion
from ..game.state import SECOND
from ..game.versions import first_versions
from . import claim as read
from .claim import Claim
from .comparison import shown


def creation(claim: Claim, following: Any, seed: bytes) -> do.CreateGame:
    """The command behind `game_created`. The creator's name is in the event `following` it."""
    if claim.type != "game_created":
        raise claim.fault(f"A game starts with game_created, not with {shown(claim.type)}.")
    if (version := claim.read("rules_version", read.whole_number)) < 1:
        raise claim.fault(f"There is no rules_version {shown(version)}.")
    creator = claim.read("creator", read.optional(read.text))
    return do.CreateGame(
        game=claim.read("game", read.text),
        variant=logged_variant(claim, version),
        seats=claim.read("seats", read.list_of(read.text)),
        seed=seed,
        creator=None if creator is None else Player(creator, _name_in(following)),
        setup=_setup(claim) if claim.read("practice", read.flag) else None,
        auto_start=claim.read("auto_start", read.flag),
        listed=claim.read("listed", read.flag),
        rematch_of=claim.read("rematch_of", read.optional(read.text)),
        rated=version == 1 or claim.read("rated", read.flag),
        rules_version=version,
        fixture=_fixture(claim) if version >= 3 and "tournament" in claim.fields else None,
    )


def logged_variant(claim: Claim, version: int) -> Variant:
    """The variant with the rules that a game of that version has, and no later ones."""
    logged = claim.read("rules", _rules)
    variant = variant_named(claim.read("variant", read.text), logged)
    since = first_versions(variant.name)
    had = [
        name
        for name in variant.rules
        if (since[name] <= version if name in since else name in logged)
    ]
    return variant.as_logged({name: variant.rules[name] for name in had})


def cause_of(claim: Claim, game: Game, at: int) -> do.Command:
    """The only command whose first event can be this one."""
    if move := _move(claim):
        return do.Play(_seat(claim, game), move)
    match claim.type:
        case "player_joined":
            entropy = claim.read("entropy", read.optional(read.text))
            return do.Join(claim.read("player", read.player), entropy)
        case "player_left":
            return do.Leave(claim.read("player", read.player))
        case "invitation_declined":
            return do.Decline(claim.read("player", read.player))
        case "game_aborted":
            return do.Abort(claim.read("player", read.optional(read.player)))
        case "start_requested":
            entropy = claim.read("entropy", read.optional(read.text))
            return do.Start(game.created.creator or "", entropy, when_full=True)
        case "game_started":
            added = claim.read("entropy", read.list_of(read.text))[len(game.entropy) :]
            return do.Start(game.created.creator or "", added[-1] if added else None)
        case "player_resigned":
            return _resignation(claim, game)
        case "stock_turned" | "deal_ended" if game.turn is not None and not game.current_deal.stock:
            return do.Play(game.turn, mv.DRAW_FROM_STOCK)
        case "deal_scored" | "game_ended" if awaits_conclusion(game):
            return do.Conclude()
        case "turn_timed_out":
            return do.CheckClock(at)
        case "clock_restarted":
            return do.CheckClock(at, _claimed_downtime(claim, game, at))
        case "game_ended" if game.status == "open":
            return do.CheckClock(at)
    raise claim.fault(f"Nothing in the rules leads to {shown(claim.type)} at this point.")


def _move(claim: Claim) -> Move | None:
    match claim.type:
        case "card_drawn":
            taken = claim.read("cards", read.optional(read.cards))
            return mv.Draw("discard", len(taken)) if taken else claim.read("source", _draw)
        case "card_discarded":
            return mv.Discard(claim.read("card", read.card))
        case "meld_laid":
            return mv.LayMeld(claim.read("cards", read.cards))
        case "card_laid_off":
            return mv.LayOff(claim.read("card", read.card), claim.read("meld", read.whole_number))
        case "joker_swapped":
            card, meld = claim.read("card", read.card), claim.read("meld", read.whole_number)
            return mv.SwapJoker(card, meld)
        case "knocked" | "declared":
            show = mv.Knock if claim.type == "knocked" else mv.Declare
            return show(
                claim.read("card", read.card), claim.read("melds", read.list_of(read.cards))
            )
        case "player_dropped":
            return mv.Drop()
        case "upcard_passed":
            return mv.Pass()
    return None


def _claimed_downtime(claim: Claim, game: Game, at: int) -> int:
    """Only the server knows of its outages. The rules still bound the time that it gives back."""
    if game.created.rules_version == 1:
        return 0
    late_by = at - (timeout_at(game) or at)
    return max(claim.read("time_left_ms", read.whole_number) + late_by, 1)


def _resignation(claim: Claim, game: Game) -> do.Play:
    seat = _seat(claim, game)
    if game.seats[seat].bot is not None:
        raise claim.fault(f"Seat {seat} is a bot's, and a bot never resigns.")
    return do.Play(seat, mv.Resign())


def _seat(claim: Claim, game: Game) -> int:
    seat = claim.read("seat", read.whole_number)
    if not 0 <= seat < len(game.seats):
        raise claim.fault(f"This table has no seat {shown(seat)}.")
    return seat


def _draw(source: Any) -> Move:
    if source not in ("stock", "discard"):
        raise ValueError("stock or discard")
    return mv.Draw(source)


def _rules(value: Any) -> dict[str, Any]:
    rules = read.json_object(value)
    if any(isinstance(rule, list | dict) for rule in rules.values()):
        raise ValueError("an object of plain values")
    return rules


def _setup(claim: Claim) -> Setup:
    fixed = Claim(claim.seq, claim.read("setup", read.json_object))
    decks = fixed.read("decks", read.optional(read.list_of(read.cards)))
    return Setup(
        dealer=fixed.read("dealer", read.optional(read.whole_number)),
        decks=decks or (),
        seed=fixed.read("seed", read.optional(read.text)),
    )


def _fixture(claim: Claim) -> Fixture:
    given = Claim(claim.seq, claim.read("tournament", read.json_object))
    to_join = given.read("join_by", read.time) - claim.read("at", read.time)
    return Fixture(
        given.read("id", read.text), given.read("round", read.whole_number), to_join // SECOND
    )


def _name_in(event: Any) -> str:
    """A malformed event gives no name here, and is reported when it is checked itself."""
    with suppress(ValueError):
        return read.player(read.json_object(event).get("player")).name
    return ""
