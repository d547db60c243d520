"""500 Rummy, Rommé and Indian Rummy, from the seek to the archive."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from rommi.domain import audit, ratings
from rommi.domain.bots import BOTS
from rommi.domain.game import Refusal, decide, event_view, game_view, parse_move, replay
from rommi.domain.game.commands import Abort, Conclude, Play
from rommi.domain.game.events import Player
from rommi.domain.game.evolve import after
from rommi.domain.game.notices import facts_for
from rommi.domain.game.scoring import is_decided
from rommi.domain.services.game_cache import GameCache
from rommi.domain.services.limits import GameLimits
from rommi.domain.services.lobby import Lobby
from rommi.domain.services.write_path import WritePath
from tests.api.tables import RESIGN, id_of, idle_turn, seated
from tests.archiving import archive_all, archived

DROP = {"type": "drop"}


def seek(players, **terms):
    terms["seats"] = len(players)
    *_, found = [each.post("/v1/seeks", terms)["game"] for each in players]
    for each in players:
        each.post(f"/v1/games/{found}/join")
    return f"/v1/games/{found}"


def play_out(store, path):
    """`greedy` plays every seat up to the end, which is left to a worker."""

    def next_step(game, _):
        if (seat := game.turn) is None:
            return decide(game, Conclude())
        deal = store.log.entries(game.id, game.deal.first_seq - 1)
        move = BOTS["greedy"].choose(game_view(game, seat), [event_view(e, seat) for e in deal])
        return decide(game, Play(seat, parse_move(move)))

    writer = WritePath(store)
    while not is_decided(writer.apply(id_of(path), next_step).game):
        pass


def test_each_is_sought_and_its_clock_plays_a_turn(server):
    games = []
    for variant in ("rummy500", "romme", "indian"):
        players = [server.player("north"), server.player("south")]
        games.append((players[0], seek(players, variant=variant, rules={"turn_seconds": 1})))

    for player, path in games:
        player.wait_for(path, lambda game: any(seat["missed_turns"] for seat in game["seats"]))
        told = [each["type"] for each in player.events(path)]
        assert told[told.index("turn_timed_out") :][1:3] == ["card_drawn", "card_discarded"]
        player.request("POST", f"{path}/moves", RESIGN)  # The clock may have come first.
        player.wait_for_end(path)
        assert audit.verify(player.get(f"{path}/record")).ok


@pytest.mark.parametrize(("variant", "best"), [("rummy500", max), ("romme", min), ("indian", min)])
def test_the_best_total_wins_in_the_ratings_the_archive_and_the_record(stopped, variant, best):
    (stopped.data / "archive.sqlite").unlink(missing_ok=True)
    stopped.store.log.archive.close()
    players = [stopped.player(name) for name in ("north", "east", "south")]
    path = seek(players, variant=variant, rules={"deals": 2})

    play_out(stopped.store, path)
    stopped.work_on(path)
    archive_all(stopped)

    assert archived(stopped) == {id_of(path)}
    game = (reader := stopped.client()).get(path)
    scores = [seat["score"] for seat in game["seats"]]
    places = [sorted(scores, reverse=best is max).index(each) + 1 for each in scores]
    assert game["winners"] == [seat for seat in range(3) if places[seat] == 1] != [0, 1, 2]
    for seat, place in zip(game["seats"], places, strict=True):
        history = f"/v1/players/{seat['player']['id']}/ratings"
        (change,) = reader.get(history, variant=variant)["items"]
        assert (change["place"], change["result"]) == (place, "won" if place == 1 else "lost")
        assert change["change"] > 0 if place == 1 else change["change"] <= 0
    with closing(sqlite3.connect(stopped.data / "archive.sqlite")) as archive:
        rows = archive.execute("SELECT score, place, won FROM seats ORDER BY seat").fetchall()
    assert rows == [(score, at, at == 1) for score, at in zip(scores, places, strict=True)]
    assert audit.verify(reader.get(f"{path}/record"), stopped.store.public_keys.all()).ok


class Indian:
    """A game for three in its second deal. North dropped in the first, and is out."""

    def __init__(self, location):
        self.store, self.work = location.store, lambda: location.work_on(self.path)
        players = [location.player(name) for name in ("north", "east", "south")]
        self.north, self.east, self.south = players
        rules = {"target_score": 40, "first_drop": 5}
        self.path = seated(players, variant="indian", rules=rules)
        idle_turn(self.north, self.path)
        self.east.move(self.path, DROP)
        idle_turn(self.south, self.path)
        self.north.move(self.path, DROP)
        self.work()

    def load(self):
        return GameCache(self.store).load(id_of(self.path))


def test_a_seat_that_is_out_stays_out_in_a_snapshot_and_has_no_turn(stopped):
    table = Indian(stopped)

    game = table.load()

    assert stopped.store.log.replay_to(game.id).base.seats[0].out_after == 1
    assert game == replay(stopped.store.log.entries(game.id))
    assert table.north.get(table.path) == stopped.client(table.north.token).get(table.path)
    for player in (table.south, table.east):
        assert table.north.get("/v1/games", turn="me")["items"] == []
        assert table.north.get(table.path)["legal_moves"] == []
        assert facts_for(table.north.id, table.load()) == [("started", ())]
        idle_turn(player, table.path)
    assert table.load().turn == game.turn


def test_a_player_who_is_out_has_room_for_another_game(stopped):
    table, store = Indian(stopped), stopped.store
    lobby = Lobby(store, WritePath(store), GameLimits(unfinished_games=1))
    north = Player(table.north.id, "north")

    lobby.require_room(north)

    table.north.create(["me", "open"])
    for player in (north, Player(table.east.id, "east")):
        with pytest.raises(Refusal, match="unfinished games"):
            lobby.require_room(player)


def test_a_player_who_is_out_can_delete_their_account_and_the_others_finish(stopped):
    table = Indian(stopped)

    assert table.north.request("DELETE", "/v1/players/me").status == 204

    assert table.load().status == "active"
    table.east.move(table.path, RESIGN)
    table.work()
    assert table.south.get(table.path)["winners"] == [2]
    assert audit.verify(table.south.get(f"{table.path}/record")).ok


def test_who_is_out_and_aborts_what_bots_play_on_has_lost_at_once(stopped):
    north = stopped.player("north")
    path = north.create(["me", "bot:greedy", "bot:greedy"], variant="indian")
    game = GameCache(stopped.store).load(id_of(path))
    out = replace(game.seats[0], has_moved=True, score=101, out_after=1)
    game = replace(game, seats=(out, *game.seats[1:]))

    for command in (Abort(out.player), Conclude()):
        game = after(game, decide(game, command))

    outcome = ratings.outcomes(game, {}, ())[f"player:{north.id}"]
    assert (outcome.change, outcome.standing.owed) == (-1, 0)
