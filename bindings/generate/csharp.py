"""C#: a typed view of each result and event, a factory for each command, and a method for each request.

Views read their JSON when asked, so there is no reflection for IL2CPP to strip. A pack's own tables stay `JsonData`.
"""

from collections.abc import Iterator
from html import escape

from protocol import NOTICE, Alias, Field, Protocol, Record, Request, Type, camel, pascal

PLAIN = {"string": "string", "const": "string", "number": "double", "boolean": "bool"}
INTEGERS = {"int32": "int", "uint32": "int", "uint": "int", "uint64": "ulong"}
BY_HAND = dict.fromkeys(["Command", "CampaignCommand", "PartyCommand"], "Command")
BY_HAND |= {"CampaignEvent": "GameEvent", "Point": "Point"}
UNTYPED = {"Pack", "Member", "EncounterRef", "Goods", "Tally", "Definitions"}
KEYWORDS = {"event", "params", "base", "default", "fixed", "ref", "in", "out", "lock"}
# Read only by `AffrayException`, which has the same keys.
INTERNAL = {"Fault"}


def summary(doc: str, indent: str) -> str:
    return f"{indent}/// <summary>{escape(doc, quote=False)}</summary>\n" if doc else ""


def identifier(key: str) -> str:
    return "@" * (key in KEYWORDS) + camel(key)


class Writer:
    def __init__(self, protocol: Protocol) -> None:
        self.protocol = protocol
        # The records and enums that have been named so far.
        self.needed: list[Record | Alias] = []

    def read(self, own: Type, json: str, depth: int = 0) -> tuple[str, str]:
        """The type's name, and the expression that reads it from `json`."""
        if own.without_null() != own:
            name, read = self.read(own.without_null(), json, depth)
            return (name, read) if name == "JsonData" else (f"{name}?", f"{json}.IsNull ? ({name}?)null : {read}")
        if own.kind in PLAIN or own.kind == "integer":
            name = PLAIN.get(own.kind) or INTEGERS.get(own.text, "long")
            return name, f"({name}){json}"
        if own.kind in ("list", "tuple", "map"):
            name, read = self.read(own.parts[0], f"item{depth}", depth + 1)
            if own.kind == "map":
                return f"IReadOnlyDictionary<string, {name}>", f"{json}.ToDictionary(item{depth} => {read})"
            return f"IReadOnlyList<{name}>", f"{json}.ToList(item{depth} => {read})"
        if own.kind != "named" or own.text in UNTYPED:
            return "JsonData", json
        if own.text in BY_HAND:
            return BY_HAND[own.text], f"Affray.{BY_HAND[own.text]}.Of({json})"
        named, name = self.protocol.named[own.text], own.text
        if isinstance(named, Alias) and not words(named):
            return self.read(named.type, json, depth)
        if named not in self.needed:
            self.needed.append(named)
        return name, f"new {name}({json})" if isinstance(named, Record) else f"Words.To{name}({json})"

    def write(self, own: Type, value: str, depth: int = 0) -> str:
        """The expression that makes `JsonData` of a value."""
        named = self.protocol.named.get(own.text) if own.kind == "named" else None
        name = self.read(own, "")[0]
        if name.startswith("IReadOnly"):
            if isinstance(named, Alias):
                return self.write(named.type, value, depth)
            item = self.write(own.parts[0], f"item{depth}", depth + 1)
            return f"JsonData.{'Object' if own.kind == 'map' else 'Array'}({value}, item{depth} => {item})"
        if isinstance(named, Alias) and words(named):
            return f"Words.Of({value})"
        return value if name == "JsonData" else f"(JsonData){value}"

    def parameters(self, fields: list[Field]) -> str:
        def parameter(own: Field) -> str:
            name = self.read(own.type.without_null(), "")[0]
            return f"{name} {identifier(own.key)}" if own.is_required else f"{name}? {identifier(own.key)} = null"

        return ", ".join(map(parameter, fields))

    def object(self, tag_key: str, tag: str, fields: list[Field]) -> str:
        def entry(own: Field) -> str:
            name, plain = identifier(own.key), own.type.without_null()
            if own.is_required:
                return f'("{own.key}", {self.write(plain, name)})'
            given = f"given{pascal(own.key)}"
            return f'("{own.key}", {name} is {{ }} {given} ? {self.write(plain, given)} : JsonData.Null)'

        return f"JsonData.Request({', '.join([f'({quoted(tag_key)}, {quoted(tag)})', *map(entry, fields)])})"

    def properties(self, owner: str, fields: list[Field]) -> str:
        text = ""
        for own in fields:
            optional = own.type if own.is_required else Type("union", parts=(own.type.without_null(), Type("null")))
            name, read = self.read(optional, f'Json["{own.key}"]')
            member = pascal(own.key) + "Value" * (pascal(own.key) in (owner, "Json"))
            text += f"\n{summary(own.doc, ' ' * 8)}        public {name} {member} => {read};\n"
        return text

    def view(self, name: str, base: str, doc: str, fields: list[Field]) -> str:
        access = "internal" if name in INTERNAL else "public"
        return (
            f"{summary(doc, '    ')}    {access} sealed class {name} : {base}\n    {{\n"
            f"        internal {name}(JsonData json) : base(json) {{ }}\n{self.properties(name, fields)}    }}\n"
        )

    def documented(self, doc: str, fields: list[Field]) -> str:
        parameters = (
            f'        /// <param name="{camel(own.key)}">{escape(own.doc, quote=False)}</param>\n' for own in fields
        )
        return summary(doc, " " * 8) + "".join(parameters)

    def command(self, record: Record) -> str:
        fields = record.untagged()
        return (
            f"{self.documented(record.doc, fields)}        public static Command {pascal(record.tag)}({self.parameters(fields)}) =>\n"
            f"            Of({self.object('command', record.tag, fields)});\n"
        )

    def request(self, request: Request) -> str:
        asked = f"Ask({self.object('op', request.op, request.fields)})"
        asked += f'["{request.unwrapped}"]' if request.unwrapped else ""
        name, read = ("void", "") if request.result.kind == "null" else self.read(request.result, "result")
        body = f"var result = {asked};\n            return {read};" if read else f"{asked};"
        return (
            f"{self.documented(request.doc, request.fields)}        public {name} {pascal(request.method)}({self.parameters(request.fields)})\n"
            f"        {{\n            {body}\n        }}\n"
        )

    def results(self) -> Iterator[str]:
        for named in self.needed:
            name = named.name
            if isinstance(named, Record):
                yield self.view(name, "JsonView", named.doc, named.fields)
            else:
                members = "".join(f"        {pascal(word)},\n" for word in words(named))
                yield f"{summary(named.doc, '    ')}    public enum {name}\n    {{\n{members}    }}\n"
        yield block(
            "internal static class Words", [spellings(named) for named in self.needed if isinstance(named, Alias)]
        )


