"""Lists: a page of items, and the cursor of the next."""

from typing import Any

from marshmallow import fields, validate

from .fields import Open, about, many, text, whole


def limit(default: int, description: str = "The most items on a page.") -> fields.Integer:
    return whole(1, 1000, strict=False, load_default=default, metadata=about(description))


def cursor(pattern: str) -> fields.String:
    fits = validate.Regexp(rf"^{pattern}$(?!\n)", error="Must be the `next` of an earlier page.")
    return fields.String(validate=fits, metadata=about("The `next` of the page before."))


def page_of(name: str, item: Any) -> type[Open]:
    next_page = text("The `cursor` of the next page, if there is one.", null=True)
    return Open.from_dict({"items": many(item), "next": next_page}, name=name)  # type: ignore[return-value]
