import random
from collections import Counter

import numpy as np
import pytest

from rommi import learning
from rommi.domain import Refusal, Table
from rommi.domain.game import VARIANTS
from rommi.domain.game.cards import CARDS, fresh_pack, parse_cards
from rommi.domain.game.logged_moves import move_starting
from rommi.domain.game.melds import MeldRules
from rommi.domain.game.moves import LayMeld
from rommi.learning import Encoding
from tests.domain.game.random_games import settings, some_move

# Every third takes in each number of seats, packs and jokers.
TABLES = list(settings())[::3]


def named(plane):
    return {CARDS[card].name: plane.item(card) for card in plane.nonzero()[0].tolist()}


def counted(cards):
    return Counter(card.in_hand.name for card in cards)


def same(one, other):
    return one.keys() == other.keys() and all(np.array_equal(one[key], other[key]) for key in one)


def stacked(*hands, rest, variant="rummy", **rules):
    """Seat 0 begins. `rest` is the upcard and the top of the stock."""
    dealt = [card for each in zip(*map(parse_cards, hands), strict=True) for card in each]
    top = [*dealt, *parse_cards(rest)]
    others = Counter(fresh_pack(rules.get("decks", 1), rules.get("jokers", 0))) - Counter(top)
    deck = [*top, *others.elements()]
    rules = {name: value for name, value in rules.items() if name in VARIANTS[variant].options()}
    return Table(variant, len(hands), rules, seed=0, dealer=len(hands) - 1, decks=[deck])


def fields_after(table, *moves, seat=0):
    for move in moves:
        table.play(move)
    encoding = Encoding.of(table.view(seat))
    return encoding.fields(encoding.observe(table.view(seat), table.events(seat))["observation"])


def check_against_the_state(env, seat, fields):
    game = env.table.state
    deal, seats, pack = game.deal, len(game.seats), len(game.variant.pack(len(game.seats)))
    order = [(seat + step) % seats for step in range(seats)]
    most_cards = pack if "claimed" in fields else game.variant.hand_size(seats) + 1
    assert named(fields["hand"]) == counted(deal.hands[seat])
    assert named(fields["pile"]) == counted(deal.discard)
    assert named(fields["top"]) == counted(deal.discard[-1:])
    assert named(fields["taken"]) == counted(filter(None, [deal.taken]))
    places = {card.name: place / pack for place, card in enumerate(deal.discard, 1)}
    assert named(fields["pile_order"]) == pytest.approx(places)
    assert round(fields["stock_size"][0] * pack) == len(deal.stock)
    assert round(fields["turns"][0] * game.variant.max_turns) == deal.discards
    assert order[fields["dealer"].argmax()] == deal.dealer
    for row, other in enumerate(order):
        assert round(fields["cards"][row, 0] * most_cards) == len(deal.hands[other])
        assert Counter(named(fields["held"][row])) <= counted(deal.hands[other])
    if "wild" in fields:
        assert named(fields["wild"]) == counted([deal.wild])
        dropped, out = ([order[row] for row in fields[f].nonzero()[0]] for f in ("dropped", "out"))
        assert set(dropped) == set(dict(deal.drops))
        assert set(out) == set(order) - {*deal.playing, *dropped}
    if "claimed" in fields:
        assert named(fields["claimed"]) == counted(filter(None, [deal.claimed]))
        for row, other in enumerate(order):
            placed = [card for each in deal.placements if each.seat == other for card in each.cards]
            assert named(fields["placed"][row]) == counted(placed)
    if "melds" in fields:
        melds = [counted(meld.cards) for meld in deal.melds]
        assert [named(plane) for plane in fields["melds"] if plane.any()] == melds
        owners = [order[column.argmax()] for column in fields["owner"].T if column.any()]
        assert owners == [meld.seat for meld in deal.melds]
        assert fields["melded"][0] == deal.melded
        if deal.phase == "play":
            assert fields["opened"][order.index(deal.turn), 0] == deal.opened_earlier
        if deal.stock_turns and game.variant.rules.get("empty_stock") == "turn_over":
            assert named(fields["stock"]) == counted(deal.stock)
            assert named(fields["stock_order"] == 1) == counted(deal.stock[:1])


