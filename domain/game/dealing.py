"""Who deals, and from which pack."""

from .events import DealStarted, Setup
from .shuffle import shuffled
from .state import Game


def next_deal(game: Game) -> DealStarted:
    setup, seed, seats = game.created.setup or Setup(), game.created.seed, len(game.seats)
    if game.deal is not None:
        number, dealer = game.deal.number + 1, (game.deal.dealer + 1) % seats
    elif setup.dealer is not None:
        number, dealer = 1, setup.dealer
    else:
        number, dealer = 1, shuffled(range(seats), "dealer", seed, game.entropy)[0]
    if number <= len(setup.decks):
        deck = setup.decks[number - 1]
    else:
        deck = shuffled(game.variant.pack(), f"deal:{number}", seed, game.entropy)
    return DealStarted(number, dealer, deck, seats, game.variant.hand_size(seats))
