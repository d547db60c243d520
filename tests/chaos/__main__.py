"""`make chaos`: play through faults, then check that nothing was lost or done twice."""

import secrets
import shutil
import signal
import tempfile
import time
from pathlib import Path

import click

from tests.chaos.trial import Trial
from tests.deployment import Deployment, RedisServer


@click.command()
@click.option("--faults", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, help="Repeats a run's order of faults. Random by default.")
def chaos(faults, seed):
    """Kill and pause the parts of a deployment while clients and bots play on it."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the parts are ended too.
    seed = secrets.randbelow(10**6) if seed is None else seed
    folder, started = Path(tempfile.mkdtemp(prefix="rommi-chaos-")), time.monotonic()
    click.echo(f"Seed {seed}. The logs are in {folder}, and stay there if the run fails.")

    def announce(number, fault):
        name = fault.__name__.replace("_", " ")
        click.echo(f"{time.monotonic() - started:6.1f} s  {number:3}/{faults}  {name}")

    with Deployment(folder, RedisServer(folder / "store")) as deployment:
        trial = Trial(deployment, seed)
        trial.run(faults, announce)
        if complaints := trial.complaints():
            raise click.ClickException("\n".join(complaints))
    shutil.rmtree(folder)
    events = sum(map(len, trial.games.values()))
    click.echo(
        f"Survived {faults} faults: {len(trial.games)} games finished, verified and rated once; "
        f"{events} acknowledged events are logged once; {trial.requests_resent} requests resent."
    )


chaos()
