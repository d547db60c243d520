"""A variant that the engine has never heard of needs one class and one registry entry."""

from dataclasses import dataclass

import pytest

from rommi.api.schemas.lobby import NewGame
from rommi.domain import Refusal, Table
from rommi.domain.game import VARIANTS, Variant, replay, turn, variant_named
from rommi.domain.game.commands import CheckClock
from rommi.domain.game.deadwood import arrange
from rommi.domain.game.events import DealEnded, Knocked
from rommi.domain.game.moves import DRAW_FROM_STOCK, TAKE_DISCARD, Discard, Draw, Knock
from rommi.domain.game.variants.options import number
from rommi.domain.game.variants.score import NO_SCORE, Score, ScoreLine
from rommi.domain.narration import narrate
from tests.domain.game.random_games import positions
from tests.positions import run


@dataclass(frozen=True)
class KnockRummy(Variant):
    """Anybody may knock after a few discards. The least deadwood wins that of all the others."""

    name = "knock"
    title = "Knock Rummy"
    seat_counts = range(2, 5)

    wait: int = number(4, 0, 20, "Discards before the first knock.")

    def legal_moves(self, deal):
        if deal.phase == "draw":
            return [DRAW_FROM_STOCK, TAKE_DISCARD]
        discards = turn.legal_discards(deal)
        return discards + [Knock(move.card) for move in discards if deal.discards >= self.wait]

    def play(self, game, move):
        deal = game.current_deal
        if isinstance(move, Draw):
            turn.require_phase(deal, "draw")
            return [turn.draw(deal, move)]
        if not isinstance(move, Discard | Knock):
            raise self.unknown(move)
        discarded, hands = turn.discard(deal, move.card), turn.hands_after(deal, move.card)
        if isinstance(move, Discard):
            goes_on = deal.stock and not self.is_last_turn(deal)
            return [discarded] if goes_on else [discarded, DealEnded(deal.number, "blocked", hands)]
        if deal.discards < self.wait:
            raise Refusal("wrong_phase", "It is too early to knock.")
        ending = DealEnded(deal.number, "knock", hands, tuple(map(arrange, hands)))
        return [Knocked(deal.turn, move.card, ()), ending]

    def score(self, deal, ending):
        if ending.reason == "blocked":
            return NO_SCORE
        deadwood = [arrangement.deadwood for arrangement in ending.arrangements]
        winner, points = deadwood.index(min(deadwood)), sum(deadwood) - min(deadwood)
        return Score(winner, {winner: [ScoreLine("for winning the deal", points)]})


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(VARIANTS, KnockRummy.name, KnockRummy)


def test_it_plays_to_its_end_and_replays():
    *_, table = positions("knock", 3, {"wait": 6, "target_score": 300}, 1)
    assert table.scores[table.winners[0]] >= 300
    assert {result["reason"] for result in table.view()["results"]} == {"knock"}
    assert replay(table.log) == table.state
    assert table.events("all", after=0)[0]["rules"]["wait"] == 6
    assert str(table).startswith("Knock Rummy, won by")


def test_its_rules_and_seats_are_checked():
    with pytest.raises(Refusal, match=r"rules\.wait: .* from 0 to 20"):
        Table("knock", rules={"wait": 21})
    with pytest.raises(Refusal, match="Knock Rummy is for 2 to 4 players"):
        Table("knock", seats=5)


def test_it_has_a_clock():
    game = Table("knock", rules={"turn_seconds": 1}, dealer=1).state
    assert run(game, CheckClock(1000)).turn == 1


def test_its_score_is_told_as_it_gives_it_and_not_guessed():
    *_, table = positions("knock", 3, {"deals": 1}, 1)
    told = "\n".join(narrate(table.log, "all"))
    assert f"scores {max(table.scores)}: for winning the deal." in told


def test_its_rules_do_not_change_those_of_the_same_name_in_another_variant(monkeypatch):
    @dataclass(frozen=True)
    class ThreePacks(KnockRummy):
        name = "three"
        decks: int = number(2, 2, 3, "Packs of 52 cards.")

    monkeypatch.setitem(VARIANTS, ThreePacks.name, ThreePacks)
    for variant, decks in (("rummy", 1), ("three", 3)):
        body = NewGame().load({"seats": ["me", "open"], "rules": {"decks": decks}})
        assert variant_named(variant, body["rules"]).decks == decks
