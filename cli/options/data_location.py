"""Where a server keeps its data: a data folder, or an outside Redis with a folder for the key."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from click.core import ParameterSource
from redis.exceptions import ResponseError

from rommi.domain.archive import pairing
from rommi.domain.plain_text import printable
from rommi.domain.store import Store
from rommi.domain.store.rating_draft import Superseded
from rommi.server.data.data_folder import DataFolder
from rommi.server.operators_store import Prepare, operators_store
from rommi.server.settings import read_settings


class DataLocation:
    def __init__(self, data: Path) -> None:
        self.settings = read_settings()
        self.folder = DataFolder(data)

    def __str__(self) -> str:
        outside = self.settings.redis_url is not None
        return "the Redis at ROMMI_REDIS_URL" if outside else printable(str(self.folder.path))

    @contextmanager
    def opened(
        self, *, create: bool = False, prepare: Prepare = pairing.check_if_there
    ) -> Iterator[Store]:
        try:
            if not create:
                self._require_data()
            with operators_store(self.settings, self.folder, prepare) as store:
                yield store
        except Superseded:
            raise click.ClickException(
                "Another rebuild or restore began meanwhile. When it has ended, run this again."
            ) from None
        except ResponseError as error:
            raise click.ClickException(f"Redis refused a command: {error}") from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"Cannot use {self}: {error.strerror}.") from None

    def _require_data(self) -> None:
        path = self.folder.path
        if self.settings.redis_url is None:
            found = (path / "redis").is_dir()
        else:
            source = click.get_current_context().get_parameter_source("data")
            found = source is ParameterSource.DEFAULT or path.is_dir()
        if not found:
            raise click.ClickException(
                f"There is no Rommi data in {printable(str(path))}. Name the server's folder "
                "with --data, or its Redis with ROMMI_REDIS_URL."
            )
