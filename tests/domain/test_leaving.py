"""What leaving a game does to ratings. These games are played under the real rules."""

import random

import pytest

from rommi.domain.game import after, begin, game_view, variant_named
from rommi.domain.game.clock import default_move, timeout_at
from rommi.domain.game.commands import Abort, CheckClock, Conclude, CreateGame, Join, Play, Start
from rommi.domain.game.deadwood import least_deadwood, mask_of
from rommi.domain.game.events import Player
from rommi.domain.game.moves import Knock, Resign
from rommi.domain.game.play import legal_moves
from rommi.domain.game.seating import create
from rommi.domain.game.state import DAY, SECOND
from tests.domain.results import Ladder
from tests.positions import run
from tests.thrown_games import thrown

HOST, GUEST, THIRD = (Player(name, name) for name in ("host", "guest", "third"))
QUICK = {"deals": 1, "knock_limit": 100}
CLOCKS = [{"turn_seconds": 1}, {}]


def dealt(*others, rules=None, variant="gin", seed=0, **settings):
    """A game that the host creates, and that the guest and then the third join."""
    seats, secret = ("me", *(others or ["open"])), random.Random(seed).randbytes(32)
    command = CreateGame("game", variant_named(variant, rules), seats, secret, HOST, **settings)
    created, *events = create(command)
    joins = map(Join, (GUEST, THIRD)[: seats.count("open")])
    return run(after(begin(created), events), *joins)


def knock_at_once(game):
    knocks = [move for move in legal_moves(game) if isinstance(move, Knock)]
    hand = set(game.deal.hand)
    best = min(knocks, key=lambda move: least_deadwood(mask_of(hand - {move.card})), default=None)
    return best or default_move(game)


def played_out(game, away=()):
    """The clock runs out for the seats that are away."""
    while game.status != "finished":
        if game.turn is None:
            game = run(game, Conclude(), at=game.updated_at)
        elif game.turn in away and (limit := timeout_at(game)):
            game = run(game, CheckClock(limit), at=limit)
        else:
            game = run(game, Play(game.turn, knock_at_once(game)), at=game.updated_at)
    return game


def aborted(game, player, at=0):
    return run(game, Abort(player), Conclude(), at=at)


def won_by(seat, game):
    return run(after(game, thrown(game, seat)), Conclude())


def changes(game, ladder=None):
    found = (ladder or Ladder()).rate(game)
    assert game_view(game, None)["rated"] == bool(found)
    return {name: each.change or each.reason for name, each in found.items()}


LEAVING = {
    "aborting": lambda game, seat: aborted(game, game.seats[seat].player),
    "resigning": lambda game, seat: run(game, Play(seat, Resign()), Conclude()),
    "not moving": lambda game, seat: played_out(game, away=[seat]),
}


@pytest.mark.parametrize("clock", CLOCKS, ids=["clock", "no clock"])
@pytest.mark.parametrize("seat", [0, 1], ids=["host", "guest"])
@pytest.mark.parametrize("way", LEAVING)
def test_a_player_who_plays_only_good_hands_gains_nothing(way, seat, clock):
    name = ["host", "guest"][seat]
    ladder, wins, games = Ladder(), 0, 0
    for seed in range(100):
        game = dealt(rules=QUICK | clock, seed=seed)
        if least_deadwood(mask_of(game.deal.hands[seat])) < 45:
            game = played_out(game)
            wins, games = wins + (seat in game.winners), games + 1
        else:
            game = LEAVING[way](game, seat)
        ladder.rate(game)

    assert wins > 0.7 * games > 5
    assert ladder.rating(name) <= 0


@pytest.mark.parametrize("way", LEAVING)
@pytest.mark.parametrize("seed", range(6))
def test_leaving_costs_a_whole_loss_now_or_later_and_gives_nobody_anything(way, seed):
    dice = random.Random(seed)
    ratings = {name: dice.randint(-10, 10) for name in ("host", "guest")}
    for seat, (name, other) in enumerate([("host", "guest"), ("guest", "host")]):
        game = dealt(rules=CLOCKS[seed % 2], variant="rummy", seed=seed)

        after = Ladder(ratings).rate(LEAVING[way](game, seat))

        loss = Ladder(ratings).record(other, name)[name].change
        assert after[name].change - after[name].standing.owed == loss
        if way == "aborting":
            assert other not in after
        else:
            assert (after[other].change, after[other].reason) == (0, "opponents_left")


