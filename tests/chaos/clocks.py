"""Finds turns that timed out although their players had not had the whole clock."""

from datetime import datetime

from rommi.domain.store.availability import BEAT_SECONDS, MAX_GAP_MS

STARTS_A_CLOCK = {"deal_started", "card_discarded", "upcard_passed", "clock_restarted"}
MIN_OUTAGE_SECONDS = MAX_GAP_MS / 1000 + BEAT_SECONDS  # Shorter ones are not made up for.
SLACK_SECONDS = 0.1


def turns_lost(game, events, outages):
    """`outages` are those that the trial caused, so this does not rely on the server's own."""
    clock, started = game["rules"]["turn_seconds"], None
    outages = [each for each in outages if each[1] - each[0] >= MIN_OUTAGE_SECONDS]
    for event in events:
        if event["type"] in STARTS_A_CLOCK:
            started = seconds_of(event)
        elif event["type"] == "turn_timed_out":
            ended = seconds_of(event)
            away = sum(max(min(until, ended) - max(since, started), 0) for since, until in outages)
            if (had := ended - started - away) < clock - SLACK_SECONDS:
                yield f"Game {game['id']} has {event} after {had:.1f} of {clock} s in service."


def seconds_of(event):
    return datetime.fromisoformat(event["at"]).timestamp()
