"""The script that sees to it that nothing of a bot outlives its owner.

    python reaper.py LIFELINE MEMORY_MB COMMAND...

It runs the command. When that ends, or the socket LIFELINE closes, as it does even if the owner is
killed, it kills every process that the command started. It tells the owner why the bot ended in a
line on the socket. A MEMORY_MB of 0 sets no limits.

It starts once for each bot, so it imports as little as it can.
"""

import ctypes
import os
import resource
import select
import signal
import sys

PR_SET_CHILD_SUBREAPER = 36
MAX_THREADS = 256
CHECK_MILLISECONDS = 200
# The owner or Python may ignore these, and a program would inherit that.
DEFAULT_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGPIPE


def main(lifeline: int, memory_mb: int, command: list[str]) -> None:
    os.set_inheritable(lifeline, False)
    if sys.platform == "linux":
        # A daemon that leaves its parent and its process group becomes our child, and not init's.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        os.write(lifeline, supervise(lifeline, memory_mb, command).encode())
    finally:
        kill_descendants()
        os.killpg(0, signal.SIGKILL)  # This is all that systems other than Linux allow.


def supervise(lifeline: int, memory_mb: int, command: list[str]) -> str:
    signals, wake_up = os.pipe()
    os.set_blocking(wake_up, False)
    signal.set_wakeup_fd(wake_up)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    watched = select.poll()
    watched.register(lifeline, select.POLLIN)
    watched.register(signals, select.POLLIN)
    if memory_mb:
        resource.setrlimit(resource.RLIMIT_DATA, (memory_mb << 20, memory_mb << 20))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        bot = os.posix_spawnp(command[0], command, os.environ, setsigdef=DEFAULT_SIGNALS)
    except OSError as error:
        return f"cannot be run: {error.strerror}"
    while True:
        ready = dict(watched.poll(CHECK_MILLISECONDS if memory_mb else None))
        if lifeline in ready:
            return "was stopped"
        if signals in ready:
            os.read(signals, 4096)
        while (ended := os.waitpid(-1, os.WNOHANG))[0]:
            if ended[0] == bot:
                return f"ended its process with exit code {os.waitstatus_to_exitcode(ended[1])}"
        if memory_mb and (excess := over_limits(memory_mb)):
            return excess


def over_limits(memory_mb: int) -> str | None:
    """The kernel's limit is for each process, and leaves out shared memory. This adds them up."""
    kilobytes = threads = 0
    for pid in descendants(os.getpid()):
        for line in read(f"/proc/{pid}/status").splitlines():
            if line.startswith((b"RssAnon:", b"RssShmem:")):
                kilobytes += int(line.split()[1])
            elif line.startswith(b"Threads:"):
                threads += int(line.split()[1])
    if threads > MAX_THREADS:
        return f"ran over {MAX_THREADS} threads and processes"
    return f"used over {memory_mb} MB of memory" if kilobytes > memory_mb << 10 else None


def kill_descendants() -> None:
    while pids := descendants(os.getpid()):
        for pid in pids:
            try:
                os.kill(pid, signal.SIGKILL)
            except ProcessLookupError:
                continue
        os.wait()


def descendants(root: int) -> list[int]:
    found = [root]
    for pid in found:
        try:
            threads = os.listdir(f"/proc/{pid}/task")  # noqa: PTH208
        except OSError:
            continue
        for thread in threads:
            found += map(int, read(f"/proc/{pid}/task/{thread}/children").split())
    return found[1:]


def read(path: str) -> bytes:
    """A file in /proc, or nothing if its process has gone."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            return file.read()
    except OSError:
        return b""


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
