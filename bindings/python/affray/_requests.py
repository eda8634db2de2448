# Generated from `affray schema --session` by bindings/generate. Do not edit.

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, cast

from . import types as t


class Requests(ABC):
    """A method for each request of the session protocol."""

    @abstractmethod
    def _request(self, op: str, keys: dict[str, Any]) -> Any: ...

    def hello(
        self,
    ) -> t.Hello:
        """Gives the versions and the built-in packs."""
        return cast("t.Hello", self._request("hello", {}))

    def load_pack(
        self,
        *,
        built_in: str | None = None,
        path: str | None = None,
        files: dict[str, str] | None = None,
        pack: t.Pack | None = None,
        set: list[str] | None = None,
    ) -> t.PackInfo:
        """Checks a pack, and makes it the one that games start from. A game that is on keeps its own.

        built_in: The name of a built-in pack.

        path: A file, a folder or an RPG Maker project, where the session may read files.

        files: The text of each file, by its name.

        pack: The pack itself.

        set: Overrides, each as `actors.ogre.stats.max_hp=250`."""
        return cast("t.PackInfo", self._request("load_pack", {"built_in": built_in, "path": path, "files": files, "pack": pack, "set": set}))

    def pack_info(
        self,
    ) -> t.PackInfo:
        """Gives what `load_pack` gave."""
        return cast("t.PackInfo", self._request("pack_info", {}))

    def pack(
        self,
    ) -> t.Pack:
        """Gives the whole pack, as JSON."""
        return cast("t.Pack", self._request("pack", {}))

    def start(
        self,
        encounter: t.EncounterRef,
        seed: int,
        *,
        battle_id: str | None = None,
        changes: bool | None = None,
    ) -> t.Progress:
        """Starts a battle, in the place of whatever is being played.

        encounter: One of the pack's by id, or one put together now.

        seed: The seed of its dice.

        battle_id: The host's own id for the battle.

        changes: Whether each step also gives its `changes`, to animate it by. Default: false."""
        return cast("t.Progress", self._request("start", {"encounter": encounter, "seed": seed, "battle_id": battle_id, "changes": changes}))

    def start_campaign(
        self,
        seed: int,
    ) -> t.Progress:
        """Starts a campaign with the pack's party, in the place of whatever is being played.

        seed: The seed of its dice."""
        return cast("t.Progress", self._request("start_campaign", {"seed": seed}))

    def view(
        self,
    ) -> t.Scene:
        """Gives how things stand. It holds no dice."""
        return cast("t.Scene", self._request("view", {}))

    def members(
        self,
        *,
        ids: list[str] | None = None,
        from_: int | None = None,
        count: int | None = None,
    ) -> list[t.MemberView]:
        """Gives members of a campaign's party, for a roster that is too large to come with every step.

        ids: Only these, in this order; one who is not in the party is left out. Default: all, in the order they joined.

        from_: How many to skip. Default: 0.

        count: The most to give. Default: all."""
        return cast("list[t.MemberView]", self._request("members", {"ids": ids, "from": from_, "count": count}))

    def legal_actions(
        self,
        *,
        actor: str | None = None,
    ) -> t.LegalActions | None:
        """Gives what an actor may do, and why not the rest; `null` when it has no menu, as once the battle has ended.

        actor: Default: the awaited one. Its menu lists the `others` who have one. Between a campaign's battles, name a member."""
        return cast("t.LegalActions | None", self._request("legal_actions", {"actor": actor}))

    def party_actions(
        self,
        actor: str,
    ) -> list[t.PartyOption]:
        """Gives what a member could do between battles besides using skills and items, each as a command.

        actor: The member."""
        return cast("list[t.PartyOption]", self._request("party_actions", {"actor": actor}))

    def definitions(
        self,
    ) -> t.Definitions:
        """Gives the entries that a campaign has defined at run time."""
        return cast("t.Definitions", self._request("definitions", {}))

    def check(
        self,
        command: t.CampaignCommand,
    ) -> None:
        """Answers with the error that `command` would get, or with `null`.

        command: A battle's command, or in a campaign a party's too."""
        self._request("check", {"command": command})

    def forecast(
        self,
        command: t.Command,
    ) -> t.Forecast:
        """Gives the odds of a legal command, target by target.

        command: A battle's command."""
        return cast("t.Forecast", self._request("forecast", {"command": command}))

    def reach(
        self,
        commands: list[t.Command],
        *,
        from_: t.Point | None = None,
        step: int | None = None,
    ) -> list[t.Reach]:
        """Gives the ground that each of some skills or items reaches, walls counted.

        commands: Up to 8 `use_skill` or `use_item`, which need not be legal now, or name a target.

        from_: Where their user would stand. Default: where it does.

        step: After which step. Default: the latest."""
        return cast("list[t.Reach]", self._request("reach", {"commands": commands, "from": from_, "step": step}))

    def explain(
        self,
    ) -> t.Explanation | None:
        """Gives what the awaited actor's AI would do, and why."""
        return cast("t.Explanation | None", self._request("explain", {}))

    def coming_turns(
        self,
        count: int,
    ) -> list[t.ComingTurn]:
        """Gives the turns after the open one.

        count: How many."""
        return cast("list[t.ComingTurn]", self._request("coming_turns", {"count": count}))

    def command(
        self,
        command: t.CampaignCommand,
        *,
        changes: bool | None = None,
    ) -> t.Progress:
        """Carries out one command.

        command: A battle's command, or in a campaign a party's too.

        changes: Whether each step also gives its `changes`, to animate it by. Default: false."""
        return cast("t.Progress", self._request("command", {"command": command, "changes": changes}))

    def answer_for(
        self,
        team: str,
        *,
        changes: bool | None = None,
    ) -> t.Progress:
        """Has the AI answer all that one team is being asked now, as when its player's time is up. It takes no step if nothing is.

        team: The team's id.

        changes: Whether each step also gives its `changes`, to animate it by. Default: false."""
        return cast("t.Progress", self._request("answer_for", {"team": team, "changes": changes}))

    def ai(
        self,
        *,
        until: t.Until | None = None,
        most: int | None = None,
        ai: t.AiPlayers | None = None,
        changes: bool | None = None,
    ) -> t.Progress:
        """Lets the actors' own AI decide.

        until: For how long. Default: `decision`.

        most: The most steps to take, for a front end that must stay responsive. Default and limit: 10,000.

        ai: Who plays each team. Default: `rules`.

        changes: Whether each step also gives its `changes`, to animate it by. Default: false."""
        return cast("t.Progress", self._request("ai", {"until": until, "most": most, "ai": ai, "changes": changes}))

    def choose(
        self,
        ai: t.AiPlayer,
    ) -> t.Command | None:
        """Gives the command that an AI would give now, and changes nothing.

        ai: Which AI."""
        return cast("t.Command | None", self._request("choose", {"ai": ai}))

    def undo(
        self,
        *,
        to_player: bool | None = None,
        to_step: int | None = None,
    ) -> t.Progress:
        """Takes the last command back, dice included.

        to_player: Whether to go back to the last decision of a team with `control = \"player\"`. Default: false.

        to_step: In place of that, the step to go back to, however long ago it was."""
        return cast("t.Progress", self._request("undo", {"to_player": to_player, "to_step": to_step}))

    def log(
        self,
        *,
        from_: int | None = None,
        changes: bool | None = None,
    ) -> t.Progress:
        """Gives the steps so far.

        from_: The first one wanted; step 0 is the start. Default: 0.

        changes: Whether each step also gives its `changes`, to animate it by. Default: false."""
        return cast("t.Progress", self._request("log", {"from": from_, "changes": changes}))

    def review(
        self,
        step: int,
    ) -> t.Review:
        """Gives the game as it stood after an earlier step, and changes nothing.

        step: Which; step 0 is the start."""
        return cast("t.Review", self._request("review", {"step": step}))

    def hash(
        self,
    ) -> t.StepHash:
        """Gives a digest of the state, which two machines in step have in common."""
        return cast("t.StepHash", self._request("hash", {}))

    def save(
        self,
        *,
        what: t.SaveSubject | None = None,
    ) -> str:
        """Gives the text of a save. It holds the dice, so keep it from players.

        what: Of what. Default: `game`."""
        return cast("str", self._request("save", {"what": what})["save"])

    def load(
        self,
        save: str,
    ) -> t.Progress:
        """Goes on from the save of a game or a replay. A replay brings its own pack, and is played to its end.

        save: The text."""
        return cast("t.Progress", self._request("load", {"save": save}))

    def load_patrols(
        self,
        save: str,
    ) -> t.PatrolsView:
        """Goes on from a save of patrols.

        save: The text."""
        return cast("t.PatrolsView", self._request("load", {"save": save}))

    def watch(
        self,
        save: str,
    ) -> t.Progress:
        """Opens a replay whole. One that plays as it was recorded is loaded. Any other can only be looked at, with `log`, `view`, `review` and `pack`, and from its `divergence` on it is shown from its recorded events.

        save: The text of the replay."""
        return cast("t.Progress", self._request("watch", {"save": save}))

    def rerun(
        self,
        save: str,
    ) -> t.Progress:
        """Gives a replay's start and commands to the session's pack, which may have changed since, and stops before the first command that is now refused.

        save: The text of the replay."""
        return cast("t.Progress", self._request("rerun", {"save": save}))

    def start_patrols(
        self,
        region: str,
        seed: int,
    ) -> t.PatrolsView:
        """Puts each patrol of a region at its origin.

        region: The region's id.

        seed: The seed of their dice."""
        return cast("t.PatrolsView", self._request("start_patrols", {"region": region, "seed": seed}))

    def tick_patrols(
        self,
        party: list[int],
    ) -> t.PatrolsView:
        """Gives each patrol its chance of a step.

        party: The party's column and row."""
        return cast("t.PatrolsView", self._request("tick_patrols", {"party": party}))

    def remove_patrol(
        self,
        patrol: str,
    ) -> t.PatrolsView:
        """Takes a patrol off the map.

        patrol: Its id."""
        return cast("t.PatrolsView", self._request("remove_patrol", {"patrol": patrol}))

    def simulate(
        self,
        *,
        encounter: t.EncounterRef | None = None,
        encounters: list[t.EncounterRef] | None = None,
        level: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        battles: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
        precision: float | None = None,
        breakdown: bool | None = None,
    ) -> t.Figures:
        """Fights many battles, all by AI. Battle `i`, from 0, is the one that `start` gives with the seed `seed + i`.

        encounter: One of the pack's by id or name, or one put together now.

        encounters: In place of that, a run of them, played as a campaign.

        level: The party's level. Default: as it is written.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The seed of the first battle. Default: 0.

        battles: How many battles; where their number depends on the results, the most.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores.

        precision: Stops once each 95% interval reaches no further than this to either side; 0.005 is half a point.

        breakdown: Whether to count what each actor, skill and status does. Default: false."""
        return cast("t.Figures", self._request("simulate", {"encounter": encounter, "encounters": encounters, "level": level, "party": party, "seed": seed, "battles": battles, "ai": ai, "threads": threads, "precision": precision, "breakdown": breakdown}))

    def sweep(
        self,
        vary: list[str],
        *,
        encounter: t.EncounterRef | None = None,
        encounters: list[t.EncounterRef] | None = None,
        level: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        battles: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
        team: str | None = None,
        precision: float | None = None,
    ) -> t.Sweep:
        """Simulates each combination of one or two of the pack's values.

        vary: One or two of `PATH=LOW..HIGH`, `PATH=LOW..HIGH:STEP` and `PATH=A,B,C`.

        encounter: One of the pack's by id or name, or one put together now.

        encounters: In place of that, a run of them, played as a campaign.

        level: The party's level. Default: as it is written.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The seed of the first battle. Default: 0.

        battles: How many battles; where their number depends on the results, the most.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores.

        team: Whose win rate. Default: the player's team, or else the first.

        precision: As for `simulate`, at each point."""
        return cast("t.Sweep", self._request("sweep", {"vary": vary, "encounter": encounter, "encounters": encounters, "level": level, "party": party, "seed": seed, "battles": battles, "ai": ai, "threads": threads, "team": team, "precision": precision}))

    def tune(
        self,
        vary: str,
        win_rate: float,
        *,
        encounter: t.EncounterRef | None = None,
        encounters: list[t.EncounterRef] | None = None,
        level: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        battles: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
        team: str | None = None,
        tolerance: float | None = None,
    ) -> t.Tuning:
        """Finds the value that gives a win rate.

        vary: `PATH=LOW..HIGH`, or `PATH=LOW..HIGH:STEP`.

        win_rate: The win rate to reach, from 0 to 1.

        encounter: One of the pack's by id or name, or one put together now.

        encounters: In place of that, a run of them, played as a campaign.

        level: The party's level. Default: as it is written.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The seed of the first battle. Default: 0.

        battles: How many battles; where their number depends on the results, the most.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores.

        team: Whose. Default: the player's team, or else the first.

        tolerance: How far off it may be. Default: 0.01."""
        return cast("t.Tuning", self._request("tune", {"vary": vary, "win_rate": win_rate, "encounter": encounter, "encounters": encounters, "level": level, "party": party, "seed": seed, "battles": battles, "ai": ai, "threads": threads, "team": team, "tolerance": tolerance}))

    def compare(
        self,
        *,
        encounter: t.EncounterRef | None = None,
        encounters: list[t.EncounterRef] | None = None,
        level: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        battles: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
        change: list[str] | None = None,
        pack: t.Pack | None = None,
        precision: float | None = None,
    ) -> t.Comparison:
        """Fights the pack and another version of it on the same seeds.

        encounter: One of the pack's by id or name, or one put together now.

        encounters: In place of that, a run of them, played as a campaign.

        level: The party's level. Default: as it is written.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The seed of the first battle. Default: 0.

        battles: How many battles; where their number depends on the results, the most.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores.

        change: The overrides that make the second version, each as `PATH=VALUE`.

        pack: A whole other pack for them to start from. Default: the session's.

        precision: As for `simulate`, of the differences."""
        return cast("t.Comparison", self._request("compare", {"encounter": encounter, "encounters": encounters, "level": level, "party": party, "seed": seed, "battles": battles, "ai": ai, "threads": threads, "change": change, "pack": pack, "precision": precision}))

    def matrix(
        self,
        *,
        teams: bool | None = None,
        only: list[str] | None = None,
        on: str | None = None,
        seed: int | None = None,
        battles: int | None = None,
        threads: int | None = None,
    ) -> t.WinMatrix:
        """Fights every actor, or every team, against every other.

        teams: Whether to match the encounters' teams, called `ENCOUNTER/TEAM`, in place of single actors.

        only: Who takes part. Default: all.

        on: The encounter whose map, schedule and starting places they use.

        seed: The seed of each pair's first battle. Default: 0.

        battles: How many each pair fights.

        threads: The figures are the same on any number. Default: all cores."""
        return cast("t.WinMatrix", self._request("matrix", {"teams": teams, "only": only, "on": on, "seed": seed, "battles": battles, "threads": threads}))

    def test(
        self,
        *,
        only: list[str] | None = None,
        threads: int | None = None,
    ) -> t.TestResults:
        """Runs the pack's balance tests.

        only: The ids of the tests. Default: all.

        threads: The figures are the same on any number. Default: all cores."""
        return cast("t.TestResults", self._request("test", {"only": only, "threads": threads}))

    def tune_to_tests(
        self,
        vary: list[str],
        *,
        only: list[str] | None = None,
        threads: int | None = None,
    ) -> t.TestTuning:
        """Finds values with which the pack's balance tests pass, as near as it can to its own.

        vary: Each is `PATH=LOW..HIGH`, or `PATH=LOW..HIGH:STEP`.

        only: The ids of the tests. Default: all.

        threads: The figures are the same on any number. Default: all cores."""
        return cast("t.TestTuning", self._request("tune_to_tests", {"vary": vary, "only": only, "threads": threads}))

    def playthrough(
        self,
        *,
        route: str | None = None,
        playthroughs: int | None = None,
        level: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
    ) -> t.Playthrough:
        """Plays one of the pack's routes many times.

        route: Default: the pack's only one.

        playthroughs: How many. Default: 1,000.

        level: The level at which the party sets out. Default: as it is written.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The first seed. Default: 0.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores."""
        return cast("t.Playthrough", self._request("playthrough", {"route": route, "playthroughs": playthroughs, "level": level, "party": party, "seed": seed, "ai": ai, "threads": threads}))

    def playthrough_commands(
        self,
        *,
        route: str | None = None,
        level: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
    ) -> t.RouteCommands:
        """Gives the commands of the playthrough of one seed.

        route: Default: the pack's only one.

        level: The level at which the party sets out. Default: as it is written.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The first seed. Default: 0.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores."""
        return cast("t.RouteCommands", self._request("playthrough_commands", {"route": route, "level": level, "party": party, "seed": seed, "ai": ai, "threads": threads}))

    def levels(
        self,
        *,
        encounters: list[str] | None = None,
        win_rate: float | None = None,
        max_level: int | None = None,
        battles: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
    ) -> t.Levels:
        """Finds the level at which each encounter becomes fair.

        encounters: Default: all.

        win_rate: The share of wins that counts as fair. Default: 0.8.

        max_level: The highest to try. Default: where the party's level curve ends.

        battles: The most for one encounter at one level. Default: 1,000.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The first seed. Default: 0.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores."""
        return cast("t.Levels", self._request("levels", {"encounters": encounters, "win_rate": win_rate, "max_level": max_level, "battles": battles, "party": party, "seed": seed, "ai": ai, "threads": threads}))

    def worth(
        self,
        *,
        encounters: list[str] | None = None,
        level: int | None = None,
        battles: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
    ) -> t.Worth:
        """Measures what each of the party's skills, items and pieces adds.

        encounters: One, or a run. Default: every encounter, each by itself.

        level: The party's level. Default: as it is written.

        battles: Of each encounter. Default: 4,000 in all, and at least 100 of each.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The first seed. Default: 0.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores."""
        return cast("t.Worth", self._request("worth", {"encounters": encounters, "level": level, "battles": battles, "party": party, "seed": seed, "ai": ai, "threads": threads}))

    def players(
        self,
        *,
        encounter: t.EncounterRef | None = None,
        encounters: list[t.EncounterRef] | None = None,
        level: int | None = None,
        party: list[str] | None = None,
        seed: int | None = None,
        battles: int | None = None,
        ai: t.AiPlayers | None = None,
        threads: int | None = None,
    ) -> t.Players:
        """Has each AI play the party, and tries each skill as its only trick.

        encounter: One of the pack's by id or name, or one put together now.

        encounters: In place of that, a run of them, played as a campaign.

        level: The party's level. Default: as it is written.

        party: Who fights: some actors, or `[\"pack\"]` for the pack's `[party]`.

        seed: The seed of the first battle. Default: 0.

        battles: How many battles; where their number depends on the results, the most.

        ai: Who plays each team. Default: `rules`.

        threads: The figures are the same on any number. Default: all cores."""
        return cast("t.Players", self._request("players", {"encounter": encounter, "encounters": encounters, "level": level, "party": party, "seed": seed, "battles": battles, "ai": ai, "threads": threads}))

    def merge_playthroughs(
        self,
        playthroughs: list[t.Playthrough],
    ) -> t.Playthrough:
        """Adds up playthroughs of separate seeds, exactly.

        playthroughs: The result of each."""
        return cast("t.Playthrough", self._request("merge_playthroughs", {"playthroughs": playthroughs}))

    def merge(
        self,
        tallies: list[t.Tally],
    ) -> t.Figures:
        """Adds up simulations of separate seeds, exactly.

        tallies: The `tally` of each."""
        return cast("t.Figures", self._request("merge", {"tallies": tallies}))

    def merge_sweeps(
        self,
        sweeps: list[t.Sweep],
    ) -> t.Sweep:
        """Adds up sweeps of separate seeds, exactly.

        sweeps: The result of each."""
        return cast("t.Sweep", self._request("merge_sweeps", {"sweeps": sweeps}))
