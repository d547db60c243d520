"""The spec's examples. Games, events and refusals come from a short game that is played here."""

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
from rommi.domain.game.guide import guide_view
from rommi.domain.game.refusal import at_cap
from rommi.domain.game.times import format_time, parse_time
from rommi.domain.ratings import UNKNOWN, Skill, Standing, Trial
from rommi.domain.store.players import tag_of

from ..http.access import token_needed
from ..http.problems import problem_body
from ..routes.catalog import variant_info
from ..routes.ratings import rating_view
from ..schemas.export import Export
from .tournament_examples import tournament_examples

Examples = dict[str, dict[str, Json]]
"""By the name of their schema, and then by their own."""

GAME_ID = "k3v6x2m7q4tb5wza"
TOKEN_ID = "0123456789abcdef"
NORTH = Player("n5r2thq7d4kc6mxe", "north")

NEW_GAMES: dict[str, Json] = {
    "against_a_bot": {"seats": ["me", "bot:greedy"], "rules": {"jokers": 2, "deals": 3}},
    "gin_with_a_clock": {"variant": "gin", "seats": ["me", "open"], "rules": {"turn_seconds": 30}},
    "repeatable": {"seats": ["me", "bot:greedy"], "practice": {"seed": "example", "dealer": 1}},
}
MOVES: dict[str, Json] = {
    "draw": {"type": "draw", "source": "stock"},
    "meld": {"type": "meld", "cards": ["4H", "JK:5H", "6H"]},
    "discard": {"type": "discard", "card": "KS", "expected_version": 6},
    "text": {"text": "discard KS"},
    "batch": {
        "moves": [{"type": "lay_off", "card": "7H", "meld": 0}, {"type": "discard", "card": "KS"}]
    },
}

_AT = parse_time("2026-01-31T12:00:00Z")
_KEY = SigningKey.from_text("A" * 43 + "=")  # All zeros: it signs nothing but this example.
_TOKEN = f"rommi_{NORTH.id}_{'0123456789abcdef' * 3}"
_CODE = "7K2M-Q9XD-4TRB"
_URL = "https://bot.example.org/rommi"
_RATING = rating_view("rummy", Standing(Skill.at(1), 1, 1, Trial(UNKNOWN, 0)))


class _Table:
    """A game between north and a bot, as north sees it."""

    def __init__(self, name: str, setup: Setup | None = None) -> None:
        asked = NEW_GAMES[name]
        variant = variant_named(asked.get("variant", "rummy"), asked["rules"])
        first = create(CreateGame(GAME_ID, variant, tuple(asked["seats"]), bytes(32), NORTH, setup))
        self.log = [Entry(seq, _AT, event) for seq, event in enumerate(first, 1)]

    def view(self) -> Json:
        return game_view(replay(self.log), 0)

    def run(self, command: Command) -> list[Json]:
        events = decide(replay(self.log), command)
        self.log += [Entry(seq, _AT, event) for seq, event in enumerate(events, len(self.log) + 1)]
        return [event_view(entry, 0) for entry in self.log[-len(events) :]]

    def move(self, body: Json, player_id: str = NORTH.id) -> list[Json]:
        return self.run(Submit(player_id, (parse_move(body),)))

    def refusal(self, body: Json, player_id: str = NORTH.id) -> Refusal:
        try:
            self.move(body, player_id)
        except Refusal as refusal:
            return refusal
        raise AssertionError(f"{body} was accepted")

    def record(self) -> Json:
        *earlier, last = self.log
        assert isinstance(last.event, GameEnded)
        signed = replace(last.event, signature=_KEY.sign_log(self.log))
        return make_record([*earlier, last._replace(event=signed)])


def examples() -> Examples:
    gin = variant_info(VARIANTS["gin"])
    sought = {"variant": "gin", "seats": 2, "rules": dict(variant_named("gin", None).rules)}
    return {
        **_from_a_game(),
        **_of_an_account(),
        **_of_an_app(),
        **_of_a_review(),
        **tournament_examples(NORTH, _AT, _KEY),
        "NewGame": NEW_GAMES,
        "MoveRequest": MOVES,
        "Seek": {"gin": {"variant": "gin", "rules": {"turn_seconds": 60}, "wait": 30}},
        "SeekReply": {"found": {"game": GAME_ID}},
        "SeekList": {"seeks": _page(sought | {"rated": True, "programs": False, "waiting": 1})},
        "ServerFacts": {"open_server": {"version": "0.3.0", "sign_up": "open", "webhooks": True}},
        "Entropy": {"entropy": {"entropy": "c41f9a0be7d2"}},
        "Start": {"when_full": {"entropy": "c41f9a0be7d2", "when_full": True}},
        "Rematch": {"as_before": {}},
        "Nothing": {"nothing": {}},
        "KeyList": {"keys": _page({"key_id": _KEY.key_id, "public_key": _KEY.public_key})},
        "VariantList": {
            "variants": _page(
                gin | {"rules": gin["rules"][:2], "how_to_play": gin["how_to_play"][:1]}
            )
        },
        "BotList": {"bots": _page({"name": "random", "description": "Plays any legal move."})},
        "Health": {"healthy": {"status": "ok"}},
    }


