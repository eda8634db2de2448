#!/usr/bin/env python3
"""Fills corpus/ from the packs in this repository and from recordings of them. Usage: seed.py AFFRAY_BINARY"""

import hashlib
import json
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "fuzz/corpus"
TESTS = "crates/affray/tests/engine"
AFFRAY = sys.argv[1]


def put(target: str, content: Json) -> None:
    data = (content if isinstance(content, str) else json.dumps(content, separators=(",", ":"))).encode()
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    (CORPUS / target / hashlib.sha1(data).hexdigest()).write_bytes(data)


def found(pattern: str, glob: str) -> list[str]:
    return [text for path in sorted(ROOT.glob(glob)) for text in re.findall(pattern, path.read_text(), re.S)]


def merged(ours: Json, theirs: Json) -> Json:
    if not (isinstance(ours, dict) and isinstance(theirs, dict)):
        return theirs
    return ours | {key: merged(ours.get(key), value) for key, value in theirs.items()}


def walk(value: Json) -> Iterator[tuple[str | int, Json]]:
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        yield key, child
        if isinstance(child, (dict, list)):
            yield from walk(child)


def ask(requests: list[Json]) -> list[Json]:
    lines = "".join(json.dumps(request) + "\n" for request in requests)
    replies = subprocess.run([AFFRAY, "session"], input=lines, capture_output=True, text=True, check=True).stdout
    return [json.loads(line).get("result") for line in replies.split("\n")[:-1]]


def opened(text: str) -> Json:
    """A save as a tree, which the targets seal again."""
    save = json.loads(text)
    if "save" in save["data"].get("start", {}):
        save["data"]["start"]["save"] = opened(save["data"]["start"]["save"])
    return save


def playable(pack: Json) -> Json:
    """A fragment gets the cast that it counts on, and an encounter for its actors."""
    if "encounters" not in pack:
        pack = merged({key: table for key, table in CAST.items() if key in ("skills", "statuses")}, pack)
        named = {id: actor for id, actor in CAST["actors"].items() if f'"{id}"' in json.dumps(pack)}
        usual = {"stats": {"max_hp": 40, "atk": 5}, "skills": list(pack["skills"])[-3:]}
        actors = merged(named, pack.get("actors", {})) or {"hero": {}}
        pack["actors"] = {id: merged(usual, actor) for id, actor in actors.items()}
        teams = [{"id": team, "members": list(actors)[-3:]} for team in ("party", "foes")]
        pack["encounters"] = {"den": {"teams": teams}}
    return pack


def record(pack: Json, starts: Iterator[list[Json]]) -> None:
    load = {"op": "load_pack", "built_in" if isinstance(pack, str) else "pack": pack}
    for start in starts:
        play = [load, *start, {"op": "ai", "until": "end", "most": 5}]
        *_, legal, game, replay = ask(
            [*play, {"op": "legal_actions"}, {"op": "save"}, {"op": "save", "what": "replay"}]
        )
        if not game:
            continue
        put("save", {"pack": pack, "save": opened(game["save"])})
        put("replay", opened(replay["save"]))
        if legal and (isinstance(pack, str) or len(json.dumps(pack)) % 8 == 0):
            put("session", [*play, {"op": "load", "save": opened(game["save"])}, {"op": "ai"}])
            for request in requests(legal, ask([load, {"op": "pack"}])[1]):
                if hashlib.sha1(json.dumps([start, request]).encode()).digest()[0] < 40:
                    put("session", [*play, request, {"op": "ai", "until": "round"}])


def requests(legal: Json, pack: Json) -> Iterator[Json]:
    def first(table: str) -> Json:
        return next(iter(pack.get(table) or ["none"]))

    actor, skill, status = legal["actor"], first("skills"), first("statuses")
    goods = {table: {first(table): 2} for table in ("items", "equipment", "currencies") if pack.get(table)}
    member = {"actor": first("actors"), "id": "new", "level": 2}
    commands: dict[str, Json] = {
        "use_skill": dict(actor=actor, skill=(legal["skills"] or [{"skill": skill}])[0]["skill"], target=actor),
        "use_item": dict(actor=actor, item=first("items"), target=actor),
        "move": dict(actor=actor, to=[1, 1]),
        "teleport": dict(actor=actor, to=[2, 1]),
        "swap": {"actor": actor, "with": (legal["swaps"] or [actor])[0]},
        "capture": dict(actor=actor, target=actor, bonus=500),
        "apply_status": dict(target=actor, status=status, duration=2),
        "remove_status": dict(target=actor, status=status),
        "join": dict(team="party", member=member, bench=False),
        "change_team": dict(actor=actor, team="party"),
        "enable_skill": dict(actor=actor, skill=skill, enabled=False),
        "restore_pp": dict(actor=actor, amount=1),
        "set_variable": dict(actor=actor, name="mood", value=1),
        "advance_clock": dict(to=5000),
        "end_battle": dict(winner="party"),
        "configure_party": dict(max_active=2, max_roster=9),
        "add_member": dict(member=member, active=False),
        "set_active": dict(actor=actor, active=False),
        "give": dict(goods=goods),
        "take": dict(goods=goods),
        "give_xp": dict(actor=actor, amount=500),
        "equip": dict(actor=actor, equipment=first("equipment")),
        "teach": dict(actor=actor, skill=skill),
        "set_flag": dict(name="door", value=1),
    } | {
        name: dict(actor=actor) for name in ("pass", "activate", "leave", "rest", "evolve", "remove_member", "track_pp")
    }
    for name, fields in commands.items():
        yield {"op": "command", "command": {"command": name, **fields}}
    for op in ("check", "forecast"):
        yield {"op": op, "command": {"command": "use_skill", **commands["use_skill"]}}
    yield from ({"op": op} for op in ("hello", "pack", "view", "members", "explain"))
    yield from [{"op": "undo", "to_player": True}, {"op": "undo", "to_step": 1}, {"op": "review", "step": 2}]
    yield from [{"op": "log", "from": 1}, {"op": "coming_turns", "count": 5}]
    yield from [{"op": "choose", "ai": "random"}, {"op": "choose", "ai": "search:8"}]
    yield {"op": "start", "seed": 1, "encounter": pack["encounters"][first("encounters")]}


