"""A PettingZoo environment, in which each agent is a team. It needs `pip install affray[pettingzoo]`."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from .._lab import encounters_of
from .._session import PackSource, Session
from ..types import AiPlayer, Command, EncounterRef
from ._actions import Actions
from ._observations import Observer, battle_of

Observation = dict[str, NDArray[Any]]

__all__ = ["BattleEnv", "Observation", "env"]


def env(
    pack: PackSource,
    encounter: EncounterRef | None = None,
    *,
    ai: Mapping[str, AiPlayer] | None = None,
    set: Sequence[str] = (),
    room: int = 4,
    render_mode: str | None = None,
) -> AECEnv[str, Observation, int | None]:
    """A `BattleEnv` that also checks that it is used in the right order."""
    return OrderEnforcingWrapper(BattleEnv(pack, encounter, ai=ai, set=set, room=room, render_mode=render_mode))


class BattleEnv(AECEnv[str, Observation, int | None]):
    """One encounter. At its end the winner gets a reward of 1 and every other team -1; a draw gives 0.

    An agent observes and acts through its team's seat. A battle that reaches `max_rounds` undecided is truncated.
    """

    metadata = {"name": "affray_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(
        self,
        pack: PackSource,
        encounter: EncounterRef | None = None,
        *,
        ai: Mapping[str, AiPlayer] | None = None,
        set: Sequence[str] = (),
        room: int = 4,
        render_mode: str | None = None,
    ) -> None:
        """Every team is an agent, but for those that `ai` gives to `rules`, `random` or `search`.

        The spaces have `room` for this many actors who join later. Any beyond that are not seen or aimed at, and
        their own AI decides for them.
        """
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"unknown render_mode {render_mode!r}; use 'ansi' or 'human'")
        if room < 0:
            raise ValueError(f"`room` is {room}, and cannot be below 0")
        self.render_mode = render_mode
        self.session = Session(pack, set=set)
        [self._encounter] = encounters_of(self.session, encounter)
        self._ai = dict(ai or {})
        self._seeds = np.random.default_rng()
        self._lines: list[str] = []

        written = self.session.pack()
        scene = self.session.start(self._encounter, 0)["scene"]
        # It plays nothing, and has the engine check the teams and their players.
        self.session.simulate(encounter=self._encounter, ai=self._ai, battles=0)
        battle = battle_of(scene)
        self.possible_agents = [team["id"] for team in battle["teams"] if team["id"] not in self._ai]
        if not self.possible_agents:
            raise ValueError("`ai` names every team, which leaves no agent")
        self._actions = Actions(scene, written, len(battle["actors"]) + room)
        self._observer = Observer(scene, written, self._actions.actors, self._actions.slots)
        self._commands: dict[int, Command] = {}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._actions.count) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, self._observer.shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._actions.count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def features(self) -> list[str]:
        """The name of each column of an observation, which has a row for each actor."""
        return self._observer.features

    @property
    def commands(self) -> dict[int, Command]:
        """What each action that the mask allows would do now."""
        return self._commands

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """With a `seed`, the battle is that of `affray run --seed`, and the later ones follow from it."""
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._lines = []
        self.session.start(self._encounter, int(self._seeds.integers(2**53)) if seed is None else seed)
        self._follow(0)

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            return self._was_dead_step(action)
        if action is None or operator.index(action) not in self._commands:
            raise ValueError(
                f"action {action} is not in the mask of {self.agent_selection!r}, which allows {list(self._commands)}"
            )
        self._cumulative_rewards[self.agent_selection] = 0
        self._lines = []
        first = self.session.hash()["step"] + 1
        self.session.seat(self.agent_selection).command(self._commands[operator.index(action)])
        return self._follow(first)

    def _follow(self, first: int) -> None:
        """Tells the steps from this one on, and lets the AI go on until an agent has a choice or the battle is over."""
        progress = self.session.log(from_=first)
        while True:
            told = (line for step in progress["steps"] for line in step["lines"])
            self._lines += ("  " * line["depth"] + "".join(span["text"] for span in line["spans"]) for line in told)
            battle = battle_of(progress["scene"])
            team = next((actor["team"] for actor in battle["actors"] if actor["id"] == battle.get("waiting_for")), None)
            self._commands = self._actions.legal(self.session.seat(team)) if team in self.possible_agents else {}
            if team is None or self._commands:
                break
            progress = self.session.ai(ai=self._ai)
        if team is None:
            winner = battle.get("winner")
            self.rewards = {agent: 0 if winner is None else 1 if agent == winner else -1 for agent in self.agents}
            fighting = {actor["team"] for actor in battle["actors"] if actor["place"] == "standing"}
            is_cut_off = winner is None and battle["round"] >= battle["max_rounds"] and len(fighting) > 1
            self.terminations = dict.fromkeys(self.agents, not is_cut_off)
            self.truncations = dict.fromkeys(self.agents, is_cut_off)
            self._accumulate_rewards()
        else:
            self.agent_selection = team
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(self._actions.count, np.int8)
        mask[list(self._commands)] = agent == self.agent_selection
        return {"observation": self._observer.observe(self.session.seat(agent).view(), agent), "action_mask": mask}

    def render(self) -> str | None:
        """What has happened since the last action, in the pack's own sentences."""
        text = "\n".join(self._lines)
        if self.render_mode != "human":
            return text
        print("".join(letter if letter.isprintable() or letter == "\n" else "\ufffd" for letter in text))
        return None

    def close(self) -> None:
        """Holds nothing that needs closing, and can be reset again."""

    def __getstate__(self) -> dict[str, Any]:
        """The session goes as its replay, which has the pack."""
        return vars(self) | {"session": self.session.save(what="replay")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, session=Session(reads_files=False))
        self.session.load(state["session"])
