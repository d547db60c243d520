"""`--variant`, `--rule` and `--accept-rule`, for the commands that set up games."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import click

from rommi.domain.game import VARIANTS, Refusal, variant_named
from rommi.domain.game.refusal import quoted
from rommi.domain.game.seating import check_seat_count
from rommi.domain.game.variants.options import Option
from rommi.domain.plain_text import printable

VARIANT = click.Choice(list(VARIANTS), case_sensitive=False)

_WORDS = {"true": True, "false": False, "null": None, "none": None}


def _value(text: str) -> Any:
    try:
        return int(text)
    except ValueError:
        return _WORDS.get(text.strip(), text.strip())


def _rules(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for text in given:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        if not equals:
            raise click.BadParameter(f"{quoted(text)} is not NAME=VALUE, as in jokers=2.")
        rules[name.replace("-", "_")] = _value(value)
    return rules


rule_option = click.option(
    "--rule",
    "rules",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_rules,
    help="A house rule, such as jokers=2. Repeatable.",
)


def check_table(variant: str, rules: dict[str, Any], seats: int) -> None:
    try:
        check_seat_count(variant_named(variant, rules), seats)
    except Refusal as refusal:
        raise click.UsageError(printable(refusal.detail)) from None


def parse_rule_values(texts: Iterable[str]) -> dict[str, list[Any]]:
    """The values of each rule, from texts such as `jokers=0,2`."""
    options: dict[str, list[Option]] = {}
    for kind in VARIANTS.values():
        for name, option in kind.options().items():
            options.setdefault(name, []).append(option)
    accepted: dict[str, list[Any]] = {}
    for text in texts:
        name, equals, values = text.lower().partition("=")
        name = name.strip().replace("-", "_")
        if not equals or name not in options:
            problem = f"{quoted(text)} is not RULE=VALUES, as in jokers=0,2."
            raise click.BadParameter(f"{problem} The rules are {', '.join(options)}.")
        for value in map(_value, values.split(",")):
            accepted.setdefault(name, []).append(_checked(name, value, options[name]))
    return accepted


def _checked(name: str, value: Any, options: list[Option]) -> Any:
    """The value, if some variant allows it. Otherwise the widest range is the one to name."""
    *others, widest = sorted(options, key=lambda option: option.maximum)
    for option in others:
        with suppress(Refusal):
            return option.checked(name, value)
    try:
        return widest.checked(name, value)
    except Refusal as refusal:
        raise click.BadParameter(printable(refusal.detail)) from None
