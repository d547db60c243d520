"""Who deals, and from which pack."""

from .events import DealStarted, Setup
from .fixtures import FIRST_DEALER
from .shuffle import shuffled
from .state import Game


def next_deal(game: Game) -> DealStarted:
    setup, seed, seats = game.created.setup or Setup(), game.created.seed, len(game.seats)
    variant = game.variant
    out = tuple([number for number, seat in enumerate(game.seats) if seat.out_after])
    if game.deal is not None:
        clockwise = ((game.deal.dealer + step) % seats for step in range(1, seats))
        number, dealer = game.deal.number + 1, next(seat for seat in clockwise if seat not in out)
    elif game.created.fixture is not None:
        number, dealer = 1, FIRST_DEALER
    elif setup.dealer is not None:
        number, dealer = 1, setup.dealer
    else:
        number, dealer = 1, shuffled(range(seats), "dealer", seed, game.entropy)[0]
    if number <= len(setup.decks):
        deck = setup.decks[number - 1]
    else:
        deck = shuffled(variant.pack(seats), f"deal:{number}", seed, game.entropy)
    size = variant.hand_size(seats)
    return DealStarted(number, dealer, deck, seats, size, out, variant.shows_wild_card)
