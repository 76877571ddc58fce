"""A computer without machine code: what is slower there, and which runs it cannot finish."""

from vitalife._cells import Cells
from vitalife._engines import registry
from vitalife._engines.choice import clock
from vitalife._engines.codegen.backend import COMPILER, NoCompilerError, has_backend
from vitalife._engines.field import capped
from vitalife._engines.protocol import Engine, Outlook
from vitalife._model.state import State
from vitalife._support.job import Job
from vitalife._support.text import Text

#: After so long the user is told why it is slow, and the run's speed is judged; then again and again.
_SECONDS_BETWEEN_CHECKS = 2.0
#: A run is refused if it would take longer than this at its present speed.
_MOST_SECONDS = 600.0
#: A world is refused at once if a single generation, which cannot be interrupted, would take this long.
_MOST_SECONDS_PER_GENERATION = 60.0

_SLOWER = Text(
    f"Full speed needs {COMPILER.en}. Without it, large worlds run about a hundred times slower, and there "
    "are no far jumps and no soup search.",
    f"Für volles Tempo braucht VITA {COMPILER.de}. Ohne es laufen große Welten etwa hundertmal langsamer, "
    "und es gibt weder weite Sprünge noch die Suppensuche.",
)


def what_is_slower() -> Text | None:
    """None where there is a compiler. Imports none."""
    return None if has_backend() else _SLOWER


def misses_an_engine(state: State) -> bool:
    return any(not kind.is_available() and kind.can_run(state) for kind in registry.KINDS.values())


class WithoutCompiler:
    """Wraps the engine of a world that would run faster as machine code.

    A finite world may fall into a cycle at any time, and then be done at once. So only runs on the infinite
    grid are refused.
    """

    def __init__(self, engine: Engine, state: State, job: Job) -> None:
        self._engine, self._job, self._may_refuse = engine, job, state.grid.kind == "infinite"
        self._seconds, self._generations, self._told = 0.0, 0, False
        costs = (sum(kind.cost(state, Outlook())) for kind in registry.usable(state, jumping=False))
        if self._may_refuse and min(costs) > _MOST_SECONDS_PER_GENERATION:
            raise NoCompilerError.refusing(Text("A pattern this large", "Ein so großes Muster"))

    def cells(self) -> Cells:
        return self._engine.cells()

    def advance(self, generations: int, seconds: float) -> int:
        if self._seconds > _SECONDS_BETWEEN_CHECKS:
            self._check(generations)
        started = clock.now()
        done = self._engine.advance(generations, seconds)
        self._seconds, self._generations = self._seconds + clock.now() - started, self._generations + done
        return done

    def _check(self, remaining: int) -> None:
        if self._may_refuse and capped(remaining) * self._seconds > _MOST_SECONDS * capped(self._generations):
            raise NoCompilerError.refusing(Text("A jump this far", "Ein so weiter Sprung"))
        self._seconds, self._generations = 0.0, 0
        if not self._told:
            self._told = True
            self._job.note(_SLOWER)
