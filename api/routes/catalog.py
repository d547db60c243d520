"""What this server offers: its variants, its built-in bots, and how to get an account."""

from importlib.metadata import version

from flask import Response

from rommi.domain.bots import BOTS
from rommi.domain.game import VARIANTS, Json, Variant
from rommi.domain.game.variants.options import Option
from rommi.domain.game.variants.teaching import Lesson

from ..http.call import Call
from ..http.replies import page, reply
from ..http.resource import Resource

VERSION = version("rommi")

resource = Resource("catalog", "What can be played, and against whom.")


@resource.operation("GET /v1/variants", access="unlimited", reply="VariantList")
def list_variants(call: Call) -> Response:
    """Each variant with its rules, their defaults and their ranges, and how to play it."""
    return page([variant_info(variant) for variant in VARIANTS.values()])


@resource.operation("GET /v1/bots", access="unlimited", reply="BotList")
def list_bots(call: Call) -> Response:
    """The built-in bots."""
    return page([{"name": bot.name, "description": bot.description} for bot in BOTS.values()])


@resource.operation("GET /v1/server", access="unlimited", reply="ServerFacts")
def get_server(call: Call) -> Response:
    """This server's version, and how it is set up."""
    settings = call.services.settings
    return reply(
        {"version": VERSION, "sign_up": settings.sign_up, "webhooks": bool(settings.webhook_hosts)}
    )


def variant_info(variant: type[Variant]) -> Json:
    return {
        "name": variant.name,
        "title": variant.title,
        "wins": variant.wins,
        "min_seats": variant.seat_counts[0],
        "max_seats": variant.seat_counts[-1],
        "rules": [_rule_info(name, option) for name, option in variant.options().items()],
        "how_to_play": [_lesson(each) for each in variant.how_to_play],
    }


def _lesson(lesson: Lesson) -> Json:
    examples = [{"cards": cards.split(), "caption": caption} for cards, caption in lesson.examples]
    return {"title": lesson.title, "text": lesson.text, "examples": examples}


def _rule_info(name: str, option: Option) -> Json:
    info: Json = {
        "name": name,
        "title": option.title or name.replace("_", " ").capitalize(),
        "type": option.type,
        "default": option.default,
        "description": option.description,
        "nullable": option.nullable,
    }
    if option.type == "integer":
        info |= {"minimum": option.minimum, "maximum": option.maximum}
    if option.type == "choice":
        info |= {"choices": list(option.choices), "meanings": dict(option.meanings)}
    return info
