"""Searching for players, and lists of them."""

from marshmallow import validate

from rommi.domain.store.name_index import MAX_PAGE
from rommi.domain.store.players import TAG_LENGTH

from .fields import Open, Word, about, nested, text, time
from .paging import cursor, limit, page_of
from .players import TAG, Name, Player


class PlayerSearch(Open):
    name = Name("How the name begins, whatever the case, the accents or the look-alike letters.")
    tag = Word(
        validate=validate.Regexp(
            f"^[a-z0-9]{{1,{TAG_LENGTH}}}$", error=f"Must be 1 to {TAG_LENGTH} letters or digits."
        ),
        metadata=about("How the tag begins. With it, `name` has to be the whole name."),
    )
    cursor = cursor("([0-9a-f]{2}){1,300}")
    limit = limit(20, f"The most items on a page. It never has more than {MAX_PAGE}.")


class ListedPlayer(Player):
    """A player, with what tells them from their namesakes."""

    tag = text(TAG)
    created_at = time()


PlayerList = page_of("PlayerList", nested(ListedPlayer), "Players.")
