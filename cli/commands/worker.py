"""`rommi worker`: bot turns, scoring, clocks and ratings."""

from pathlib import Path

import click

from ..options.server import data_option


@click.command()
@data_option
@click.option(
    "--dispatcher/--no-dispatcher",
    default=True,
    help="Whether to run a dispatcher too. A deployment needs one at least; more do no harm.",
)
def worker(data: Path, dispatcher: bool) -> None:
    """Run one worker, on the Redis at ROMMI_REDIS_URL.

    It signs records with ROMMI_SIGNING_KEY, or else with the key in the data folder.
    """
    from rommi.server.processes.worker import run_worker

    run_worker(data, with_dispatcher=dispatcher)
