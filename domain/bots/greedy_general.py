"""`greedy` in any variant but Basic Rummy and Gin. As a yardstick, its play never changes."""

from ..game import Game, Json, Move, parse_move
from ..game.cards import ACE, KING, Card, Cards, with_card, without
from ..game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Draw, Pass, Show, SwapJoker
from ..game.variants.melding import cards_played
from .greedy import cards_go_round
from .sight import played, sight_of


def play(view: Json, events: list[Json]) -> Json:
    game, moves = sight_of(view, events).game, [*map(parse_move, view["legal_moves"])]
    if game.current_deal.phase == "play":
        return _play(game, moves).body()
    if TAKE_DISCARD in moves and (_can_use_top(game) or cards_go_round(view, events)):
        return TAKE_DISCARD.body()
    deep = [move for move in moves if isinstance(move, Draw) and move.count > 1]
    return next(move for move in (*deep, DRAW_FROM_STOCK, Pass(), *moves) if move in moves).body()


def _play(game: Game, moves: list[Move]) -> Move:
    variant, deal = game.variant, game.current_deal
    if shows := [move for move in moves if isinstance(move, Show)]:
        return min(shows, key=lambda show: variant.count(without(deal.hand, show.card), deal))
    if swaps := [move for move in moves if isinstance(move, SwapJoker)]:
        return swaps[0]
    if placings := [move for move in moves if cards_played(move)]:
        return max(placings, key=lambda move: _size(game, cards_played(move)))
    counted, loose = _counted(game, deal.hand), _loose(game, deal.hand)

    def uselessness(discard: Discard) -> tuple[int, ...]:
        card = discard.card
        alone = not any(_are_partners(card, other) for other in loose if other in counted)
        wild, value = variant.is_wild(card, deal), variant.value(card, deal)
        return not wild, card in counted, card in loose, alone, value, card.rank, card.suit

    discards = [move for move in moves if isinstance(move, Discard)]
    return max(discards, key=uselessness) if discards else moves[0]


def _can_use_top(game: Game) -> bool:
    variant, deal, taken = game.variant, game.current_deal, played(game, TAKE_DISCARD)
    top, hand = deal.discard[-1], with_card(deal.hand, deal.discard[-1])
    if variant.is_wild(top, deal) or variant.count(hand, deal) < variant.count(deal.hand, deal):
        return True
    if len(_loose(game, hand)) <= len(_loose(game, deal.hand)):
        return True
    return any(
        top in cards_played(move) or (isinstance(move, SwapJoker) and move.card is top)
        for move in variant.legal_moves(taken.current_deal)
    )


def _size(game: Game, cards: Cards) -> tuple[int, int, int]:
    values = [game.variant.value(card, game.current_deal) for card in cards if not card.is_joker]
    return len(values), -len(cards), sum(values)


def _counted(game: Game, hand: Cards) -> set[Card]:
    """The cards whose points count against a hand in full."""
    variant, deal = game.variant, game.current_deal
    whole = variant.count(hand, deal)
    return {
        card
        for card in hand
        if variant.count(without(hand, card), deal) <= whole - variant.value(card, deal)
    }


def _loose(game: Game, hand: Cards) -> Cards:
    """What is left of the cards that are not wild, after taking out meld after longest meld."""
    rest = tuple([card for card in hand if not game.variant.is_wild(card, game.current_deal)])
    while melds := game.variant.meld_rules.melds_in(rest):
        rest = without(rest, *max(melds, key=len))
    return rest


def _are_partners(card: Card, other: Card) -> bool:
    if card.suit == other.suit:
        low, high = sorted((card.rank, other.rank))
        return high - low in (1, 2) or (low == ACE and high >= KING - 1)
    return card.rank == other.rank
