"""In the worker, whatever would only show something, wait or ask does nothing."""

import builtins
import sys
import time
from collections.abc import Iterator
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

DRAWING = (
    "matplotlib",
    "IPython",
    "ipykernel",
    "ipywidgets",
    "anywidget",
    "bfskit.plots",
    "bfskit.widgets",
)


class Inert:
    """Takes any call, attribute, index or `with`, and can be subclassed."""

    def _itself(self, *arguments: object, **options: object) -> "Inert":
        return self

    __call__ = __getitem__ = __setitem__ = __or__ = __ror__ = __add__ = __enter__ = _itself
    __getattr__ = _itself
    __all__ = __name__ = __wrapped__ = ""

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator["Inert"]:
        return iter([self, self])  # as in `figure, ax = plt.subplots()`

    def __mro_entries__(self, bases: object) -> tuple[()]:
        return ()


class _InertModules(Loader):
    """Finds and loads each module that draws as an empty one."""

    def find_spec(self, name: str, *context: object) -> ModuleSpec | None:
        return ModuleSpec(name, self, is_package=True) if is_drawing(name) else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(__getattr__=Inert(), __all__=[], __file__=None)


def is_drawing(module: str) -> bool:
    return any(module == name or module.startswith(f"{name}.") for name in DRAWING)


def install() -> None:
    def no_input(prompt: object = "") -> str:
        raise EOFError("nobody answers input() during a check: use the function's arguments")

    sys.meta_path.insert(0, _InertModules())
    vars(builtins).update(display=Inert(), get_ipython=Inert(), input=no_input)
    vars(time).update(sleep=Inert())
