"""Python: a TypedDict for each table, and a method for each request."""

import keyword
from graphlib import TopologicalSorter

from protocol import NOTICE, Alias, Field, Protocol, Record, Request, Type

PLAIN = {"any": "Any", "null": "None", "string": "str", "integer": "int", "number": "float", "boolean": "bool"}


def spelt(own: Type, prefix: str = "") -> str:
    parts = [spelt(part, prefix) for part in own.parts]
    match own.kind:
        case "const":
            return f"Literal['{own.text}']"
        case "named":
            return prefix + own.text
        case "list" | "tuple":
            return f"list[{' | '.join(dict.fromkeys(parts))}]"
        case "map":
            return f"dict[str, {parts[0]}]"
        case "union":
            return " | ".join(parts)
        case plain:
            return PLAIN[plain]


def docstring(doc: str, indent: str) -> str:
    escaped = doc.replace("\\", "\\\\").replace('"', '\\"')
    return f'{indent}"""{escaped}"""\n' if doc else ""


def annotation(own: Field) -> str:
    return f'"{spelt(own.type)}"' if own.is_required else f'NotRequired["{spelt(own.type)}"]'


def record(named: Record) -> str:
    if any(keyword.iskeyword(own.key) for own in named.fields):
        keys = "".join(f'    "{own.key}": {annotation(own)},\n' for own in named.fields)
        return f'{named.name} = TypedDict("{named.name}", {{\n{keys}}})\n{docstring(named.doc, "")}'
    keys = "".join(f"    {own.key}: {annotation(own)}\n{docstring(own.doc, '    ')}" for own in named.fields)
    return f"class {named.name}(TypedDict):\n{docstring(named.doc, '    ')}{keys}"


def types(protocol: Protocol) -> str:
    text = f'# {NOTICE}\n"""The shapes of what goes into a session and comes out. All are plain dicts, lists and text."""\n\n'
    text += "from typing import Any, Literal, NotRequired, TypeAlias, TypedDict\n"
    needed = protocol.reachable(protocol.requests)
    text += "".join(f"\n\n{record(named)}" for named in needed if isinstance(named, Record))
    # An alias is evaluated, so that `|` works on it, and must come after whatever it names.
    aliases = {named.name: named for named in needed if isinstance(named, Alias)}
    order = TopologicalSorter({name: names_in(alias.type) for name, alias in aliases.items()}).static_order()
    for alias in (aliases[name] for name in order if name in aliases):
        text += f"\n\n{alias.name}: TypeAlias = {spelt(alias.type)}\n{docstring(alias.doc, '')}"
    return text


def names_in(own: Type) -> list[str]:
    return [own.text] if own.kind == "named" else [name for part in own.parts for name in names_in(part)]


def method(request: Request) -> str:
    names = {own.key: own.key + "_" * keyword.iskeyword(own.key) for own in request.fields}
    required = [f"{names[own.key]}: {spelt(own.type, 't.')}" for own in request.fields if own.is_required]
    optional = [
        f"{names[own.key]}: {spelt(own.type.without_null(), 't.')} | None = None"
        for own in request.fields
        if not own.is_required
    ]
    parameters = "".join(
        f"        {parameter},\n" for parameter in ["self", *required, *(["*"] if optional else []), *optional]
    )
    doc = "\n\n        ".join([request.doc, *(f"{names[own.key]}: {own.doc}" for own in request.fields if own.doc)])
    keys = ", ".join(f'"{key}": {name}' for key, name in names.items())
    call = f'self._request("{request.op}", {{{keys}}})' + (f'["{request.unwrapped}"]' if request.unwrapped else "")
    result = spelt(request.result, "t.")
    body = call if request.result.kind == "null" else f'return cast("{result}", {call})'
    return f"\n    def {request.method}(\n{parameters}    ) -> {result}:\n{docstring(doc, '        ')}        {body}\n"


def requests(protocol: Protocol) -> str:
    return f"""# {NOTICE}

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, cast

from . import types as t


class Requests(ABC):
    \"\"\"A method for each request of the session protocol.\"\"\"

    @abstractmethod
    def _request(self, op: str, keys: dict[str, Any]) -> Any: ...
{"".join(map(method, protocol.requests))}"""
