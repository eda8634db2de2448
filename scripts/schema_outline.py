"""Lists a JSON Schema on standard input as one line for each name and key, without its prose."""

import json
import sys
from collections.abc import Iterator
from typing import Any

Json = Any

PROSE = {"description", "title", "examples", "$schema"}
CHOICES = ("oneOf", "anyOf")


def without_prose(schema: Json) -> Json:
    if isinstance(schema, list):
        return [without_prose(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {word: part for word, part in schema.items() if word not in PROSE}
    # Below `properties` a word such as `description` is the name of a key.
    return {
        word: {key: without_prose(value) for key, value in part.items()}
        if word == "properties"
        else without_prose(part)
        for word, part in kept.items()
    }


def lines(name: str, schema: Json) -> Iterator[str]:
    rest = dict(schema) if isinstance(schema, dict) else {"is": schema}
    for choice in [choice for word in CHOICES for choice in rest.pop(word, [])]:
        tags = [
            key["const"] for key in choice.get("properties", {}).values() if isinstance(key, dict) and "const" in key
        ]
        yield from lines(name + "".join(f"({tag})" for tag in tags), choice)
    required = rest.pop("required", [])
    for key, value in rest.pop("properties", {}).items():
        yield f"{name}.{key}{'' if key in required else '?'} {json.dumps(value, sort_keys=True)}"
    if rest:
        yield f"{name} {json.dumps(rest, sort_keys=True)}"


def main() -> None:
    root = json.load(sys.stdin)
    named = {**root.pop("definitions"), "(root)": root}
    outline = {line for name, schema in named.items() for line in lines(name, without_prose(schema))}
    print("\n".join(sorted(outline)).replace("#/definitions/", ""))


if __name__ == "__main__":
    main()
