import hashlib

import pytest

from rommi.domain.game import Refusal, after, begin, create, decide, parse_move, variant_named
from rommi.domain.game.cards import fresh_pack
from rommi.domain.game.clock import DAY
from rommi.domain.game.commands import CheckClock, Conclude, CreateGame, Join, Leave, Start, Submit
from rommi.domain.game.events import Player, Setup
from rommi.domain.game.seating import rematch
from tests.positions import refused, run, scored

NORTH, EAST, SOUTH = (Player(name, name.title()) for name in ("north", "east", "south"))


def created_by(command):
    first, *rest = create(command)
    return after(begin(first), rest)


def table(*seats, variant="rummy", **options):
    return created_by(CreateGame("g", variant_named(variant), seats, b"s" * 32, NORTH, **options))


def seated(game):
    return [seat.player.id if seat.player else seat.bot for seat in game.seats]


def test_a_game_starts_when_its_last_seat_is_taken():
    game = run(table("open", "me", "bot:greedy", "open"), Join(EAST))
    assert (game.status, seated(game)) == ("open", ["east", "north", "greedy", None])
    game = run(game, Join(SOUTH))
    assert (game.status, game.deal.number) == ("active", 1)


@pytest.mark.parametrize("first", ["me", "bot:random"])
def test_a_game_that_is_full_from_the_start_starts_at_once(first):
    assert table(first, "bot:greedy").status == "active"


def test_a_kept_seat_is_for_its_player_alone_who_still_has_to_join():
    game = table("me", "open", "player:south")
    assert seated(run(game, Join(SOUTH))) == ["north", None, "south"]
    game = run(game, Join(EAST))
    assert game.status == "open"
    assert refused(game, Join(Player("west", "West"))).code == "game_full"


def test_nobody_joins_twice_or_after_the_start():
    assert refused(table("me", "open"), Join(NORTH)).code == "already_seated"
    assert refused(table("me", "bot:greedy"), Join(EAST)).code == "game_full"


def test_without_auto_start_the_creator_starts_a_full_table():
    game = table("me", "open", auto_start=False)
    assert refused(game, Start("north")).code == "seats_open"
    game = run(game, Join(EAST))
    assert refused(game, Start("east")).code == "forbidden"
    game = run(game, Start("north"))
    assert game.status == "active"
    assert refused(game, Start("north")).code == "game_not_open"


def test_entropy_is_listed_in_the_order_given_and_changes_the_cards():
    def started(last):
        game = table("player:south", "open", auto_start=False)
        return run(game, Join(EAST, "b"), Join(SOUTH, "A_-9"), Start("north", last))

    assert started("x" * 64).entropy == ("b", "A_-9", "x" * 64)
    assert started("x").deal.hands == started("x").deal.hands != started("y").deal.hands


@pytest.mark.parametrize("entropy", ["", "a,b", "x" * 65, "é", "a\n"])
def test_other_entropy_is_refused(entropy):
    for command in (Join(EAST, entropy), Start("north", entropy)):
        assert refused(table("me", "open"), command).facts == {"field": "entropy"}


def test_leaving_frees_the_seat_before_the_start_only():
    game = run(table("me", "open", "open"), Join(EAST), Leave(EAST))
    assert refused(game, Leave(EAST)).code == "not_seated"
    game = run(game, Conclude(), Join(SOUTH), Join(EAST))
    assert seated(game) == ["north", "south", "east"]
    assert refused(game, Leave(EAST)).code == "game_not_open"


@pytest.mark.parametrize("first", ["me", "open"])
def test_when_the_creator_leaves_the_game_is_cancelled(first):
    game = run(table(first, "open"), Leave(NORTH))
    assert refused(game, Join(EAST)).code == "game_not_open"
    game = run(game, Conclude())
    assert (game.status, game.end_reason, game.winners) == ("finished", "cancelled", ())
    assert decide(game, Conclude()) == decide(game, CheckClock(99 * DAY)) == []


