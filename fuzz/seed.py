#!/usr/bin/env python3
"""Fills corpus/ from the packs in this repository and from recordings of them. Usage: seed.py AFFRAY_BINARY"""

import hashlib
import json
import random
import re
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "fuzz/corpus"
TESTS = "crates/affray/tests/engine"
IMPORTER = "crates/affray-rpgmaker"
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


def workbook(pack: Json) -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pack.json").write_text(json.dumps(pack))
        export = [AFFRAY, "export", "--format", "xlsx", f"{folder}/pack.json", f"{folder}/out"]
        subprocess.run(export, capture_output=True)
        for file in Path(folder).glob("out/*.xlsx"):
            with zipfile.ZipFile(file) as book:
                read = [name for name in book.namelist() if re.match(r"_rels/|xl/(?!theme)", name)]
                parts = "\0".join(f"{name}\n{book.read(name).decode()}" for name in read)
            put("workbook", parts)
            for pattern, written in SPREADSHEET_HABITS:
                put("workbook", re.sub(pattern, written, parts, count=2))


def seats(pack: Json) -> None:
    """Between the choices of all seats, one of them sends a few of the requests that a session takes."""
    encounter = min(pack["encounters"])
    pack = pack | {"encounters": {encounter: pack["encounters"][encounter]}}
    start = [{"op": "load_pack", "pack": pack}, {"op": "start", "encounter": encounter, "seed": 1}]
    _, started, legal = ask([*start, {"op": "legal_actions"}])
    if not legal:
        return
    teams = [team["id"] for team in started["scene"]["battle"]["teams"]]
    asked = [*requests(legal, pack), {"op": "legal_actions", "actor": legal["actor"]}, {"op": "log", "changes": True}]
    asked += [{"op": "reach", "commands": [request["command"]]} for request in asked if request["op"] == "check"]
    dice, script = random.Random(json.dumps(pack)), list[Json]()
    for choice in range(3):
        script += [request | {"seat": dice.choice([*teams, None])} for request in dice.sample(asked, 3)]
        script += [choice, {"op": dice.choice(["view", "log"]), "seat": teams[0]}]
        script += [{"op": "answer_for", "team": dice.choice(teams)}]
    put("seats", {"pack": pack, "requests": script})


def projects() -> None:
    """The example, in each engine and with each trait, effect and command that the importer knows."""
    example = {file.stem: json.loads(file.read_text()) for file in sorted(ROOT.glob(f"{IMPORTER}/example/data/*"))}
    codes = sorted({int(code) for code in found(r"\b\d{2,3}\b", f"{IMPORTER}/src/**/*.rs")})
    scripts = found(r'\(\s*"([^"\n]+)",', f"{IMPORTER}/tests/import/formulas.rs")
    scripts += [row["damage"]["formula"] for row in example["Skills"][1:]]
    asked = found(r'"([$\w.]+\(\)[\w.()]*|\w{2,5})"', f"{IMPORTER}/src/script/battlers.rs")
    scripts += [f"{owner}{word}".replace("()", "(2)", 1) for word in asked for owner in ("", "b.", "Math.")]
    dice = random.Random(1)

    def small(count: int) -> list[int]:
        return dice.choices([0, 0, 0, 1, 1, 1, 2, 3, 4], k=count)

    def commands() -> list[Json]:
        known = [code for code in codes if code > 100] + [111, 122] * 8
        return [
            {"code": code, "indent": index % 3 // 2, "parameters": small(7)}
            for index, code in enumerate(dice.choices(known, k=6))
        ]

    put("rpgmaker", example)
    for index in range(60):
        put("rpgmaker_formula", "\0".join(dice.sample(scripts, 6)))
        game = json.loads(json.dumps(example))
        game["System"]["battleSystem"] = index % 3
        if index % 3 == 2:
            del game["System"]["battleSystem"]
        for table in ("Actors", "Classes", "Weapons", "Armors", "Enemies", "States", "Skills", "Items"):
            for row in dice.sample(game[table][1:], 2):
                code, (data, value) = dice.choice([code for code in codes if code < 65]), small(2)
                if "damage" in row:
                    row["effects"] = [{"code": code, "dataId": data, "value1": value, "value2": 1}]
                    row["scope"], row["damage"]["formula"] = dice.randrange(15), dice.choice(scripts)
                else:
                    row["traits"] = [*row.get("traits", []), {"code": code, "dataId": data, "value": value / 2}]
        game["CommonEvents"][1]["list"] = commands()
        for troop in game["Troops"][1:]:
            valid = dice.choice(["turnEnding", "turnValid", "enemyValid", "actorValid", "switchValid"])
            numbers = ("turnA", "turnB", "enemyIndex", "enemyHp", "actorId", "actorHp", "switchId")
            conditions = {valid: True} | dict(zip(numbers, small(7), strict=True))
            troop["pages"] = [{"conditions": conditions, "span": index % 3, "list": commands()}]
        put("rpgmaker", game)
    keys = found(r'\["(\w+)"\]', f"{IMPORTER}/src/**/*.rs")
    signs = ["a.", "b.", "v[1]", "Math.", "if(", "else", "var ", "**", "&&", "||", "===", "?1:2", "1e308", "undefined"]
    write_words("rpgmaker", {*keys, *asked, *signs})


def inline(value: Json) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}={inline(child)}" for key, child in value.items()) + "}"
    return "[" + ",".join(map(inline, value)) + "]" if isinstance(value, list) else json.dumps(value)