def _of_an_account() -> Examples:
    player, at = player_view(NORTH), format_time(_AT)
    tagged = player | {"tag": tag_of(NORTH.id)}
    profile = {**tagged, "program": False, "banned": False, "created_at": at, "games": 1, "wins": 1}
    rating = _RATING["rating"]
    change = {"at": at, "change": rating, "game": GAME_ID, "rating": rating, "provisional": True}
    opponent = {"player": None, "bot": "greedy"}
    change |= {"opponents": [opponent], "result": "won", "place": 1, "reason": None}
    token: Json = {"id": TOKEN_ID, "scopes": ["account"], "expires_at": None}
    listed = token | {"label": "phone", "client_id": None, "created_at": at, "current": True}
    notice = {"type": "your_turn", "game": GAME_ID, "version": 4}
    webhook = {"url": _URL, "enabled": True, "waiting": 0, "failures": 0, "error": None}
    export = {"format": 1, "exported_at": at, "profile": profile | {"ratings": []}}
    export |= {"tokens": [listed], "recovery": {"created_at": None}, "webhook": None}
    export |= {"names": [NORTH.name]}
    export |= {name: [] for name in Export().fields if name not in export}
    return {
        "PlayerList": {"players": _page(tagged | {"created_at": at})},
        "Export": {"export": export},
        "SignUp": {"sign_up": {"name": NORTH.name}},
        "NewPlayer": {"new_player": {**tagged, "token": _TOKEN}},
        "ProfileChange": {"rename": {"name": NORTH.name}},
        "Profile": {"profile": {**profile, "ratings": [_RATING]}},
        "Notice": {"notice": notice},
        "WebhookRequest": {"for_a_chat_bot": {"url": _URL}},
        "WebhookSecret": {"webhook_secret": {"secret": f"whsec_{'A' * 43}="}},
        "Webhook": {"webhook": webhook | {"next_attempt_at": None, "delivered_at": at}},
        "WebhookNotice": {"webhook_notice": notice | {"player": NORTH.id, "timestamp": at}},
        "NewToken": {"new_token": {"token": _TOKEN}},
        "TokenRequest": {
            "for_a_phone": {"label": "phone"},
            "for_a_day": {"label": "my bot", "scopes": ["play"], "expires_in": 86400},
        },
        "CodeRequest": {"with_a_code": {"code": _CODE, "label": "phone"}},
        "AddedToken": {"added_token": token | {"token": _TOKEN, "player": player}},
        "TokenList": {"tokens": _page(listed)},
        "RecoveryCode": {"recovery_code": {"code": f"DXHT-K7GZ-3WA2-YCQ4-{_CODE}-0WHC"}},
        "Recovery": {"recovery": {"created_at": at}},
        "DeviceCode": {"device_code": {"code": _CODE, "expires_at": at}},
        "Leaderboard": {"leaders": _page({"rank": 1, "player": player, "bot": None, **_RATING})},
        "RatingHistory": {"rating_changes": _page(change)},
    }


def _of_an_app() -> Examples:
    origin = "https://app.example"
    query = f"response_type=code&client_id=app&redirect_uri={origin}/&scope=play"
    query += f"&code_challenge_method=S256&code_challenge={'A' * 43}"
    consent = {"origin": origin, "scopes": ["play"], "error": None}
    return {
        "AuthorizationRequest": {"to_play": {"query": query}},
        "Consent": {"consent": consent | {"refusal_url": f"{origin}/?error=access_denied"}},
        "Authorization": {"authorization": {"url": f"{origin}/?code={NORTH.id}_{TOKEN_ID * 3}"}},
    }


def _of_a_review() -> Examples:
    """Written out, so that the spec does not change with the expert's weights."""
    played, best = ({"type": "discard", "card": card} for card in ("7H", "KS"))
    decision = {"seq": 7, "seat": 0, "played": played, "best": best}
    decision |= {"played_after": [], "best_after": [], "loss": 0.04, "grade": "mistake"}
    decision |= {"why": "Keep the 7H: it goes with the 8H that your opponent picked up."}
    grades = {"good": 3, "inaccuracy": 0, "mistake": 1, "blunder": 0}
    seat = {"seat": 0, "mean_loss": 0.01, "grades": grades, "luck": 0.3725, "hands": [0.3725]}
    review = {"status": "done", "game": GAME_ID, "complete": True, "decisions": [decision]}
    review |= {"chances": [{"seq": 4, "win": [0.5, 0.5]}], "seats": [seat]}
    hint = {"version": 6, "move": best, "after": [], "why": "It is a close call."}
    return {"Review": {"review": review}, "Hint": {"hint": hint}}


def _from_a_game() -> Examples:
    table = _Table("against_a_bot", Setup(dealer=1, seed="example"))
    dealt, drawn = table.view(), table.move(MOVES["draw"])
    again = table.refusal(MOVES["draw"])
    found = {
        "Game": {"game": dealt},
        "GameList": {"open_games": _page(_Table("gin_with_a_clock").view())},
        "MoveReply": {"after_a_draw": {"events": drawn, "game": table.view()}},
        "Guide": {"guide": guide_view(replay(table.log), 0)},
        "Legality": {"illegal": {"legal": False, "code": again.code, "detail": again.detail}},
        "EventList": {"events": _page(*(event_view(entry, 0) for entry in table.log[1:]))},
        "Event": {"event": drawn[0]},
        "Problem": {refusal.code: problem_body(refusal) for refusal in _refusals(table)},
    }
    table.move({"type": "resign"})
    table.run(Conclude())
    return found | {"Record": {"record": table.record()}}


def _refusals(table: _Table) -> list[Refusal]:
    """One for each status."""
    return [
        Refusal("malformed_json", "The body is not JSON: it is nested more than 16 deep."),
        token_needed(),
        table.refusal(MOVES["draw"], "a spectator"),
        Refusal("not_found", f"There is no player '{NORTH.id}'."),
        table.refusal(MOVES["draw"]),
        Refusal("too_large", "The body is larger than 64 KiB."),
        table.refusal({"type": "discard", "card": "KS"}),
        at_cap("streams", "You have 100 streams open, which is the limit. Close one."),
        Refusal("busy", "The game keeps changing. Send the request again."),
    ]


def _page(*items: Json) -> Json:
    return {"items": list(items), "next": None}
