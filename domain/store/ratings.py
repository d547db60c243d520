"""Ratings per variant. They depend on the order of games, so that order is logged with them."""

import json
from collections.abc import Iterator, Sequence

from ..game import VARIANTS, Game
from ..ratings import Outcome, Skill, Standing, Trial, competitors, counts, outcomes
from . import keys
from .board_pages import GAMES_REMEMBERED, read_board
from .connection import Argument, Connection, Script
from .outside_variants import OutsideVariants
from .rating_history import RatingChange, changes_on, page_name

PAGE = 500

_RATE = Script("rate")


class Ratings:
    """The server's ratings, or with a suffix a second set of them under keys of its own."""

    def __init__(self, connection: Connection, suffix: str = "") -> None:
        self._redis, self._outside = connection, OutsideVariants(connection)
        self._order, self._standings = keys.RATING_ORDER + suffix, keys.RATINGS + suffix
        self._shifts = keys.BOARD_SHIFTS + suffix
        self._history, self._suffix = keys.RATING_HISTORY + suffix, suffix

    def rate(self, game: Game) -> bool:
        """False if the game does not count, has been rated, or is void."""
        if not counts(game):
            return False
        variant, names = game.variant.name, competitors(game)
        self._outside.add(variant)
        # An invitation is kept for ever, under the id of the player who signs up with it.
        ids = [name.removeprefix("player:") for name in names]
        invitations = self._redis.call("HMGET", keys.INVITATIONS, *ids)
        invited = {name for name, found in zip(names, invitations, strict=True) if found}
        while True:  # A conflict means that another game was just rated, so this loop ends.
            stored = self._stored([f"{variant} {each}" for each in names])
            texts = dict(zip(names, stored, strict=True))
            before = {name: _standing(text) for name, text in texts.items() if text}
            changes: list[Argument] = []
            for name, outcome in outcomes(game, before, invited).items():
                new, is_player = outcome.standing, name.startswith("player:")
                entry = _change(game, name, outcome).packed() if is_player else b""
                changes += [name, texts[name] or "", _text(new), new.board_score]
                changes += [page_name(variant, name, new.games), entry]
            if (reply := self._apply(game.id, variant, changes)) != b"conflict":
                return reply == b"rated"

    def keep_place(self, game_id: str) -> None:
        """Log a game that cannot be rated just now, so that it keeps its place in the order."""
        self._apply(game_id, "", [])

    def of(self, competitor: str) -> dict[str, Standing]:
        """A competitor's standing in each variant that they have played."""
        variants = self.variants()
        stored = self._stored([f"{variant} {competitor}" for variant in variants])
        return {name: _standing(text) for name, text in zip(variants, stored, strict=True) if text}

    def variants(self) -> list[str]:
        """All that can have ratings. Those stay while a variant's package is missing."""
        return [*VARIANTS.built_in, *self._outside.names()]

    def board(
        self, variant: str, start: int, count: int, as_of: int | None = None
    ) -> tuple[list[tuple[str, Standing]], int]:
        """Competitors in the order that they had at `as_of`, or now, and that moment."""
        names, as_of = read_board(self._redis, variant, start, count, as_of)
        stored = zip(names, self._stored([f"{variant} {name}" for name in names]), strict=True)
        return [(name, _standing(text)) for name, text in stored if text], as_of

    def history(self, variant: str, competitor: str, numbers: range) -> list[RatingChange]:
        """The changes with these numbers, newest first."""
        names = {page_name(variant, competitor, number) for number in numbers}
        pages = self._redis.call("HMGET", self._history, *names) if names else []
        changes = (change for page in pages for change in changes_on(page or b""))
        return sorted((each for each in changes if each.number in numbers), reverse=True)

    def hide(self, competitor: str) -> None:
        """Take a competitor off the boards. Their standings stay."""
        self._redis.call("SADD", keys.OFF_THE_BOARDS, competitor)
        self._redis.call_all([("ZREM", self._board(name), competitor) for name in self.variants()])

    def unhide(self, competitor: str) -> None:
        self._redis.call("SREM", keys.OFF_THE_BOARDS, competitor)
        for variant, standing in self.of(competitor).items():
            # NX, because a game that has been rated meanwhile has put a later score there.
            self._redis.call("ZADD", self._board(variant), "NX", standing.board_score, competitor)

    def void(self, game_id: str) -> None:
        """The game is never rated again. To undo what it has done takes a rerating."""
        self._redis.call("SADD", keys.VOIDED, game_id)

    def is_void(self, game_id: str) -> bool:
        return bool(self._redis.call("SISMEMBER", keys.VOIDED, game_id))

    def has_rated(self, game_id: str) -> bool:
        return self._redis.call("ZSCORE", self._order, game_id) is not None

    def order(self, start: int = 0) -> Iterator[str]:
        """The games in the order in which they were rated, with those that are rated meanwhile."""
        return in_rank_order(self._redis, self._order, start)

    def all_keys(self, variants: Sequence[str]) -> list[str]:
        """The key of the rating order comes first, and the boards from the fifth on."""
        return [
            self._order,
            self._standings,
            self._history,
            self._shifts,
            *map(self._board, variants),
        ]

    def _apply(self, game_id: str, variant: str, changes: Sequence[Argument]) -> bytes:
        where = [self._order, self._standings, self._history, self._board(variant), self._shifts]
        # A draft hides nobody until it is adopted, since a ban may be lifted meanwhile.
        where += [keys.VOIDED, keys.OFF_THE_BOARDS + self._suffix]
        return bytes(self._redis.run(_RATE, where, game_id, variant, GAMES_REMEMBERED, *changes))

    def _board(self, variant: str) -> str:
        return keys.leaderboard(variant) + self._suffix

    def _stored(self, fields: Sequence[str]) -> list[bytes | None]:
        return list(self._redis.call("HMGET", self._standings, *fields)) if fields else []


def in_rank_order(redis: Connection, key: str, start: int = 0) -> Iterator[str]:
    while page := redis.call("ZRANGE", key, start, start + PAGE - 1):
        yield from (member.decode() for member in page)
        start += len(page)


def _change(game: Game, name: str, outcome: Outcome) -> RatingChange:
    new, change, result, place, reason = outcome
    opponents = tuple(each.removeprefix("player:") for each in competitors(game) if each != name)
    facts = new.provisional, game.created.listed, place, result, reason, opponents
    return RatingChange(new.games, game.id, game.updated_at, new.skill.rating, change, *facts)


def _text(standing: Standing) -> str:
    skill, games, wins, trial, owed = standing
    trial_numbers = (*trial.skill, trial.wins) if trial else ()
    return json.dumps([*skill, games, wins, *trial_numbers, *([owed] if owed else [])])


def _standing(text: bytes) -> Standing:
    mu, sigma, games, wins, *more = json.loads(text)
    owed = more.pop() if len(more) in (1, 4) else 0
    trial = Trial(Skill(*more[:2]), more[2]) if more else None
    return Standing(Skill(mu, sigma), games, wins, trial, owed)
