"""Runs inside Pyodide: starts the worker's Python, and writes bytecode for every module that this loaded."""

import importlib.util
import marshal
import site
import sys
import zipfile
from importlib.abc import InspectLoader
from pathlib import Path
from zipimport import zipimporter

from fight_or_flight.browser.worker import Worker

Worker().handle('{"kind": "start", "labels": [], "commands": [], "users": []}')

# PEP 552's header for bytecode that is trusted without a look at its source.
HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
PACKAGES = site.getsitepackages()[0]

with zipfile.ZipFile("compiled.zip", "w") as compiled:
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    for origin, spec in {spec.origin: spec for spec in specs if spec and spec.origin}.items():
        loader = spec.loader
        if not origin.endswith(".py") or not isinstance(loader, InspectLoader | zipimporter):
            continue
        if isinstance(loader, zipimporter):
            name = f"stdlib/{Path(origin).relative_to(loader.archive)}c"
        else:
            name = f"packages/{Path(origin).relative_to(PACKAGES)}c"
        code = compile(loader.get_source(spec.name) or "", origin, "exec", dont_inherit=True)
        compiled.writestr(name, HEADER + marshal.dumps(code))
