"""What holds in every position of every game."""

import json
import random
from dataclasses import replace
from itertools import chain, islice

import pytest

from rommi.domain.game import Refusal, decide, event_view, game_view, parse_move, replay
from rommi.domain.game.cards import names
from rommi.domain.game.commands import Play
from tests.domain.game import brute_force, brute_force_family
from tests.domain.game.random_games import positions, settings

SETTINGS = list(settings())


@pytest.fixture(scope="module", params=SETTINGS, ids=lambda each: f"{each[0]}-{each[3]}")
def tables(request):
    return list(positions(*request.param))


def sample(tables, count):
    in_play = tables[:-1]
    return random.Random(0).sample(in_play, min(count, len(in_play)))


def outcome(game, seat, move):
    try:
        decide(game, Play(seat, parse_move(move)))
    except Refusal as refusal:
        return refusal.code, refusal.detail, refusal.facts
    return "accepted"


def attempts(table, seat, rng):
    """Moves of every kind, with cards that the seat holds and with one that it may not."""
    hand = names(table.hand(seat))
    cards = [*hand, rng.choice(table.state.variant.pack(len(table.scores))).name]
    yield from ("draw stock", "draw discard", "draw discard 2", "draw discard 5", "pass", "drop")
    yield from (f"{kind} {card}" for kind in ("discard", "knock", "declare") for card in cards)
    spelled = brute_force.spellings(cards)
    for _ in range(12):
        meld = rng.randint(0, len(table.state.deal.melds))
        yield f"{rng.choice(['lay_off', 'swap_joker'])} {rng.choice(spelled)} {meld}"
    for by in (lambda card: card[0], lambda card: (card[1], brute_force.RANKS.find(card[0]))):
        neighbours = sorted(cards, key=by)
        for start in range(len(cards) - 2):
            chosen = neighbours[start : start + rng.randint(2, 4)] + rng.choice([[], ["JK"]])
            yield f"meld {' '.join(rng.sample(chosen, len(chosen)))}"


def test_no_card_appears_or_vanishes(tables):
    pack = sorted(tables[0].state.variant.pack(len(tables[0].scores)))
    for table in tables:
        deal = table.state.deal
        cards = chain(*deal.hands, deal.stock, deal.discard, *(meld.cards for meld in deal.melds))
        assert sorted([card.in_hand for card in (*cards, deal.wild) if card]) == pack


def test_the_seat_in_turn_has_a_move_and_none_twice_until_the_game_ends(tables):
    for table in tables[:-1]:
        moves = table.legal_moves()
        assert len(set(moves)) == len(moves) > 0
    assert tables[-1].winners
    assert tables[-1].legal_moves() == []


def test_a_move_is_accepted_exactly_when_it_is_listed_and_the_rules_allow_it(tables):
    rng = random.Random(0)
    richest = max(tables, key=lambda table: len(table.legal_moves()))
    barest = min(tables[:-1], key=lambda table: len(table.hand(table.turn)))
    for table in (richest, barest, *sample(tables, 12)):
        seat, listed = table.turn, set(map(str, table.legal_moves()))
        allowed = brute_force_family.legal_moves(table.view(seat), table.events(seat))
        hand = names(table.hand(seat))
        assert listed == {x for x in allowed if brute_force_family.is_listed(x, hand)}, table
        for move in (*listed, *attempts(table, seat, rng)):
            kind, *cards = move.split()
            meant = move not in allowed and kind == "meld" and brute_force.readings(cards, allowed)
            result = outcome(table.state, seat, move)
            if result[0] == "ambiguous_joker":  # That comes before a duty rules readings out.
                assert "JK" in cards
            else:
                assert (result == "accepted") == bool(move in allowed or meant), f"{move}\n{table}"


def test_replaying_the_log_gives_the_live_state_and_anybody_can_view_any_prefix(tables):
    live = {table.version: table.state for table in tables}
    viewers = [*range(len(tables[0].scores)), None, "all"]
    game = None
    for seq, entry in enumerate(tables[-1].log, 1):
        game = replay([entry], game)
        assert game == live.get(seq, game)
        for viewer in viewers:
            assert game_view(game, viewer)["version"] == event_view(entry, viewer)["seq"] == seq
    final = [tables[-1].view("all"), tables[-1].events("all", after=0)]
    assert json.loads(json.dumps(final)) == final


def twin_of(game, viewer, rng):
    """The game with the stock and the other hands mixed up."""
    deal = game.deal
    others = [seat for seat in range(len(deal.hands)) if seat != viewer]
    hidden = [*deal.stock, *(card for seat in others for card in deal.hands[seat])]
    cards = iter(rng.sample(hidden, len(hidden)))
    hands = tuple(
        tuple(sorted(islice(cards, len(hand)))) if seat in others else hand
        for seat, hand in enumerate(deal.hands)
    )
    return replace(game, deal=replace(deal, hands=hands, stock=tuple(cards)))


def test_hidden_cards_change_no_view_and_no_refusal(tables):
    rng, differences = random.Random(0), 0
    for table in sample(tables, 3):
        game = table.state
        assert game_view(twin_of(game, None, rng), None) == game_view(game, None)
        for seat in (table.turn, (table.turn + 1) % len(table.scores)):
            twin = twin_of(game, seat, rng)
            differences += twin != game
            assert game_view(twin, seat) == game_view(game, seat)
            for move in attempts(table, seat, rng):
                assert outcome(twin, seat, move) == outcome(game, seat, move)
    assert differences


def test_hidden_cards_change_no_event(tables):
    table = tables[-2]
    for viewer in (table.turn, None):
        twin = table.redeal(viewer, seed=0)
        assert twin.events("all", after=1) != table.events("all", after=1)
        assert twin.events(viewer, after=1) == table.events(viewer, after=1)
        assert replay(twin.log) == twin.state
