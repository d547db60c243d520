"""Practice games whose first deal is known."""

from rommi.domain.game.cards import fresh_pack, names

# A hand that cannot meld, nor use any card that the tests discard.
NOTHING = "AC 3C 6C 2D 8D QD AS 4S 7S TS"


def dealt(hand, upcard, stock, *, other=NOTHING, jokers=0, packs=1):
    """The `practice` of a game for two in which seat 0 holds `hand` and plays first."""
    top = [card for pair in zip(hand.split(), other.split(), strict=True) for card in pair]
    top += [upcard, *stock.split()]
    rest = names(fresh_pack(packs, jokers))
    for card in top:
        rest.remove(card)
    return {"dealer": 1, "decks": [top + rest]}


# Seat 0 can take the upcard, meld all the hearts and discard the king.
ONE_TURN = dealt("2H 3H 4H 5H 6H 7H 8H 9H TH KC", upcard="JH", stock="5D")
ALL_HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H TH JH"

ORDINARY = dealt("4H 5H 6H 7H 9C 9D 9S JC KD 2S", upcard="QH", stock="KH 5C")
WITH_A_JOKER = dealt("5H 6H 7H JK 9C 9D 2S JC KD 4C", upcard="QH", stock="KH", jokers=1)
