"""Parts by name, for the kinds that work without torch and AllenNLP: features, decoders and file formats."""

import os
import pkgutil
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import TypeVar

from event_toolkit.errors import InputError

T = TypeVar("T")


class Registry(Mapping[str, T]):
    """The parts of one `kind`, from this package and from plugins."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self._parts: dict[str, T] = {}

    def register(self, name: str) -> Callable[[T], T]:
        """A decorator that makes a part known as `name`."""

        def add(part: T) -> T:
            if self._parts.setdefault(name, part) is not part:
                raise InputError(f"There is a {self.kind} named {name!r} already. Register yours under another name.")
            return part

        return add

    def named(self, name: str) -> T:
        """The part, or an error that lists the choices."""
        if name not in self:
            raise InputError(
                f"{name!r} is not a {self.kind}. Choose from: {', '.join(self)}. "
                "If it is a plugin's, name that plugin with --include-package."
            )
        return self[name]

    def __getitem__(self, name: str) -> T:
        if name not in self._parts:
            _import_installed_plugins()
        return self._parts[name]

    def __iter__(self) -> Iterator[str]:
        _import_installed_plugins()
        return iter(list(self._parts))

    def __len__(self) -> int:
        return len(list(iter(self)))


def import_package(name: str) -> None:
    """Import a module, or a package with all its modules. As in AllenNLP, it may be in the working directory."""
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    package = import_module(name)
    for module in pkgutil.walk_packages(getattr(package, "__path__", []), f"{name}."):
        if not module.name.endswith(".__main__"):
            import_module(module.name)


@cache
def _import_installed_plugins() -> None:
    for plugin in entry_points(group="event_toolkit.plugins"):
        plugin.load()
