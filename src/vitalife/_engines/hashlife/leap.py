"""One step of any length in a single descent.

A node goes forward in two stages: first as nine overlapping parts, then as four. A span (a number of
generations) that is shorter than the node's full one is split between them: the four take its highest bit, if
that is their full span, and the nine take the rest. So one step has only as many partial spans as bits set.
Each has a *tag*, and a node with a tag in its key is a twin of the plain one that holds that other result.
"""

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.hashlife import descent
from vitalife._engines.hashlife.descent import FULL, STILL, TAG
from vitalife._engines.hashlife.lookup import RESULT
from vitalife._engines.hashlife.store import Store
from vitalife._engines.hashlife.workers import Team

_REMEMBERED_TAGS = 1 << 12
# Labels have 23 bits for the tag.
_LAST_TAG = 1 << 22


class Leaper:
    """Takes the pattern in `store` forward, one leap at a time."""

    def __init__(self, store: Store) -> None:
        self.store, self.team = store, Team(store)
        #: The full span of level 1.
        self._margin = store.kernel.side // 2
        self._tags: dict[tuple[int, int], int] = {}
        self._last_tag = STILL
        #: The length of the leap under way; 0 between leaps.
        self.generations = 0

    @property
    def needs_new_store(self) -> bool:
        """Whether tags are running out."""
        return self._last_tag > _LAST_TAG

    def start_room(self, generations: int) -> int:
        """The most records that `start` adds."""
        return 4 * (self._top_level(generations) - self.store.level)

    def _top_level(self, generations: int) -> int:
        """The level of a node whose result holds whatever the pattern can become."""
        reach = (2 * self._margin << self.store.level) + generations
        return ((reach - 1) // self._margin).bit_length() + 1

    def start(self, generations: int, phase: int) -> None:
        """All but a single generation must start in phase 0."""
        store, top = self.store, self._top_level(generations)
        store.widen(top - 1)
        spans = self._spans_of(generations, phase)
        (whole,) = store.join(store.quarters[None], top, int(spans[-1, TAG]))
        self.team.start(int(whole), top, spans, phase)
        self.generations = generations

    def carry_on(self, lookups: int, threads: int) -> int:
        """Returns DONE when the pattern has been replaced, else PAUSED or NO_ROOM."""
        status = self.team.carry_on(lookups, threads)
        if status == descent.DONE:
            store, records = self.store, self.store.nodes.records(np.int32)
            store.quarters, store.level = records[records[self.team.node, RESULT], :4].copy(), store.level - 1
            self.abandon()
        return status

    def abandon(self) -> None:
        """The results found on the way stay in the store."""
        self.generations = 0
        self.team.stop()
        self.store.narrow()

    def _spans_of(self, generations: int, phase: int) -> NDArray[np.int32]:
        """FULL, STILL, and the lowest one, two, three ... set bits of `generations`."""
        if len(self._tags) > _REMEMBERED_TAGS:
            self._tags.clear()
        margin = self._margin
        spans, span = [(FULL, 0, 0, margin), (STILL, 0, 0, 0)], 0
        while rest := generations - span:
            span += rest & -rest
            if (span, phase) not in self._tags:
                self._tags[span, phase] = self._last_tag = self._last_tag + 1
            level = span.bit_length() - margin.bit_length() + 1
            spans.append((self._tags[span, phase], level, len(spans) - 1, span % margin))
        return np.array(spans, np.int32)
