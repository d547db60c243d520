"""The account itself: each event beside its `seq`, and each turn under its player's name."""

from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from rommi.domain.game import Game, Json, Viewer, event_view, game_view, replay
from rommi.domain.game.events import Entry

from .formatting import Lettering
from .moves import deed
from .position import tabletop
from .scoring import scoring, showdown
from .step import Scene
from .table_events import news, title


def account(
    log: Sequence[Entry], viewer: Viewer, *, stop_at: int | None = None, suit_signs: bool = False
) -> Iterator[Text]:
    """The lines that tell a log, or its first `stop_at` events and then the table."""
    margin = len(str(len(log)))
    before = None
    for scene in _scenes(log[:stop_at], viewer, Lettering(suit_signs)):
        yield from _heading(scene)
        for index, line in enumerate(_lines(scene, before)):
            seq = "" if index else scene.event["seq"]
            yield Text.assemble((f"{seq:>{margin}}  ", "dim"), line)
        before = scene
    if stop_at is not None and before is not None:
        yield Text()
        yield from tabletop(before)


def _scenes(log: Sequence[Entry], viewer: Viewer, lettering: Lettering) -> Iterator[Scene]:
    game: Game | None = None
    ending: Json = {}
    for entry in log:
        game, event = replay([entry], game), event_view(entry, viewer)
        if event["type"] == "deal_ended":
            ending = event
        yield Scene(event, game_view(game, viewer), ending, lettering)


def _heading(scene: Scene) -> list[Text]:
    match scene.event:
        case {"type": "game_created"}:
            return [title(scene.game)]
        case {"type": "deal_started", "deal": number}:
            return [Text(), Text(f"Deal {number}", "bold underline")]
        case {"type": "game_ended"}:
            return [Text()]
    return []


def _lines(scene: Scene, before: Scene | None) -> Iterable[Text]:
    if before is None:
        return news(scene, before)
    if words := deed(scene):
        return [Text.assemble(_actor(scene, before), " ", words)]
    if scene.event["type"] == "deal_ended":
        return showdown(scene)
    if scene.event["type"] == "deal_scored":
        return scoring(scene)
    return news(scene, before)


def _actor(scene: Scene, before: Scene) -> Text:
    """The name at the start of a turn, and as many blanks for the rest of it."""
    seat = scene.event["seat"]
    name = _mover(before, seat)
    name.align("left", max(_mover(before, each["seat"]).cell_len for each in scene.game["seats"]))
    goes_on = before.event.get("seat") == seat and before.event["type"] != "player_resigned"
    return Text(" " * name.cell_len) if goes_on else name


def _mover(scene: Scene, seat: int) -> Text:
    stand_in = scene.game["seats"][seat]["resigned"]
    return Text.assemble("stand-in for " if stand_in else "", scene.name(seat))
