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


def needs(card, cards):
    """For each meld of three with this card, what `cards` lack of it."""
    return [meld - {card, *cards} for meld in SETS + RUNS if card in meld]


def melds_with(card, cards):
    return card == "JK" or set() in needs(card, cards)


def promise(card, loose, gone, hurry):
    """One for each card to come that would meld this one, less a share of its points."""
    if card not in loose:
        return 100
    outs = sum(len(lack) == 1 and not lack & gone for lack in needs(card, loose))
    return outs - min(RANKS.index(card[0]) + 1, 10) * (0.6 if hurry else 0.15)


def choose(game, events):
    deal, moves = game["deal"], {}
    for move in game["legal_moves"]:
        moves.setdefault(move.get("source", move["type"]), []).append(move)
    tame = [card for card in deal["hand"] if card not in deal.get("wild_cards", [])]
    loose = [card for card in tame if not melds_with(card, deal["hand"])]

    if deal["phase"] != "play":
        homes = [deal["hand"], *(meld["cards"] for meld in deal["melds"])]
        if "discard" in moves and any(melds_with(deal["discard"][-1], home) for home in homes):
            return moves["discard"][0]
        return (moves.get("stock") or moves["pass"])[0]

    # A meld on the table gives the others somewhere to lay off, so it waits while they are far off.
    fewest = min(seat["cards"] for seat in game["seats"] if seat["seat"] != game["you"])
    if "meld" in moves and (fewest <= 4 or len(loose) <= 5):
        return max(moves["meld"], key=lambda move: len(move["cards"]))
    for move in moves.get("swap_joker", []) + moves.get("lay_off", []):
        if move["card"] in loose or fewest <= 4 or "meld" not in moves:
            return move
    endings = moves.get("knock") or moves.get("declare") or moves.get("discard")
    if not endings:  # A duty comes first, and every legal move helps to meet it.
        return game["legal_moves"][0]
    gone = cards_gone(game, events)
    return min(endings, key=lambda move: promise(move["card"], loose, gone, hurry=fewest <= 3))
