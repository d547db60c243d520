import re
from functools import partial

import pytest

from rommi.domain.audit import verify
from rommi.domain.game import VARIANTS
from rommi.domain.game.events import Player
from rommi.domain.game.state import DAY
from rommi.domain.services.game_cache import GameCache
from rommi.domain.services.maintenance.admin import accounts_in
from rommi.domain.services.write_path import now
from rommi.domain.store import keys
from rommi.domain.store.backup import BackupStore
from rommi.domain.store.rating_draft import RatingDraft
from tests.api.tables import idle_turn, seated
from tests.cli.club import Club
from tests.deployment import Cluster
from tests.fixtures.release import FIRST
from tests.fixtures.stopped import Stopped, command, id_in, refusal, succeeds

ME = "/v1/players/me"


@pytest.fixture
def club(tmp_path):
    with Club(tmp_path / "club") as opened:
        yield opened


def test_a_ban_and_its_end_are_each_logged_once(club):
    ada, max_ = club.player("Ada"), club.player("Max")
    club.won(max_, ada)
    ada.post(f"{(path := max_.create(['me', 'open']))}/join")

    said = [club.admin("ban", max_.id, "--reason", "Rude") for _ in range(2)]

    assert said == [
        f"Banned Max ({max_.id}), and gave up 1 game.\n",
        f"Max ({max_.id}) is banned already.\n",
    ]
    assert max_.request("GET", ME).json["banned"]
    assert ada.get(path)["seats"][0]["resigned"]
    assert max_.id not in club.board()
    assert "Unbanned" in club.admin("unban", "max")
    assert "is not banned" in club.admin("unban", "max")
    assert max_.get(ME)["id"] in club.board()
    assert club.acts() == [("ban", max_.id, "Rude"), ("unban", max_.id, "")]


def test_a_player_is_found_by_id_or_by_a_name_of_their_own(club):
    zoe, twins = club.player("Zoë"), [club.player("Ann"), club.player("ann")]
    club.player(zoe.id)  # A name never hides an id.

    for text in (zoe.id, f"PLAYER:{zoe.id.upper()}", " ZOE\u0308 "):
        assert club.admin("show", text).startswith(f"Zoë ({zoe.id})\n")
    ambiguous = club.admin("ban", "Ann", expect=command)
    assert ambiguous.exit_code == 1
    assert re.findall(keys.ID, ambiguous.stderr) == [each.id for each in twins]
    assert 'No player has the id or the name "Bo\\x1b"' in club.admin(
        "ban", "Bo\x1b", expect=refusal
    )
    assert club.acts() == []


@pytest.mark.parametrize(
    ("typed", "names"),
    [("Juno", ["Juno", "Ju\u200bno", "Jun\u043e"]), ("ian", ["Ian", "lan"])],
)
def test_no_act_picks_one_of_two_names_that_look_alike(club, typed, names):
    players = {club.player(name).id for name in names}

    assert set(re.findall(keys.ID, club.admin("ban", typed, expect=command).stderr)) == players
    assert club.acts() == []


def test_a_stored_name_that_is_now_refused_still_works_and_can_be_changed(club):
    player, token = accounts_in(club.store).sign_up("expert")

    assert club.client(token).request("PATCH", ME, {"program": True}).json["name"] == "expert"
    assert "a built-in bot" in club.admin("rename", "expert", "Greedy", expect=command).stderr
    assert player.id in club.admin("rename", "expert")


def test_renaming(club):
    player = club.player("Rude")

    assert "U+000A" in club.admin("rename", "rude", "a\nb", expect=command).stderr
    club.admin("rename", "rude")
    assert player.get(ME)["name"] == f"Player {player.id[:4]}"
    assert "has that name already" in club.admin("rename", player.id)
    club.admin("rename", player.id, " Polite ")
    assert player.get(ME)["name"] == "Polite"
    assert club.acts() == [("rename", player.id, "")] * 2


def test_a_deleted_players_names_are_not_in_the_log(club):
    gone, other = club.player("Mal (1)"), club.player("Al")
    game = id_in(club.won(gone, other))
    club.admin("rename", gone.id, "Mallory", "--reason", "MAL (1) is now Mallory")
    club.admin("void", game, "--reason", "Also: Al let Mallory, once Mal (1), win")

    assert club.admin("delete", "mallory", expect=command).exit_code == 1, "it asks first"
    assert "Mallory" in club.admin("log")
    club.admin("delete", "mallory", "--yes")

    assert gone.request("GET", ME).status == 401
    assert not re.search(r"mallory|mal \(", club.admin("log") + str(club.acts()), re.IGNORECASE)
    assert (
        club.acts()[1][2]
        == f"Also: player:{other.id} let player:{gone.id}, once player:{gone.id}, win"
    )
    assert "deleted already" in club.admin("delete", gone.id)
    for act in ("ban", "unban", "rename"):
        assert "has been deleted" in club.admin(act, gone.id, expect=refusal)
    assert len(club.acts()) == 3


