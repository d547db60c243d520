"""A Rummy bot that counts the cards it still needs. Try: rommi arena my_bot.py greedy"""

RANKS, SUITS = "A23456789TJQK", "CDHS"
SETS = [{rank + suit for suit in SUITS if suit != skip} for rank in RANKS for skip in SUITS]
RUNS = [
    {rank + suit for rank in (RANKS + "A")[low : low + 3]} for suit in SUITS for low in range(12)
]


def cards_gone(game, events):
    """The cards that will not come from the stock: discarded, taken, or on the table."""
    shown = {event["card"] for event in events if "card" in event}
    melded = {card for meld in game["deal"]["melds"] for card in meld["cards"]}
    return shown | melded | set(game["deal"]["discard"])


def promise(card, hand, gone):
    """Much for a card in a meld, a little for each card to come that would put it in one."""
    if card == "JK":
        return 100
    missing = [meld - {card, *hand} for meld in SETS + RUNS if card in meld]
    if set() in missing:
        return 50
    outs = sum(len(cards) == 1 and not cards & gone for cards in missing)
    return outs - min(RANKS.index(card[0]) + 1, 10) / 5


def choose(game, events):
    deal, gone = game["deal"], cards_gone(game, events)
    moves = {}
    for move in game["legal_moves"]:
        moves.setdefault(move.get("source", move["type"]), []).append(move)

    if deal["phase"] != "play":
        wanted = "discard" in moves and promise(deal["discard"][-1], deal["hand"], gone) >= 50
        return (moves["discard"] if wanted else moves.get("stock") or moves["pass"])[0]

    # A meld on the table gives the others somewhere to lay off, so it waits while they are far off.
    fewest = min(seat["cards"] for seat in game["seats"] if seat["seat"] != game["you"])
    loose = [card for card in deal["hand"] if promise(card, deal["hand"], gone) < 50]
    if "meld" in moves and (fewest <= 4 or len(loose) <= 3):
        return max(moves["meld"], key=lambda move: len(move["cards"]))
    for kind in ("swap_joker", "lay_off"):
        if kind in moves:
            return moves[kind][0]
    endings = moves.get("knock") or moves["discard"]
    return min(endings, key=lambda move: promise(move["card"], deal["hand"], gone))
