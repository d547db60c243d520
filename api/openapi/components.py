"""The marshmallow schemas as the spec's components, in forms that client generators take well."""

import inspect
import json
from collections.abc import Callable, Mapping
from typing import Any, get_args

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, validate
from marshmallow.fields import Field

from rommi.domain.game import VARIANTS, Json
from rommi.domain.game.events import EndReason
from rommi.domain.game.state import Phase, Status

from ..schemas import (
    consent,
    events,
    export,
    friends,
    games,
    guide,
    health,
    moves,
    players,
    problem,
    ratings,
    records,
    reviews,
    rules,
    seeks,
    tokens,
    tournament_events,
    tournaments,
    webhooks,
)
from ..schemas.fields import MAX_INTEGER, CardName, Named

REPLIES: tuple[type[Schema], ...] = (
    games.Game,
    games.GameList,
    games.MoveReply,
    guide.Guide,
    guide.Legality,
    events.EventList,
    players.NewPlayer,
    players.Notice,
    friends.PlayerList,
    export.Export,
    tokens.NewToken,
    tokens.AddedToken,
    tokens.TokenList,
    tokens.DeviceCode,
    tokens.RecoveryCode,
    tokens.Recovery,
    consent.Consent,
    consent.Authorization,
    webhooks.Webhook,
    webhooks.WebhookSecret,
    webhooks.WebhookNotice,
    seeks.SeekReply,
    seeks.SeekList,
    ratings.Profile,
    ratings.Leaderboard,
    ratings.RatingHistory,
    records.Record,
    records.KeyList,
    tournaments.Tournament,
    tournaments.TournamentList,
    tournament_events.TournamentEventList,
    tournament_events.TournamentRecord,
    reviews.Review,
    reviews.Hint,
    rules.VariantList,
    rules.BotList,
    health.Health,
    health.ServerFacts,
    problem.Problem,
)

_RANK, _SUIT = "([2-9ATJQKatjqk]|10)", r"[CDHScdhs♣♦♥♠♧♢♡♤][\uFE0E\uFE0F]?"
_JOKER = "[Jj]([Kk]|[Oo][Kk][Ee][Rr])"
CARDS = {
    "Card": {
        "description": "A rank and a suit, or `JK`. On the table a joker says what it stands for: "
        "`JK:5H` in a run, `JK:5` in a set.",
        "pattern": "^([A2-9TJQK][CDHS]|JK(:[A2-9TJQK][CDHS]?)?)$",
        "examples": ["TH", "JK", "JK:5H", "JK:5"],
    },
    "CardInput": {
        "description": "A `Card`. A request may also use lower case, `10`, suit signs and `joker`.",
        "pattern": rf"^\s*({_RANK}{_SUIT}|{_JOKER}(:{_RANK}({_SUIT})?)?)\s*$",
        "examples": ["TH", "10h", "T♥", "joker:5h"],
    },
}

# Any field with just these words refers to the component, so a client has one type for them all.
WORDS = {
    "Variant": (list(VARIANTS), "A game of the Rummy family. `GET /v1/variants` describes each."),
    "Status": (list(get_args(Status)), "A game or a tournament is `open` until it starts."),
    "Phase": (
        list(get_args(Phase)),
        "What a deal waits for. In `scoring` the server is about to score it or to end the game. "
        "`upcard` is Gin's offer of the first upcard.",
    ),
    "Source": (["stock", "discard"], "The pile that a card is drawn from."),
    "EndReason": (list(get_args(EndReason)), "Why a game ended."),
}


class Converter(OpenAPIConverter):
    def field2property(self, field: "Field[Any]") -> Json:
        found = super().field2property(field)
        if any(isinstance(each, validate.Equal) for each in field.validators):
            return {"type": "string", "const": found["enum"][0]}
        if component := _component_for(field, found):
            target = reference(component)
            kept = {key: found[key] for key in ("description", "default") if key in found}
            return ({"anyOf": [target, {"type": "null"}]} if field.allow_none else target) | kept
        if found.get("maximum") == MAX_INTEGER:
            del found["maximum"]
        return found

    def schema2jsonschema(self, schema: Schema) -> Json:
        found: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        properties = found["properties"]
        names = sorted(properties, key=lambda name: (name != "type", name == "expected_version"))
        described: Json = {"type": "object", "description": _description(type(schema))}
        if required := [name for name in names if name in found.get("required", ())]:
            described["required"] = required
        described["properties"] = {name: _default_in_words(properties[name]) for name in names}
        if found.get("additionalProperties") is False:
            described["additionalProperties"] = False
        return described


class Plugin(MarshmallowPlugin):
    Converter = Converter


def reference(name: str, kind: str = "schemas") -> Json:
    return {"$ref": f"#/components/{kind}/{name}"}


def add_schemas(spec: APISpec, register: Callable[[Any], Json]) -> None:
    def union(name: str, description: str, members: Mapping[str, Schema]) -> None:
        mapping = {tag: register(schema)["$ref"] for tag, schema in members.items()}
        tagged = {
            "description": description,
            "oneOf": [{"$ref": target} for target in mapping.values()],
            "discriminator": {"propertyName": "type", "mapping": mapping},
        }
        spec.components.schema(name, tagged)

    for name, card in CARDS.items():
        spec.components.schema(name, {"type": "string", **card})
    for name, (words, description) in WORDS.items():
        spec.components.schema(name, {"type": "string", "description": description, "enum": words})
    for schema in REPLIES:
        register(schema)
    union("Move", "One move, told by its `type`.", moves.MOVE_SCHEMAS)
    one = [reference("Move"), register(moves.TextMove)]
    spec.components.schema("AnyMove", {"description": "A move in either form.", "oneOf": one})
    either = [*one, register(moves.MoveBatch)]
    spec.components.schema("MoveRequest", {"description": "A move or a batch.", "oneOf": either})
    union("Event", "One entry of a game's log, told by its `type`.", events.EVENT_SCHEMAS)
    about = "One entry of a tournament's log, told by its `type`."
    union("TournamentEvent", about, tournament_events.TOURNAMENT_EVENT_SCHEMAS)


def _component_for(field: "Field[Any]", found: Json) -> str | None:
    if isinstance(field, Named):
        return field.component
    if isinstance(field, CardName):
        return "CardInput"
    given = set(found.get("enum", ())) - {None}
    return next((name for name, (words, _) in WORDS.items() if set(words) == given), None)


def _description(schema: type[Schema]) -> str:
    return inspect.cleandoc(schema.__doc__ or "").replace("\n", " ")


def _default_in_words(described: Json) -> Json:
    """Given a `default`, openapi-typescript makes a property of a request compulsory."""
    if "default" in described:
        default = json.dumps(described.pop("default"))
        described["description"] = f"{described['description']} Default: `{default}`."
    return described
