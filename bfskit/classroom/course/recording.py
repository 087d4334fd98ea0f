"""The process that runs a teacher's cells, and packs each own exercise without its reference.

Secret is all the teacher's code that runs while the reference, the shown solution and the known
mistakes answer the cases, and every function that this code names.
"""

import ast
import inspect
import os
import pickle
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from traceback import format_exception_only
from types import CodeType, FrameType

from bfskit.checker.running.guard import run_guarded
from bfskit.classroom.course.own import OwnExercises, RecordingRequest, TeachersCell
from bfskit.classroom.course.packing import ExercisePacker, SecretError
from bfskit.classroom.course.teachers_code import TeachersCode, code_of
from bfskit.classroom.course.withholding import imported_by
from bfskit.classroom.running.statements import execute, notebook_shell, statements_of
from bfskit.exercises import Exercise, footprint_of, unseen_cases
from bfskit.exercises.catalog import find
from bfskit.exercises.recorded import AnswerTable, Case
from gridlib.errors import InputError, quote


class ExerciseRecorder:
    def __init__(self, request: RecordingRequest, folder: Path) -> None:
        self._request = request
        self._names = notebook_shell().user_ns
        self._code = TeachersCode(folder)
        self._given: set[str] = set()  # the texts of cells, and the names of modules
        self._errors: list[str] = []
        self._recorded = OwnExercises()

    def run(self) -> OwnExercises:
        for cell in self._request.cells:
            self._run_cell(cell)
            if cell.task:
                function, expression = cell.task
                try:
                    self._recorded.packed[function] = self._pack(self._exercise(expression))
                except Exception as error:  # noqa: BLE001 (the teacher's code may raise anything)
                    raise InputError(self._failure(function, error)) from None
        return self._recorded

    def _failure(self, function: str, error: Exception) -> str:
        cause = str(error) if isinstance(error, InputError) else _described(error)
        message = f"the exercise for {function} cannot be built: {cause}"
        if isinstance(error, NameError) and self._errors:
            message += f". Before that, {self._errors[-1]}"
        return " ".join(message.split())

    def _run_cell(self, cell: TeachersCell) -> None:
        """An error is passed over, since a cell may try out an answer that is not written yet."""
        try:
            statements = statements_of(cell.source, answers=())
        except SyntaxError as error:
            self._errors.append(f"{quote(cell.source)} ended in {_described(error)}")
            return
        for statement in statements:
            self._code.cells[statement.code.co_filename] = cell.source
            if cell.is_given:
                self._given |= {cell.source, *imported_by(ast.parse(statement.text))}
            try:
                execute(statement)
            except Exception as error:  # noqa: BLE001 (the teacher's code may raise anything)
                self._errors.append(f"{quote(statement.text)} ended in {_described(error)}")

    def _exercise(self, expression: str) -> Exercise:
        return find(eval(expression, self._names))  # noqa: S307 (it is the teacher's own code)

    def _pack(self, exercise: Exercise) -> bytes:
        if not self._request.is_secret:
            return ExercisePacker(self._code).pack((exercise, self._unseen(exercise)))
        unseen = self._unseen(exercise)
        with _watching() as called:
            recorded = _without_reference(exercise, [*exercise.cases, *unseen])
        secret = self._secret(exercise, recorded, called)
        stand_ins = {id(exercise): recorded, id(exercise.reference): recorded.reference}
        try:
            ExercisePacker(self._code, secret, stand_ins).pack(exercise.draw)
        except SecretError as error:
            note = f"Reports on {exercise.name} have no picture, since its draw uses {error.name}."
            self._recorded.notes.append(note)
            recorded = replace(recorded, draw=None)
            stand_ins[id(exercise)] = recorded

        packer = ExercisePacker(self._code, secret, stand_ins)
        packed = packer.pack((recorded, unseen))
        _try_out(packed)
        self._recorded.needed_names |= packer.needed_names
        self._recorded.needed_modules |= packer.needed_modules
        if exercise.random_case is None:
            self._recorded.notes.append(
                f"{exercise.name} has no random_case, so it is marked only on the cases that "
                "students have, and a table of their answers would earn full marks."
            )
        return packed

    def _unseen(self, exercise: Exercise) -> list[Case]:
        if self._request.seed is None:
            return []
        return list(unseen_cases(exercise, self._request.seed))

    def _secret(
        self, exercise: Exercise, recorded: Exercise, called: set[CodeType]
    ) -> set[CodeType]:
        """Work out which code is secret, and note where it is."""
        # Students get the cases and the answers, and so the functions and classes in them.
        public = ExercisePacker(self._code)
        public.pack(recorded.reference)
        solutions = {code_of(exercise.reference), code_of(exercise.solution)}
        secret = set()
        for code in self._code.with_callees(called | solutions):
            home = self._code.home_of(code)
            is_public = code in public.codes or home in self._given
            if is_public and code not in solutions:
                continue
            secret.add(code)
            if code.co_filename in self._code.cells:
                self._recorded.secret_lines.setdefault(home, set()).add(code.co_firstlineno)
            else:
                self._recorded.secret_modules.add(home)
        return secret


