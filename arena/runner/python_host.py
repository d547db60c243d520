"""The script that loads a Python bot and answers for it: `python python_host.py BOT.py`.

It writes one line of JSON when the bot has loaded, and one for each request: `{"move": ...}` or
`{"failure": REASON}`. It imports nothing of Rommi, so that it starts quickly.
"""

import inspect
import json
import os
import random
import sys
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

import msgspec

MAX_TRACEBACK_LENGTH = 20_000

Choose = Callable[[Any, Any], object]


class LoadError(Exception):
    pass


def main(path: Path) -> None:
    requests, replies = take_standard_streams()

    def reply(line: str) -> None:
        replies.write(f"{line}\n".encode())
        replies.flush()

    with requests, replies:
        try:
            choose = load(path)
        except LoadError as error:
            reply(json.dumps({"failure": str(error)}))
            return
        reply("{}")
        for line in requests:
            reply(answer(choose, msgspec.json.decode(line)))


def take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes from the bot and its C libraries: it reads nothing, and prints to the log."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return requests, replies


def load(path: Path) -> Choose:
    # `multiprocessing` runs a script under this name to skip its `__main__` block. Registering it
    # as `__main__` too lets the bot's child processes, and pickles that it saved, find its classes.
    module = ModuleType("__mp_main__")
    module.__file__ = str(path)
    sys.modules["__main__"] = sys.modules["__mp_main__"] = module
    sys.argv = [str(path)]
    sys.path.insert(0, str(path.parent))
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        raise LoadError(f"does not load: {described(error)}") from None
    choose: Choose | None = getattr(module, "choose", None)
    if choose is None or not callable(choose):
        raise LoadError("has no function choose(game, events).")
    if inspect.iscoroutinefunction(choose) or not takes_two_arguments(choose):
        raise LoadError("does not load: choose must be a plain def of (game, events).")
    return choose


def takes_two_arguments(choose: Choose) -> bool:
    try:
        inspect.signature(choose).bind({}, [])
    except TypeError:
        return False
    except ValueError:  # Compiled functions may have no signature to check.
        pass
    return True


def answer(choose: Choose, request: dict[str, Any]) -> str:
    if "seed" in request:
        random.seed(request["seed"])
    try:
        move = choose(request["game"], request["events"])
    except BaseException as error:
        return json.dumps({"failure": f"raised {described(error)}"})
    try:
        return json.dumps({"move": as_json(move)})
    except RecursionError:
        return json.dumps({"failure": "returned no move: its answer contains itself."})


def as_json(value: Any) -> object:
    """A move may be, or hold, one of Rommi's moves or cards, any mapping, or a NumPy value."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, Mapping):
        return {str(key): as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    for conversion in ("body", "tolist"):
        if hasattr(value, conversion):
            return as_json(getattr(value, conversion)())
    return str(value)


def described(error: BaseException) -> str:
    """The exception's name, and its traceback from the bot's own code down."""
    frames = error.__traceback__
    lines = traceback.format_exception(type(error), error, frames and frames.tb_next)
    return f"{type(error).__name__}\n{''.join(lines)[:MAX_TRACEBACK_LENGTH].rstrip()}"


if __name__ == "__main__":
    main(Path(sys.argv[1]))
