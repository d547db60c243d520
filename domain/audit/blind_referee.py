"""A referee for a record whose seed is missing, or is not the one that the server committed to.

Such a record fails in any case. But its first fault may lie well before its last event, so this
referee takes each shuffle on trust, as long as it has the right cards, and checks all the rest.
"""

from dataclasses import replace

from ..game import Game, Json
from ..game.cards import Cards
from ..game.events import CardDrawn, DealStarted, Entry, Event, GameCreated, GameEnded, StockTurned
from . import claim as read
from .claim import Claim
from .errors import Fault
from .referee import Referee


class BlindReferee(Referee):
    """Its `seed` is the one that the record shows, or any other if it shows none."""

    def _expected_event(self, event: Event, claim: Claim) -> Event:
        match event, self.game:
            case DealStarted() as deal, Game() as game:
                return _deal_on_trust(deal, claim, game)
            case StockTurned(reshuffled=True) as turned, _:
                return replace(turned, stock=_any_order(turned.stock, claim, "stock"))
            case CardDrawn(source="stock") as drawn, Game() as game:
                return replace(drawn, card=game.current_deal.stock[0])
            case GameEnded(), _:
                claim.read("seed", read.bytes_in_hex)
                raise claim.fault("The SHA-256 of its seed is not the commitment in seq 1.")
        return event

    def _expected_view(self, entry: Entry, claim: Claim) -> Json:
        view = super()._expected_view(entry, claim)
        if isinstance(entry.event, GameCreated):
            view["commitment"] = claim.read("commitment", read.bytes_in_hex).hex()
        return view


def _deal_on_trust(deal: DealStarted, claim: Claim, game: Game) -> DealStarted:
    setup = game.created.setup
    if deal.deal == 1 and not game.created.fixture and (setup is None or setup.dealer is None):
        dealer = claim.read("dealer", read.whole_number)
        deal = replace(deal, dealer=dealer % deal.seats)
    if setup and deal.deal <= len(setup.decks):
        return deal
    deck = _any_order(deal.deck, claim, "deck")
    if deck == deal.deck:
        raise Fault(1, "Its commitment is not the SHA-256 of the seed that the cards come from.")
    return replace(deal, deck=deck)


def _any_order(cards: Cards, claim: Claim, field: str) -> Cards:
    order = claim.read(field, read.cards)
    if sorted(order) != sorted(cards):
        raise claim.fault(f"Its {field} does not hold the {len(cards)} cards that were shuffled.")
    return order
