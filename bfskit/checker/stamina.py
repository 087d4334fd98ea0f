"""What is asked of a function whose answers are right so far: large cases, and modest work."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bfskit.checker import growth
from bfskit.checker.explaining import stops
from bfskit.checker.finding import Finding
from bfskit.checker.observing.cycles import endless_loop
from bfskit.checker.observing.evidence import Evidence
from bfskit.checker.outcome import Arguments, Function, Trial
from bfskit.checker.running.guard import MAX_WORK
from bfskit.checker.running.judge import TIMES_THE_REFERENCE, Attempt, Judge

LARGE_WORK = 3000  # a case on which the reference does more than this is large
SLOW_WORK = 600_000  # for a large case, once a function is known to be slow
CYCLE_WORK = 150_000


@dataclass(frozen=True)
class Stamina:
    trials: Sequence[Trial]  # of all the cases that were tried, small and large
    failure: Trial | None = None  # a wrong answer, an exception or an endless loop on a large case
    meddling: Trial | None = None  # a call that left one of its arguments changed
    exhausted: Trial | None = None  # a large case on which it ran out of work or depth
    measurement: growth.Measurement | None = None

    @property
    def scales(self) -> bool | None:
        if self.failure or self.meddling:
            return None
        if self.exhausted:
            return False
        return self.measurement.scales if self.measurement else None


def is_right_so_far(judge: Judge, trials: Sequence[Trial]) -> bool:
    """Whether it passed each case, or else only ran out on a large one."""
    return all(trial.passed or _ran_out_on_large(judge, trial) for trial in trials)


def put_to_the_test(
    judge: Judge, function: Function, cases: Sequence[Arguments], trials: Sequence[Trial]
) -> Stamina:
    """`trials` are those of the `cases`, as far as they got."""
    if not judge.large_cases:  # a teacher's exercise states no rule but its answers
        return Stamina(trials)
    meddling = next((trial for trial in trials if _meddles(trial)), None)
    if meddling:
        return Stamina(trials, meddling=meddling)
    measurement = growth.measure(judge, function)
    is_slow = measurement is not None and not measurement.scales
    stamina = try_large_cases(judge, function, cases, trials, is_slow)
    return replace(stamina, measurement=measurement)


def try_large_cases(
    judge: Judge,
    function: Function,
    cases: Sequence[Arguments] = (),
    trials: Sequence[Trial] = (),
    is_slow: bool = False,
) -> Stamina:
    """Those of `cases` that have no trial yet are tried first."""
    tried = list(trials)
    exhausted = next((trial for trial in trials if not trial.passed), None)
    for case in [*cases[len(trials) :], *judge.large_cases]:
        work = SLOW_WORK if is_slow else MAX_WORK
        if exhausted:  # one long wait is enough
            work = min(work, TIMES_THE_REFERENCE * judge.work(case) + LARGE_WORK)
        trial = judge.attempt(function, case, work)
        tried.append(trial)
        if trial.outcome.ran_out:
            exhausted = exhausted or trial
        elif not trial.passed:
            return Stamina(tried, failure=trial)
        elif _meddles(trial):
            return Stamina(tried, meddling=trial)
    if exhausted and _is_endless(function, exhausted):
        return Stamina(tried, failure=exhausted)
    return Stamina(tried, exhausted=exhausted)


def why_slow(judge: Judge, function: Function, stamina: Stamina) -> Finding:
    """How its work grows, and where it goes."""
    measurement = stamina.measurement
    is_measured = measurement is not None and not measurement.scales
    trial = measurement.last if measurement and is_measured else stamina.exhausted
    assert trial
    how_slow = _how_slow(trial, measurement.curves if measurement and is_measured else None)
    if trial.outcome.error is RecursionError:
        return Finding(
            how_slow,
            "Python allows only about 1,000 calls inside one another. Could a loop with a queue "
            "or a stack take the place of the recursion?",
            mistake="deep_recursion",
            places=tuple(site.place for site in trial.outcome.stack[-8:-7]),
        )
    cause = growth.scan_finding(measurement) if measurement else None
    if cause is None:
        # Repeats show soonest on a small input.
        small = measurement.trials[0] if measurement else trial
        attempt = Attempt(judge, function, [small.case], [small], small)
        cause = stops.repeated_entry(Evidence(attempt))
    if cause and cause.place:
        return replace(cause, observation=f"{how_slow} {cause.observation}", moment=None)
    known = judge.exercise.knowledge.growth
    question = known.question if known else "Could the answer be worked out with no loop?"
    return Finding(how_slow, question, places=growth.busiest_lines(function, trial.case))


def _how_slow(trial: Trial, curves: growth.Curves | None) -> str:
    sentences = []
    if curves and curves.is_too_steep:
        first, *_, last = curves.points
        own = f"{'over ' if last.is_cut_off else ''}{curves.own_factor:,.0f}"
        factor = round(curves.reference_factor)
        references = f"{factor:,} times" if factor > 1 else "hardly at all"
        sentences.append(
            f"From {first.size:,} to {last.size:,} {curves.unit}, its work grows {own} times, and "
            f"the reference's {references}."
        )
    if trial.outcome.error is RecursionError:
        sentences.append("On a large case it calls itself more deeply than Python allows.")
    elif trial.outcome.stopped:
        sentences.append("On a large case it had to be stopped before it had an answer.")
    return " ".join(sentences)


def _ran_out_on_large(judge: Judge, trial: Trial) -> bool:
    if not (judge.large_cases and trial.outcome.ran_out) or trial.outcome.is_dear:
        return False
    return judge.work(trial.case) > LARGE_WORK


def _meddles(trial: Trial) -> bool:
    return trial.outcome.changed_argument is not None


def _is_endless(function: Function, trial: Trial) -> bool:
    if not trial.outcome.stopped or trial.outcome.is_dear:
        return False
    return endless_loop(function, trial.case, CYCLE_WORK) is not None
