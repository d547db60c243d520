"""Why to end a turn in one way: going out, knocking or playing on."""

from ...game.deadwood import arrange
from ...game.moves import Knock
from ...game.variants.gin import Gin
from ..judge import Judge
from ..position import Line, deadwood_shown
from .discards import why_discard, why_keep
from .melds import why_meld, why_meld_otherwise
from .reading import Reading, deadwood_with
from .words import listed


def why_line(judge: Judge, best: Line, played: Line | None = None) -> str:
    """If a worse line was played, the reason is about the difference."""
    reading = Reading(judge)
    if best.outcome == "won":
        if reading.is_gin:
            return "That is gin: all your cards are in melds, and you cannot be undercut."
        return "You can get rid of all your cards this turn, and win the deal."
    if best.outcome == "knocked":
        return _why_knock(best, played)
    if best.outcome == "blocked":
        risk = "A knock risks an undercut, and a" if _may_knock(reading, best) else "A"
        return f"{risk} discard now ends the deal with no score."
    if played and played.outcome == "knocked":
        return _why_play_on(reading, best)
    if played:
        differences = why_meld_otherwise(reading, best, played), why_keep(reading, best, played)
        if any(differences):
            return " ".join(filter(None, differences))
    waiting = _why_play_on(reading, best) if _may_knock(reading, best) else None
    melding = None if played or reading.is_gin else why_meld(reading, best)
    return " ".join(filter(None, [melding, why_discard(reading, best), waiting]))


def _why_knock(best: Line, played: Line | None) -> str:
    deadwood = arrange(best.kept).deadwood
    if played and isinstance(knock := played.moves[-1], Knock):
        shown = deadwood_shown(played.kept, knock.melds)
        if shown > deadwood:
            return f"You can knock with {deadwood} in deadwood, instead of {shown}."
    if played and played.outcome == "blocked":
        return f"Knock with {deadwood} in deadwood: a plain discard ends the deal with no score."
    return f"Knock with {deadwood} in deadwood, before your opponent's hand gets better."


def _why_play_on(reading: Reading, best: Line) -> str:
    deadwood = arrange(kept := best.kept).deadwood
    after = {out: deadwood_with(kept, out) for out in reading.expert.outs(kept)}
    hope = ""
    if outs := [out for out in after if after[out] == 0]:
        hope = f", and the {listed(outs, 'or')} would give you gin"
    elif outs := [out for out in after if after[out] < deadwood]:
        hope = f", and the {listed(outs, 'or')} would improve your hand"
    return f"Play on with {deadwood} in deadwood: a knock can be undercut{hope}."


def _may_knock(reading: Reading, line: Line) -> bool:
    variant = reading.variant
    return isinstance(variant, Gin) and arrange(line.kept).deadwood <= variant.limit(reading.deal)
