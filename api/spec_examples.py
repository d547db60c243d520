"""The spec's examples. Games and events come from a short game that is really played here."""

from dataclasses import replace

from rommi.domain.audit import SigningKey, make_record
from rommi.domain.game import (
    VARIANTS,
    Json,
    Refusal,
    create,
    decide,
    event_view,
    game_view,
    parse_move,
    replay,
    variant_named,
)
from rommi.domain.game.commands import Command, Conclude, CreateGame, Submit
from rommi.domain.game.events import Entry, GameEnded, Player, Setup
from rommi.domain.game.game_view import player_view
from rommi.domain.game.times import format_time, parse_time

from .problems import problem_body
from .routes.catalog import variant_info

GAME_ID = "k3v6x2m7q4tb5wza"
NORTH = Player("n5r2thq7d4kc6mxe", "north")
NEW_GAME = {"variant": "rummy", "seats": ["me", "bot:greedy"], "rules": {"jokers": 2, "deals": 3}}
DRAW = {"type": "draw", "source": "stock"}

_AT = parse_time("2026-01-31T12:00:00Z")
_KEY = SigningKey.from_text("A" * 43 + "=")  # All zeros: it signs nothing but this example.
_TOKEN = f"rommi_{NORTH.id}_{'0123456789abcdef' * 3}"
_RATING = {"variant": "rummy", "rating": 3.439, "mu": 27.635, "sigma": 8.065, "games": 1, "wins": 1}


def examples() -> dict[str, Json]:
    """By the name of the schema that each is an example of."""
    return _from_a_game() | {
        "SignUp": {"name": NORTH.name},
        "NewPlayer": {**player_view(NORTH), "token": _TOKEN},
        "NewToken": {"token": _TOKEN},
        "Profile": {
            **player_view(NORTH),
            "created_at": format_time(_AT),
            "games": 1,
            "wins": 1,
            "ratings": [_RATING],
        },
        "Leaderboard": _page({"rank": 1, "player": player_view(NORTH), "bot": None, **_RATING}),
        "Notice": {"type": "your_turn", "game": GAME_ID, "version": 4},
        "NewGame": NEW_GAME,
        "Entropy": {"entropy": "c41f9a0be7d2"},
        "Rematch": {},
        "Nothing": {},
        "MoveRequest": DRAW,
        "KeyList": _page({"key_id": _KEY.key_id, "public_key": _KEY.public_key}),
        "VariantList": _page(variant_info(VARIANTS["gin"])),
        "BotList": _page({"name": "random", "description": "Plays any legal move."}),
        "Health": {"status": "ok"},
    }


def _from_a_game() -> dict[str, Json]:
    variant = variant_named("rummy", {"jokers": 2, "deals": 3})
    setup = Setup(dealer=1, seed="example")
    first = create(CreateGame(GAME_ID, variant, ("me", "bot:greedy"), b"", NORTH, setup))
    log = [Entry(seq, _AT, event) for seq, event in enumerate(first, 1)]

    def run(command: Command) -> list[Json]:
        events = decide(replay(log), command)
        log.extend(Entry(len(log) + 1, _AT, event) for event in events)
        return [event_view(entry, 0) for entry in log[-len(events) :]]

    def move(body: Json) -> Submit:
        return Submit(NORTH.id, (parse_move(body),))

    dealt = game_view(replay(log), 0)
    drawn = {"events": run(move(DRAW)), "game": game_view(replay(log), 0)}
    found = {"Game": dealt, "GameList": _page(dealt), "MoveReply": drawn}
    found["EventList"] = _page(*(event_view(entry, 0) for entry in log))
    found["Event"] = event_view(log[-1], 0)
    try:
        run(move(DRAW))
    except Refusal as refusal:
        found["Problem"] = problem_body(refusal)
    run(move({"type": "resign"}))
    run(Conclude())
    ended = log[-1].event
    assert isinstance(ended, GameEnded)
    log[-1] = log[-1]._replace(event=replace(ended, signature=_KEY.sign_log(log)))
    return found | {"Record": make_record(log)}


def _page(*items: Json) -> Json:
    return {"items": list(items), "next": None}
