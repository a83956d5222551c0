"""Folders in which adding a file is all it takes: algorithms, presets, routes."""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType


def names_in(package: str) -> list[str]:
    return sorted(module.name for module in iter_modules(import_module(package).__path__))


def modules_in(package: str) -> list[ModuleType]:
    return [import_module(f"{package}.{name}") for name in names_in(package)]
