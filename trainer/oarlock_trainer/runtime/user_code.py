"""Finds what the job file names in the user's code, and tells of an error there in the user's own terms."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, contextmanager
from functools import reduce
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from oarlock._internal.formatting import nearest
from oarlock_trainer.errors import BadCodeError, first_line

CODE_VARIABLE = "OARLOCK_CODE_DIR"

_OURS = str(Path(__file__).parents[1])
_visited = ""


@contextmanager
def visiting(folder: Path) -> Iterator[None]:
    """Inside, a downloaded job's code is found as it was in its pod. Modules of the same names are kept apart."""
    global _visited
    names = {path.stem for path in folder.glob("*") if path.suffix == ".py" or path.is_dir()} - sys.stdlib_module_names

    def take_modules() -> dict[str, ModuleType]:
        found = {name: module for name, module in sys.modules.items() if name.partition(".")[0] in names}
        return {name: sys.modules.pop(name) for name, module in found.items() if "site-packages" not in repr(module)}

    others, path, _visited = take_modules(), list(sys.path), str(folder) if names else ""
    try:
        with chdir(_visited or "."):
            yield
    finally:
        _visited, sys.path[:] = "", path
        take_modules()
        sys.modules.update(others)


def find(reference: str) -> Any:
    """`reference` is like `my_net:build`."""
    module_name, _, path = reference.partition(":")
    folder, top = _visited or os.environ.get(CODE_VARIABLE, ""), module_name.partition(".")[0]
    if folder and folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            error.add_note("If it is a package, list it in the code's requirements.txt.")
            raise
        files = sorted(file.stem for file in Path(folder).glob("*.py")) if folder else []
        hint = f"The code has: {', '.join(files[:20])}." if files else "Give its folder in the job file, as `code: .`"
        raise BadCodeError(f"There is no module {error.name!r} for {reference}. {hint}") from None
    if folder and Path(folder, f"{top}.py").exists() and not str(sys.modules[top].__file__).startswith(folder):
        raise BadCodeError(f"{top}.py has the name of a module that Python has already loaded. Rename it.")
    try:
        return reduce(getattr, path.split("."), module)
    except AttributeError:
        match = nearest(path, (name for name in vars(module) if not name.startswith("_")))
        raise BadCodeError(f"{module_name} has no {path!r}." + (f" Did you mean `{match}`?" if match else "")) from None


def is_from_own_code(kind: type) -> bool:
    folder, file = os.environ.get(CODE_VARIABLE), getattr(sys.modules.get(kind.__module__), "__file__", None)
    return bool(folder and file and file.startswith(folder) and "site-packages" not in file)


def call(
    reference: str, function: Callable[..., Any], *given: Any, args: Mapping[str, Any], offered: Mapping[str, Any]
) -> Any:
    """With all of `args`, and with those of `offered` that it names."""
    if not callable(function):
        raise BadCodeError(f"{reference} must be a function or a class, and is a {type(function).__name__}.")
    # A module with no constructor of its own inherits one that claims to take anything.
    is_bare = getattr(getattr(function, "__init__", None), "__qualname__", "") == "Module.__init__" and isinstance(
        function, type
    )
    signature = inspect.Signature() if is_bare else inspect.signature(function)
    named = {name: value for name, value in offered.items() if name in signature.parameters}
    takes_any = any(parameter.kind == parameter.VAR_KEYWORD for parameter in signature.parameters.values())
    if takes_any and "num_classes" in offered and not any("classes" in name for name in named):
        named["num_classes"] = offered["num_classes"]
    try:
        signature.bind(*given, **named | dict(args))
    except TypeError as error:
        passed = ", ".join(
            [*("context" for _ in given), *(f"{name}={value!r}" for name, value in (named | dict(args)).items())]
        )
        more = f" Besides its `args`, it can take any of: {', '.join(offered)}." if offered else ""
        raise BadCodeError(f"{reference}{signature} cannot be called with ({passed}): {error}.{more}") from None
    return function(*given, **named | dict(args))


def as_bad_code(error: BaseException, what: str) -> BadCodeError:
    """The traceback starts at the user's first frame, and their files have the names that they gave them."""
    report, folder = traceback.TracebackException.from_exception(error), os.environ.get(CODE_VARIABLE)
    frames = [frame for frame in report.stack if not frame.filename.startswith("<frozen importlib")]
    theirs = next((at for at, frame in enumerate(frames) if folder and frame.filename.startswith(folder)), None)
    if theirs is None:
        ours = [at for at, frame in enumerate(frames) if frame.filename.startswith(_OURS)]
        theirs = len(frames) if isinstance(error, SyntaxError) else max(ours, default=0)
    report.stack = traceback.StackSummary.from_list(frames[theirs:])
    text = "".join(report.format()).rstrip()
    text = text.replace(f"{folder}/", "") if folder else text
    line = first_line(error)
    failure = BadCodeError(f"{what} failed with {type(error).__name__}" + (f": {line}" if line else "."))
    failure.traceback = text
    return failure
