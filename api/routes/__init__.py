"""One blueprint for each resource. A route parses, calls the domain, and replies."""

from . import (
    catalog,
    consent,
    events,
    games,
    guide,
    health,
    lobby,
    moves,
    players,
    ratings,
    records,
    reviews,
    seeks,
    tokens,
    tournaments,
    webhooks,
)

RESOURCES = (
    players.resource,
    tokens.resource,
    consent.resource,
    webhooks.resource,
    lobby.resource,
    seeks.resource,
    games.resource,
    moves.resource,
    guide.resource,
    events.resource,
    tournaments.resource,
    ratings.resource,
    records.resource,
    reviews.resource,
    catalog.resource,
    health.resource,
)
