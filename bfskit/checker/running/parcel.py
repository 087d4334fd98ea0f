"""Pack a notebook's objects, with the code and the globals that they use, for another process."""

import functools
import io
import linecache
import marshal
import pickle
import queue
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType, ModuleType

import cloudpickle

from bfskit.checker.outcome import Function
from bfskit.checker.running.origin import is_learners
from bfskit.checker.running.stand_ins import Inert, is_drawing
from bfskit.checker.values import Value

CACHED_FUNCTION = type(functools.cache(abs))
# These cannot be pickled, but a new one does as well.
MADE_ANEW: dict[type, Function] = {
    type(threading.Lock()): threading.Lock,
    type(threading.RLock()): threading.RLock,
    queue.SimpleQueue: queue.SimpleQueue,
}
REFLECTIVE = {"globals", "eval", "exec", "__main__"}  # these reach names that cannot be foreseen


class Parcel:
    """An object as it is now. Where the parcel was made, `open` gives the object itself."""

    def __init__(self, content: object) -> None:
        self._content = content
        self._packed = _pack(content)

    @property
    def is_packed(self) -> bool:
        return self._packed is not None

    def open(self) -> Value:
        return self._content

    def __reduce__(self) -> tuple[Function, tuple[object, ...]]:
        if self._packed is None:
            raise pickle.PicklingError("its content cannot be packed")
        return _Delivered, (self._packed,)


@dataclass(frozen=True)
class _Packed:
    pickled: bytes
    sources: dict[str, list[str]]  # the lines of each cell or file that its code is from


class _Delivered:
    """A parcel in the other process, where each `open` gives a fresh copy."""

    def __init__(self, packed: _Packed) -> None:
        self._pickled = packed.pickled
        for file, lines in packed.sources.items():
            linecache.cache[file] = (len(lines), None, lines, file)
        self._unopened = [pickle.loads(self._pickled)]  # if it cannot be opened, it is refused now

    def open(self) -> Value:
        return self._unopened.pop() if self._unopened else pickle.loads(self._pickled)


def learners_modules() -> list[ModuleType]:
    modules = []
    for module in list(sys.modules.values()):
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file.endswith(".py") and is_learners(file) and module.__name__ in sys.modules:
            modules.append(module)
    return modules


def _pack(content: object) -> _Packed | None:
    buffer = io.BytesIO()
    packer = _Packer(buffer)
    try:
        with _learners_modules_by_value():
            packer.dump(content)
    except Exception:  # noqa: BLE001 (a generator, or an object with its own idea of pickling)
        return None
    return _Packed(buffer.getvalue(), {file: linecache.getlines(file) for file in packer.files})


@contextmanager
def _learners_modules_by_value() -> Iterator[None]:
    """The worker could import the learner's modules, but not as they now are."""
    registered = cloudpickle.list_registry_pickle_by_value()
    modules = {module for module in learners_modules() if module.__name__ not in registered}
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.files: set[str] = set()

    def reducer_override(self, thing: Value) -> Value:
        kind = type(thing)
        if kind is CodeType:
            return self._reduce_code(thing)
        if kind is CACHED_FUNCTION and is_learners(thing.__wrapped__.__code__.co_filename):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if kind in MADE_ANEW:
            return MADE_ANEW[kind], ()
        if kind.__name__.endswith("ExitAutocall"):  # a notebook's `exit`
            return functools.partial, (sys.exit,)
        is_open_for_writing = isinstance(thing, io.IOBase) and thing.writable()
        if is_open_for_writing or is_drawing(str(kind.__module__)):
            return Inert, ()
        return super().reducer_override(thing)

    def _reduce_code(self, code: CodeType) -> tuple[Function, tuple[bytes]]:
        """cloudpickle would drop the name of its file."""
        if REFLECTIVE.intersection(code.co_names):
            raise pickle.PicklingError("it may use any of the notebook's names")
        self.files.add(code.co_filename)
        return marshal.loads, (marshal.dumps(code),)


def _cached(function: Function, parameters: dict[str, Value]) -> Function:
    return functools.lru_cache(**parameters)(function)
