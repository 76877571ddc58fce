"""Names that a package offers but imports only on first use, since start-up is most of a short command."""

import sys
from collections.abc import Callable
from importlib import import_module


def late_names(package: str, names_by_module: dict[str, str]) -> Callable[[str], object]:
    """The package's `__getattr__`. The modules are named from the package, and the names parted by blanks."""

    def find(name: str) -> object:
        for module, names in names_by_module.items():
            if name in names.split():
                value = getattr(import_module(f"{package}.{module}"), name)
                setattr(sys.modules[package], name, value)
                return value
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
