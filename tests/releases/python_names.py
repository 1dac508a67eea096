"""Every public Python name, with its parameters: a program may import any module of a release."""

import ast
import inspect
import pkgutil
from enum import Enum
from functools import reduce
from importlib import import_module
from pathlib import Path

import clubscore
import scoring

RECORDS = Path(__file__).with_name("names")
NOT_FOR_IMPORT = ("wsgi", "solver_process")  # importing them starts work
_MARKS = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": "."}


def parameters(thing):
    """`name` is positional and `.name` by keyword. One that ends in `=` has a default."""
    try:
        listed = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [_MARKS.get(p.kind.name, "") + p.name + "=" * (p.default is not p.empty) for p in listed]


def _defined_in(module):
    for node in ast.parse(Path(module.__file__).read_text()).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))
    yield from getattr(module, "__all__", ())


def python_names():
    """Lines of `module:name parameter...`."""
    for package in (clubscore, scoring):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if found.name.endswith(NOT_FOR_IMPORT) or ".migrations" in found.name:
                continue
            module = import_module(found.name)
            for name in sorted({*_defined_in(module)} - {"logger", "register"}):
                if name.startswith("_"):
                    continue
                thing = getattr(module, name)
                yield " ".join([f"{found.name}:{name}", *parameters(thing)])
                if inspect.isclass(thing) and thing.__module__ == found.name:
                    for member, value in sorted(vars(thing).items()):
                        if not member.startswith("_") and hasattr(thing, member):
                            own = parameters(value) if inspect.isfunction(value) else []
                            yield " ".join([f"{found.name}:{name}.{member}", *own])


def _has_own_parameters(thing):
    """Those inherited from Python or Django change with their versions."""
    if not inspect.isclass(thing):
        return inspect.isfunction(inspect.unwrap(thing)) if callable(thing) else False
    maker = next(each for each in thing.__mro__ if {"__init__", "__new__"} & vars(each).keys())
    return maker.__module__.startswith(("clubscore", "scoring")) and not issubclass(thing, Enum)


def breaks(line):
    """Why a program that relies on this line would fail today, or nothing."""
    where, *then = line.split()
    module, name = where.split(":")
    try:
        thing = reduce(getattr, name.split("."), import_module(module))
    except (ImportError, AttributeError):
        return f"{where} has gone"
    if not _has_own_parameters(thing):
        return ""
    now, then = parameters(thing), [each for each in then if not each.startswith("._")]

    def in_order(listed):
        return [each.rstrip("=") for each in listed if each[0] not in ".*"]

    def required(listed):
        return {each.lstrip(".") for each in listed if each[0] != "*" and each[-1] != "="}

    still_fits = (
        in_order(now)[: len(in_order(then))] == in_order(then)
        and {each.strip(".=") for each in then} <= {each.strip(".=") for each in now}
        and required(now) <= required(then)
    )
    return "" if still_fits or not then else f"{where} took {then}, and takes {now}"
