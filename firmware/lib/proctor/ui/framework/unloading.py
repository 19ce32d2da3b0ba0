"""Frees the code of rarely used pages, which function-level imports have loaded."""

import sys


def unload_package(name: str) -> None:
    """Forget the package `name` and its modules. Their code is collected once no object of theirs is in use."""
    if name in sys.modules:
        for module_name in [other for other in sys.modules if (other + ".").startswith(name + ".")]:
            del sys.modules[module_name]
        parent_name, _, attribute_name = name.rpartition(".")
        delattr(sys.modules[parent_name], attribute_name)