def test_a_game_still_open_after_a_day_is_abandoned():
    game = table("me", "open")
    assert decide(game, CheckClock(DAY - 1)) == []
    game = run(game, CheckClock(DAY))
    assert (game.status, game.end_reason, game.winners) == ("finished", "abandoned", ())


@pytest.mark.parametrize(
    ("seats", "options", "message"),
    [
        (["me"], {}, "seats: Basic Rummy is for 2 to 6 players, not 1"),
        (["open"] * 7, {}, "seats: .* not 7"),
        (["open"] * 3, {"variant": "gin"}, "seats: Gin Rummy is for 2 players, not 3"),
        (["me", "me"], {}, "seats: No player can have two seats"),
        (["me", "player:north"], {}, "seats: No player can have two seats"),
        (["me", "bot:"], {}, "seats: 'bot:' is not"),
        (["me", "open"], {"setup": Setup(dealer=2)}, "practice.dealer: .* from 0 to 1"),
        (["me", "open"], {"setup": Setup(dealer=True)}, "practice.dealer"),
        (
            ["me", "open"],
            {"setup": Setup(decks=(fresh_pack(), fresh_pack(jokers=1)[1:]))},
            "practice.decks.1: .* Missing: AC. Too many: JK.",
        ),
    ],
)
def test_a_table_that_cannot_be_is_refused_by_name(seats, options, message):
    with pytest.raises(Refusal, match=message):
        table(*seats, **options)


def test_a_practice_game_fixes_its_first_packs_and_its_seed():
    game = table("me", "bot:greedy", setup=Setup(1, (fresh_pack(),), "any text"))
    assert (game.practice, game.deal.dealer, game.deal.stock) == (True, 1, fresh_pack()[21:])
    assert game.created.seed == hashlib.sha256(b"any text").digest()


def test_a_rematch_keeps_everybodys_seat_and_none_of_the_cards():
    game = run(table("me", "open", "bot:greedy", setup=Setup(seed="1")), Join(EAST))
    for asker, code in ((EAST, "game_not_finished"), (SOUTH, "not_seated")):
        with pytest.raises(Refusal) as caught:
            rematch(game, asker, "next", b"t" * 32)
        assert caught.value.code == code
    game = scored(scored(game, "resign", seat=0), "resign", seat=1)
    again = created_by(rematch(game, EAST, "next", b"t" * 32))
    assert (seated(again), again.seats[0].reserved_for) == ([None, "east", "greedy"], "north")
    assert (again.created.rematch_of, again.created.seed, again.practice) == ("g", b"t" * 32, True)


def submit(*moves, player="north", version=None):
    return Submit(player, tuple(map(parse_move, moves)), version)


@pytest.fixture
def started():
    """North holds AC 3C 5C and so on, and the upcard is 8D."""
    return table("me", "bot:greedy", setup=Setup(1, (fresh_pack(),)))


def test_several_moves_are_played_all_or_none(started):
    assert run(started, submit("draw discard", "discard AC")).turn == 1
    error = refused(started, submit("draw discard", "discard 8D"))
    assert (error.code, error.facts["move"]) == ("just_taken", 1)


@pytest.mark.parametrize("guess", ["9D", "KS"])
def test_nothing_follows_a_draw_from_the_stock_whether_or_not_it_would_be_legal(started, guess):
    assert refused(started, submit("draw stock", f"discard {guess}")).code == "invalid_request"


def test_who_asks_and_the_version_are_checked_before_the_game(started):
    game = table("me", "open")
    assert refused(game, submit("pass", player="east", version=9)).code == "not_seated"
    assert refused(game, submit("pass", version=0)).code == "version_conflict"
    assert refused(game, submit("resign", version=game.version)).code == "game_not_active"
    assert run(started, submit("draw stock", version=started.version)).deal.phase == "play"