def quoted(text: str) -> str:
    return f'"{text}"'


def words(alias: Alias) -> list[str]:
    parts = alias.type.parts
    return (
        [part.text for part in parts]
        if alias.type.kind == "union" and all(part.kind == "const" for part in parts)
        else []
    )


def spellings(alias: Alias) -> str:
    name = alias.name
    return (
        f"        private static readonly string[] Of{name} = {{ {', '.join(map(quoted, words(alias)))} }};\n"
        f"        public static {name} To{name}(JsonData word) => ({name})System.Array.IndexOf(Of{name}, (string)word);\n"
        f"        public static JsonData Of({name} word) => Of{name}[(int)word];\n"
    )


def block(head: str, members: list[str]) -> str:
    return f"    {head}\n    {{\n" + "\n".join(members) + "    }\n"


def namespace(name: str, types: list[str]) -> str:
    return f"namespace {name}\n{{\n" + "\n".join(types) + "}\n"


def files(protocol: Protocol) -> dict[str, str]:
    writer = Writer(protocol)
    commands = [writer.command(record) for record in protocol.variants("Command") + protocol.variants("PartyCommand")]
    requests = [writer.request(request) for request in protocol.requests]
    # Where a party's event has the name of a battle's, it has fewer keys, and stands for both.
    events = {
        pascal(record.tag): record for record in protocol.variants("BattleEvent") + protocol.variants("PartyEvent")
    }
    views = [
        writer.view(name, "GameEvent", record.doc, [own for own in record.untagged() if own.key != "cause"])
        for name, record in events.items()
    ]
    cases = "".join(f'            "{record.tag}" => new Events.{name}(json),\n' for name, record in events.items())
    choose = f'        internal static GameEvent Of(JsonData json) => (string)json["event"] switch\n        {{\n{cases}'
    choose += "            _ => new GameEvent(json),\n        };\n"
    for name in ("Cause", "Fault"):
        writer.read(Type("named", name), "")
    head = f"// <auto-generated/>\n// {NOTICE}\n#nullable enable\n#pragma warning disable CS1591\n\nusing System.Collections.Generic;\n\n"
    bodies = {
        "Commands": namespace("Affray", [block("public sealed partial class Command", commands)]),
        "Requests": namespace("Affray", [block("public sealed partial class Session", requests)]),
        "Events": namespace("Affray", [block("public partial class GameEvent", [choose])])
        + "\n"
        + namespace("Affray.Events", views),
        "Results": namespace("Affray", list(writer.results())),
    }
    return {name: head + body for name, body in bodies.items()}
