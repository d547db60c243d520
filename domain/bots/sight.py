"""The state of a game, rebuilt from one seat's view and events, so that a bot can ask the rules."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from ..game import VARIANTS, Game, Json, Move, Variant, after
from ..game.cards import JOKER, Card, Cards, cards_named, parse_card
from ..game.events import GameCreated
from ..game.evolve_deal import put
from ..game.melds import extended, swapped
from ..game.state import Deal, Meld, Placement, Seat, replace


@dataclass(frozen=True)
class Sight:
    """In `game`, the unseen cards fill the stock and the other hands in an order of no meaning."""

    view: Json
    game: Game
    unseen: Cards
    known: tuple[Cards, ...]  # By seat: the cards that it is known to hold.
    shunned: tuple[Cards, ...]  # By seat: the cards that it discarded, or left on top of the pile.

    def hiding(self, game: Game) -> Game:
        """A true position of this turn, with the stock and the other hands as they are here."""
        deal, seen = game.current_deal, self.game.current_deal
        hidden = replace(deal, hands=put(seen.hands, deal.turn, deal.hand), stock=seen.stock)
        return replace(self.game, deal=hidden)

    def dealt(self, game: Game, rng: Random) -> Game:
        """A position of this turn, with the hidden cards of the other hands dealt at random."""
        deal, cards = game.current_deal, rng.sample(self.unseen, len(self.unseen))
        hands = [
            hand
            if seat == deal.turn
            else tuple(sorted([*known, *(cards.pop() for _ in hand[len(known) :])]))
            for seat, (hand, known) in enumerate(zip(deal.hands, self.known, strict=True))
        ]
        return replace(game, deal=replace(deal, hands=tuple(hands)))


def sight_of(view: Json, events: list[Json]) -> Sight:
    """For the seat in turn."""
    variant, shown = VARIANTS[view["variant"]].as_logged(view["rules"]), view["deal"]
    past = _Past(view)
    for event in events:
        past.observe(event)
    past.known[shown["turn"]] = [*cards_named(shown["hand"])]
    known = tuple([tuple(sorted(cards)) for cards in past.known])
    pile = cards_named(shown["discard"])
    melds = tuple([Meld(meld["seat"], cards_named(meld["cards"])) for meld in shown["melds"]])

    left = Counter(variant.pack(len(known)))
    on_table = [card.in_hand for meld in melds for card in meld.cards]
    left.subtract([*pile, *on_table, *sum(known, ()), *filter(None, [past.facts.get("wild")])])
    rest = unseen = tuple(left.elements())
    hands = []
    for seat, cards in zip(view["seats"], known, strict=True):
        hidden = seat["cards"] - len(cards)
        hands.append(tuple(sorted(cards + rest[:hidden])))
        rest = rest[hidden:]

    count, dealer = len(hands), shown["dealer"]
    clockwise = (view["seats"][(dealer + step) % count] for step in range(1, count + 1))
    deal = Deal(
        number=shown["number"],
        first_seq=1,
        dealer=dealer,
        hands=tuple(hands),
        stock=rest[: shown["stock"]],
        discard=pile,
        turn=shown["turn"],
        phase=shown["phase"],
        turn_started_at=0,
        playing=tuple([seat["seat"] for seat in clockwise if not (seat["out"] or seat["dropped"])]),
        melds=melds,
        **past.facts,
    )
    seats = tuple(
        Seat(score=seat["score"], resigned=seat["resigned"], out_after=1 if seat["out"] else None)
        for seat in view["seats"]
    )
    shunned = tuple(map(tuple, past.shunned))
    return Sight(view, game_of(variant, deal, seats), unseen, known, shunned)


def game_of(variant: Variant, deal: Deal, seats: tuple[Seat, ...] = (Seat(), Seat())) -> Game:
    created = GameCreated("", variant, ("open",) * len(seats), bytes(32))
    return Game("", variant, created, "", seats, 0, 0, status="active", deal=deal)


def played(game: Game, move: Move) -> Game:
    return after(game, game.variant.play(game, move))


def holding(game: Game, hand: Cards) -> Game:
    """The seat in turn has just drawn from the stock, and has this hand."""
    deal = game.current_deal
    hands = put(deal.hands, deal.turn, hand)
    deal = replace(deal, hands=hands, phase="play", taken=None, claimed=None, melded=False)
    return replace(game, deal=replace(deal, opened_earlier=deal.turn in deal.opened))


class _Past:
    """What only the events tell: some fields of `Deal`, and clues to the other hands."""

    def __init__(self, view: Json) -> None:
        self.known: list[list[Card]] = [[] for _ in view["seats"]]
        self.shunned: list[list[Card]] = [[] for _ in view["seats"]]
        self.facts: dict[str, Any] = {"upcard": JOKER, "placements": (), "drops": ()}
        self.facts |= {"discards": 0, "passes": 0, "stock_turns": 0, "opened": frozenset()}
        self._melds: dict[int, Cards] = {}
        self._top: Card | None = None

    def observe(self, event: Json) -> None:
        facts, seat = self.facts, event.get("seat", 0)
        match event["type"]:
            case "card_drawn":
                facts["opened_earlier"] = seat in facts["opened"]
                if "cards" in event:
                    self.known[seat] += cards_named(event["cards"])
                    facts["claimed"] = parse_card(event["card"])
                elif event["source"] == "discard":
                    facts["taken"] = parse_card(event["card"])
                    self.known[seat].append(facts["taken"])
                elif self._top:
                    self.shunned[seat].append(self._top)
            case "card_discarded":
                self._top = parse_card(event["card"])
                self._forget(seat, (self._top,))
                self.shunned[seat].append(self._top)
                facts.update(discards=facts["discards"] + 1, taken=None, claimed=None, melded=False)
            case "meld_laid":
                cards = cards_named(event["cards"])
                self._place(event, cards, cards)
                facts["melded"] = True
            case "card_laid_off":
                card = parse_card(event["card"])
                self._place(event, (card,), extended(self._melds[event["meld"]], card))
            case "joker_swapped":
                card = parse_card(event["card"])
                self._melds[event["meld"]] = swapped(self._melds[event["meld"]], card)
                self._forget(seat, (card,))
                self.known[seat].append(JOKER)
                facts.update(claimed=JOKER, opened=facts["opened"] | {seat})
            case "player_dropped":
                turns = facts["discards"] + facts["passes"] + len(facts["drops"])
                facts["drops"] += ((seat, turns),)
            case "upcard_passed":
                facts["passes"] += 1
            case "stock_turned":
                facts["stock_turns"] += 1
            case "deal_started":
                facts |= {key: parse_card(event[key]) for key in ("upcard", "wild") if key in event}
                self._top = facts["upcard"]

    def _place(self, event: Json, cards: Cards, meld: Cards) -> None:
        facts, seat = self.facts, event["seat"]
        self._melds[event["meld"]] = meld
        self._forget(seat, cards)
        facts["placements"] += (Placement(seat, cards, meld),)
        facts.update(claimed=None, opened=facts["opened"] | {seat})

    def _forget(self, seat: int, cards: Cards) -> None:
        for card in cards:
            if card.in_hand in self.known[seat]:
                self.known[seat].remove(card.in_hand)
