"""Gives each thing that an actor could ever do a fixed number. What is legal is the engine's word alone."""

import math
from collections.abc import Iterator

from .._session import AffrayError, Seat
from ..types import Command, LegalActions, Pack, Scene, SkillOption
from ._observations import battle_of

# On a plane: the compass points, each at the whole of the movement that is left and at half of it.
STRIDES = [
    (share * math.cos(turn * math.tau / 8), share * math.sin(turn * math.tau / 8))
    for share in (1, 0.5)
    for turn in range(8)
]


class Actions:
    """In order: pass; each skill slot on each actor; each item on each actor; swap, capture and activate each; move.

    A skill that takes no target counts as aimed at its user.
    """

    def __init__(self, scene: Scene, pack: Pack, actors: int) -> None:
        battle, ground = battle_of(scene), scene.get("ground")
        self.actors = actors
        # Whoever joins later is one of the pack's actors.
        self.slots = max(
            *(len(actor["skills"]) for actor in battle["actors"]),
            *(
                len(actor.get("skills") or []) + len(actor.get("learns") or [])
                for actor in (pack.get("actors") or {}).values()
            ),
            0,
        )
        self._items = sorted({item["id"] for team in battle["teams"] for item in team["items"]})
        tiles = ground.get("map") if ground else None
        self._columns = max(map(len, tiles["rows"])) if tiles else 0
        has_positions = any(actor.get("at") for actor in battle["actors"])
        self._first_move = self._aimed(self.slots + len(self._items) + 3, 0)
        self.count = self._first_move + (self._columns * len(tiles["rows"]) if tiles else len(STRIDES) * has_positions)

    def _aimed(self, row: int, target: int) -> int:
        return 1 + row * self.actors + target

    def legal(self, seat: Seat) -> dict[int, Command]:
        """Nothing when the AI is to decide: while a clock waits, and for an actor that the spaces have no room for."""
        scene = seat.view()
        legal, seen = scene.get("legal"), battle_of(scene)["actors"][: self.actors]
        positions = {actor["id"]: position for position, actor in enumerate(seen)}
        if not legal or legal["decision"] == "time" or legal["actor"] not in positions:
            return {}
        aimed = self._on_actors(legal)
        commands = {
            self._aimed(row, positions[target]): command for row, target, command in aimed if target in positions
        }
        if legal["decision"] == "turn":
            commands[0] = {"command": "pass", "actor": legal["actor"]}
            moves = self._moves(seat, legal, seen[positions[legal["actor"]]].get("at"))
            commands |= {self._first_move + number: command for number, command in moves}
        return dict(sorted(commands.items()))

    def _on_actors(self, legal: LegalActions) -> Iterator[tuple[int, str, Command]]:
        actor = legal["actor"]

        def targets(option: SkillOption) -> list[str]:
            return [] if option.get("refusal") else option["targets"] if option["needs_target"] else [actor]

        for slot, skill in enumerate(legal["skills"][: self.slots]):
            for target in targets(skill):
                yield slot, target, {"command": "use_skill", "actor": actor, "skill": skill["skill"], "target": target}
        for item in (item for item in legal["items"] if item["skill"] in self._items):
            row = self.slots + self._items.index(item["skill"])
            for target in targets(item):
                yield row, target, {"command": "use_item", "actor": actor, "item": item["skill"], "target": target}
        row = self.slots + len(self._items)
        for reserve in legal["swaps"]:
            yield row, reserve, {"command": "swap", "actor": actor, "with": reserve}
        for capture in legal["captures"]:
            yield row + 1, capture["target"], {"command": "capture", "actor": actor, "target": capture["target"]}
        for ready in legal["ready"]:
            yield row + 2, ready, {"command": "activate", "actor": ready}

    def _moves(self, seat: Seat, legal: LegalActions, at: list[float] | None) -> Iterator[tuple[int, Command]]:
        for x, y in legal["tiles"]:
            yield round(y) * self._columns + round(x), {"command": "move", "actor": legal["actor"], "to": [x, y]}
        if self._columns or not at or not (left := legal["movement_left"]):
            return
        for number, (x, y) in enumerate(STRIDES):
            move: Command = {"command": "move", "actor": legal["actor"], "to": [at[0] + x * left, at[1] + y * left]}
            try:
                seat.check(move)
            except AffrayError:
                continue
            yield number, move