@contextmanager
def _watching() -> Iterator[set[CodeType]]:
    """Collects the code that runs meanwhile."""
    called: set[CodeType] = set()

    def note_call(frame: FrameType, event: str, argument: object) -> None:
        if event == "call":
            called.add(frame.f_code)

    sys.setprofile(note_call)
    try:
        yield called
    finally:
        sys.setprofile(None)


def _without_reference(exercise: Exercise, cases: list[Case]) -> Exercise:
    if exercise.solution:
        _finished_answers(exercise.solution, exercise.cases)  # to see which code it runs
    mistakes = []
    for mistake in exercise.mistakes:
        tables = [_table(exercise, _finished_answers(way, cases)) for way in mistake.attempts]
        mistakes.append(replace(mistake, attempts=tables))
    return replace(
        exercise,
        reference=_table(exercise, _answers(exercise.reference, cases)),
        mistakes=mistakes,
        footprint=footprint_of(exercise, cases),
        solution=None,
        simplify=None,
        random_case=None,
    )


def _table(exercise: Exercise, answers: list[tuple[Case, object]]) -> AnswerTable:
    parameters = [
        inspect.Parameter(parameter.name, parameter.kind, default=_public_default(parameter))
        for parameter in inspect.signature(exercise.reference).parameters.values()
    ]
    return AnswerTable(exercise.name, inspect.Signature(parameters), answers)


def _public_default(parameter: inspect.Parameter) -> object:
    """Only whether there is a default matters, and its value may be a secret helper."""
    return parameter.empty if parameter.default is parameter.empty else None


def _answers(function: Callable[..., object], cases: list[Case]) -> list[tuple[Case, object]]:
    return [(case, _settled(function(*deepcopy(case)))) for case in cases]


def _finished_answers(
    function: Callable[..., object], cases: Sequence[Case]
) -> list[tuple[Case, object]]:
    """A known mistake may raise an error or never end. It has no answer to such a case."""
    outcomes = [(case, run_guarded(function, case)) for case in cases]
    return [(case, _settled(outcome.value)) for case, outcome in outcomes if outcome.finished]


def _settled(answer: object) -> object:
    """A generator cannot be stored, but what it yields can."""
    return list(answer) if isinstance(answer, Iterator) else answer


def _try_out(packed: bytes) -> None:
    """Better that `accepts` fails now than in every student's notebook."""
    exercise, _unseen = pickle.loads(packed)
    if exercise.accepts:
        for case, answer in exercise.reference.answers:
            tidied = exercise.tidy(answer) if exercise.tidy and answer is not None else answer
            exercise.accepts(deepcopy(tidied), *deepcopy(case))


def _described(error: BaseException) -> str:
    return format_exception_only(error)[-1].strip()


def main() -> None:
    exchange, folder = map(Path, sys.argv[1:])
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    os.environ["MPLBACKEND"] = "agg"
    try:
        recorded = ExerciseRecorder(pickle.loads(exchange.read_bytes()), folder).run()
    except InputError as error:
        raise SystemExit(str(error)) from None
    exchange.write_bytes(pickle.dumps(recorded))
