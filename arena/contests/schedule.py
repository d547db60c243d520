"""Hands the rounds of a contest out to workers."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import islice
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait

from rommi.domain.user_error import UserError

from .contest import Round
from .game_runner import Withdrawn
from .results import RoundResult
from .worker import ArenaWorker

# Not forked: the parent has the progress bar's thread.
_PROCESSES = get_context("spawn")


def play_rounds(
    worker: ArenaWorker, tasks: Iterator[tuple[Round, Withdrawn]], jobs: int
) -> Generator[RoundResult, None, None]:
    """The results in the order of the rounds. By time of ending, short games would come first."""
    first = list(islice(tasks, jobs))
    with _workers(worker, len(first)) as pipes:
        playing: dict[Connection, int] = {}
        ended: dict[int, RoundResult] = {}

        def assign(pipe: Connection, task: tuple[Round, Withdrawn] | None) -> None:
            if task:
                pipe.send(task)
                playing[pipe] = task[0].number

        try:
            for pipe, task in zip(pipes, first, strict=True):
                assign(pipe, task)
            while playing:
                ready = wait(list(playing))
                for pipe in (pipe for pipe in pipes if pipe in ready):
                    ended[playing.pop(pipe)] = pipe.recv()
                    assign(pipe, next(tasks, None))
                while ended and all(min(ended) < number for number in playing.values()):
                    yield ended.pop(min(ended))
        except (EOFError, ConnectionError):
            raise UserError("A process that played the games has died.") from None


@contextmanager
def _workers(worker: ArenaWorker, count: int) -> Iterator[list[Connection]]:
    pipes, processes = [], []
    try:
        for _ in range(count):
            pipe, far_end = _PROCESSES.Pipe()
            pipes.append(pipe)
            with far_end:
                process = _PROCESSES.Process(target=worker.serve, args=[far_end])
                process.start()
                processes.append(process)
        yield pipes
    finally:
        for process in processes:
            process.terminate()
        for pipe in pipes:  # A worker that got the signal just before it read would sleep on.
            pipe.close()
        for process in processes:
            process.join()
