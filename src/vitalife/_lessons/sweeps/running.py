"""Carries a sweep out. Each run is what `vita run --random` would do, so all hosts get the same numbers."""

from dataclasses import replace

from vitalife._analysis import find_ending
from vitalife._lessons.sweeps.plan import Plan, Trial
from vitalife._lessons.sweeps.results import Result, Sweep, listed_states
from vitalife._model.state import require_grid_memory
from vitalife._support.job import Job
from vitalife._support.steps import Steps

#: For progress within one run.
_PARTS_OF_A_RUN = 100


def sweep_steps(plan: Plan, job: Job) -> Steps[Sweep]:
    """One run in each step."""
    trials, results, parts = plan.trials, list[Result](), _PARTS_OF_A_RUN

    def report(done: int, total: int) -> None:
        job.progress(len(results) * parts + done * parts // max(total, 1), len(trials) * parts)

    for trial in trials:
        report(0, 1)
        results.append(run_trial(plan, trial, replace(job, progress=report)))
        yield
    return Sweep(plan, results)


def run_trial(plan: Plan, trial: Trial, job: Job) -> Result:
    job.check()
    require_grid_memory(plan.grid, plan.rule.planes, job.memory)
    outcome, state = find_ending(plan.start_of(trial), plan.generations, job, confirm_growth=False)
    cells = state.live.cells
    counts = tuple(cells.counts.get(number, 0) for number in listed_states(plan))
    # On a finite grid nothing grows for ever.
    return Result(trial, replace(outcome, growth=None), state.generation, cells.population, counts)
