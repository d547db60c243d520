"""One blueprint for each resource. A route parses, calls the domain, and replies."""

from . import catalog, events, games, guide, health, lobby, moves, players, records

RESOURCES = tuple(
    module.resource
    for module in (players, lobby, games, moves, guide, events, records, catalog, health)
)
