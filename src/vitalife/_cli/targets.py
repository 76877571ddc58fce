"""The files of `-o`. Everything about them that can be refused is refused before the run."""

from argparse import Namespace
from dataclasses import replace

from vitalife import _formats
from vitalife._cli import console, options
from vitalife._cli.monitor import Monitor
from vitalife._cli.save_errors import Saves
from vitalife._geometry.region import parse_region
from vitalife._io import saving
from vitalife._model.algebra import cropped
from vitalife._model.state import State
from vitalife._render import Recording, Style
from vitalife._render.options import DEFAULT_FRAMES
from vitalife._render.painter import Painter
from vitalife._support.files import atomic_write, require_writable
from vitalife._support.text import Text, quoted

# An animation stays on the final state for about so many frames before it starts again.
_CLOSING_FRAMES = 10
_WRITING = Text("Writing", "Schreiben")


class Targets:
    def __init__(self, arguments: Namespace, generations: int | None, monitor: Monitor, saves: Saves) -> None:
        """`generations` is the length of the run, if that is known beforehand."""

        def count(name: str) -> int | None:
            text = getattr(arguments, name.replace("-", "_"))
            return None if text is None else options.count(text, _option(name), None)

        fps = None if arguments.fps is None else options.decimal(arguments.fps, _option("fps"))
        self._style = Style.chosen(
            count("cell-size"), count("size"), arguments.grid_lines, arguments.palette, arguments.rotor
        )
        self._recording = Recording.chosen(
            generations, count("frames"), count("step"), fps, bool(arguments.blank)
        )
        self._region = None if arguments.region is None else parse_region(arguments.region)
        self._semicolons = bool(arguments.semicolons)
        self._monitor, self._saves = monitor, saves
        self._formats = {
            path: "rle" if path == options.STANDARD_OUTPUT else saving.format_of(path)
            for path in arguments.output
        }
        for path in self._formats:
            if path != options.STANDARD_OUTPUT:
                require_writable(path)

    def write_run(self, start: State, generations: int, period: int | None = None) -> None:
        """The animations and tables of a run of so many `generations`, after which a cycle may follow."""
        for path, kind in self._formats.items():
            if kind in saving.RUN_FORMATS:
                recording = self._recording
                # A strip has a length of its own, since a whole run seldom fits on paper.
                if kind != "svg" and recording.generations is None and recording.frames is None:
                    closing = kind == "gif" and period
                    last = _with_cycles(generations, closing, recording.step or 1) if closing else generations
                    recording = replace(recording, generations=last)
                self._save(start, path, recording)
            elif kind == "png" and (region := self._region or start.grid.rect):
                Painter(start, region, self._style)  # Refuses too large a picture now, not after the run.

    def write_world(self, final: State) -> None:
        for path, kind in self._formats.items():
            if kind not in saving.RUN_FORMATS and path != options.STANDARD_OUTPUT:
                self._save(final, path, self._recording)
        # Last, because the reader may leave early.
        if options.STANDARD_OUTPUT in self._formats:
            shown = cropped(final, self._region) if self._region else final
            text = self._monitor.run(lambda: _formats.rle_text(shown), _WRITING)
            console.say(text.rstrip("\n"))

    def _save(self, state: State, path: str, recording: Recording) -> None:
        kind, job = self._formats[path], self._monitor.job
        settings = self._style, self._region, recording, self._semicolons
        with self._saves.attempt():
            # The main thread holds the file, so Ctrl-C closes an unfinished one even if the work is stuck.
            with atomic_write(path) as file:
                notes = self._monitor.run(lambda: saving.write(state, file, kind, job, *settings), _WRITING)
            for remark in notes:
                console.note(remark)
            shown = quoted(path, 200)
            console.note(Text(f"Saved {shown.en}.", f"{shown.de} ist gespeichert."))


def _option(name: str) -> Text:
    return Text(f"--{name}", f"--{name}")


def _with_cycles(generations: int, period: int, step: int) -> int:
    """Where an animation ends: after whole cycles, so that an oscillator loops without a jerk."""
    frames = max(DEFAULT_FRAMES - generations // step, _CLOSING_FRAMES)
    cycles = -(-frames * step // period)
    return generations + cycles * period - step
