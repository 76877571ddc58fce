"""Taking a world forward on whichever engine suits it."""

from importlib import import_module

from vitalife._engines.integers import IntegerEngine
from vitalife._engines.protocol import Engine
from vitalife._job import DEFAULT_JOB, Job
from vitalife._state import State

_CLASSES = {"dense": "DenseEngine", "tiles": "TileEngine", "hashlife": "HashLifeEngine"}


class Run:
    """A world under way. It keeps its engine between calls, so many short steps cost little more than one."""

    def __init__(self, state: State, job: Job = DEFAULT_JOB) -> None:
        self._state, self._job, self._ahead = state, job, 0
        self._engine: Engine = IntegerEngine(state, job)
        if job.engine in _CLASSES:
            self._engine = getattr(import_module(f"vitalife._engines.{job.engine}"), _CLASSES[job.engine])(
                state, job
            )

    @property
    def generation(self) -> int:
        return self._state.generation + self._ahead

    @property
    def state(self) -> State:
        if self._ahead:
            self._state, self._ahead = self._state.after(self._ahead, self._engine.cells()), 0
        return self._state

    def advance(self, generations: int) -> None:
        """After a cancellation or a refusal, `state` is some generation on the way."""
        done = 0
        while done < generations:
            self._job.check()
            count = self._engine.advance(generations - done, 0.1)
            done += count
            self._ahead += count
            self._job.progress(done, generations)


def evolve(state: State, generations: int, job: Job = DEFAULT_JOB) -> State:
    run = Run(state, job)
    run.advance(generations)
    return run.state
