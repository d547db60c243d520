"""Training, mostly as plain Python with tiny rounds: a whole simulator is slow to compile."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from rommi.domain.bots.expert import gin_plan, network, rummy_plan
from rommi.domain.bots.expert.gin_features import deadwood
from rommi.domain.bots.expert.masks import each, points
from rommi.domain.bots.expert.opponent import Opponent, note_draw
from rommi.domain.bots.expert.standing import NOBODY, WENT_OUT, Result, Scale, chance_at
from rommi.learning.training import command, league, match, model, run
from rommi.learning.training.compiler import compiled
from rommi.learning.training.lessons import NO_BAND, blank_lessons, note_position, settle


def run_as_python(patch):
    def evaluate(weights, features):
        # As doubles, like the compiled code: single precision loses the trace that breaks ties.
        return model.outputs(weights, np.array(features, np.float32)).tolist()

    patch.setattr(league, "compiled", lambda function: function)
    patch.setattr(run, "seed_simulator", np.random.seed)
    for plan in (gin_plan, rummy_plan):
        patch.setattr(plan, "evaluate", evaluate)


@pytest.fixture
def train(monkeypatch, tmp_path):
    run_as_python(monkeypatch)
    monkeypatch.setattr(run, "GAMES_A_ROUND", 1)
    monkeypatch.setattr(command, "GAMES_A_CHECKPOINT", 1)
    monkeypatch.setattr(command, "cap_memory", lambda megabytes: None)
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(command.train, line.split())


def test_an_interrupted_run_resumes_to_the_weights_of_an_unbroken_one(train, tmp_path, monkeypatch):
    def dies_in_the_second_checkpoint(file, *arrays, **named):
        write(file, *arrays, **named)
        if Path("broken/gin.npz").exists():
            file.truncate(100)
            raise KeyboardInterrupt

    write = np.savez
    with monkeypatch.context() as patch:
        patch.setattr(np, "savez", dies_in_the_second_checkpoint)
        assert train("gin --games 3 --folder broken").exit_code == 1
    assert run.Run.load(tmp_path / "broken/gin.npz").played == 1
    assert train("gin --games 3 --folder broken --resume").exit_code == 0
    assert train("gin --games 3 --folder whole").exit_code == 0
    assert train("gin --games 3 --folder other --seed 1").exit_code == 0
    broken, whole, other = (
        (tmp_path / name / "gin.json").read_text() for name in ("broken", "whole", "other")
    )
    assert broken == whole != other


def test_it_refuses_what_would_spoil_a_run(train, tmp_path):
    assert train("gin --games 1").exit_code == 0
    assert "Add --resume" in train("gin --games 1").output
    assert "is of a run with --games 1 --rate" in train("gin --games 2 --resume").output
    (tmp_path / "training/gin.json").rename(tmp_path / "training/two_player.json")
    assert "for other features" in train("two_player --start training").output
    assert "No such file" in train("multiplayer --start training").output
    (tmp_path / "training/gin.npz").write_text("half a file")
    assert "gin.npz is damaged" in train("gin --games 1 --resume").output


def test_a_run_that_outgrows_its_memory_stops_with_a_message(tmp_path):
    script = (
        "from rommi.learning.training import command, run; run.ROWS_A_ROUND *= 50; command.train()"
    )
    arguments = [sys.executable, "-P", "-c", script, "gin", "--memory-mb=1024"]
    ended = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (
        1,
        "Error: 1024 MB were not enough. Raise --memory-mb.\n",
    )


@pytest.mark.parametrize("kind", league.KINDS)
def test_the_bot_and_the_trainer_get_the_same_outputs_from_the_shipped_weights(kind):
    path = Path(network.__file__).with_name("weights") / f"{kind}.json"
    weights = model.read_model(path)
    assert model.model_json(weights) == path.read_text()
    features = np.random.default_rng(0).normal(size=len(weights.first) - 1).astype(np.float32)
    played = network.evaluate(network.network_for(kind), features.tolist())
    assert played == pytest.approx(model.outputs(weights, features), abs=0.005)


def test_a_widened_model_gives_the_same_outputs():
    narrow, rng = run.first_generation("gin"), np.random.default_rng(0)
    wide = model.widened(narrow, league.OUTPUTS["gin"], rng)
    features = rng.normal(size=len(narrow.first) - 1).astype(np.float32)
    assert wide.first.shape[1] > narrow.first.shape[1]
    assert model.outputs(wide, features)[:3] == pytest.approx(model.outputs(narrow, features)[:3])


def standing_at(scores, length=league.TO_100, seat=0):
    return match.standings(match.Match(length, 25, scores, []))[seat]


def test_the_gradient_is_the_slope_of_the_loss():
    def loss():
        outputs = model.outputs(weights, features[0])
        chance, odds = chance_at(scale, outputs[1]), np.exp(outputs[3:])
        on_chance = -(0.9 * np.log(chance) + 0.1 * np.log(1 - chance)) / scale.slope / scale.stake
        return on_chance - model.BAND_WEIGHT * np.log(odds[2] / odds.sum())

    rng, scale = np.random.default_rng(0), Scale(-0.5, 0.8, 0.2)
    weights, features = model.random_model(5, 7, 1, rng), rng.normal(size=(1, 5)).astype(np.float32)
    row = np.array([1]), np.float32([scale]), np.float32([0.9]), np.array([2])
    for layer, slope in zip(weights.weights, model.gradient(weights, features, *row), strict=False):
        steepest, before = np.unravel_index(abs(slope).argmax(), slope.shape), loss()
        layer[steepest] += 0.001
        assert (loss() - before) / 0.001 == pytest.approx(slope[steepest], rel=0.02)
        layer[steepest] -= 0.001


def test_a_return_mixes_the_seats_own_reward_with_what_the_network_expects():
    weights = model.random_model(1, 3, 1, np.random.default_rng(0))
    weights.last[:] = 0
    lessons, one_deal = blank_lessons(weights, 10), match.Length(0, 1, 200)
    for seat, output in [
        (0, network.DRAW),
        (0, network.KNOCK),
        (1, network.KEEP),
        (0, network.KEEP),
    ]:
        note_position(lessons, standing_at([0, 0], one_deal, seat), [1.0], output, 0.7, NO_BAND)
    settle(lessons, weights, [1.0, 0.0])
    assert lessons.chance[:4] == pytest.approx([0.6 + 0.4 * 0.5 - 0.001, 0.7, 0, 1])


def test_points_count_for_what_they_do_to_the_chance_of_winning():
    def reward(scores, winner, gain, length=league.TO_100):
        return match.reward(standing_at(scores, length), Result(winner, WENT_OUT, gain))

    assert reward([0, 0], 0, 25) > reward([0, 0], NOBODY, 0) == 0.5 > reward([0, 0], 1, 25)
    assert 1 == reward([90, 50], 0, 10) == reward([90, 50], 0, 60) > reward([90, 50], 0, 9)
    assert reward([0, 70, 0], 1, 25) < reward([0, 70, 0], 2, 25)
    assert reward([0, 0], 0, 1, match.Length(0, 1, 200)) == 1


def uses_what_the_compiler_adds(hand):
    opponent = Opponent(10)
    for card in each(deadwood(hand)):
        note_draw(opponent, 1 << card, card % 2 == 0)
    return points(opponent.known) + 100 * opponent.takes + 10_000 * opponent.declined.bit_count()


def test_compiled_code_gives_what_python_gives():
    rng = np.random.default_rng(0)
    for hand in (int((1 << rng.choice(52, 20, replace=False)).sum()) for _ in range(100)):
        assert compiled(uses_what_the_compiler_adds)(hand) == uses_what_the_compiler_adds(hand)


@pytest.mark.skipif("ROMMI_TEST_COMPILED" not in os.environ, reason="compiles for two minutes")
@pytest.mark.parametrize("kind", league.KINDS)
def test_compiled_games_teach_what_the_same_games_teach_in_python(kind, monkeypatch):
    def lessons_of_games():
        weights, rng = run.first_generation(kind), np.random.default_rng(0)
        lessons = blank_lessons(weights, 5000)
        run.seed_simulator(0)
        for _ in range(6):
            league.learner_wins(league.draw_fixture(kind, 0.3, rng), weights, weights, lessons)
        return lessons

    fast = lessons_of_games()
    run_as_python(monkeypatch)
    slow = lessons_of_games()
    assert fast.rows[0] == slow.rows[0] > 100
    np.testing.assert_allclose(fast.features, slow.features, atol=0.001)
    np.testing.assert_allclose(fast.chance, slow.chance, atol=0.001)
