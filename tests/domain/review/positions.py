from rommi.domain import Table
from tests.api.tables import deck_with

OTHER = "AD 3H 5S 7C 8H TD JS QH KC 6S"


def dealt(hand, upcard, *moves, variant="rummy", stock="", other=OTHER, **rules):
    """A table for two after these moves. Seat 0 has the hand, and moves first."""
    deck = deck_with([hand, other], upcard, stock, variant, rules)
    table = Table(variant, 2, rules, seed=1, dealer=1, decks=[deck])
    for move in moves:
        table.play(move)
    return table
