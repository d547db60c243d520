"""`make chaos`: play through faults, then check that nothing was lost or done twice."""

import secrets
import shutil
import signal
import tempfile
import time
from pathlib import Path

import click

from rommi.domain.plain_text import counted
from rommi.domain.user_error import UserError
from tests.chaos.target import Target
from tests.chaos.trial import Trial


@click.command()
@click.option("--faults", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, help="Repeats a run's order of faults. Random by default.")
def chaos(faults, seed):
    """Kill, freeze and disconnect the parts of a deployment while clients and bots play on it."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the parts are ended too.
    seed = secrets.randbelow(10**6) if seed is None else seed
    folder, started = Path(tempfile.mkdtemp(prefix="rommi-chaos-")), time.monotonic()
    click.echo(f"Seed {seed}. The logs are in {folder}, and stay there if the run fails.")

    def announce(number, fault):
        name = fault.__name__.replace("_", " ")
        click.echo(f"{time.monotonic() - started:6.1f} s  {number:3}/{faults}  {name}")

    with Target(folder) as target:
        trial = Trial(target, seed)
        trial.run(faults, announce)
        played, unattended = (trial.count_events(attended=each) for each in (True, False))
        complaints = trial.complaints()
        if missed := played["turn_timed_out"]:  # Not in the verdict: a busy machine can cause it.
            complaints.append(f"Players who moved as soon as they could missed {missed} turns.")
        if complaints:
            raise UserError("\n".join(complaints))
    shutil.rmtree(folder)
    events = sum(map(len, trial.games.values()))
    click.echo(
        f"Survived {faults} faults: {len(trial.games)} games finished, archived, verified and "
        "rated once; "
        f"{events} acknowledged events are logged once; {trial.requests_resent} requests resent. "
        f"{counted(len(trial.tournaments), 'tournament')} verified, with no round paired twice. "
        f"No turn was lost: {(played + unattended)['clock_restarted']} clocks were restarted, and "
        f"{unattended['turn_timed_out']} unattended turns timed out after their full time."
    )


chaos()
