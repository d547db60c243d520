"""One blueprint for each resource. A route parses, calls the domain, and replies."""

from . import catalog, events, games, health, lobby, moves, players, records

RESOURCES = tuple(
    module.resource for module in (players, lobby, games, moves, events, records, catalog, health)
)
