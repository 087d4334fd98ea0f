"""Pickle a teacher's exercise, so that it opens in any Python and holds no secret code."""

import functools
import importlib
import io
import pickle
import sys
from collections.abc import Collection, Mapping
from dataclasses import fields
from types import CodeType, FunctionType, ModuleType

import cloudpickle

from bfskit.classroom.course.teachers_code import (
    TeachersCode,
    code_of,
    global_names,
    nested_codes,
    source_of,
)
from bfskit.exercises import Exercise, Mistake, ReferenceFootprint, recorded
from gridlib.errors import InputError

PROTOCOL = 4
CACHED_FUNCTION = type(functools.cache(abs))


class SecretError(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"its accepts, tidy or telling uses {name}, which is part of your solution. Have it "
            f"call the reference instead. Or, if students may read {name}, give the tag `given` "
            "to the cell that defines or imports it"
        )
        self.name = name


class ExercisePacker(cloudpickle.Pickler):  # type: ignore[misc]
    """The teacher's functions go in as source, and their classes and modules only by name."""

    def __init__(
        self,
        teachers: TeachersCode,
        secret: Collection[CodeType] = (),
        stand_ins: Mapping[int, object] | None = None,
    ) -> None:
        """`stand_ins` has what to pack in place of some objects, by their `id`."""
        self._file = io.BytesIO()
        super().__init__(self._file, PROTOCOL)
        self._teachers = teachers
        self._secret = secret
        self._stand_ins = stand_ins or {}
        self.codes: set[CodeType] = set()  # of the teacher's functions and methods that it met
        self.needed_names: set[str] = set()
        self.needed_modules: set[str] = set()

    def pack(self, content: object) -> bytes:
        self.dump(content)
        return self._file.getvalue()

    def reducer_override(self, thing: object) -> object:
        stand_in = self._stand_in_for(thing)
        if stand_in is not thing:
            return recorded.itself, (stand_in,)
        if isinstance(thing, Exercise | Mistake | ReferenceFootprint):
            return _record_in_parts(thing)
        if isinstance(thing, FunctionType) and self._teachers.home_of(thing.__code__):
            return self._function_in_parts(thing)
        if isinstance(thing, type) and self._is_teachers(sys.modules.get(thing.__module__)):
            self._note_class(thing)
            return NotImplemented  # pickle then stores its name
        if isinstance(thing, ModuleType):
            if self._is_teachers(thing):
                self.needed_modules.add(thing.__name__.partition(".")[0])
            return importlib.import_module, (thing.__name__,)
        return super().reducer_override(thing)

    def _stand_in_for(self, thing: object) -> object:
        if id(thing) in self._stand_ins:
            return self._stand_ins[id(thing)]
        # Pickle would store only the name of a function with a cache.
        return thing.__wrapped__ if isinstance(thing, CACHED_FUNCTION) else thing

    def _is_teachers(self, module: ModuleType | None) -> bool:
        if module is sys.modules["__main__"]:
            return True
        return bool(self._teachers.module_at(getattr(module, "__file__", None)))

    def _function_in_parts(self, function: FunctionType) -> object:
        code = function.__code__
        if code in self._secret:
            raise SecretError(function.__name__)
        self.codes.update(nested_codes(code))
        used = sorted(global_names(code) & function.__globals__.keys())
        names = {name: function.__globals__[name] for name in used}
        # Compiled alone, it will look for its closure's names among its globals.
        for name, cell in zip(code.co_freevars, function.__closure__ or ()):
            names[name] = cell.cell_contents
        state = (names, function.__defaults__, function.__kwdefaults__)
        return (
            recorded.blank_function,
            (source_of(code),),
            state,
            None,
            None,
            recorded.fill_function,
        )

    def _note_class(self, kind: type) -> None:
        if "<locals>" in kind.__qualname__:
            raise pickle.PicklingError(
                f"the class {kind.__name__} must be defined at the top level"
            )
        if kind.__module__ == "__main__":
            self.needed_names.add(kind.__qualname__.partition(".")[0])
        else:
            self.needed_modules.add(kind.__module__.partition(".")[0])
        for member in kind.__dict__.values():
            code = code_of(getattr(member, "fget", member))
            if code:
                self.codes.update(nested_codes(code))


def _record_in_parts(record: Exercise | Mistake | ReferenceFootprint) -> object:
    """By the arguments that would make it, which later releases will still take."""
    if isinstance(record, Mistake):
        return recorded.mistake, (record.name, record.advice, record.attempts)
    if isinstance(record, ReferenceFootprint):
        return recorded.footprint, (record.work, record.calls)
    arguments = {field.name: getattr(record, field.name) for field in fields(record)}
    del arguments["knowledge"]  # only the kit's own exercises have any
    return recorded.blank_exercise, (), arguments, None, None, recorded.fill_exercise
