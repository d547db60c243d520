"""Compares what the server has after the faults with what it acknowledged during them."""

import json
from collections import Counter

from rommi.domain.audit import verify
from tests.chaos.clocks import turns_lost
from tests.fixtures.stopped import command

MOVES = {
    "card_drawn",
    "meld_laid",
    "card_laid_off",
    "joker_swapped",
    "card_discarded",
    "knocked",
    "upcard_passed",
}
UNDECIDED = {"points": None, "reason": None, "margin": None}


def complaints_about(games, outages, client):
    """`games` maps an id to the events that were acknowledged. Yields each problem found."""
    stored = {game["id"] for game in client.all_items("/v1/games", limit=100)}
    yield from (f"Game {each} was acknowledged, and is lost." for each in games.keys() - stored)
    yield from (f"Game {each} was never acknowledged." for each in stored - games.keys())
    keys, expected = client.get("/v1/keys"), Counter()
    for game_id in games.keys() & stored:
        game = client.get(f"/v1/games/{game_id}")
        if game["status"] != "finished":
            yield f"Game {game_id} has not finished."
            continue
        record = client.get(f"/v1/games/{game_id}/record")
        if fault := verify(record, keys).fault:
            yield f"The record of game {game_id} does not verify: {fault}"
        yield from _about_moves(game, record["events"], games[game_id])
        yield from turns_lost(game, record["events"], outages)
        if game["rated"]:
            expected.update({(game["variant"], each) for each in _rated_in(game)})
    yield from _about_ratings(expected, client)


def complaints_about_tournaments(tournaments, client):
    """`tournaments` maps an id to the pairings that were shown, with a result or not yet."""
    stored = {each["id"] for each in client.all_items("/v1/tournaments")}
    yield from (
        f"Tournament {each} is lost, or is there twice." for each in stored ^ {*tournaments}
    )
    for tournament_id in stored & tournaments.keys():
        final = client.get(path := f"/v1/tournaments/{tournament_id}")
        rounds = [each["round"] for each in client.events(path) if each["type"] == "round_paired"]
        if rounds != [*range(1, final["round"] + 1)]:
            yield f"Tournament {tournament_id} has paired the rounds {rounds}."
        undecided = [each | UNDECIDED for each in final["pairings"]]
        for pairing in tournaments[tournament_id]:
            if pairing not in [*final["pairings"], *undecided]:
                yield f"Tournament {tournament_id} has changed or lost {pairing}."
        said = command("verify", client.url + path, "--keys", f"{client.url}/v1/keys", "--json")
        if said.exit_code or json.loads(said.stdout.splitlines()[-1])["missing_games"]:
            yield f"Tournament {tournament_id} does not verify with its games: {said.output}"


def failures_in(log_lines):
    return [f"Logged: {line}" for line in log_lines if _is_failure(line)]


def _is_failure(line):
    return line["event"] == "crashed" or line["event"].endswith("_failed")


def _about_moves(game, logged, acknowledged):
    by_seq = {event["seq"]: event for event in logged}
    for event in acknowledged:
        # A record shows more of an event than a seat may see.
        if not event.items() <= by_seq.get(event["seq"], {}).items():
            yield f"Game {game['id']} has lost {event}."
    replies = Counter(event["seq"] for event in acknowledged)
    people = {seat["seat"] for seat in game["seats"] if seat["player"]}
    timeouts = {(each["seat"], each["at"]) for each in logged if each["type"] == "turn_timed_out"}
    for event in logged:
        if event["type"] not in MOVES or event["seat"] not in people:
            continue
        made_by_the_clock = (event["seat"], event["at"]) in timeouts
        if replies[event["seq"]] != (0 if made_by_the_clock else 1):
            yield f"Game {game['id']} has {event}, acknowledged {replies[event['seq']]} times."


def _rated_in(game):
    """These games are too short to count against a bot."""
    return {_competitor(seat) for seat in game["seats"] if seat["player"]}


def _about_ratings(expected, client):
    rated = Counter()
    for variant in ("rummy", "gin"):
        for row in client.all_items("/v1/leaderboard", variant=variant):
            rated[variant, _competitor(row)] = row["games"]
    for who in expected | rated:
        if rated[who] != expected[who]:
            yield f"{who} played {expected[who]} games, and was rated for {rated[who]}."


def _competitor(seat):
    return seat["bot"] or seat["player"]["id"]
