"""The results as one HTML page, which needs no other file and runs no script."""

from collections.abc import Iterable, Iterator
from html import escape

from rommi.domain.game import VARIANTS, Json
from rommi.domain.plain_text import printable

from . import wording

STYLE = """
:root { color-scheme: light dark; --line: #8884; --won: 30 150 90; --lost: 215 90 60; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 78rem; margin: auto; padding: 1rem; }
h1 { margin-bottom: 0; }
h2 { margin: 2.2rem 0 0; }
p { margin: .3rem 0 .8rem; }
p, dt, dd { overflow-wrap: anywhere; }
dt { margin-top: .6rem; font-weight: 600; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; border-bottom: 1px solid var(--line); }
th, td { text-align: right; white-space: nowrap; }
.bot { text-align: left; }
.cross { font-size: 13px; }
.cross :is(th, td):not(.bot) { min-width: 1.5rem; padding: .2rem; text-align: center; }
.cross .bot { position: sticky; left: 0; background: Canvas; }
svg { display: block; width: 14rem; height: 1rem; stroke: rgb(var(--won)); fill: rgb(var(--won)); }
svg { overflow: visible; }
@media (max-width: 40rem) { table { font-size: 13px; } th.bot { white-space: normal; } }
"""


def page(report: Json) -> str:
    title = f"{VARIANTS[report['variant']].title} bots"
    parts = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>",
        f"<h1>{escape(title)}</h1>\n<p>{escape(wording.headline(report))}</p>",
    ]
    if "sprt" in report:
        parts.append(f"<p><strong>{escape(wording.verdict(report))}</strong></p>")
    parts += _standings(report)
    if "cross_table" in report:
        parts += _cross_table(report)
    parts += _forfeits(report)
    return "\n".join([*parts, "</html>\n"])


def _standings(report: Json) -> Iterator[str]:
    yield "<h2>Standings</h2>"
    yield "<p>The same packs were played from every seat. Each bar shows the 95% interval.</p>"
    headings = "<th>rank</th>" if "cross_table" in report else ""
    headings += f'<th class="bot">bot</th>{_cells("th", wording.HEADINGS)}<td></td>'
    rows = [
        _cells("td", [str(bot["rank"])] if "rank" in bot else [])
        + f"{_name(bot)}{_cells('td', wording.figures(bot))}<td>{_bar(bot)}</td>"
        for _, bot in wording.ranked(report)
    ]
    yield _table("standings", headings, rows)


def _bar(bot: Json) -> str:
    low, high = bot["interval"]
    return (
        '<svg aria-hidden="true"><line x1="50%" x2="50%" y1="-4" y2="20" stroke="#8888"/>'
        f'<line x1="{low:.1%}" x2="{high:.1%}" y1="8" y2="8" stroke-width="2"/>'
        f'<circle cx="{bot["win_rate"]:.1%}" cy="8" r="3.5"/></svg>'
    )


def _cross_table(report: Json) -> Iterator[str]:
    yield "<h2>Cross table</h2>\n<p>The wins of each row against each column.</p>"
    bots = wording.ranked(report)
    headings = '<td></td><th class="bot">bot</th>' + "".join(
        f'<th title="{escape(printable(bot["name"]))}">{number}</th>'
        for number, (_, bot) in enumerate(bots, 1)
    )
    rows = [
        f"<td>{number}</td>{_name(bot)}"
        + "".join(_pairing(report, entry, opponent) for opponent, _ in bots)
        for number, (entry, bot) in enumerate(bots, 1)
    ]
    yield _table("cross", headings, rows)


def _pairing(report: Json, entry: int, opponent: int) -> str:
    """A cell is greener the more of the pairing's games were won, and redder the fewer."""
    won, lost = report["cross_table"][entry][opponent], report["cross_table"][opponent][entry]
    lead = (won - lost) / (won + lost) if won or lost else 0
    colour = f"rgb(var(--{'won' if lead > 0 else 'lost'}) / {abs(lead) / 2:.2f})"
    text = wording.cross_table_cell(report, entry, opponent)
    return f'<td style="background: {colour}">{text}</td>'


def _forfeits(report: Json) -> Iterator[str]:
    if forfeits := list(wording.forfeits(report)):
        yield "<h2>Forfeits</h2>\n<dl>"
        for name, reasons in forfeits:
            yield _cells("dt", [name]) + _cells("dd", reasons)
        yield "</dl>"


def _table(kind: str, headings: str, rows: list[str]) -> str:
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    return (
        f'<div class="scroll"><table class="{kind}">\n<thead><tr>{headings}</tr></thead>\n'
        f"<tbody>\n{body}</tbody></table></div>"
    )


def _name(bot: Json) -> str:
    return f'<th class="bot" scope="row">{escape(printable(bot["name"]))}</th>'


def _cells(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)
