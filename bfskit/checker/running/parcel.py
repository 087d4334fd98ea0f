"""Pack a notebook's objects, with the code and the globals that they use, for another process."""

import functools
import io
import linecache
import marshal
import pickle
import queue
import sys
import threading
from contextlib import ExitStack
from types import CodeType
from typing import Any

import cloudpickle

from bfskit.checker.running.origin import is_learners
from bfskit.checker.running.stand_ins import Inert, is_drawing

CACHED = type(functools.cache(abs))
MAKERS: list[Any] = [threading.Lock, threading.RLock, queue.SimpleQueue]
MADE_ANEW = [type(make()) for make in MAKERS]
REFLECTIVE = {"globals", "eval", "exec", "__main__"}  # these reach names that cannot be foreseen


class Parcel:
    """Each `open` gives a fresh copy. What cannot be packed is handed over as it is."""

    def __init__(self, content: Any) -> None:
        packer = _Packer(buffer := io.BytesIO())
        self._original = content
        try:
            with ExitStack() as stack:
                # The worker could import the learner's modules, but not as they now are.
                for module in list(sys.modules.values()):
                    file = getattr(module, "__dict__", {}).get("__file__") or ""
                    if file.endswith(".py") and is_learners(file) and _is_new(module.__name__):
                        cloudpickle.register_pickle_by_value(module)
                        stack.callback(cloudpickle.unregister_pickle_by_value, module)
                packer.dump(content)
        except Exception:  # a generator, a connection, or an object with its own idea of pickling
            self.packed = b""
        else:
            self.packed = buffer.getvalue()
        self._sources = {file: linecache.getlines(file) for file in packer.files}

    def __getstate__(self) -> dict[str, Any]:
        return {"packed": self.packed, "_sources": self._sources}

    def open(self) -> Any:
        if hasattr(self, "_original"):
            return self._original
        for file, lines in self._sources.items():
            linecache.cache[file] = (len(lines), None, lines, file)
        return pickle.loads(self.packed)


def _is_new(name: str) -> bool:
    return name in sys.modules and name not in cloudpickle.list_registry_pickle_by_value()


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.files: set[str] = set()

    def reducer_override(self, thing: Any) -> Any:
        kind = type(thing)
        if kind is CodeType:  # cloudpickle would drop the name of its file
            if REFLECTIVE.intersection(thing.co_names):
                raise pickle.PicklingError
            self.files.add(thing.co_filename)
            return marshal.loads, (marshal.dumps(thing),)
        if kind is CACHED and is_learners(thing.__wrapped__.__code__.co_filename):
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        if kind in MADE_ANEW:
            return MAKERS[MADE_ANEW.index(kind)], ()
        if kind.__name__.endswith("ExitAutocall"):  # a notebook's `exit`
            return functools.partial, (sys.exit,)
        if is_drawing(str(kind.__module__)) or (isinstance(thing, io.IOBase) and thing.writable()):
            return Inert, ()
        return super().reducer_override(thing)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)
