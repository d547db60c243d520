"""One file with all of a player's data."""

from rommi.api.routes import export
from rommi.domain.services.write_path import now
from tests.api.tables import DRAW, id_of, resigned, seated
from tests.archiving import archive_all
from tests.server import eventually

ME = "/v1/players/me"
EXPORT = f"{ME}/export"


def test_it_has_the_account_and_none_of_its_secrets(stopped):
    ada, ben, store = stopped.player("Ada"), stopped.player("Ben"), stopped.store
    secrets = [
        ada.token,
        ada.post(f"{ME}/tokens", {"label": "bot", "scopes": ["read"]}, expect=201)["token"],
        ada.post(f"{ME}/recovery", expect=201)["code"],
        store.webhooks.set(ada.id, "https://bot.example/", now()),
        *(store.players.field(ada.id, name).split()[0] for name in ("token", "salt", "recovery")),
    ]
    ada.request("PUT", f"{ME}/blocks/{ben.id}")

    reply = ada.request("GET", EXPORT)

    assert reply.headers.get_filename() == f"rommi-{ada.id}.json"
    assert reply.json["profile"] == ada.get(ME)
    assert reply.json["names"] == [ada.get(ME)["name"]]
    for name in ("recovery", "webhook"):
        assert reply.json[name] == ada.get(f"{ME}/{name}")
    for name in ("tokens", "blocks"):
        assert reply.json[name] == ada.get(f"{ME}/{name}")["items"] != []
    assert [secret for secret in secrets if secret.encode() in reply.raw] == []


def test_it_has_all_finished_games_and_the_acts_on_them(stopped, monkeypatch):
    monkeypatch.setattr(export, "ITEMS_AT_ONCE", 2)
    ada, ben, cy = map(stopped.player, ("Ada", "Ben", "Cy"))
    own, others = [stopped.won(ada, ben), stopped.won(ben, ada)], stopped.won(ben, cy)
    archive_all(stopped)
    own += [stopped.won(ada, ben, listed=False), stopped.won(ada, ben, variant="gin")]
    acts = [("rename", ada.id), ("ban", cy.id), ("void", id_of(own[0])), ("void", id_of(others))]
    for kind, target in acts:
        stopped.store.admin_log.record(kind, target, "Why", now())

    data = ada.get(EXPORT)

    assert stopped.store.log.is_archived(id_of(own[0]))
    assert data["records"] == [ada.get(f"{path}/record") for path in own]
    assert data["rating_changes"] == [
        {"variant": variant, **change}
        for variant in ("rummy", "gin")
        for change in ada.get(f"{ME}/ratings", variant=variant)["items"][::-1]
    ]
    assert [(each["act"], each["target"], each["reason"]) for each in data["operator_acts"]] == [
        (*acts[0], "Why"),
        (*acts[2], None),
    ]


def test_it_has_reviews_and_unfinished_games_as_the_player_sees_them(north, south):
    resigned(north, reviewed := seated([north, south]))
    north.post(f"{reviewed}/review", expect=202)
    north.move(playing := seated([north, south]), DRAW)
    invitation = north.create(["me", f"player:{south.id}"])
    eventually(lambda: south.get(f"{reviewed}/review")["status"] == "done")

    data = south.get(EXPORT)

    assert data["reviews"] == [south.get(f"{reviewed}/review")]
    assert data["unfinished_games"] == [
        {"game": south.get(path), "events": south.events(path)} for path in (playing, invitation)
    ]


def test_it_has_the_players_tournaments(north, south):
    ids = [north.post("/v1/tournaments", {}, expect=201)["id"] for _ in range(3)]
    ended, entered, _ = (f"/v1/tournaments/{each}" for each in ids)
    for path in (ended, entered):
        south.post(f"{path}/join")
    north.post(f"{ended}/cancel")
    eventually(lambda: south.request("GET", f"{ended}/record").status == 200)

    data = south.get(EXPORT)

    assert data["tournaments"] == [south.get(ended), south.get(entered)]
    assert data["tournament_records"] == [south.get(f"{ended}/record")]