def test_names_and_reasons_stay_text(club):
    player = club.player("[red]a\u200eb:smile:")

    said = club.admin("ban", player.id, "--reason", "one\ntwo \x1b[2J \udcff")

    assert "[red]a\\u200eb:smile:" in said
    for output in (club.admin("log"), club.admin("show", player.id)):
        assert "[red]a\\u200eb:smile:" in output
        assert output.endswith("one\\ntwo \\x1b[2J ?\n")
    assert (
        "500 characters"
        in club.admin("unban", player.id, "--reason", "x" * 501, expect=command).stderr
    )


def test_show_makes_a_farm_plain(club):
    owner, rival, *farm = (club.player(name) for name in ("Owner", "Rival", "a", "b"))
    for throwaway in farm * 2:
        club.won(owner, throwaway, listed=False)
    club.won(rival, owner)
    owner.create(["bot:random", "bot:greedy"])
    club.admin("void", latest := id_in(club.won(owner, farm[0])))

    rows = {
        row[0]: row[1:]
        for line in club.admin("show", "owner").splitlines()
        if (row := line.split())
    }

    assert rows["3"] == ["opponents", "in", "6", "games:"]
    assert rows["rummy"][1:] == ["5", "4", "yes"]
    assert rows[farm[0].id][:5] == ["3", "3", "0", "3", "2"]
    assert rows[rival.id][:5] == ["1", "0", "1", "0", "1"]
    assert (rows[latest][2], *rows[latest][-2:]) == ("won", "void", farm[0].id)
    short = club.admin("show", "owner", "--limit", 1)
    assert "1 of 3 shown" in short
    assert "1 of 6 shown" in short
    assert rival.id not in short


def test_an_aborted_game_has_no_result(club):
    player = club.player("Ada")
    game = id_in(path := player.create())
    assert "To end it with no result, abort it" in club.admin("void", game, expect=refusal)

    assert "Aborted" in club.admin("abort", f"https://club.example/#/games/{game.upper()}?at=3")
    assert "aborted already" in club.admin("abort", game)
    club.work_on(path)

    assert "aborted already" in club.admin("abort", game)
    assert (player.get(path)["end_reason"], player.get(ME)["ratings"]) == ("aborted", [])
    assert verify(player.get(f"{path}/record")).ok
    finished = id_in(club.won(player, club.player("Ben")))
    assert "void it" in club.admin("abort", finished, expect=refusal)
    assert club.acts() == [("abort", game, "")]


def test_one_wrong_game_voids_none(club):
    ada, ben = club.player("Ada"), club.player("Ben")
    good, damaged = (id_in(club.won(ada, ben)) for _ in range(2))
    club.delete(keys.snapshot(damaged))
    club.redis.set(keys.log(damaged), b"7:damaged")

    for wrong, why in {"a" * 16: "no game", "": "no game", damaged: "cannot be read"}.items():
        assert why in club.admin("void", good, wrong, expect=refusal)

    assert (ada.get(f"/v1/games/{good}")["rated"], club.acts()) == (True, [])


def test_voiding_leaves_the_ratings_of_a_server_that_never_had_the_games(club, tmp_path):
    def ratings(location):
        clients = [location.client(each.token) for each in players]
        paths = [
            f"{route}?variant={name}"
            for name in VARIANTS
            for route in ("/v1/leaderboard", f"{ME}/ratings")
        ]
        return [client.get(path) for client in clients for path in (ME, *paths)]

    ada, ben, cy, once = players = [club.player(name) for name in ("Ada", "Ben", "Cy", "Once")]
    pairs = [(ada, ben), (cy, ada), (ben, cy), (cy, once), (ada, cy), (ben, ada)]
    paths = [club.won(*pair) for pair in pairs]
    thrown = [id_in(paths[1]), id_in(paths[3])]
    with Stopped(tmp_path / "other") as other:
        for player_id, stored in BackupStore(club.store.connection).players():
            other.redis.hset(keys.player(player_id), mapping=stored)
        for game in (id_in(each) for each in paths if id_in(each) not in thrown):
            other.redis.restore(keys.log(game), 0, club.redis.dump(keys.log(game)))
            assert other.store.ratings.rate(GameCache(other.store).load(game))
        assert ratings(club) != ratings(other)

        assert "Voided 2 games" in club.admin("void", *thrown, thrown[0])

        assert ratings(club) == ratings(other)
        assert "Void already: 1 game" in club.admin("void", thrown[0])
        succeeds("rebuild", "--data", club.data)
        assert ratings(club) == ratings(other)
    assert [ada.get(path)["rated"] for path in paths[:2]] == [True, False]
    assert club.acts() == [("void", game, "") for game in thrown]


