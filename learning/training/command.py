"""The training command."""

import resource
import time
from collections import defaultdict
from pathlib import Path
from zipfile import BadZipFile

import click
from threadpoolctl import threadpool_limits

from rommi.domain.whole_file import atomic_write

from .league import KINDS
from .model import model_json, read_model
from .run import FIRST_GENERATION, Run, Settings, first_generation

GAMES_A_CHECKPOINT = 10_000


@click.command()
@click.argument("kinds", nargs=-1, required=True, type=click.Choice(KINDS, case_sensitive=False))
@click.option(
    "--games", default=100_000, type=click.IntRange(1), show_default=True, help="For each kind."
)
@click.option(
    "--rate",
    default=0.001,
    type=click.FloatRange(0, 1, min_open=True),
    show_default=True,
    help="The first learning rate.",
)
@click.option("--seed", default=0, type=click.IntRange(0), show_default=True)
@click.option(
    "--greedy",
    default=0.4,
    type=click.FloatRange(0, 1),
    show_default=True,
    help="The share of games against greedy.",
)
@click.option(
    "--folder",
    default="training",
    type=click.Path(file_okay=False, path_type=Path),
    show_default=True,
    help="Where the checkpoints and the weights go.",
)
@click.option(
    "--start",
    default=FIRST_GENERATION,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of weights to start from, in place of the first generation.",
)
@click.option("--resume", is_flag=True, help="Go on from the checkpoint, if there is one.")
@click.option(
    "--memory-mb",
    default=4096,
    type=click.IntRange(1024),
    show_default=True,
    help="The most memory to use.",
)
def train(
    kinds: list[str],
    games: int,
    rate: float,
    seed: int,
    greedy: float,
    folder: Path,
    start: Path,
    resume: bool,
    memory_mb: int,
) -> None:
    """Train the networks of the expert bot, and write each to FOLDER/KIND.json."""
    cap_memory(memory_mb)
    try:
        runs = [
            _run(Settings(kind, games, rate, seed, greedy), folder, start, resume) for kind in kinds
        ]
        folder.mkdir(parents=True, exist_ok=True)
        with threadpool_limits(1):  # The matrices are too small to gain from more.
            for run in runs:
                _finish(run, folder)
    except MemoryError:
        raise click.ClickException(f"{memory_mb} MB were not enough. Raise --memory-mb.") from None
    except OSError as error:
        raise click.ClickException(str(error)) from None


def cap_memory(megabytes: int) -> None:
    _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
    cap = megabytes << 20 if ceiling == resource.RLIM_INFINITY else min(megabytes << 20, ceiling)
    resource.setrlimit(resource.RLIMIT_DATA, (cap, ceiling))


def _run(settings: Settings, folder: Path, start: Path, resume: bool) -> Run:
    checkpoint = folder / f"{settings.kind}.npz"
    if checkpoint.exists() and not resume:
        raise click.UsageError(f"{checkpoint} exists. Add --resume, or give another --folder.")
    source = checkpoint if checkpoint.exists() else start / f"{settings.kind}.json"
    try:
        resumed = Run.load(source) if source == checkpoint else None
        model = resumed.model if resumed else read_model(source)
    except (BadZipFile, EOFError, LookupError, TypeError, ValueError):
        raise click.ClickException(
            f"{source} is damaged, or was not written by training."
        ) from None
    first = first_generation(settings.kind)
    if len(model.first) != len(first.first) or model.clues.shape != first.clues.shape:
        raise click.ClickException(f"{source} has weights for other features or clues.")
    run = resumed or Run.start(settings, model)
    if run.settings != settings:
        options = " ".join(f"--{name} {value}" for name, value in [*vars(run.settings).items()][1:])
        raise click.UsageError(f"{checkpoint} is of a run with {options}. Resume it with those.")
    return run


def _finish(run: Run, folder: Path) -> None:
    kind = run.settings.kind
    results: dict[str, list[float]] = defaultdict(list)
    click.echo(f"{kind}: starting at game {run.played}, after a minute or two of compiling")
    while not run.finished:
        for opponent, wins in run.play_round().items():
            results[opponent] += wins
        if run.played % GAMES_A_CHECKPOINT == 0 or run.finished:
            with atomic_write(folder / f"{kind}.json", "training") as file:
                file.write(model_json(run.model).encode())
            run.save(folder / f"{kind}.npz")
            rates = (
                f"{name} {sum(wins) / len(wins):.1%}" for name, wins in sorted(results.items())
            )
            spent = f"{run.played} games, {time.process_time():.0f} s"
            click.echo(f"{kind}: {spent}; wins against {', '.join(rates)}")
            results.clear()
    click.echo(f"{kind}: the weights are in {folder / kind}.json")
