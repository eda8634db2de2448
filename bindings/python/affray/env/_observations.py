"""A scene as a table of numbers from -1 to 1, with a row for each actor in the order that its seat came to know them."""

import numpy as np
from numpy.typing import NDArray

from ..types import ActorView, BattleView, KnownSkill, Pack, Scene

FLAGS = ["present", "ours", "deciding", "standing", "benched"]


def battle_of(scene: Scene) -> BattleView:
    battle = scene.get("battle")
    assert battle is not None
    return battle


class Observer:
    def __init__(self, scene: Scene, pack: Pack, actors: int, slots: int) -> None:
        cast, ground = battle_of(scene)["actors"], scene.get("ground")
        self._statuses = sorted(pack.get("statuses") or {})
        self._resources = sorted({pool["name"] for actor in cast for pool in actor["resources"]})
        self._slots = slots
        corners = [ground["min"], ground["max"]] if ground else [actor.get("at") or [0, 0] for actor in cast]
        low, high = np.min(corners, axis=0), np.max(corners, axis=0)
        # With no edges, twice the space that they start in.
        self._centre, self._reach = (low + high) / 2, np.maximum((high - low) / 2 if ground else max(high - low), 1)
        self.features = [*FLAGS, "hp", "shield", "x", "y", "turn_nearness", "time_left"]
        self.features += [f"resource.{name}" for name in self._resources] + [
            f"status.{name}" for name in self._statuses
        ]
        self.features += [f"skill.{slot}" for slot in range(slots)]
        self.shape = (actors, len(self.features))

    def observe(self, scene: Scene, team: str) -> NDArray[np.float32]:
        table = np.zeros(self.shape, np.float32)
        for row, actor in zip(table, battle_of(scene)["actors"], strict=False):
            values = self._row(scene, actor, team)
            row[: len(values)] = values
        return table.clip(-1, 1)

    def _row(self, scene: Scene, actor: ActorView, team: str) -> list[float]:
        legal, coming = scene.get("legal"), [turn["actor"] for turn in scene["coming_turns"]]
        is_deciding = actor["id"] == battle_of(scene).get("waiting_for")
        pools = {pool["name"]: pool["amount"] / max(pool["max"], 1) for pool in actor["resources"]}
        held = {status["id"] for status in actor["statuses"]}
        at, max_hp = actor.get("at"), max(actor["max_hp"], 1)
        return [
            *(True, actor["team"] == team, is_deciding, actor["place"] == "standing", actor["place"] == "benched"),
            *(actor["hp"] / max_hp, actor["shield"] / max_hp),
            *((at - self._centre) / self._reach if at else (0, 0)),
            1 - coming.index(actor["id"]) / len(coming) if actor["id"] in coming else 0,
            legal["time_left"] if legal and is_deciding else 0,
            *(pools.get(name, 0) for name in self._resources),
            *(name in held for name in self._statuses),
            *map(readiness, actor["skills"][: self._slots]),
        ]


def readiness(skill: KnownSkill) -> float:
    """Its share of PP, which is 1 when unlimited; on cooldown, below 0 and the lower the longer."""
    if skill["cooldown"]:
        return -skill["cooldown"] / (skill["cooldown"] + 1)
    most = skill.get("max_pp")
    return skill["enabled"] * ((skill.get("pp") or 0) / most if most else 1)
