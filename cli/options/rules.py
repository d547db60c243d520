"""`--variant V` and `--rule NAME=VALUE`, for the commands that set up games."""

from typing import Any

import click

from rommi.domain.game import VARIANTS, Refusal, variant_named
from rommi.domain.game.refusal import quoted
from rommi.domain.game.seating import check_seat_count

from ..terminal.plain_text import printable

VARIANT = click.Choice(list(VARIANTS), case_sensitive=False)

_WORDS = {"true": True, "false": False, "null": None, "none": None}


def _rules(context: click.Context, option: click.Parameter, given: list[str]) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for text in given:
        name, equals, value = (part.strip().lower() for part in text.partition("="))
        if not equals:
            raise click.BadParameter(f"{quoted(text)} is not NAME=VALUE, as in jokers=2.")
        try:
            rules[name.replace("-", "_")] = _WORDS[value] if value in _WORDS else int(value)
        except ValueError:
            rules[name.replace("-", "_")] = value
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
