"""Lists: a page of items, and the cursor of the next."""

import re
from typing import Any

from marshmallow import Schema, ValidationError, fields

from .fields import Open, about, many, text, whole


def limit(default: int, description: str = "The most items on a page.") -> fields.Integer:
    return whole(1, 1000, strict=False, load_default=default, metadata=about(description))


def cursor(pattern: str) -> fields.String:
    """The spec does not show the pattern: to a client, a cursor is opaque."""

    def fits(given: str) -> None:
        if not re.fullmatch(pattern, given):
            raise ValidationError("Must be the `next` of an earlier page.")

    return fields.String(validate=fits, metadata=about("The `next` of the page before."))


def page_of(name: str, item: Any, description: str) -> type[Schema]:
    next_page = text("The `cursor` of the next page, if there is one.", null=True)
    page = Open.from_dict({"items": many(item), "next": next_page}, name=name)
    page.__doc__ = description
    return page
