"""What separates two turns that end differently: in a win, a showdown, no winner, or not yet."""

from collections.abc import Iterator

from . import weighing as weight
from .outcomes import Outcome, winning_draws
from .reading import Reading
from .weighing import Reason
from .words import any_of


def win_in_words(turn: Outcome) -> str:
    if turn.kept:
        return f"{turn.announced}All your cards are in melds, and you win the deal."
    return "You can get rid of all your cards this turn, and win the deal."


def endings(reading: Reading, better: Outcome, worse: Outcome) -> Iterator[Reason]:
    verb, left = better.moves[-1].type.capitalize(), reading.left(better.points)
    match better.end, worse.end:
        case "showdown", "showdown" if better.points < worse.points:
            words = f"{verb} with {left}, instead of {worse.points}."
        case "showdown", "blocked":
            words = f"{verb} with {left}: a plain discard ends the deal with no winner."
        case "showdown", "open":
            words = f"{verb} with {left}, {_why_now(reading, worse)}."
        case "blocked", "showdown":
            words = f"{_risk(reading, worse)}, and a plain discard ends the deal with no winner."
        case "open", "showdown":
            words = f"{_risk(reading, worse)}.{_why_wait(reading, better, worse.points)}"
        case "blocked", "blocked":
            words = "Any discard now ends the deal with no winner."
        case _, "won":
            words = "You could win the deal now, but that may not score enough to win the game."
        case _:
            return
    yield Reason(weight.ENDS_THE_DEAL, words)


def _risk(reading: Reading, showdown: Outcome) -> str:
    move, left = showdown.moves[-1].type, reading.left(showdown.points)
    return f"If you {move} with {left}, {reading.sight.next_player} may still beat that"


def _why_now(reading: Reading, waiting: Outcome) -> str:
    game, hurry = reading.game, f"before {reading.sight.next_player} draws again"
    if game.variant.deals == reading.deal.number and len({*game.scores}) == 1:
        return f"{hurry}: this deal decides the game, so a small win is enough"
    if winners := winning_draws(reading, waiting.before_last, waiting.kept):
        return f"{hurry}: to meld all your cards, you would have to draw {any_of(winners)}"
    return f"{hurry}: no one draw would meld all your cards"


def _why_wait(reading: Reading, waiting: Outcome, to_beat: int) -> str:
    if winners := winning_draws(reading, waiting.before_last, waiting.kept):
        return f" Play on: {any_of(winners)} would put all your cards in melds, for a sure win."
    if outs := reading.outs(waiting.kept, waiting.table):
        return f" Play on: {any_of(outs)} would meld more of your cards."
    loose = reading.layout(waiting.kept).loose
    rest = waiting.points - max((card.points for card in loose), default=0)
    if lower := {card for card in reading.sight.unseen if rest + card.points < to_beat}:
        return f" Play on: {any_of(lower)} would leave you less than {to_beat}."
    return ""
