"""Each module here without a leading underscore is a benchmark: `run(data, size)` returns its figures."""

import pkgutil

NAMES = [name for _, name, _ in pkgutil.iter_modules(__path__) if name[0] != "_"]
