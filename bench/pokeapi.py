"""Writes a pack of every monster and attack in PokeAPI's tables, with a fight of six against six.

    python3 bench/pokeapi.py TABLES PACK.json

TABLES is the folder `data/v2/csv` of github.com/PokeAPI/pokeapi. The tables say nothing of who learns what or of
abilities, so each monster is given four attacks and a trigger by its number.
"""

import csv
import json
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Row = dict[str, str]
Table = dict[str, Any]

LEVEL = 50
STATS = {"1": "max_hp", "2": "atk", "3": "def", "4": "matk", "5": "mdef", "6": "initiative"}
CLASSES = {"2": ("physical", "atk", "def"), "3": ("magical", "matk", "mdef")}
AILMENTS = {"1": "numbed", "3": "frozen", "4": "burnt", "5": "poisoned"}
STATUSES: Table = {
    "numbed": {"duration": "battle", "modifiers": {"initiative": "-50%"}, "persistent": True},
    "frozen": {"duration": 2, "prevents_action": True},
    "burnt": {"duration": "battle", "tick_hp": "-6%", "modifiers": {"atk": "-50%"}, "persistent": True},
    "poisoned": {"duration": "battle", "tick_hp": "-12%", "persistent": True},
    "cowed": {"duration": "battle", "modifiers": {"atk": "-33%"}},
}
TRIGGERS: list[Table] = [
    {"on": "battle_start", "effect": "debuff", "applies": ["cowed"]},
    {"on": "hit_taken", "chance": 30, "effect": "debuff", "applies": ["numbed"]},
    {"on": "hit_taken", "effect": "physical", "amount": "target.max_hp / 8"},
    {"on": "turn_end", "when": "user.hp < user.max_hp", "effect": "heal", "amount": "6%"},
    {"on": "hp_below", "below": 50, "effect": "heal", "amount": "25%"},
    {"on": "hit_dealt", "chance": 30, "effect": "debuff", "applies": ["poisoned"]},
]


def read(tables: Path, name: str) -> list[Row]:
    with (tables / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def attack(move: Row, meta: Row, kind: str) -> Table:
    effect, offense, defense = CLASSES[move["damage_class_id"]]
    base = f"floor((2 * user.level / 5 + 2) * {move['power']} * user.{offense} / target.{defense} / 50 + 2)"
    skill: Table = {
        "effect": effect,
        "damage_type": kind,
        "amount": f"{base} * (user.is('{kind}') ? 1.5 : 1)",
        "accuracy": int(move["accuracy"] or 100) or 100,
        "max_pp": int(move["pp"] or 1),
        "variance": 8,
        "crit_chance": 12 if int(meta.get("crit_rate") or 0) else 4,
        "crit_multiplier": 150,
    }
    if meta.get("min_hits"):
        skill["hits"] = [int(meta["min_hits"]), int(meta["max_hits"])]
    if int(meta.get("drain") or 0) > 0:
        skill["drain"] = int(meta["drain"])
    if meta.get("meta_ailment_id") in AILMENTS:
        skill["applies"] = [{"status": AILMENTS[meta["meta_ailment_id"]], "chance": int(meta["ailment_chance"])}]
    return skill


def monster(number: int, base: dict[str, int], types: list[str], moves: dict[str, list[str]], chart: Table) -> Table:
    """Two attacks are for whoever is weak to their types, and the other two are of its own."""
    kinds = [*(list(chart)[(number + offset) % len(chart)] for offset in (0, 7)), types[-1], types[0]]
    skills = [moves[kind][(number + slot) % len(moves[kind])] for slot, kind in enumerate(kinds)]
    rules: list[Table] = [{"skill": skills[2], "priority": 1, "chance": 50}]
    for priority, (skill, kind) in enumerate(zip(skills[:2], kinds[:2], strict=True), 2):
        weak = " or ".join(f"target.is('{other}')" for other, percent in chart[kind].items() if percent > 100)
        rules += [{"skill": skill, "priority": priority, "when": weak}] if weak else []
    stats = {stat: 2 * value * LEVEL // 100 + (LEVEL + 10 if stat == "max_hp" else 5) for stat, value in base.items()}
    return {
        "level": LEVEL,
        "types": types,
        "stats": stats,
        "skills": list(dict.fromkeys(reversed(skills))),
        "triggers": [TRIGGERS[number % len(TRIGGERS)]],
        "ai": {"rules": rules},
    }


def pack(tables: Path) -> Table:
    kinds = {row["id"]: f"type_{row['id']}" for row in read(tables, "types")}
    chart: Table = defaultdict(dict)
    for row in read(tables, "type_efficacy"):
        chart[kinds[row["damage_type_id"]]][kinds[row["target_type_id"]]] = int(row["damage_factor"])

    metas = {row["move_id"]: row for row in read(tables, "move_meta")}
    skills: Table = {}
    moves: dict[str, list[str]] = defaultdict(list)
    for move in read(tables, "moves"):
        kind = kinds[move["type_id"]]
        if int(move["power"] or 0) > 0 and move["damage_class_id"] in CLASSES and kind in chart:
            skills[move["identifier"]] = attack(move, metas.get(move["id"], {}), kind)
            moves[kind].append(move["identifier"])

    bases: dict[str, dict[str, int]] = defaultdict(dict)
    for row in read(tables, "pokemon_stats"):
        bases[row["pokemon_id"]][STATS[row["stat_id"]]] = int(row["base_stat"])
    types: dict[str, list[str]] = defaultdict(list)
    for row in read(tables, "pokemon_types"):
        types[row["pokemon_id"]].append(kinds[row["type_id"]])
    actors = {
        row["identifier"]: monster(number, bases[row["id"]], types[row["id"]], moves, chart)
        for number, row in enumerate(read(tables, "pokemon"))
    }

    # Evenly spread over the table, by a step that brings each kind of trigger to each side.
    chosen = list(actors)[::103][:12]
    teams = [
        {"id": team, "members": six[:1], "bench": six[1:], "replace_downed": True}
        for team, six in (("home", chosen[:6]), ("away", chosen[6:]))
    ]
    return {
        "charts": {"types": chart},
        "damage_types": {kind: {"chart": "types"} for kind in chart},
        "statuses": STATUSES,
        "skills": skills,
        "actors": actors,
        "encounters": {"six": {"max_rounds": 300, "teams": teams}},
    }


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    Path(sys.argv[2]).write_text(json.dumps(pack(Path(sys.argv[1]))), encoding="utf-8")
