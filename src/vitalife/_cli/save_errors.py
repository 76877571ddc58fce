"""A file that cannot be written costs neither the other files nor the printed result."""

from collections.abc import Iterator
from contextlib import contextmanager

from vitalife._cli import console
from vitalife._support.file_errors import WriteError


class Saves:
    """Keeps the errors of failed saves until the command has done all else."""

    def __init__(self) -> None:
        self.errors: list[WriteError] = []

    @contextmanager
    def attempt(self) -> Iterator[None]:
        try:
            yield
        except WriteError as error:
            self.errors.append(error)


@contextmanager
def saves_reported_last() -> Iterator[Saves]:
    """Each failed save gets its line after the result, where it is seen, and the command fails."""
    saves = Saves()
    try:
        yield saves
    except console.ReaderLeftError:
        if not saves.errors:
            raise
    except BaseException:
        _tell(saves.errors)
        raise
    if saves.errors:
        _tell(saves.errors[:-1])
        raise saves.errors[-1]


def _tell(errors: list[WriteError]) -> None:
    for error in errors:
        console.note(f"vita: {error}")