def test_short_games_and_house_rules_against_a_bot_do_not_count():
    for rules in [QUICK, {"deals": 50}, {"target_score": 99}, {"knock_limit": 9}, {"max_turns": 9}]:
        game = dealt("bot:expert", rules=rules)
        assert not game_view(game, 0)["rated"]
        assert changes(aborted(game, HOST)) == changes(LEAVING["resigning"](game, 0)) == {}
    for rules in [{}, {"target_score": 101}, {"turn_seconds": 60}]:
        assert changes(LEAVING["resigning"](dealt("bot:greedy", rules=rules), 0))["host"] == -1


def test_under_house_rules_players_are_rated_as_if_the_bot_were_not_there():
    game = won_by(0, dealt("open", "bot:random", variant="rummy", rules={"deals": 1}))
    assert changes(game) == {"host": 1, "guest": -1}


def test_aborting_bad_hands_against_a_bot_takes_the_wins_away():
    ladder, game = Ladder(), dealt("bot:expert")
    for _ in range(12):
        assert changes(aborted(game, HOST), ladder)["host"] == "deferred"

    wins = [ladder.record("host", "bot:expert")["host"] for _ in range(2)]

    assert [each.reason for each in wins] == ["repaid"] * 2
    assert ladder.rating("host") == 0


@pytest.mark.parametrize("seed", range(6))
def test_a_guest_who_never_moves_in_a_short_game_loses_and_the_host_gains_nothing(seed):
    game = played_out(dealt(rules=QUICK | {"turn_seconds": 1}, seed=seed), away=[1])

    assert not game.seats[1].forfeited
    assert changes(game) == {"host": "opponents_left", "guest": -1}


@pytest.mark.parametrize("rules", [*CLOCKS, QUICK | {"turn_seconds": 1}])
@pytest.mark.parametrize("seed", range(4))
def test_an_absent_host_loses_no_rating(rules, seed):
    game = played_out(dealt(rules=rules, seed=seed), away=[0])
    assert all(each.change == 0 for each in Ladder().rate(game).values())


def test_the_loss_is_deferred_only_for_those_without_whom_the_game_could_start():
    def cost(game, seat):
        return changes(played_out(game, away=[seat]))[game.seats[seat].player.id]

    by_hand = run(dealt(auto_start=False), Start(HOST.id))
    assert [cost(dealt(), 0), cost(dealt(), 1)] == ["deferred", -1]
    assert [cost(by_hand, 0), cost(by_hand, 1)] == [-1, "deferred"]
    assert cost(dealt("bot:greedy"), 0) == -1


def test_an_abort_is_free_before_the_deal_for_the_operator_and_when_another_is_overdue():
    game, timed = (dealt(rules=rules, seed=1) for rules in ({}, {"turn_seconds": 600}))
    waiter = game.seats[1 - game.turn].player
    timed_out = run(timed, CheckClock(600 * SECOND), at=600 * SECOND)

    assert changes(aborted(dealt(auto_start=False), GUEST)) == changes(aborted(game, None)) == {}
    assert changes(aborted(game, waiter, at=60 * SECOND)) == {}
    assert changes(aborted(timed_out, waiter, at=600 * SECOND)) == {}
    for costly in [aborted(game, waiter, at=59 * SECOND), aborted(timed, waiter, at=599 * SECOND)]:
        assert changes(costly)[waiter.id] == "deferred"
    staller = game.seats[game.turn].player
    assert changes(aborted(game, staller, at=DAY))[staller.id] == "deferred"


def test_an_early_resignation_leaves_the_others_to_each_other():
    game = run(dealt("open", "open", variant="rummy"), Play(2, Resign()))
    assert changes(won_by(0, game)) == {"host": 0.5, "guest": -0.5, "third": -1}


def test_a_game_that_is_left_unfinished_ends_as_a_loss():
    game = dealt()
    while not game.results:
        game = run(game, Conclude() if game.turn is None else Play(game.turn, default_move(game)))

    game = played_out(game, away=[0])

    assert game.updated_at == 30 * DAY
    assert changes(game) == {"host": -1, "guest": 1}


@pytest.mark.parametrize("seed", range(10))
def test_putting_losses_off_until_after_the_wins_never_ends_higher(seed):
    dice, prompt, late = random.Random(seed), Ladder(), Ladder()
    results = [dice.sample(["host", "bot:expert"], 2) for _ in range(30)]

    for ladder, order in [(prompt, results), (late, sorted(results, reverse=True))]:
        for pair in order:
            ladder.record(*pair)

    assert late.rating("host") <= prompt.rating("host")
