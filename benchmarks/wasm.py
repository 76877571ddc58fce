"""The engines as WebAssembly in Chromium: against our native code, copy/life and LifeViewer.

Both of our sides run the functions of the other suites. The browser keeps one Python for all of them, as the
app does. A row's ratio is against the fastest other contender, which is the native code; notes give the rest.
"""

import shutil
import statistics
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from playwright.sync_api import Browser, sync_playwright

from benchmarks import browser_peers, census, dense, hashlife, in_browser
from benchmarks.harness import Row, Sample, Setup, alternate, in_fresh_process
from tools.browser_python import BrowserPython
from vitalife import _formats
from vitalife._geometry.grid import Grid
from vitalife._model.state import State

SIDE, SOUPS = 2048, 20_000
#: A peer that has had so long on one row gets no further turn.
_PEER_SECONDS = 8
_NATIVE, _COPY_LIFE = "native", "copy/life"

Contender = Callable[[], Sample]


def _with_few_turns(peer: Contender) -> Contender:
    """Afterwards its best sample stands for it."""
    samples: list[Sample] = []

    def turn() -> Sample:
        if sum(sample.seconds for sample in samples) < _PEER_SECONDS:
            samples.append(peer())
            return samples[-1]
        return min(samples, key=lambda sample: sample.seconds)

    return turn


def _lead(row: Row, other: str) -> float:
    return row.samples[other].seconds / row.ours.seconds


class _Rows:
    def __init__(self, setup: Setup, browser: Browser) -> None:
        self._setup, self._browser, self._python = setup, browser, BrowserPython(browser, "benchmarks")

    def _row(
        self, name: str, peers: Mapping[str, Contender], function: Callable[..., Sample], *arguments: object
    ) -> Row:
        contenders: dict[str, Contender] = {
            "WebAssembly": partial(self._python.call, in_browser.capped, function, *arguments),
            _NATIVE: partial(in_fresh_process, function, *arguments),
        }
        contenders |= {peer: _with_few_turns(contender) for peer, contender in peers.items()}
        row = alternate(name, contenders, self._setup.rounds)
        stopped = {peer: "over " * (row.samples[peer].result is None) for peer in peers}
        return replace(
            row, note=", ".join(f"{stopped[peer]}{_lead(row, peer):.1f}x {peer}" for peer in peers)
        )

    def on_the_plane(self) -> Iterator[Row]:
        setup, rows = self._setup, []
        for file, power in hashlife.FILES.items():
            path = setup.patterns / file
            if setup.wants(name := f"HashLife, {path.name.partition('.')[0]} 2^{power}"):
                self._python.call(in_browser.put_file, str(path), path.read_bytes())
                peers = {}
                if folder := setup.copy_life:
                    peers[_COPY_LIFE] = partial(browser_peers.copy_life, self._browser, folder, path, power)
                rows.append(self._row(name, peers, hashlife.vita, str(path), 1 << power))
                yield rows[-1]
        if len(rows) > 1:
            others = list(rows[0].samples)[1:]
            leads = {other: statistics.geometric_mean(_lead(row, other) for row in rows) for other in others}
            yield Row(
                f"HashLife, geometric mean of {len(rows)} files",
                {"WebAssembly": Sample(statistics.geometric_mean(row.ours.seconds for row in rows))},
                ", ".join(f"{lead:.2f}x {other}" for other, lead in leads.items()),
            )

    def dense(self) -> Iterator[Row]:
        if self._setup.wants(name := f"dense {SIDE}x{SIDE} torus"):
            rle = _formats.rle_text(State(dense.soup(SIDE, SIDE), grid=Grid("torus", SIDE, SIDE)))
            peer = partial(browser_peers.lifeviewer, self._browser, rle=rle, generations=dense.GENERATIONS)
            peers = {script.stem: partial(peer, script) for script in self._setup.lifeviewer}
            yield self._row(name, peers, dense.ours, SIDE, SIDE, 1)

    def census(self) -> Iterator[Row]:
        if self._setup.wants(name := f"census of {SOUPS:,} soups"):
            yield self._row(name, {}, census.ours, census.Search(SOUPS))


def run(setup: Setup) -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        rows = _Rows(setup, browser)
        yield from rows.on_the_plane()
        yield from rows.dense()
        yield from rows.census()
