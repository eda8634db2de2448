"""Lists a crate's public API, one item a line, from rustdoc's JSON on standard input."""

import json
import sys
from collections.abc import Iterable, Iterator
from typing import Any

Json = Any

FORMAT = 57
# Of the traits that the compiler gives a type, those that programs come to rely on.
AUTOMATIC = {"Send", "Sync"}
UNSTABLE = {"StructuralPartialEq", "TrivialClone"}


def listed(items: Iterable[str], brackets: str = "") -> str:
    text = ", ".join(items)
    return f"{brackets[0]}{text}{brackets[1]}" if text and brackets else text


def path(written: Json) -> str:
    name: str = written["path"].rsplit("::", 1)[-1]
    match written["args"]:
        case {"angle_bracketed": {"args": arguments, "constraints": constraints}}:
            fixed = (f"{one['name']} = {type_of(one['binding']['equality']['type'])}" for one in constraints)
            return name + listed([*map(argument, arguments), *fixed], "<>")
        case {"parenthesized": {"inputs": inputs, "output": output}}:
            return f"{name}({listed(map(type_of, inputs))}){returning(output)}"
    return name


def argument(written: Json) -> str:
    return written.get("lifetime") or (type_of(written["type"]) if "type" in written else written["const"]["expr"])


def returning(output: Json) -> str:
    return f" -> {type_of(output)}" if output else ""


def bounds(written: Json) -> str:
    def bound(one: Json) -> str:
        match one:
            case {"trait_bound": {"trait": trait, "modifier": modifier}}:
                return ("?" if modifier == "maybe" else "") + path(trait)
            case {"outlives": str(lifetime)}:
                return lifetime
        return f"use<{listed(name for captured in one['use'] for name in captured.values())}>"

    return " + ".join(map(bound, written))


def type_of(written: Json) -> str:
    match written:
        case {"resolved_path": named}:
            return path(named)
        case {"generic": str(name)} | {"primitive": str(name)}:
            return name
        case {"borrowed_ref": {"lifetime": lifetime, "is_mutable": is_mutable, "type": inner}}:
            return f"&{lifetime + ' ' if lifetime else ''}{'mut ' * is_mutable}{type_of(inner)}"
        case {"tuple": parts}:
            return f"({listed(map(type_of, parts))})"
        case {"slice": inner}:
            return f"[{type_of(inner)}]"
        case {"array": {"type": inner, "len": length}}:
            return f"[{type_of(inner)}; {length}]"
        case {"impl_trait": traits}:
            return f"impl {bounds(traits)}"
        case {"dyn_trait": {"traits": traits}}:
            return "dyn " + " + ".join(path(one["trait"]) for one in traits)
        case {"function_pointer": {"sig": {"inputs": inputs, "output": output}}}:
            return f"fn({listed(type_of(kind) for _, kind in inputs)}){returning(output)}"
        case {"qualified_path": {"self_type": owner, "name": name}}:
            return f"{type_of(owner)}::{name}"
    raise ValueError(f"cannot write the type {written}")


def generics(written: Json) -> str:
    def parameter(one: Json) -> str:
        needs = bounds(one["kind"].get("type", {}).get("bounds", []))
        return f"{one['name']}: {needs}" if needs else str(one["name"])

    named = [one for one in written["params"] if not one["kind"].get("type", {}).get("is_synthetic")]
    clauses = [one["bound_predicate"] for one in written["where_predicates"] if "bound_predicate" in one]
    return listed([*map(parameter, named), *(f"{type_of(c['type'])}: {bounds(c['bounds'])}" for c in clauses)], "<>")


class Crate:
    def __init__(self, documented: Json) -> None:
        self.index: dict[str, Json] = documented["index"]

    def items(self, ids: Iterable[int | None]) -> list[Json]:
        return [self.index[str(one)] for one in ids if str(one) in self.index]

    def lines(self, item: Json, parent: str, name: str | None = None) -> Iterator[str]:
        ((kind, inner),) = item["inner"].items()
        own = f"{parent}::{name or item['name']}".lstrip(":")
        grows = " #[non_exhaustive]" * ("non_exhaustive" in item["attrs"])
        match kind:
            case "module":
                for child in self.items(inner["items"]):
                    yield from self.lines(child, own)
            case "use":
                targets = self.items([inner["id"]])
                yield from self.lines(targets[0], parent, inner["name"]) if targets else [f"use {inner['source']}"]
            case "struct" | "variant":
                yield from self.record(f"{kind} {own}", own, inner, grows)
            case "enum":
                yield f"enum {own}{generics(inner['generics'])}{grows}"
                for variant in self.items(inner["variants"]):
                    yield from self.lines(variant, own)
            case "trait":
                yield f"trait {own}{generics(inner['generics'])}: {bounds(inner['bounds'])}".rstrip(": ")
                for member in self.items(inner["items"]):
                    yield from self.lines(member, own)
            case "function":
                inputs = listed(type_of(written) for _, written in inner["sig"]["inputs"])
                before = "const " * inner["header"]["is_const"] + "required " * (not inner["has_body"])
                yield f"{before}fn {own}{generics(inner['generics'])}({inputs}){returning(inner['sig']['output'])}"
            case "constant" | "assoc_const" | "static":
                yield f"const {own}: {type_of(inner['type'])}"
            case "type_alias" | "assoc_type":
                yield f"type {own}{generics(inner['generics'])}" + (
                    f" = {type_of(inner['type'])}" if inner["type"] else ""
                )
            case _:
                raise ValueError(f"cannot write the {kind} {own}")
        yield from self.implementations(own, inner.get("impls", []))

    def record(self, heading: str, own: str, inner: Json, grows: str) -> Iterator[str]:
        shape = inner["kind"] if isinstance(inner["kind"], dict) else {"tuple": []}
        named = shape.get("plain") or shape.get("struct")
        fields = named["fields"] if named else shape["tuple"]
        is_private = named["has_stripped_fields"] if named else None in fields
        yield heading + (generics(inner["generics"]) if "generics" in inner else "") + " { .. }" * is_private + grows
        for field in self.items(fields):
            yield f"field {own}.{field['name']}: {type_of(field['inner']['struct_field'])}"

    def implementations(self, own: str, ids: list[int]) -> Iterator[str]:
        traits = set()
        for block in (one["inner"]["impl"] for one in self.items(ids)):
            if block["trait"] is None:
                for member in self.items(block["items"]):
                    yield from self.lines(member, own)
            elif not block["blanket_impl"] and not block["is_negative"]:
                trait = path(block["trait"])
                if trait in AUTOMATIC or not (block["is_synthetic"] or trait in UNSTABLE):
                    subject = type_of(block["for"])
                    traits.add(trait if subject.split("<")[0] == own.split("::")[-1] else f"{trait} for {subject}")
        if traits:
            yield f"impl {own}: {listed(sorted(traits))}"


def main() -> None:
    documented = json.load(sys.stdin)
    if documented["format_version"] != FORMAT:
        sys.exit(f"this reads rustdoc's format {FORMAT}, not {documented['format_version']}")
    crate = Crate(documented)
    lines = set(crate.lines(crate.index[str(documented["root"])], ""))
    print("\n".join(sorted(lines, key=lambda line: (line[line.index("affray") :].replace(".", "::"), line))))


if __name__ == "__main__":
    main()
