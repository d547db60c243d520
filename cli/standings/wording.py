"""The results in words and cells, the same for the terminal and the page."""

from collections.abc import Iterator

from rommi.domain.game import Json
from rommi.domain.plain_text import printable

REASONS_SHOWN = 3
HEADINGS = ("wins", "win rate", "95% interval", "forfeits", "ms/move")


def headline(report: Json) -> str:
    rules = (f"{name}={value}".lower() for name, value in report["rules"].items())
    terms = [f"{_games(report['games'])} of {report['variant']}", *rules]
    terms += [] if report["seed"] is None else [f"seed {report['seed']}"]
    terms += ["in a sandbox"] if report["sandbox"] else []
    terms += [] if report["finished"] else ["stopped before the end"]
    return printable(", ".join(terms))


def ranked(report: Json) -> list[tuple[int, Json]]:
    """Each entry and its figures: by rank in a round robin, and otherwise as given."""
    return sorted(enumerate(report["bots"]), key=lambda item: item[1].get("rank", 0))


def figures(bot: Json) -> tuple[str, ...]:
    """The cells under `HEADINGS`."""
    return (
        _wins(bot["wins"]),
        f"{bot['win_rate']:.1%}",
        "{:.1%} to {:.1%}".format(*bot["interval"]),
        f"{bot['forfeits']:,}",
        f"{bot['ms_per_move']:.2f}",
    )


def cross_table_cell(report: Json, entry: int, opponent: int) -> str:
    wins = report["cross_table"][entry][opponent]
    return "·" if wins is None else _wins(wins)


def forfeits(report: Json) -> Iterator[tuple[str, list[str]]]:
    """Each bot that has forfeited, with its commonest reasons."""
    for _, bot in ranked(report):
        shown = bot["forfeit_reasons"][:REASONS_SHOWN]
        lines = [f"{_games(each['games'])}: it {each['reason']}" for each in shown]
        if others := bot["forfeits"] - sum(each["games"] for each in shown):
            lines.append(f"{_games(others)}: other reasons")
        if lines:
            yield printable(bot["name"]), lines


def verdict(report: Json) -> str:
    new, old = (printable(bot["name"]) for bot in report["bots"])
    rate, error = f"{report['sprt']['better_rate'] * 100:g}%", f"{report['sprt']['error']:.0%}"
    match report["sprt"]["verdict"]:
        case "better":
            return (
                f"{new} is better than {old}. "
                f"(A bot that is no better gets this verdict at most {error} of the time.)"
            )
        case "not_better":
            return (
                f"{new} is not better than {old}, or too little to win {rate} of games. "
                f"(A bot that wins {rate} gets this verdict at most {error} of the time.)"
            )
    return f"Undecided: it takes more games to tell whether {new} is better than {old}."


def _games(count: int) -> str:
    return "1 game" if count == 1 else f"{count:,} games"


def _wins(wins: float) -> str:
    return f"{round(wins, 1):,}"
