"""`--sandbox`: bubblewrap gives a bot its own folder to read, and nothing else of the machine."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rommi import domain
from rommi.domain.plain_text import printable
from rommi.domain.user_error import UserError

SCRATCH_BYTES = 64 << 20
SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /etc/alternatives /etc/ld.so.cache"
ISOLATION = (
    "--unshare-all --unshare-user --disable-userns --cap-drop ALL --new-session --die-with-parent "
    f"--proc /proc --dev /dev --size {SCRATCH_BYTES} --tmpfs /dev/shm --remount-ro /dev "
    f"--size {SCRATCH_BYTES} --tmpfs /tmp"
)


class SandboxError(UserError):
    exit_code = 2

    def __init__(self, reason: str) -> None:
        super().__init__(f"--sandbox cannot be used here, so no bot was run: {printable(reason)}")


@dataclass(frozen=True)
class Sandbox:
    """The `hidden` files cannot be read even if they lie in a bot's folder."""

    memory_mb: int
    hidden: tuple[Path, ...] = ()

    def check(self) -> None:
        """Raise `SandboxError` unless Python starts in a sandbox on this machine."""
        if sys.platform != "linux":
            raise SandboxError("it needs Linux.")
        if not shutil.which("bwrap"):
            raise SandboxError("bwrap is not on the PATH. Install bubblewrap 0.8 or later.")
        if not Path("/proc/thread-self/children").exists():
            raise SandboxError("this kernel does not list a process's children in /proc.")
        command = self.wrap([sys.executable, "-c", ""])
        trial = subprocess.run(command, env=self.environment(), capture_output=True)
        if trial.returncode:
            said = trial.stderr.decode(errors="replace").strip()
            raise SandboxError(f"{said}. It needs bubblewrap 0.8 or later, and user namespaces.")

    def wrap(self, command: list[str]) -> list[str]:
        """Paths and the working directory are the same inside, so relative paths still work."""
        program = Path(shutil.which(command[0]) or command[0]).absolute()
        visible = _outermost([*_runtime(), program, *own_folders(command)])
        arguments = ["bwrap", *ISOLATION.split()]
        for path in visible:
            arguments += ["--ro-bind", str(path), str(path)]
        for link in set(_links_to(Path(sys.executable))):
            if not any(link.is_relative_to(path) or path.is_relative_to(link) for path in visible):
                arguments += ["--symlink", str(link.readlink()), str(link)]
        for path in self._masked(visible):
            arguments += ["--ro-bind", os.devnull, str(path)]
        here = str(Path.cwd())
        return [*arguments, "--dir", here, "--chdir", here, "--remount-ro", "/", "--", *command]

    def environment(self) -> dict[str, str]:
        """This is bubblewrap's environment too, since a bot can read that in /proc."""
        kept = ("PATH", "PYTHONPATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH")
        return {name: os.environ[name] for name in kept if name in os.environ} | {
            "HOME": "/tmp",
            "PYTHONUSERBASE": site.getuserbase(),
            # NumPy and PyTorch would reserve memory for a thread on every core.
            "OMP_NUM_THREADS": "1",
        }

    def _masked(self, visible: list[Path]) -> Iterator[Path]:
        for file in (path.resolve() for path in self.hidden if path.is_file()):
            for folder in visible:
                if file.is_relative_to(folder.resolve()):
                    yield folder / file.relative_to(folder.resolve())


def _runtime() -> list[Path]:
    """The system's programs and libraries, this Python, and its packages."""
    paths = [*map(Path, SYSTEM.split()), *Path("/etc").glob("java*")]
    paths += [Path(sys.prefix), Path(sys.base_prefix), Path(sys.executable).resolve()]
    # `python -m` puts the working directory on the path, and that may hold the other bots.
    packages = (Path(entry).resolve() for entry in sys.path)
    paths += [path for path in packages if not Path.cwd().is_relative_to(path)]
    paths.append(Path(domain.__file__).resolve().parent)  # An editable install keeps it elsewhere.
    return [path for path in paths if path.exists()]


def _links_to(path: Path) -> Iterator[Path]:
    """The symbolic links on the way to a file."""
    for link in (*reversed(path.parents), path):
        if link.is_symlink():
            yield link
            target = link.parent / link.readlink() / path.relative_to(link)
            yield from _links_to(Path(os.path.normpath(target)))
            return


def own_folders(command: list[str]) -> Iterator[Path]:
    """The folders that a command names, and those of the files that it names."""
    for word in filter(os.path.exists, command):
        path = Path(os.path.normpath(Path.cwd() / word))
        # A link is not followed: its author could point it anywhere.
        yield path if path.is_dir() and not path.is_symlink() else path.parent


def _outermost(paths: list[Path]) -> list[Path]:
    return sorted({path for path in paths if not any(each in path.parents for each in paths)})