@pytest.mark.parametrize(("variant", "seats", "rules", "seed"), TABLES)
def test_in_random_games_every_observation_is_true_fair_and_the_same_for_a_bot(
    variant, seats, rules, seed
):
    env, rng = learning.env(variant, seats, rules), random.Random(seed)
    twin, encoding = learning.env(variant, seats, rules), env.encoding
    env.reset(seed)
    table = env.table
    while not table.finished:
        mask = env.last()[0]["action_mask"]
        legal = [encoding.actions(move) for move in table.legal_moves()]
        assert len(set(legal)) == len(legal) > 0
        assert set(np.flatnonzero(mask.view(bool))) == {steps[0] for steps in legal}
        if not mask[other := rng.randrange(len(mask))]:
            with pytest.raises(Refusal):
                env.step(other)

        # Cells are updated and never rebuilt, so a sample of positions finds a mistake.
        seat, luck = rng.choice([table.turn, rng.randrange(seats)]), rng.random()
        if luck < 0.3:
            seen = env.observe(f"player_{seat}")
            check_against_the_state(env, seat, encoding.fields(seen["observation"]))
        if luck < 0.05:
            assert seen in env.observation_space(f"player_{seat}")
            assert same(seen, encoding.observe(table.view(seat), table.events(seat)))
            twin.reset(options={"table": table.redeal(seat, seed)})
            assert same(seen, twin.observe(f"player_{seat}"))
        for action in encoding.actions(some_move(table, rng)):
            env.step(action)
    last = env.observe("player_0")
    check_against_the_state(env, 0, encoding.fields(last["observation"]))
    assert same(last, encoding.observe(table.view(0), table.events(0)))


@pytest.mark.parametrize("ace", ["low", "either", "around"])
def test_every_meld_of_the_richest_hands_has_an_action(ace):
    encoding = Encoding("rummy", 2, {"decks": 2, "jokers": 4, "ace": ace})
    for cards in ("AS 2S 3S TS JS QS KS", "2H 3H 4H 5H 6H 7H 8H", "9C 9C 9D 9D 9H 9H 9S"):
        melds = list(map(LayMeld, MeldRules(ace).melds_in(parse_cards(f"{cards} JK JK JK JK"))))
        assert encoding.mask(melds).sum() == len(melds) > 30


def test_every_way_through_the_steps_of_a_run_ends_in_a_legal_move_that_nobody_else_sees_coming():
    hands = ("9H TH JH KH AH 2C 2D 5S 7S 8D 4C JK JK", "3C 3D 4D 5D 6C 7C 8C 9S TS JS QS KS 6H")
    table = stacked(*hands, rest="3S 4S", variant="romme", decks=2, jokers=6)
    table.play("draw stock")
    env, made = learning.env("romme"), []

    def explore(*begun):
        env.reset(options={"table": table})
        others = env.observe("player_1")
        for action in begun:
            env.step(action)
        if env.table.version > table.version:
            made.append(move_starting(env.table.log[-1].event, table.state))
            return
        seen, jokers = env.observe("player_0"), [env.encoding.move(each).card for each in begun]
        assert same(others, env.observe("player_1"))
        assert same(seen, env.encoding.observe(table.view(0), table.events(0), begun))
        assert named(env.encoding.fields(seen["observation"])["jokers_for"]) == counted(jokers)
        assert seen["action_mask"].any()
        if begun:
            with pytest.raises(Refusal, match="No legal move begins with these steps: joker_for"):
                env.step(env.encoding.action("discard 4C"))
        for action in seen["action_mask"].nonzero()[0].tolist():
            explore(*begun, action)

    explore()
    assert Counter(made) == Counter(table.legal_moves())
    steps = [
        str(env.encoding.move(each)) for each in env.encoding.actions("meld JK:TH JH JK:QH KH")
    ]
    assert steps == ["joker_for TH", "joker_for QH", "meld TH JH QH KH"]
    with pytest.raises(Refusal, match="several steps"):
        env.encoding.action("meld JH JK:QH KH")


def test_a_seat_remembers_what_the_other_took_passed_and_threw():
    hands = ("AC 2C 3C 4D 5D 6D 9H 9S 9C KD", "4C 5C 7H 7S 7D TS JS QS 2H 8D")
    table = stacked(*hands, rest="3S KH QH", variant="gin")
    moves = ("pass", "draw discard", "discard 8D", "draw stock", "discard KD", "draw stock")
    mine, theirs = fields_after(table, *moves), fields_after(table, seat=1)
    assert [named(row) for row in mine["held"]] == [{}, {"3S": 1}]
    assert [named(row) for row in mine["passed"]] == [{"3S": 1, "8D": 1}, {"KD": 1}]
    assert [named(row) for row in mine["discarded"]] == [{"KD": 1}, {"8D": 1}]
    assert (named(mine["upcard"]), list(mine["phase"])) == ({"3S": 1}, [0, 0, 1])
    assert np.array_equal(theirs["passed"], mine["passed"][::-1])
    assert named(fields_after(table, "discard 3S")["held"][1]) == {}


