"""The session's JSON Schema as the few kinds of type that it uses. Anything else is an error."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

NOTICE = "Generated from `affray schema --session` by bindings/generate. Do not edit."
TAGS = {"Command": "command", "PartyCommand": "command", "BattleEvent": "event", "PartyEvent": "event"}
# They start threads, which a WebAssembly module cannot.
LAB_OPS = {
    *("simulate", "sweep", "tune", "compare", "matrix", "test", "merge", "merge_sweeps"),
    *("tune_to_tests", "playthrough", "playthrough_commands", "merge_playthroughs", "levels", "worth", "players"),
}
# The same in every language.
RENAMED = {
    # Godot, Unity or .NET has a type by that name, or a game is likely to.
    "Control": "TeamControl",
    "Length": "BattleLength",
    "Line": "LogLine",
    "Matrix": "WinMatrix",
    "Rate": "RateInterval",
    "Span": "LogSpan",
}

Kind = Literal[
    "any", "null", "string", "integer", "number", "boolean", "const", "named", "list", "tuple", "map", "union"
]


@dataclass(frozen=True)
class Type:
    kind: Kind
    # A constant's text, a type's name, or an integer's format.
    text: str = ""
    parts: tuple[Type, ...] = ()

    def without_null(self) -> Type:
        return union([part for part in self.parts if part.kind != "null"]) if self.kind == "union" else self


@dataclass
class Field:
    key: str
    type: Type
    is_required: bool
    doc: str


@dataclass
class Record:
    name: str
    doc: str
    fields: list[Field]
    # The value of the key that tells it from the other variants.
    tag: str = ""

    def untagged(self) -> list[Field]:
        """The required ones first, as parameters come."""
        own = [own for own in self.fields if own.type != Type("const", self.tag)]
        return sorted(own, key=lambda own: not own.is_required)


@dataclass
class Alias:
    name: str
    doc: str
    type: Type


@dataclass
class Request:
    op: str
    method: str
    doc: str
    fields: list[Field]
    result: Type
    # A result that is only a wrapper gives this key of it.
    unwrapped: str = ""


def pascal(words: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in words.split("_"))


def camel(words: str) -> str:
    return words[0] + pascal(words)[1:]


def type_name(definition: str) -> str:
    return RENAMED.get(pascal(definition), pascal(definition))


def union(parts: list[Type]) -> Type:
    flat = dict.fromkeys(inner for part in parts for inner in (part.parts if part.kind == "union" else [part]))
    return Type("union", parts=tuple(flat)) if len(flat) > 1 else next(iter(flat))


def doc_of(schema: Any) -> str:
    doc = " ".join(schema.get("description", "").split("\n\n- ")[0].split()) if isinstance(schema, dict) else ""
    return re.sub(r"\[`(\w+)`\]", lambda link: f"`{RENAMED.get(link[1], link[1])}`", doc)


def methods_for(request: Request) -> list[Request]:
    """`load` has two kinds of result. With a method for each, no caller has to tell them apart."""
    if request.op != "load":
        return [request]
    progress, patrols = request.result.parts
    of_game = "Goes on from the save of a game or a replay. A replay brings its own pack, and is played to its end."
    return [
        replace(request, doc=of_game, result=progress),
        replace(request, method="load_patrols", doc="Goes on from a save of patrols.", result=patrols),
    ]


class Protocol:
    def __init__(self, schema: Any) -> None:
        definitions = dict(schema["definitions"])
        requests, results = definitions.pop("Request"), definitions.pop("Results")["properties"]
        del definitions["Reply"]
        self.named: dict[str, Record | Alias] = {}
        for name, definition in definitions.items():
            self.define(type_name(name), definition)
        self.requests = [own for request in requests["oneOf"] for own in methods_for(self.request(request, results))]

    def define(self, name: str, schema: Any) -> None:
        if name in TAGS:
            variants = [self.variant(name, variant) for variant in schema["oneOf"]]
            self.named[name] = Alias(name, doc_of(schema), union(variants))
        elif "properties" in schema:
            self.named[name] = self.record(name, schema)
        else:
            self.named[name] = Alias(name, doc_of(schema), self.type(schema, f"{name}Table"))

    def variant(self, owner: str, schema: Any) -> Type:
        tag = schema["properties"][TAGS[owner]]["const"]
        name = pascal(f"{tag}_{TAGS[owner]}")
        if name in self.named:
            name = pascal(tag) + owner
        self.named[name] = self.record(name, schema, tag)
        return Type("named", name)

    def record(self, name: str, schema: Any, tag: str = "") -> Record:
        fields = [
            Field(key, self.type(own, name + pascal(key)), key in schema.get("required", []), doc_of(own))
            for key, own in schema["properties"].items()
        ]
        return Record(name, doc_of(schema), fields, tag)

    def request(self, schema: Any, results: Any) -> Request:
        op = schema["properties"]["op"]["const"]
        fields = [own for own in self.record(pascal(op), schema, op).untagged() if own.key not in ("id", "seat")]
        result = self.type(results[op], "")
        if result == Type("named", "Saved"):
            return Request(op, op, doc_of(schema), fields, Type("string"), unwrapped="save")
        return Request(op, op, doc_of(schema), fields, result)

    def type(self, schema: Any, name_if_record: str) -> Type:
        if schema is True or not schema.keys() - {"description", "default"}:
            return Type("any")
        if "$ref" in schema:
            return Type("named", type_name(schema["$ref"].rsplit("/", 1)[1]))
        if "const" in schema:
            return Type("const", schema["const"])
        if forms := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
            return union([self.type(form, name_if_record) for form in forms])
        if isinstance(schema["type"], list):
            return union([self.type({**schema, "type": kind}, name_if_record) for kind in schema["type"]])
        if schema["type"] == "object" and "properties" in schema:
            self.named[name_if_record] = self.record(name_if_record, schema)
            return Type("named", name_if_record)
        if schema["type"] == "object":
            return Type("map", parts=(self.type(schema.get("additionalProperties", True), name_if_record),))
        if schema["type"] == "array" and isinstance(schema["items"], list):
            return Type("tuple", parts=tuple(self.type(item, name_if_record) for item in schema["items"]))
        if schema["type"] == "array":
            return Type("list", parts=(self.type(schema["items"], name_if_record),))
        return Type(schema["type"], schema.get("format", "") if schema["type"] == "integer" else "")

    def variants(self, name: str) -> list[Record]:
        alias = self.named[name]
        assert isinstance(alias, Alias)
        records = [self.named[part.text] for part in alias.type.parts]
        return [record for record in records if isinstance(record, Record)]

    def reachable(self, requests: list[Request]) -> list[Record | Alias]:
        """The types that these requests need, and errors."""
        found: set[str] = set()
        waiting = [Type("named", "Fault")]
        waiting += [own for request in requests for own in [request.result, *(own.type for own in request.fields)]]
        while waiting:
            own = waiting.pop()
            waiting += own.parts
            if own.kind == "named" and own.text not in found:
                found.add(own.text)
                named = self.named[own.text]
                waiting += [named.type] if isinstance(named, Alias) else [own.type for own in named.fields]
        return [named for name, named in self.named.items() if name in found]
