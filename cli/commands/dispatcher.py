"""`rommi dispatcher`: from due games to jobs."""

import click


@click.command()
def dispatcher() -> None:
    """Run a dispatcher alone, for workers that have none."""
    from rommi.server.processes.dispatcher import run_dispatcher

    run_dispatcher()
