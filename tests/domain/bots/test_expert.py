import random

import pytest

from rommi.domain import Table
from rommi.domain.bots import BOTS
from rommi.domain.bots.expert import masks, value_gin, value_rummy
from rommi.domain.bots.expert.gin import gin_observation
from rommi.domain.bots.expert.gin_features import Stakes
from rommi.domain.bots.expert.gin_hands import FittingHands
from rommi.domain.bots.expert.gin_knock import showdown, shown
from rommi.domain.bots.expert.memory import Memory, bag_of, mask
from rommi.domain.bots.expert.network import Layer, network_for
from rommi.domain.bots.expert.openings import NO_OPENINGS
from rommi.domain.bots.expert.rummy_hand import stuck
from rommi.domain.bots.expert.standing import KNOCKED, UNDERCUT
from rommi.domain.game import game_view
from rommi.domain.game.cards import NATURALS, parse_cards
from rommi.domain.game.deadwood import arrange, defend, least_deadwood
from rommi.domain.game.melds import MeldRules
from tests.positions import given, played


def move_by(name, table):
    return BOTS[name].choose(table.view(table.turn), table.events(table.turn))


def after_its_turn(game):
    while game.turn == 0:
        game = played(game, BOTS["expert"].choose(game_view(game, 0), []))
    return game


def random_hands(count):
    rng = random.Random(1)
    for _ in range(count):
        near = [card for card in NATURALS if (card.rank + count) % 13 < 7]
        yield tuple(sorted(rng.sample(rng.choice([NATURALS, near]), 11)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "rules"), [("gin", {}), ("rummy", {}), ("rummy", {"decks": 2, "jokers": 2})]
)
def test_it_outscores_greedy_on_the_same_cards(variant, rules):
    expert = greedy = 0
    for seat in (0, 1):
        table = Table(variant, 2, {"deals": 20, "max_turns": 50, **rules}, seed="test")
        while not table.finished:
            table.play(move_by("expert" if table.turn == seat else "greedy", table))
        expert, greedy = expert + table.scores[seat], greedy + table.scores[1 - seat]
    assert expert > 1.2 * greedy


def test_it_takes_a_discard_that_melds_with_its_joker():
    table = {"melds": ["AC AH AS", "3C 3D 3H", "5C 5D 5S", "QC QH QS"], "stock": "AD " * 18}
    game = given("7S JK 2C KD", others=["KC QD 4H 9D"], pile="8S", phase="draw", jokers=1, **table)
    assert BOTS["expert"].choose(game_view(game, 0), [])["source"] == "discard"


@pytest.mark.parametrize(
    "position",
    [
        {"hand": "2C 3C 4C 5C 7H 8H KD", "melds": ["4H 5H 6H"]},
        {"hand": "7C 7D 7H 8H", "melds": ["4H 5H 6H", "7S 8S 9S"]},
        {"hand": "QS KS AS 9D"},
        {"hand": "KS AS 2S 9D", "ace": "around"},
        {"hand": "2C 3C 4C 9D 9H 9S KD", "multiple_melds": True},
        {"hand": "7H 8H 9H", "melds": ["4H 5H 6H"], "final_discard": True},
        {"hand": "2C 3C 4C 7H KD", "melds": ["4H 5H 6H"], "meld_before_lay_off": True},
        {"hand": "2C 4C JK KD", "jokers": 1},
        {"hand": "9C 9D 5H KD", "melds": ["4H JK:5H 6H"], "jokers": 1},
        {"hand": "JK 8H KD", "melds": ["4H 5H 6H"], "jokers": 1},
        {"hand": "9C 9C 9D KD", "decks": 2},
        {"hand": "9C 9C JK KD", "decks": 2, "jokers": 1},
        {"hand": "9C 9C 9D 9D KD", "decks": 2},
        {"hand": "7H 7H KD", "melds": ["4H 5H 6H", "7C 7D 7S"], "decks": 2},
        {"hand": "9C JK JK KD", "jokers": 2},
        {"hand": "2C 3C 5C 7C JK JK KD", "jokers": 2},
        {"hand": "JK JK", "melds": ["4H 5H 6H"], "jokers": 2, "final_discard": True},
    ],
)
def test_it_goes_out_when_it_can(position):
    assert after_its_turn(given(**position)).deal.hands[0] == ()


@pytest.mark.parametrize(
    ("hand", "rules", "left"),
    [
        ("9C 9C 9D 2S", {}, "2S"),
        ("9C 9C 9D 2S", {"distinct_suits": True}, "9C 9C 9D 2S"),
        ("4H 4H 5H 5H 6H 6H", {}, ""),
        ("7H 7H 7C 8H 9H 7C", {}, ""),
        ("4H 5H 7H JK KS", {}, "KS"),
        ("KS KS JK 2D", {}, "2D"),
        ("2C 9D JK", {}, "2C 9D JK"),
        ("2C 9D JK JK", {}, "2C"),
    ],
)
def test_it_knows_which_cards_are_stuck_with_jokers_and_two_packs(hand, rules, left):
    starts, distinct = masks.RUN_STARTS["either"], rules.get("distinct_suits", False)
    found = stuck(bag_of(parse_cards(hand)), NO_OPENINGS, starts, distinct)
    assert found == bag_of(parse_cards(left))


