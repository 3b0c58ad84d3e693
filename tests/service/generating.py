"""Messages and files made up from a schema."""

import json
from pathlib import Path

from hypothesis import settings
from hypothesis_jsonschema import from_schema

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schemas" / "incoming.schema.json").read_bytes())
FEWER = settings(max_examples=settings().max_examples // 5)
_UNUSED = ("discriminator", "default", "$defs")


def instances(schema, definitions):
    """References are filled in, and objects closed: unknown fields are slow to make up."""

    def inline(node):
        if isinstance(node, list):
            return [inline(each) for each in node]
        if not isinstance(node, dict):
            return node
        if "$ref" in node:
            return inline(definitions[node["$ref"].rpartition("/")[2]])
        node = {key: inline(each) for key, each in node.items() if key not in _UNUSED}
        if "oneOf" in node:
            node["anyOf"] = node.pop("oneOf")
        return node | ({"additionalProperties": False} if "properties" in node else {})

    return from_schema(inline(schema))


def generated(name):
    return instances(SCHEMA["$defs"][name], SCHEMA["$defs"])
