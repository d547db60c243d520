"""The lines that a bot prints about its games, and its totals."""

from collections.abc import Callable

from rommi.client import Json

from .game_session import OnlineForfeit


class Scorecard:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.played = self.won = self.forfeits_in_a_row = 0
        self.say = say

    def note(self, game: Json, text: str) -> None:
        self.say(f"{game['id']}  {text}")

    def seated(self, game: Json) -> None:
        names = (
            seat["bot"] or (seat["player"] or seat.get("invitee") or {}).get("name", "a free seat")
            for seat in game["seats"]
            if seat["seat"] != game["you"]
        )
        self.note(game, f"seated at {game['variant']} with {', '.join(names)}")

    def ended(self, game: Json, forfeit: OnlineForfeit | None) -> None:
        if game["deal"] is None or game["you"] is None:
            self.note(game, "never started")
        elif game["end_reason"] == "aborted":
            self.note(game, "aborted")
        else:
            self.played += 1
            self.won += game["you"] in game["winners"]
            self.forfeits_in_a_row = self.forfeits_in_a_row + 1 if forfeit else 0
            cause = f": it {forfeit.reason.splitlines()[0][:200]}" if forfeit else ""
            self.note(game, _result(game) + cause)


def _result(game: Json) -> str:
    if (own := game["seats"][game["you"]]).get("forfeited"):
        return "lost on time, being too slow for the game's clock (see --min-clock)"
    if own["resigned"]:
        return "resigned"
    if game["status"] != "finished":
        return f"lost, being out with {own['score']}" if own.get("out") else "left unfinished"
    scores = [seat["score"] for seat in game["seats"]]
    verdict = "won" if game["you"] in game["winners"] else "lost"
    aside = " (points count against)" if game.get("wins") == "lowest" else ""
    return f"{verdict}, {scores.pop(game['you'])} to {', '.join(map(str, scores))}{aside}"