def test_an_interrupted_void_is_finished_by_the_next(club):
    ada = club.player("Ada")
    club.store.ratings.void(game := id_in(club.won(ada, club.player("Ben"))))

    club.admin("void", game)

    assert ada.get(ME)["ratings"] == []


def test_a_ban_and_an_unban_during_a_void_both_hold_on_the_board(club, monkeypatch):
    ada, ben = club.player("Ada"), club.player("Ben")
    games, adopt = [id_in(club.won(ada, ben)) for _ in range(2)], RatingDraft.adopt
    club.admin("ban", ben.id)

    def act_and_adopt(draft, followed):
        accounts_in(club.store).ban(Player(ada.id, "Ada"))
        accounts_in(club.store).unban(Player(ben.id, "Ben"))
        return adopt(draft, followed)

    monkeypatch.setattr(RatingDraft, "adopt", act_and_adopt)
    club.admin("void", games[0])

    assert (ada.id in club.board(), ben.id in club.board()) == (False, True)


def test_invitations_are_logged_without_their_secrets(club):
    codes = club.admin("invite", "--count", 3, "--days", 2, "--reason", "Thursday").split()

    accounts_in(club.store).sign_up("Ada", invitation=codes[1])

    assert len(set(codes)) == 3
    assert "https://" in club.admin("invite", "--url", "club.example", expect=command).stderr
    valid = partial(club.store.invitations.is_valid, codes[0])
    assert (valid(now() + 2 * DAY - 60_000), valid(now() + 2 * DAY)) == (True, False)
    log = club.admin("log")
    assert re.findall(r"\((.*)\)  Thursday", log) == [
        "has not signed up",
        "Ada",
        "has not signed up",
    ]
    assert not any(code in log + str(club.acts()) for code in codes)
    assert club.admin("log", "--limit", 1).splitlines() == [
        "There are earlier acts; see --limit.",
        log.splitlines()[-1],
    ]


def test_a_stopped_server_of_the_first_release(tmp_path):
    data, game = FIRST.copy_to(tmp_path / "data"), FIRST.facts["games"]["active"]

    assert "and gave up" in succeeds("admin", "ban", "north", "--data", data)

    with Stopped(data) as location:
        location.work_on(game)
        assert location.client().get(f"/v1/games/{game}")["winners"] == [1]
    assert "no Rommi data" in refusal("admin", "log", "--data", tmp_path / "nowhere")


def test_every_act_on_a_cluster(tmp_path, request):
    request.addfinalizer((cluster := Cluster(tmp_path / "cluster")).kill)
    url, games = cluster.start().url, FIRST.facts["games"]
    succeeds("restore", FIRST.backup, "--data", tmp_path, REDIS_URL=url)
    acts = [
        ("abort", games["active"]),
        ("void", games["gin"]),
        ("invite",),
        ("ban", "north"),
        ("unban", "north"),
        ("rename", "南"),
        ("delete", "north", "--yes"),
    ]

    for act in [("show", "north"), *acts]:
        succeeds("admin", *act, REDIS_URL=url)

    log = succeeds("admin", "log", REDIS_URL=url)
    assert [line.split()[1] for line in log.splitlines()] == [act[0] for act in acts]
    succeeds("backup", tmp_path / "all.zip", "--data", tmp_path, REDIS_URL=url)
    succeeds("restore", tmp_path / "all.zip", "--data", tmp_path, REDIS_URL=url)
    assert succeeds("admin", "log", REDIS_URL=url) == log


def test_show_calls_a_draw_neither_a_win_nor_a_loss(club):
    players = ada, ben = club.player("Ada"), club.player("Ben")
    path = seated(players, rules={"deals": 1, "max_turns": 10})
    while (turn := ada.get(path)["deal"]["turn"]) is not None:
        idle_turn(players[turn], path)
    club.work_on(path)

    rows = [line.split() for line in club.admin("show", "ada").splitlines()]

    assert [ben.id, "1", "0", "0"] in [row[:4] for row in rows]
    assert any("drawn" in row for row in rows)
