"""The keyword options of `save`, `picture` and `animate`, and the pictures that notebooks show."""

import base64
import io
from collections.abc import Sequence
from pathlib import Path
from typing import SupportsFloat, TypedDict

from vitalife._geometry.rect import Rect
from vitalife._geometry.region import parse_region
from vitalife._io import saving
from vitalife._model.state import State
from vitalife._render import Recording, Style
from vitalife._support.errors import VitaError, suggestion
from vitalife._support.job import Job
from vitalife._support.numbers import Whole
from vitalife._support.text import Text, quoted
from vitalife._world.arguments import Wholes, job_within, refusal, switch

_NOTEBOOK_SIZE = 640


class Options(TypedDict, total=False):
    region: Wholes | None
    cell_size: Whole | None
    size: Whole | None
    grid_lines: bool | None
    palette: str | Sequence[str | tuple[int, int, int]] | None
    rotor: bool | None
    generations: Whole | None
    frames: Whole | None
    step: Whole | None
    fps: SupportsFloat | None
    semicolons: bool | None
    blank: bool | None
    threads: Whole | None
    memory: Whole | str | None


_FOR_PATTERNS = ("region", "threads", "memory")
_USED_BY = {
    "png": ("region", "cell_size", "size", "grid_lines", "palette", "rotor"),
    "gif": tuple(name for name in Options.__annotations__ if name not in ("semicolons", "blank")),
    "svg": tuple(name for name in Options.__annotations__ if name not in ("semicolons", "fps", "rotor")),
    "csv": ("generations", "step", "semicolons", "threads", "memory"),
}


class Picture:
    """A PNG or an animated GIF. A notebook shows it, and `bytes()` gives the file's content."""

    __module__ = "vitalife._pickled"

    def __init__(self, kind: str, content: bytes | Path) -> None:
        self._kind, self._content = kind, content

    def __bytes__(self) -> bytes:
        return self._content.read_bytes() if isinstance(self._content, Path) else self._content

    def __repr__(self) -> str:
        where = (
            f"in {self._content}" if isinstance(self._content, Path) else f"of {len(self._content):,} bytes"
        )
        return f"<{self._kind.upper()} {where}>"

    def _repr_png_(self) -> bytes | None:
        return bytes(self) if self._kind == "png" else None

    def _repr_html_(self) -> str | None:
        """Not every notebook plays the type image/gif, but all play one inside HTML."""
        if self._kind != "gif":
            return None
        return f'<img alt="Life" src="data:image/gif;base64,{base64.b64encode(bytes(self)).decode()}">'


def save(state: State, path: str, options: Options) -> tuple[Text, ...]:
    settings = _checked(saving.format_of(path), options)
    return saving.save(state, path, *settings, switch("semicolons", options.get("semicolons"), False))


def picture(state: State, options: Options) -> Picture:
    saving.write(
        state, file := io.BytesIO(), "png", *_checked("png", {"size": _NOTEBOOK_SIZE, **options}), False
    )
    return Picture("png", file.getvalue())


def animation(state: State, path: str | None, options: Options) -> Picture:
    if path is None:
        settings = _checked("gif", {"size": _NOTEBOOK_SIZE, **options})
        saving.write(state, file := io.BytesIO(), "gif", *settings, False)
        return Picture("gif", file.getvalue())
    if not path.lower().endswith(".gif"):
        raise refusal(
            path, "An animation needs a name that ends in .gif", "Eine Animation braucht einen Namen mit .gif"
        )
    save(state, path, options)
    return Picture("gif", Path(path).resolve())


def _checked(kind: str, options: Options) -> tuple[Job, Style, Rect | None, Recording]:
    used = _USED_BY.get(kind, _FOR_PATTERNS)
    for name, value in options.items():
        if name not in used and (value is not None or name not in Options.__annotations__):
            shown, near, known = quoted(name), suggestion(name, used), ", ".join(used)
            raise VitaError(
                f"The format {kind} has no option {shown.en}, only {known}.{near.en}",
                f"Das Format {kind} hat keine Option {shown.de}, nur {known}.{near.de}",
            )
    get = options.get
    return (
        job_within(options.get("threads"), options.get("memory")),
        Style.chosen(get("cell_size"), get("size"), get("grid_lines"), get("palette"), get("rotor")),
        None if get("region") is None else parse_region(get("region")),
        Recording.chosen(
            get("generations"), get("frames"), get("step"), get("fps"), switch("blank", get("blank"), False)
        ),
    )
