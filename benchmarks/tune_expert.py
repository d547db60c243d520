"""Train the expert, and put the weights where the bot reads them.

This forwards to `python -m rommi.learning.training`, which also has checkpoints.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from rommi.domain.bots import expert
from rommi.learning.training.command import train
from rommi.learning.training.league import KINDS
from rommi.learning.training.run import FIRST_GENERATION

WEIGHTS = Path(expert.__file__).parent / "weights"
OLD_NAMES = {"duel": "two_player", "ring": "multiplayer"}


@click.command(help=__doc__)
@click.argument("kinds", nargs=-1, required=True, type=click.Choice([*KINDS, *OLD_NAMES]))
@click.option("--games", default=40_000, show_default=True, help="For each kind.")
@click.option("--rate", default=0.001, show_default=True, help="The first learning rate.")
@click.option("--seed", default=0, show_default=True)
@click.option("--resume", is_flag=True, help="Start from the saved weights.")
@click.option("--folder", type=Path, default=WEIGHTS, help="Where the weights are kept.")
def main(kinds: list[str], games: int, rate: float, seed: int, resume: bool, folder: Path) -> None:
    options = [f"--games={games}", f"--rate={rate}", f"--seed={seed}"]
    options.append(f"--start={folder if resume else FIRST_GENERATION}")
    for kind in kinds:
        with TemporaryDirectory() as scratch:
            try:
                arguments = [OLD_NAMES.get(kind, kind), *options, f"--folder={scratch}"]
                train(arguments, standalone_mode=False)
            finally:  # An interrupted run keeps what it had learnt.
                for weights in Path(scratch).glob("*.json"):
                    folder.mkdir(parents=True, exist_ok=True)
                    shutil.copy(weights, folder)


if __name__ == "__main__":
    main()
