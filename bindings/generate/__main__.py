"""Writes each binding's types and request methods from the session's JSON Schema.

affray schema --session | python3 bindings/generate [--check]
"""

import json
import sys
from pathlib import Path

import csharp
import python
import typescript
from protocol import Protocol

BINDINGS = Path(__file__).parent.parent


def main() -> None:
    protocol = Protocol(json.load(sys.stdin.buffer))
    files = {
        "js/src/generated/types.ts": typescript.types(protocol),
        "js/src/generated/requests.ts": typescript.requests(protocol),
        "python/affray/types.py": python.types(protocol),
        "python/affray/_requests.py": python.requests(protocol),
        **{f"csharp/Runtime/Generated/{name}.g.cs": text for name, text in csharp.files(protocol).items()},
    }
    stale = {BINDINGS / name: text.encode() for name, text in files.items()}
    stale = {path: text for path, text in stale.items() if not path.exists() or path.read_bytes() != text}
    if stale and "--check" in sys.argv:
        sys.exit(f"out of date: {', '.join(map(str, stale))}\n{__doc__}")
    for path, text in stale.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)


main()
