"""What an audit found, what it could not check, and who could have chosen the cards."""

from dataclasses import dataclass
from typing import Literal

from ..game import Game, Json
from .errors import Fault

EntropyCase = Literal["yours_last", "yours", "added", "none", "practice", "not_dealt"]

ENTROPY_CASES: dict[EntropyCase, str] = {
    "yours_last": "The server fixed its seed, and then yours was the last entropy to be added, "
    "so nobody else could choose the cards.",
    "yours": "The server fixed its seed before you added entropy. But more came after yours, "
    "and whoever added the last could choose the cards if they knew the seed.",
    "added": "Players added entropy. For one who noted the commitment first, the cards follow "
    "from a seed that was fixed before. Whoever added the last could choose them only by "
    "knowing the seed.",
    "none": "No player added entropy, so the server could have picked a seed that it liked.",
    "practice": "The game's creator chose the seed or the packs, and so could know the cards.",
    "not_dealt": "No cards were dealt.",
}
CHECKS = {
    "rules": "every event, against the rules",
    "shuffles": "every shuffle, against the committed seed",
    "scores": "the scores and the winners",
    "signature": "the signature",
    "commitment": "the commitment that you noted",
    "entropy": "the entropy that you added",
}


@dataclass(frozen=True)
class Report:
    game: str
    events: int
    fault: Fault | None
    state: Game | None  # After the last event that holds.
    signed_by: str | None = None  # Set whenever the signature holds, even on a false record.
    checked: tuple[str, ...] = ()  # Keys of CHECKS, all of which hold; none if there is a fault.
    own_entropy: tuple[str, ...] = ()
    withheld: tuple[str, ...] = ()  # The ids of players whose names the record no longer has.

    @property
    def ok(self) -> bool:
        return self.fault is None

    @property
    def practice(self) -> bool:
        return self.state is not None and self.state.practice

    @property
    def finished(self) -> bool:
        return self.state is not None and self.state.status == "finished"

    @property
    def not_checked(self) -> tuple[str, ...]:
        return tuple(check for check in CHECKS if check not in self.checked) if self.ok else ()

    @property
    def entropy_case(self) -> EntropyCase | None:
        """Who could have chosen the cards, as a key of ENTROPY_CASES. A false record has none."""
        if self.state is None or not self.ok:
            return None
        if self.state.deal is None:
            return "not_dealt"
        setup = self.state.created.setup
        if setup and (setup.decks or setup.seed is not None):
            return "practice"
        if "commitment" in self.checked and self.own_entropy:
            return "yours_last" if self.state.entropy[-1] in self.own_entropy else "yours"
        return "added" if self.state.entropy else "none"

    def as_json(self) -> Json:
        proved = self.state if self.ok else None
        return {
            "game": self.game,
            "ok": self.ok,
            "seq": self.fault and self.fault.seq,
            "reason": self.fault and self.fault.reason,
            "events": self.events,
            "practice": self.practice,
            "signed_by": self.signed_by,
            "checked": list(self.checked),
            "not_checked": list(self.not_checked),
            "entropy_case": self.entropy_case,
            "names_withheld": list(self.withheld),
            "variant": proved and proved.variant.name,
            "winners": proved and list(proved.winners),
            "scores": proved and list(proved.scores),
        }