def starts(pack: Json) -> Iterator[list[Json]]:
    for encounter in pack["encounters"]:
        yield [{"op": "start", "encounter": encounter, "seed": 1}]
        if "party" in pack:
            begin = {"command": "start_battle", "encounter": encounter}
            yield [{"op": "start_campaign", "seed": 1}, {"op": "command", "command": begin}]
            end = {"command": "end_battle", "winner": pack["encounters"][encounter]["teams"][0]["id"]}
            yield [{"op": "start_campaign", "seed": 1}, *({"op": "command", "command": c} for c in (begin, end))]


def sheets(pack: Json) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pack.json").write_text(json.dumps(pack))
        subprocess.run([AFFRAY, "export", f"{folder}/pack.json", f"{folder}/out"], capture_output=True)
        put("sheet", "\0".join(f"{file.name}\n{file.read_text()}" for file in sorted(Path(folder).glob("out/*"))))


def inline(value: Json) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}={inline(child)}" for key, child in value.items()) + "}"
    return "[" + ",".join(map(inline, value)) + "]" if isinstance(value, list) else json.dumps(value)


def written_packs() -> Iterator[Json]:
    """Those in the docs and the tests that load. The others still seed `pack_json`."""
    texts = found(r"```toml\n(.*?)```", "docs/*.md")
    texts += found(r'r#"(.*?)"#', f"{TESTS}/**/*.rs") + found(r'"(\s*[a-z_]+\.[^"]{20,})"', f"{TESTS}/**/*.rs")
    texts += found(r".+", "crates/affray-packs/packs/*/*.toml")
    fixtures = found(r".+", "crates/affray/tests/fixtures/*/pack.toml")
    for text in texts + [text.replace('hooks = ["resolve"]', "") for text in fixtures]:
        try:
            pack = playable(tomllib.loads(text))
            put("pack_json", pack)
        except (tomllib.TOMLDecodeError, TypeError, AttributeError):
            continue
        if ask([{"op": "load_pack", "pack": pack}])[0]:
            put("pack_toml", text)
            yield pack


def seed_from(pack: Json, source: Json) -> None:
    """`source` is the pack itself, or the name of a built-in one."""
    put("pack_json", pack)
    put("pack_toml", "".join(f"{key}={inline(value)}\n" for key, value in pack.items()) + "\0rules.min_damage=2")
    sheets(pack)
    record(source, starts(pack))
    for region in pack.get("regions", {}):
        walking = [{"op": "load_pack", "pack": pack}, {"op": "start_patrols", "region": region, "seed": 1}]
        walking += [{"op": "tick_patrols", "party": [1, 1]}, {"op": "save", "what": "patrols"}]
        put("session", walking)
        put("save", {"pack": source, "save": opened(ask(walking)[-1]["save"])})
    for index, (key, value) in enumerate(walk(pack)):
        if isinstance(value, str) and key in ("amount", "when", "formula", "tick_hp", "next", "total", "xp"):
            put("formula", chr(index % 128) + value)
        if isinstance(value, str) and key in ("map", "rows"):
            put("map", f"\0\0\2\0\3\4{chr(index % 128)}\5{value}")


def tally(seed: int) -> Json:
    simulate = {"op": "simulate", "encounter": "marsh", "battles": 3, "seed": seed, "breakdown": True}
    return ask([{"op": "load_pack", "built_in": "classic"}, simulate])[1]["tally"]


def write_dictionary() -> None:
    schema = json.loads(subprocess.check_output([AFFRAY, "schema", "--session"]))
    words = {word for key, value in walk(schema) if key in ("properties", "enum") for word in value}
    words |= {value for key, value in walk(schema) if key == "const"}
    words |= set(found(r"\n +(\w+): ", "crates/affray/src/battle/snapshot/format.rs"))
    words |= {"user.", "target.", "hit.damage", "status.stacks", "battle.round", "party.level", "has('poison')", "2d6"}
    words |= {
        "1000000000",
        "1000000",
        "min(",
        "max(",
        "clamp(",
        "sqrt(",
        "mod(",
        "if(",
        "round(",
        "^64",
        " and ",
        "not ",
    }
    (CORPUS / "words.dict").write_text("".join(sorted(f'"{word}"\n' for word in words if isinstance(word, str))))


CAST = merged(
    *map(tomllib.loads, [found(r"```toml\n(.*?)```", "docs/cookbook.md")[0], *found(r".+", f"{TESTS}/*/stock.toml")])
)

for written in written_packs():
    seed_from(written, written)
for built_in in ask([{"op": "hello"}])[0]["built_in"]:
    seed_from(ask([{"op": "load_pack", "built_in": built_in}, {"op": "pack"}])[1], built_in)
put("session", [{"op": "merge", "tallies": [tally(0), tally(3)]}])
write_dictionary()
