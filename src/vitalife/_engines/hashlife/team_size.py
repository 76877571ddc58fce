"""How many workers to use: as many as have both work and a core. One that lacks either slows the others."""

#: A team is so many times as large as the number of workers that it has lately kept busy.
_WORKERS_FOR_A_BUSY_ONE = 1.6
#: Sharing has its costs, so it must keep at least so many busy.
_LEAST_BUSY = 1.2
#: Threads that run for less of the time than this are sharing their cores with other programs.
_LEAST_SHARE_OF_A_CORE = 0.8
#: Windows counts a thread's time in steps of 16 ms.
_SECONDS_BETWEEN_REVIEWS = 0.1
#: The first worker goes on alone for so many lookups, and twice as many after each further try in vain.
_FEWEST_ALONE, _MOST_ALONE = 10_000_000, 640_000_000


class TeamSize:
    def __init__(self) -> None:
        self._size, self._alone_until, self._alone_for = 4, 0, _FEWEST_ALONE
        self._start_counting()

    def _start_counting(self) -> None:
        #: The lookups of all workers, and of the busiest in each call.
        self._lookups = self._busiest = 0
        #: How long the calls took, that times their threads, and how long those did run.
        self._seconds = self._offered = self._running = 0.0

    def at(self, clock: int) -> int:
        """The clock counts all lookups so far."""
        return 1 if clock < self._alone_until else self._size

    def record(self, lookups: list[int], seconds: float, running: float, clock: int) -> None:
        """A call of the whole team: each worker's lookups, its length, and the processor time of all."""
        self._lookups, self._busiest = self._lookups + sum(lookups), self._busiest + max(lookups)
        self._seconds, self._running = self._seconds + seconds, self._running + running
        self._offered += seconds * len(lookups)
        if self._seconds >= _SECONDS_BETWEEN_REVIEWS:
            self._review(clock)
            self._start_counting()

    def _review(self, clock: int) -> None:
        busy = self._lookups / max(self._busiest, 1)
        size = round(_WORKERS_FOR_A_BUSY_ONE * busy) if busy >= _LEAST_BUSY else 1
        if self._running < _LEAST_SHARE_OF_A_CORE * self._offered:
            size = min(size, int(self._running / self._seconds))
        if size > 1:
            self._size, self._alone_for = size, _FEWEST_ALONE
        else:
            self._size, self._alone_until = 2, clock + self._alone_for
            self._alone_for = min(2 * self._alone_for, _MOST_ALONE)
