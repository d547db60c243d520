"""One game's review: the errors in order, the chances, and a line for each seat."""

import re
from collections.abc import Iterator, Sequence

from rich.console import Console

from rommi.domain.game import Game, Json, parse_move, replay
from rommi.domain.game.cards import spell
from rommi.domain.game.events import Entry
from rommi.domain.narration.formatting import Formatter
from rommi.domain.plain_text import printable
from rommi.domain.review import GRADES

from ...terminal.formatter import TerminalFormatter
from .players import print_table

CURVE_WIDTH = 60
_CARD = re.compile(r"\b(?:JK(?::[A2-9TJQK][CDHS]?)?|[A2-9TJQK][CDHS])\b")
_GRADE_COLOURS = {"good": "green", "inaccuracy": "cyan", "mistake": "yellow", "blunder": "red"}


def print_review(
    console: Console, log: Sequence[Entry], review: Json, seat: int | None, least_grade: str
) -> None:
    signs = console.is_terminal and console.encoding.startswith("utf")
    colour = console.color_system is not None and not console.no_color
    write, end = TerminalFormatter(suit_signs=signs, colour=colour), replay(log)
    names = [write.seat(*each) for each in enumerate(end.seats)]
    grades = [*GRADES][[*GRADES].index(least_grade) :]
    shown = [d for d in review["decisions"] if d["grade"] in grades and seat in (None, d["seat"])]
    lines = [write.heading(f"{end.variant.title}, game {printable(end.id, 64)}")]
    if not end.deal:
        console.file.write(f"{lines[0]}\n\nNo cards were dealt, so there is nothing to review.\n")
        return
    lines += _decisions(log, shown, names, write)
    if not shown:
        lines += ["", f"No decision to list at --grade {least_grade}."]
    levels, unit = ("▁▂▃▄▅▆▇█", "") if signs else ("0123456789", " in tenths")
    lines += ["", write.heading(f"Chances of winning{unit}, from the first deal to the end")]
    lines += _curves(review["chances"], names, levels)
    console.file.writelines(f"{line}\n" for line in [*lines, ""])
    print_table(console, zip(names, review["seats"], strict=True))


def _decisions(
    log: Sequence[Entry], decisions: list[Json], names: list[str], write: Formatter
) -> Iterator[str]:
    game, deal_shown = replay(log[:1]), 0
    for decision in decisions:
        game = replay(log[game.version : decision["seq"] - 1], game)
        if game.current_deal.number != deal_shown:
            deal_shown = game.current_deal.number
            scores = "-".join(map(str, game.scores))
            yield from ("", write.heading(f"Deal {deal_shown}, at {scores}"))
        grade = write.styled(decision["grade"], fg=_GRADE_COLOURS[decision["grade"]])
        seq, name, loss = decision["seq"], names[decision["seat"]], decision["loss"]
        yield f"{seq:>5}  {name}: {grade}" + (f", loses {loss:.2%}" if loss else "")
        for label, words in _details(game, decision):
            yield f"       {label:<7} {_CARD.sub(lambda card: write.card(card[0]), words)}"


def _details(game: Game, decision: Json) -> Iterator[tuple[str, str]]:
    deal = game.current_deal
    yield "hand", spell(deal.hand)
    if deal.melds:
        yield "table", " | ".join(spell(meld.cards) for meld in deal.melds)
    if "deep_draw" in game.variant.features and deal.discard:
        yield "pile", spell(deal.discard)
    if terms := game.variant.terms(deal):
        yield "terms", " ".join(terms)
    yield "played", _in_words(game, [decision["played"], *decision["played_after"]])
    if decision["loss"]:
        yield "better", _in_words(game, [decision["best"], *decision["best_after"]])
    yield "why", decision["why"]


def _in_words(game: Game, moves: list[Json]) -> str:
    def words(move: Json) -> str:
        match move:
            case {"type": "draw", "source": "stock"}:
                return "draw from the stock"
            case {"type": "draw", "count": count}:
                return f"take the pile down to the {game.current_deal.discard[-count]}"
            case {"type": "draw"}:
                return f"take the {game.current_deal.discard[-1]}"
            case {"type": "lay_off" | "swap_joker"}:
                return f"{'lay off' if move['type'] == 'lay_off' else 'swap'} {move['card']}"
        return str(parse_move(move))

    return ", ".join(map(words, moves))


def _curves(chances: list[Json], names: list[str], levels: str) -> Iterator[str]:
    width = min(CURVE_WIDTH, len(chances))
    columns = [chances[(len(chances) - 1) * n // max(width - 1, 1)] for n in range(width)]
    for seat, name in enumerate(names):
        heights = (min(int(each["win"][seat] * len(levels)), len(levels) - 1) for each in columns)
        yield f"{''.join(levels[height] for height in heights)}  {name}"