@pytest.mark.parametrize(("variant", "value"), [("gin", value_gin), ("rummy", value_rummy)])
def test_it_values_legal_moves_and_plays_the_best(variant, value):
    table, widest = Table(variant, 2, {"deals": 1}, seed=3), 0
    while not table.finished:
        game, events = table.view(table.turn), table.events(table.turn)
        ways, move = value(game, events), move_by("expert", table)
        assert all(first in game["legal_moves"] for first, _ in ways)
        assert (move, max(worth for _, worth in ways)) in ways
        widest = max(widest, len(ways))
        table.play(move)
    assert widest > 6


def test_it_holds_a_meld_until_its_rival_is_about_to_go_out():
    def melds_after_its_turn(opponent, melds):
        hand = "9H TH JH 2C 4D 7S JD KC 3S 6C QS"
        game = given(hand, others=[opponent], melds=melds, stock="AD " * 22)
        return len(after_its_turn(game).deal.melds) - len(melds)

    assert melds_after_its_turn("AC 3C 5C 7C 9C 2D 6D 8D TD QD", []) == 0
    assert melds_after_its_turn("QD", ["AC AH AS", "5C 5D 5S", "8C 8D 8H"]) == 1


def test_it_knocks_early_and_later_plays_on_for_gin_or_an_undercut():
    def move_after(shed, stock):
        hand = "AC 2C 3C 7D 7H 7S AH 2D 2S 3H KD"
        game = given(
            hand, others=["AD " * 10], pile=f"KH {shed}", stock="AD " * stock, variant="gin"
        )
        events = [{"type": "card_discarded", "seat": 1, "card": card} for card in shed.split()]
        return BOTS["expert"].choose(game_view(game, 0), events)

    assert move_after("KS", stock=29) == {"type": "knock", "card": "KD"}
    assert move_after("KS QD 9S 8C 6D 6S 4S 3D", stock=15) == {"type": "discard", "card": "KD"}


@pytest.mark.parametrize("seed", range(3))
def test_a_knock_meets_hands_that_fit_what_the_seat_has_seen(seed):
    table = Table("gin", 2, {"knock_limit": 0}, seed)
    while table.state.deal.discards < 10 or table.state.deal.phase != "play":
        table.play(move_by("greedy", table))
    memory, deal = Memory(table.view(table.turn), table.events(table.turn)), table.state.deal
    hands = FittingHands(network_for("gin"), gin_observation(memory), mask(deal.hand)).hands
    known, hidden = memory.opponents[0].known, mask(deal.stock + deal.hands[1 - deal.turn])

    assert sum(share for _, share in hands) == pytest.approx(1, abs=0.01)
    assert all(h.bit_count() == 10 and h & known == known and not h & ~hidden for h, _ in hands)
    assert sum(share * least_deadwood(hand) for hand, share in hands) < 40  # At random, about 50.


def test_a_showdown_has_the_lay_offs_and_undercuts_of_the_rules():
    rng, reasons = random.Random(1), set()
    for _ in range(300):
        cards = rng.sample([card for card in NATURALS if card.rank < 8], 20)
        own, other = arrange(tuple(sorted(cards[:10]))), tuple(sorted(cards[10:]))
        margin = defend(other, own.melds if own.deadwood else ()).deadwood - own.deadwood
        result = showdown(Stakes(100, 0, 0), 0, shown(mask(cards[:10])), mask(other))
        assert result.points * (1 - 2 * result.winner) == margin
        reasons.add(result.reason)
    assert reasons >= {KNOCKED, UNDERCUT}


@pytest.mark.parametrize(("scores", "source"), [([9, 0], "stock"), ([0, 9], "discard")])
def test_it_blocks_the_last_deal_only_if_it_leads(scores, source):
    game = given(stock="", phase="draw", scores=scores, deals=1, empty_stock="block")
    assert BOTS["expert"].choose(game_view(game, 0), [])["source"] == source


def test_it_remembers_a_stock_that_was_turned_over_and_who_drew_what():
    table = Table("rummy", 4, seed=1)
    while not table.state.deal.stock_turns or len(table.state.deal.stock) > 20:
        table.play(table.legal_moves()[0 if table.state.deal.phase == "draw" else -1])
    memory, deal = Memory(table.view(0), table.events(0)), table.state.deal
    assert memory.stock().blind == 0
    assert memory.stock().then == [*deal.stock, *deal.discard]
    assert any(opponent.known for opponent in memory.opponents)
    for opponent, hand in zip(memory.opponents, deal.hands[1:], strict=True):
        assert opponent.known & ~mask(hand) == 0


def test_its_masks_agree_with_the_gin_solver():
    for hand in map(mask, random_hands(2000)):
        left = masks.unmatched(hand, masks.RUN_STARTS["low"], 0)
        assert masks.points(left) == least_deadwood(hand)


@pytest.mark.parametrize("ace", masks.RUN_STARTS)
def test_its_masks_find_the_melds_that_the_rules_allow(ace):
    for hand in [parse_cards("AC 2C 3C QC KC"), *random_hands(200)]:
        allowed = {mask(meld) for meld in MeldRules(ace).melds_in(hand) if len(meld) == 3}
        assert set(masks.melds_of_three(mask(hand), masks.RUN_STARTS[ace])) == allowed


def test_a_packed_layer_gives_each_unit_its_own_sum():
    layer = Layer([[1, -2, 0.5], [-3, 0.25, -1], [0, 0, 0]])
    sums = layer.sums([2 << 16, -4 << 16])
    assert [each / 2**32 for each in sums] == [10.5, -8, 0]