def written_packs() -> Iterator[Json]:
    """Those in the docs and the tests that load. The others still seed `pack_json`."""
    texts = found(r"```toml\n(.*?)```", "docs/*.md") + found(r".+", "cookbook/*.toml")
    texts += found(r'r#"(.*?)"#', f"{TESTS}/**/*.rs") + found(r'"(\s*[a-z_]+\.[^"]{20,})"', f"{TESTS}/**/*.rs")
    texts += found(r".+", "crates/affray-packs/packs/*/*.toml") + found(r".+", "bindings/js/match/*.toml")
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
    if len(json.dumps(pack)) % 16 == 0:
        workbook(pack)
    seats(pack)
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
    write_words("words", {word for word in words if isinstance(word, str)})


def write_words(name: str, words: set[str]) -> None:
    (CORPUS / f"{name}.dict").write_text("".join(sorted(f'"{word}"\n' for word in words)))


CAST = tomllib.loads((ROOT / TESTS / "support/stock.toml").read_text())
# What other programs write and an export does not, each as a change to its XML.
SPREADSHEET_HABITS = [
    (r'(<c r="\w+")><v>', r"\1><f>1+2</f><v>"),
    (r'(<c r="\w+")><v>\w+</v>', r'\1><f t="shared" ref="B2:C3" si="0">A1+$B2</f><v/>'),
    (r'(<c r="\w+")><v>\w+</v>', r'\1 t="e"><f t="shared" si="0"/><v>#REF!</v>'),
    (r'(<c r="\w+")><v>\w+</v>', r'\1 t="inlineStr"><is><r><t>1_x0032_</t></r></is>'),
    (r'(<c r="\w+")><v>', r'\1 s="1"><v>'),
    (r'<c r="\w+"', "<c"),
    ("</sheetData>", '</sheetData><mergeCells count="1"><mergeCell ref="B2:C3"/></mergeCells>'),
    ("<fonts", '<numFmts count="1"><numFmt numFmtId="49" formatCode="+0%"/></numFmts><fonts'),
    ('numFmtId="0"', 'numFmtId="14"'),
]

for written in written_packs():
    seed_from(written, written)
for built_in in ask([{"op": "hello"}])[0]["built_in"]:
    seed_from(ask([{"op": "load_pack", "built_in": built_in}, {"op": "pack"}])[1], built_in)
put("session", [{"op": "merge", "tallies": [tally(0), tally(3)]}])
projects()
write_dictionary()
