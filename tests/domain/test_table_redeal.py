import pickle
from collections import Counter

import pytest

from rommi.domain import Refusal, Table
from rommi.domain.game import replay
from rommi.domain.game.cards import fresh_pack, names, parse_cards, spell
from tests.api.tables import deck_with
from tests.domain.game.random_games import positions


def dealt(hand, upcard, **rules):
    """Two seats; seat 0 holds `hand` and plays first, and the other cards come in order."""
    pack = fresh_pack(rules.get("decks", 1), rules.get("jokers", 0))
    hand, upcard = parse_cards(hand), parse_cards(upcard)
    rest = list((Counter(pack) - Counter(hand + upcard)).elements())
    hands = [card for pair in zip(hand, rest[:10], strict=True) for card in pair]
    return Table(rules=rules, dealer=1, decks=[[*hands, *upcard, *rest[10:]]])


def after(table, *moves):
    for move in moves:
        table.play(move)
    return table


def always_held(table, holder, viewer):
    hands = [Counter(names(table.redeal(viewer, seed).hand(holder))) for seed in range(30)]
    return sorted(card for card in hands[0] if all(card in hand for hand in hands))


def test_a_card_taken_from_the_pile_stays_in_that_hand_until_it_is_played():
    table = after(dealt("AS 2S 3S 4H 5H 6H 7D 8D 9D KS", "QH"), "draw discard", "discard KS")
    assert always_held(table, holder=0, viewer=1) == ["QH"]
    after(table, "draw stock", "discard AC", "draw stock", "discard QH")
    assert always_held(table, holder=0, viewer=1) == []


def test_a_swapped_joker_stays_in_that_hand():
    table = dealt("AS 2S 3S 4H 5H 6H JK 8D 9D KS", "QH", jokers=1)
    after(table, "draw stock", "meld 4H JK:5H 6H", "swap_joker 5H 0")
    assert always_held(table, holder=0, viewer=1) == ["JK"]


def test_a_discard_of_the_card_just_taken_shows_what_else_is_held():
    table = dealt("AS 2S 3S 4S 5S 6S 7S 8S 9S QH", "QH", decks=2)
    after(table, "draw discard", "meld AS 2S 3S 4S 5S 6S 7S 8S 9S", "discard QH")
    assert always_held(table, holder=0, viewer=1) == ["QH"]


def past_the_end_of_the_stock(empty_stock):
    """Three seats have thrown away what they drew, and seat 0 has drawn from the new stock."""
    table = Table(seats=3, rules={"empty_stock": empty_stock}, seed=1, dealer=2)
    for card in table.state.deal.stock:
        after(table, "draw stock", f"discard {card}")
    return after(table, "draw stock")


def test_a_stock_that_was_turned_over_keeps_its_order():
    table = past_the_end_of_the_stock("turn_over")
    assert table.redeal(1, seed=1).state.deal.stock == table.state.deal.stock
    assert always_held(table, holder=0, viewer=1) == [table.state.deal.upcard.name]


def test_a_reshuffled_stock_keeps_its_cards_and_loses_its_order():
    table = past_the_end_of_the_stock("reshuffle")
    stock, true_stock = table.redeal(0, seed=1).state.deal.stock, table.state.deal.stock
    assert stock != true_stock
    assert sorted(stock) == sorted(true_stock)


def test_every_unseen_card_is_as_likely_in_the_other_hand():
    table = after(Table("gin", seed=1, dealer=1), "pass", "pass", "draw stock")
    counts = Counter(card for seed in range(400) for card in table.redeal(0, seed).hand(1))
    assert set(counts) == {*table.hand(1), *table.state.deal.stock}
    assert 65 < min(counts.values()) <= max(counts.values()) < 135  # 100, give or take 9.


@pytest.mark.parametrize(
    "setting",
    [
        ("gin", 2, {"deals": 3}, 1),
        ("rummy", 2, {"deals": 2, "jokers": 4}, 2),
        ("rummy", 6, {"deals": 2, "jokers": 2}, 3),
        ("rummy", 5, {"deals": 2, "jokers": 4, "empty_stock": "reshuffle"}, 4),
        ("rummy500", 3, {"deals": 1, "jokers": 2}, 5),
        ("romme", 2, {"deals": 1, "max_turns": 40}, 6),
        ("indian", 4, {"deals": 2, "max_turns": 20}, 7),
    ],
)
def test_games_that_look_alike_to_a_seat_are_redealt_alike(setting):
    for table in list(positions(*setting))[:-1:9]:
        assert_nothing_leaks(table, table.turn)
        assert_nothing_leaks(table, None)


@pytest.mark.parametrize(
    ("variant", "rules", "moves"),
    [
        ("romme", {"first_meld": 75}, "draw stock, meld 2C 3C 4C"),
        ("rummy500", {}, "draw stock, discard 5C, draw stock, discard 2D, draw discard 3"),
    ],
)
def test_the_seat_in_turn_can_still_meet_its_duty(variant, rules, moves):
    hand, other = "2C 3C 4C TS JS QS KS TH JH QH KH 9D 9C", "AD 3H 5S 7C 8H TD JD QC KC 6S 2D 4D 6D"
    deck = deck_with([hand, other], "9S", "5C 7S", variant, rules)
    table = after(Table(variant, 2, rules, dealer=1, decks=[deck]), *moves.split(", "))
    twins = [table.redeal(1, seed) for seed in range(5)]

    assert all(twin.legal_moves() for twin in twins)
    assert len({twin.hand(0) for twin in twins}) == 5
    assert_nothing_leaks(table, 1)


def test_the_cards_of_a_seat_that_dropped_stay_hidden():
    table = after(Table("indian", 3, seed=1, dealer=2), "drop")
    assert always_held(table, holder=0, viewer=1) == []


def test_twin_cards_are_traced_through_reshuffles():
    rules = {"decks": 2, "jokers": 4, "empty_stock": "reshuffle", "deals": 1}
    table = Table(seats=6, rules=rules, seed=1)
    for turn in range(199):
        table.play("draw stock")
        table.play(f"discard {table.hand(table.turn)[turn * 5 % 7]}")
    assert table.state.deal.stock_turns == 2
    for seat in range(6):
        assert_nothing_leaks(table, seat)


def assert_nothing_leaks(table, seat):
    twin = table.redeal(seat, seed=1)
    assert replay(twin.log) == twin.state
    assert twin.events(seat, after=1) == table.events(seat, after=1)
    assert twin.view(seat) | {"commitment": ""} == table.view(seat) | {"commitment": ""}
    decks = [entry.event.deck for entry in twin.log if entry.event.type == "deal_started"]
    assert all(
        sorted(deck) == sorted(table.state.variant.pack(len(table.scores))) for deck in decks
    )
    assert twin.redeal(seat, seed=2).log == table.redeal(seat, seed=2).log != twin.log


def test_the_copy_knows_neither_the_seed_nor_the_next_deal():
    table = Table(rules={"max_turns": 1}, seed="a secret", decks=[fresh_pack()] * 2)
    twin = table.redeal(0)
    for secret in (b"a secret", table.state.created.seed, table.state.commitment.encode()):
        assert secret in pickle.dumps(table)
        assert secret not in pickle.dumps(twin)
    for each in (table, twin):
        each.play("draw stock")
        each.play(each.legal_moves()[-1])
    assert spell(twin.hand(0)) != spell(table.hand(0))


def test_a_finished_game_has_nothing_to_redeal():
    with pytest.raises(Refusal, match="nothing to redeal"):
        after(Table(), "resign").redeal(0)
