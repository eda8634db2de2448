"""TypeScript: an interface for each table, and a method for each request."""

from dataclasses import replace

from protocol import LAB_OPS, NOTICE, Alias, Field, Protocol, Request, Type, camel

PLAIN = {
    "any": "unknown",
    "null": "null",
    "string": "string",
    "integer": "number",
    "number": "number",
    "boolean": "boolean",
}


def spelt(own: Type, prefix: str = "") -> str:
    parts = [spelt(part, prefix) for part in own.parts]
    match own.kind:
        case "const":
            return f'"{own.text}"'
        case "named":
            return prefix + own.text
        case "list":
            return f"Array<{parts[0]}>"
        case "tuple":
            return f"[{', '.join(parts)}]"
        case "map":
            return f"{{ [key: string]: {parts[0]} }}"
        case "union":
            return " | ".join(parts)
        case plain:
            return PLAIN[plain]


def comment(doc: str, indent: str) -> str:
    return f"{indent}/** {doc.replace('*/', '* /')} */\n" if doc else ""


def field_type(own: Field, prefix: str) -> str:
    return spelt(own.type, prefix) + " | bigint" * (own.key == "seed")


def member(own: Field, indent: str, prefix: str = "") -> str:
    return f"{comment(own.doc, indent)}{indent}{own.key}{'' if own.is_required else '?'}: {field_type(own, prefix)};\n"


def offered(protocol: Protocol) -> list[Request]:
    """WebAssembly has neither the lab's threads nor a `path` to read."""
    return [
        replace(request, fields=[own for own in request.fields if (request.op, own.key) != ("load_pack", "path")])
        for request in protocol.requests
        if request.op not in LAB_OPS
    ]


def types(protocol: Protocol) -> str:
    text = f"// {NOTICE}\n"
    for named in protocol.reachable(offered(protocol)):
        text += "\n" + comment(named.doc, "")
        if isinstance(named, Alias):
            text += f"export type {named.name} = {spelt(named.type)};\n"
        else:
            text += f"export interface {named.name} {{\n{''.join(member(own, '  ') for own in named.fields)}}}\n"
    return text


def method(request: Request) -> str:
    required = [own for own in request.fields if own.is_required]
    optional = "".join(member(own, "    ", "t.") for own in request.fields if not own.is_required)
    parameters = [f"{own.key}: {field_type(own, 't.')}" for own in required]
    parameters += [f"options: {{\n{optional}  }} = {{}}"] if optional else []
    keys = ", ".join([*(["...options"] if optional else []), f'op: "{request.op}"', *(own.key for own in required)])
    result = spelt(request.result, "t.")
    call = f"this.ask({{ {keys} }})"
    call = (
        f"({call} as {{ {request.unwrapped}: {result} }}).{request.unwrapped}"
        if request.unwrapped
        else f"{call} as {result}"
    )
    signature = f"{camel(request.method)}({', '.join(parameters)}): {result}"
    return f"\n{comment(request.doc, '  ')}  {signature} {{\n    return {call};\n  }}\n"


def requests(protocol: Protocol) -> str:
    return f"""// {NOTICE}

import type * as t from "./types.js";

/** A method for each request of the session protocol. */
export abstract class Requests {{
  abstract ask(request: object | string): unknown;
{"".join(map(method, offered(protocol)))}}}
"""
