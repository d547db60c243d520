"""A client that openapi-python-client generates from `openapi.yaml`, used as its author would."""

import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace

import pytest

from tests.spec import SPEC_FILE, spec

PACKAGE = "rommi_client"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """Its `Client`, `AuthenticatedClient` and `models`, and each operation by its name."""
    folder = tmp_path_factory.mktemp("generated")
    (folder / "config.yaml").write_text("post_hooks: []")  # They only format the code.
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    command += ["--path", SPEC_FILE, "--meta", "none", "--config", "config.yaml"]
    result = subprocess.run(
        [*command, "--output-path", PACKAGE], cwd=folder, capture_output=True, text=True
    )
    assert (result.returncode, result.stderr) == (0, ""), result.stdout
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        operations = {
            each["operationId"]: import_module(
                f"{PACKAGE}.api.{each['tags'][0]}.{each['operationId']}"
            ).sync
            for item in spec()["paths"].values()
            for each in item.values()
        }
        yield SimpleNamespace(**vars(import_module(PACKAGE)), **operations)


@pytest.fixture
def client(generated, server):
    with generated.Client(server.url) as anybody:
        player = generated.create_player(client=anybody, body=generated.models.SignUp("typed"))
    with generated.AuthenticatedClient(server.url, player.token) as signed_up:
        yield signed_up


def play_out(api, client, game):
    models = api.models
    eager = (models.KnockMove, models.MeldMove, models.LayOffMove)
    while game.status is not models.Status.FINISHED:
        if game.legal_moves:
            move = max(game.legal_moves, key=lambda move: isinstance(move, eager))
            key = f"move {game.version}"
            game = api.play_move(game.id, client=client, body=move, idempotency_key=key).game
        else:
            api.list_events(game.id, client=client, after=game.version, wait=5)
            game = api.get_game(game.id, client=client)
    return game


@pytest.mark.parametrize("variant", ["rummy", "gin"])
def test_it_plays_a_whole_game(generated, client, north, variant):
    models = generated.models
    new_game = models.NewGame(
        seats=["me", "bot:greedy"],
        variant=models.Variant(variant),
        rules=models.Rules(deals=1),
        practice=models.Practice(seed="generated"),
    )

    game = play_out(generated, client, generated.create_game(client=client, body=new_game))

    assert game.end_reason is models.EndReason.DEALS_PLAYED
    events = generated.get_record(game.id, client=client).events
    log = north.get(f"/v1/games/{game.id}/record")["events"]
    assert [type(event).__name__ for event in events] == [
        event["type"].title().replace("_", "") for event in log
    ]
    assert events[-1].scores == [seat.score for seat in game.seats]
    assert game.id in generated.list_records(client=client, player="me")


def test_it_sends_a_batch_and_reads_a_refusal(generated, client):
    models = generated.models
    new_game = models.NewGame(["me", "bot:greedy"], practice=models.Practice(dealer=1))
    game = generated.create_game(client=client, body=new_game)
    draw = models.DrawMove(type_="draw", source=models.Source.DISCARD)
    discard = models.DiscardMove(type_="discard", card=game.deal.discard[-1])

    problem = generated.play_move(game.id, client=client, body=models.MoveBatch([draw, discard]))

    assert game.end_reason is None
    assert isinstance(problem, models.Problem)
    assert (problem.code, problem.move) == ("just_taken", 1)
