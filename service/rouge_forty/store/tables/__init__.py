"""The schema as it stands after every migration. Times are `clock.Instant` integers.

Every module of this package is imported here, so that no table can be left out of `metadata`.
"""

from importlib import import_module
from pkgutil import iter_modules

from rouge_forty.store.tables.schema import metadata

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")

__all__ = ["metadata"]
