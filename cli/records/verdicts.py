"""The output of `rommi verify`: a line for each record, then what was and was not checked."""

import json
from collections import Counter

from rich.console import Console
from rich.text import Text

from rommi.domain.audit import Report
from rommi.domain.audit.report import CHECKS, ENTROPY_CASES, EntropyCase
from rommi.domain.audit.tournaments import TournamentReport
from rommi.domain.game import Game, Json
from rommi.domain.plain_text import counted, printable

from ..terminal.console import plain_console
from .sources import Source, SourceError

HOLDS, WRONG, UNREADABLE = 0, 1, 2
MISSING_SHOWN = 5 * 18  # Characters, which is five ids.

_OPTION_FOR = {"signature": "--keys", "commitment": "--commitment", "entropy": "--entropy"}
_NEVER_PROVED = "that the server showed the cards or the seed to nobody"
_WITHHELD = (
    "A player's name has left the record, as it does with a deleted account. Their id stays."
)
_LOCAL = (
    "No server dealt or signed such a game, so whoever ran it could know or choose the cards. "
    "To check a competition, play it again with its seed."
)


class Verdicts:
    """Keeps counts and no reports, so that any number of records fits in memory."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self.exit_code = HOLDS
        self.records = 0
        self.wrong = 0
        self._practice = self._local = self._withheld = 0
        self._cases: Counter[EntropyCase] = Counter()
        self._last_sound: Report | None = None

    def add(self, source: Source, report: Report) -> None:
        self._withheld += bool(report.withheld)
        if _is_local(report):
            self._local += 1
            self._last_sound = self._last_sound or report
        elif case := report.entropy_case:
            self._cases[case] += 1
            self._practice += report.practice
            self._last_sound = report
        self._count(report)
        self._show_report(source, report)

    def add_tournament(self, source: Source, report: TournamentReport) -> None:
        self._count(report)
        self._show_tournament(source, report)

    def add_unreadable(self, source: Source, error: SourceError) -> None:
        self.exit_code = UNREADABLE
        self._show_unreadable(source, error)

    def sum_up(self) -> None:
        if self.records > 1:
            holding = self.records - self.wrong
            count = f"{self.records:,} records: {holding:,} verified, {self.wrong:,} wrong."
            self.console.print(Text(count, "bold"))
        if report := self._last_sound:
            unasked = (f"{CHECKS[each]} (give {_OPTION_FOR[each]})" for each in report.not_checked)
            self._note("Checked", "; ".join(CHECKS[each] for each in report.checked) + ".")
            if not _is_local(report):
                self._note("Not checked", "; ".join([*unasked, _NEVER_PROVED]) + ".")
        for case, games in self._cases.items():
            self._note("Shuffle", ENTROPY_CASES[case], games)
        if self._practice:
            self._note("Practice", "A practice game is for tests, and never rated.", self._practice)
        if self._withheld:
            self._note("Names withheld", _WITHHELD, self._withheld)
        if self._local:
            self._note("Played locally", _LOCAL, self._local)

    def _count(self, report: Report | TournamentReport) -> None:
        self.records += 1
        if not report.ok:
            self.wrong += 1
            self.exit_code = max(self.exit_code, WRONG)

    def _note(self, heading: str, words: str, games: int = 0) -> None:
        if games and self.records > 1:
            heading = f"{heading} ({games:,} of {self.records:,})"
        self.console.print(Text.assemble((f"{heading}: ", "bold"), words))

    def _show_report(self, source: Source, report: Report) -> None:
        game = printable(report.game, 64)
        if report.ok and report.state:
            is_local = _is_local(report)
            caveat = "" if report.signed_by or is_local else " The signature was not checked."
            outline = f" game {game}: {_outline(report.state, is_local)}"
            line = Text.assemble(("OK", "bold green"), outline, (caveat, "bold yellow"))
        else:
            line = _wrong(f"game {game} in {source}", report)
        self.console.print(line)

    def _show_tournament(self, source: Source, report: TournamentReport) -> None:
        subject = f"tournament {printable(report.tournament, 64)}"
        if not (report.ok and (state := report.state)):
            self.console.print(_wrong(f"{subject} in {source}", report))
            return
        outline = (
            f" {subject}: {counted(len(state.players), 'player')}, "
            f"{counted(state.round, 'round')}, {state.end_reason}. "
            f"Its pairings and standings hold, and so do the results of "
            f"{counted(report.games, 'game')}."
        )
        caveats = "" if report.signed_by else " The signature was not checked."
        if missing := report.missing_games:
            caveats += (
                f" The results of {counted(len(missing), 'game')} with no sound record "
                f"were NOT checked: {printable(', '.join(missing), MISSING_SHOWN)}. "
                f"Add those of /v1/records?tournament={printable(report.tournament, 64)}."
            )
        self.console.print(Text.assemble(("OK", "bold green"), outline, (caveats, "bold yellow")))

    def _show_unreadable(self, source: Source, error: SourceError) -> None:
        console = self.console if self.console.stderr else plain_console(stderr=True)
        console.print(f"Error: {error.message}")


class JsonVerdicts(Verdicts):
    """One JSON object to a line, and nothing else."""

    def sum_up(self) -> None:
        pass

    def _show_report(self, source: Source, report: Report) -> None:
        self._show({"source": source.name, **report.as_json()})

    def _show_tournament(self, source: Source, report: TournamentReport) -> None:
        self._show({"source": source.name, **report.as_json()})

    def _show_unreadable(self, source: Source, error: SourceError) -> None:
        self._show({"source": source.name, "ok": False, "error": error.problem})

    def _show(self, verdict: Json) -> None:
        self.console.out(json.dumps(verdict))


def _wrong(subject: str, report: Report | TournamentReport) -> Text:
    signed = f" The key {report.signed_by} did sign it." if report.signed_by else ""
    return Text.assemble(("WRONG", "bold red"), printable(f" {subject}: {report.fault}{signed}"))


def _is_local(report: Report) -> bool:
    """Whether it is a sound record of a `Table`, such as the arena's, which keeps no time."""
    game = report.state
    return report.ok and not report.signed_by and game is not None and game.updated_at == 0


def _outline(game: Game, is_local: bool) -> str:
    sort = ", played locally" if is_local else ", practice game" if game.practice else ""
    kind = game.variant.title + sort
    seats, scores = (" ".join(map(str, numbers)) for numbers in (game.winners, game.scores))
    won = "won by seat" if len(game.winners) == 1 else "shared by seats"
    outcome = f"{won} {seats}, scores {scores}" if game.winners else game.end_reason
    return f"{kind}, {game.version:,} events, {outcome}."