def test_the_last_observation_shows_the_knock():
    hands = ("AC 2C 3C 4D 5D 6D 9H 9S 9C KD", "4C 5C 7H 7S 7D TS JS QS 2H 8D")
    table = stacked(*hands, rest="3S", variant="gin", deals=1)
    fields = fields_after(table, "draw discard", "knock KD")
    assert (named(fields["top"]), named(fields["hand"])) == ({"KD": 1}, {"3S": 1})
    assert list(fields["cards"][:, 0]) == pytest.approx([1 / 11, 10 / 11])
    assert not fields["phase"].any()


def test_jokers_on_the_table_say_what_takes_their_place():
    hands = ("4H JK 6H 2C 2D 8S 9S TC JD KS", "5H 7H AC AD 3S 4S 8C 9D QC QD")
    table = stacked(*hands, rest="KH KD KC", jokers=1)
    fields = fields_after(table, "draw stock", "meld 4H JK:5H 6H", "discard KS")
    assert named(fields["swaps"][0]) == {"5H": 1}
    assert named(fields["fits"]) == {"3H": 1, "7H": 1, "JK": 1}
    fields = fields_after(table, "draw stock", "swap_joker 5H 0", "lay_off 7H 0")
    assert not fields["swaps"].any()
    assert named(fields["fits"]) == {"3H": 1, "8H": 1, "JK": 1}
    assert named(fields["held"][1]) == {"JK": 1}


@pytest.mark.parametrize(("rule", "known"), [("turn_over", 1), ("reshuffle", 0)])
def test_the_order_of_a_new_stock_is_known_only_if_it_was_not_shuffled(rule, known):
    table = Table("rummy", 6, {"empty_stock": rule}, seed=1, dealer=5)
    while table.state.deal.stock:
        table.play("draw stock")
        table.play(table.legal_moves()[-1])
    pile, row = table.state.deal.discard, table.turn
    fields = fields_after(table, "draw stock")
    assert named(fields["held"][row]) == counted(pile[:known])
    assert named(fields["stock"]) == counted(pile[known:])
    order = {card.name: 1 / place for place, card in enumerate(pile[1:], 1) if known}
    assert named(fields["stock_order"]) == pytest.approx(order)


def test_scores_are_shares_of_the_goal_with_ones_own_first():
    hands = ("AC 2C 3C 4D 5D 6D 9H 9S 9C KD", "4C 5C 7H 7S 7D TS JS QS 2H 8D")
    for rules, goal, left in (({"target_score": 50}, 50, 0), ({"deals": 4}, 400, 0.5)):
        table = stacked(*hands, rest="3S", variant="gin", **rules)
        fields = fields_after(table, "draw discard", "knock KD", seat=1)
        assert list(fields["score"][:, 0]) == pytest.approx([0, 7 / goal])
        assert fields["deals_left"][0] == left


def test_a_total_below_zero_shows():
    env = learning.env("rummy500", rules={"deals": 1, "max_turns": 1})
    env.step(0)
    env.step(env.encoding.action(env.table.legal_moves()[-1]))
    seen = env.observe("player_0")
    scores = env.encoding.fields(seen["observation"])["score"][:, 0]
    assert list(scores * 100) == pytest.approx(env.table.scores)
    assert max(scores) < 0
    assert seen in env.observation_space("player_0")


def test_an_observation_is_scaled_by_the_rules_of_its_own_game():
    table = Table("gin", rules={"deals": 4})
    seen = Encoding().observe(table.view(0), table.events(0))
    assert Encoding().fields(seen["observation"])["deals_left"] == 0.75


def test_what_is_no_observation_is_named():
    table, encoding = Table("gin"), Encoding()
    table.play("pass")
    with pytest.raises(ValueError, match="a seat's view"):
        encoding.observe(table.view(None), table.events(None))
    with pytest.raises(ValueError, match="back to deal_started"):
        encoding.observe(table.view(0), table.events(0)[1:])
    with pytest.raises(ValueError, match=r"'rummy'.* cannot play .*'gin'"):
        Encoding("rummy").observe(table.view(0), table.events(0))
    with pytest.raises(ValueError, match="636 cells"):
        encoding.fields(np.zeros(1119))
    with pytest.raises(Refusal, match="never in legal_moves"):
        encoding.action("lay_off 7H 0")
