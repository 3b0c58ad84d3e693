import re
from graphlib import TopologicalSorter

from fight_or_flight.bundle import FOLDER

IMPORT = re.compile(r'^(?:import|export)\b[^;]*?"(\.[^"]+\.mjs)";', re.MULTILINE)


def test_the_modules_scripts_import_each_other_in_no_circle():
    graph = {
        path: {(path.parent / name).resolve() for name in IMPORT.findall(path.read_text("utf-8"))}
        for path in FOLDER.resolve().glob("scripts/**/*.mjs")
    }
    imported = TopologicalSorter(graph).static_order()
    assert {path for path in imported if "vendor" not in path.parts} == graph.keys()
    assert len(graph[FOLDER.resolve() / "scripts" / "main.mjs"]) > 10
