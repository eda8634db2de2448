"""Battles in bulk, on this machine's cores or on a Dask cluster's."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ._session import PackSource, Session, as_list
from .types import AiPlayer, EncounterRef, Figures, Pack, Played, Playthrough, StopRow, TeamRow

if TYPE_CHECKING:
    from distributed import Client

# Enough that the workers finish together, and that one which dies takes little work with it.
PARTS_PER_THREAD = 8


class Simulation(list[TeamRow]):
    """A row for each team. With `breakdown=True`, `actors`, `skills` and `statuses` are rows too."""

    # Pickles name it as it is imported.
    __module__ = "affray"

    def __init__(self, figures: Figures) -> None:
        super().__init__(figures["teams"])
        self.figures = figures
        """All of it, as `affray sim --json` prints it."""
        self.actors = figures["actors"]
        self.skills = figures["skills"]
        self.statuses = figures["statuses"]
        self.stages = figures["stages"]
        self.findings = figures["findings"]
        self.caveats = figures["played"]["caveats"]
        self.is_unreliable = figures["played"]["is_unreliable"]


class Journey(list[StopRow]):
    """A row for each stop of a route, and one for its end."""

    __module__ = "affray"

    def __init__(self, figures: Playthrough) -> None:
        super().__init__(figures["stops"])
        self.figures = figures
        """All of it, as `affray playthrough --json` prints it."""
        self.findings = figures["findings"]
        self.caveats = figures["played"]["caveats"]
        self.is_unreliable = figures["played"]["is_unreliable"]


def simulate(
    pack: PackSource,
    encounter: EncounterRef | Sequence[EncounterRef] | None = None,
    *,
    battles: int = 100_000,
    seed: int = 0,
    level: int | None = None,
    party: str | Sequence[str] = (),
    ai: Mapping[str, AiPlayer] | None = None,
    set: Sequence[str] = (),
    breakdown: bool = False,
    precision: float | None = None,
    threads: int | None = None,
    client: Client | None = None,
) -> Simulation:
    """Fights an encounter many times, or a run of several as a campaign.

    Battle `i` has the seed `seed + i`. `ai` says who plays each team, as `{"party": "search"}`. With a `precision`,
    such as 0.005 for half a point, it stops once that is reached. With a Dask `client` the seeds are spread over
    its workers, and the result is exactly the same. `level` and `party` say who fights: some actors, or `"pack"` for
    the pack's own `[party]`.
    """
    session = Session(pack, set=set)
    request = _request("simulate", session, encounter, battles, seed, ai, precision, threads)
    request |= {"breakdown": breakdown, "level": level, "party": as_list(party)}
    figures = session.ask(request) if client is None else session.merge(_spread(client, session, request))
    _warn_of_caveats(figures["played"])
    return Simulation(figures)


def sweep(
    pack: PackSource,
    encounter: EncounterRef | Sequence[EncounterRef] | None = None,
    *,
    vary: str | Sequence[str] | Mapping[str, Iterable[float | str]],
    team: str | None = None,
    battles: int = 10_000,
    seed: int = 0,
    level: int | None = None,
    party: str | Sequence[str] = (),
    ai: Mapping[str, AiPlayer] | None = None,
    set: Sequence[str] = (),
    precision: float | None = None,
    threads: int | None = None,
    client: Client | None = None,
) -> list[dict[str, Any]]:
    """Simulates each combination of one or two of the pack's values on the same seeds, and gives a row for each.

    `vary` is `"actors.ogre.stats.max_hp=100..300"` or `{"actors.ogre.stats.max_hp": range(100, 301, 20)}`. A row has
    each value under its path, and the keys of `affray.types.SweepRow` for `team`, by default the player's.
    The rest is as for `simulate`.
    """
    session = Session(pack, set=set)
    if isinstance(vary, Mapping):
        vary = [f"{path}={_listed(values)}" for path, values in vary.items()]
    request = _request("sweep", session, encounter, battles, seed, ai, precision, threads)
    request |= {"vary": as_list(vary), "team": team, "level": level, "party": as_list(party)}
    swept = session.ask(request) if client is None else session.merge_sweeps(_spread(client, session, request))
    _warn_of_caveats(swept["played"])
    mark = {"is_unreliable": True} if swept["played"]["is_unreliable"] else {}
    return [{**row, **mark} for row in swept["rows"]]


def playthrough(
    pack: PackSource,
    route: str | None = None,
    *,
    playthroughs: int = 1_000,
    seed: int = 0,
    level: int | None = None,
    party: str | Sequence[str] = (),
    ai: Mapping[str, AiPlayer] | None = None,
    set: Sequence[str] = (),
    threads: int | None = None,
    client: Client | None = None,
) -> Journey:
    """Plays one of the pack's routes many times, or without a `route` its only one. The rest is as for `simulate`."""
    session = Session(pack, set=set)
    request: dict[str, Any] = {"op": "playthrough", "route": route, "playthroughs": playthroughs, "seed": seed}
    request |= {"threads": threads, "level": level, "party": as_list(party), "ai": dict(ai or {})}
    if client is None:
        figures = session.ask(request)
    else:
        figures = session.merge_playthroughs(_spread(client, session, request, "playthroughs"))
    _warn_of_caveats(figures["played"])
    return Journey(figures)


def _warn_of_caveats(played: Played) -> None:
    """Bare rows have no room for them."""
    for caveat in played["caveats"]:
        label = "the figures are unreliable" if caveat["spoils"] else "caveat"
        warnings.warn(f"{label}: {caveat['message']!r}", stacklevel=3)


def _listed(values: Iterable[float | str]) -> str:
    """As `vary` spells them. A lone text is spelt already, as `100..300` is."""
    if isinstance(values, str):
        return values
    return ",".join(str(value).lower() if str(value) in ("True", "False") else str(value) for value in values)


def encounters_of(session: Session, encounter: EncounterRef | Sequence[EncounterRef] | None) -> list[EncounterRef]:
    if encounter is not None:
        return [encounter] if isinstance(encounter, str | dict) else list(encounter)
    ids: list[EncounterRef] = [listed["id"] for listed in session.pack_info()["encounters"]]
    if len(ids) != 1:
        raise ValueError(f"name an encounter; the pack has {ids}")
    return ids


def _request(
    op: str,
    session: Session,
    encounter: EncounterRef | Sequence[EncounterRef] | None,
    battles: int,
    seed: int,
    ai: Mapping[str, AiPlayer] | None,
    precision: float | None,
    threads: int | None,
) -> dict[str, Any]:
    how = {"battles": battles, "seed": seed, "ai": dict(ai or {}), "precision": precision, "threads": threads}
    return {"op": op, "encounters": encounters_of(session, encounter), **how}


def _spread(client: Client, session: Session, request: dict[str, Any], size: str = "battles") -> list[Any]:
    """Plays a request's seeds in parts. A part depends on nothing else, so Dask can play it again anywhere."""
    if request.get("precision") is not None:
        raise ValueError("with a `client`, give `battles` and no `precision`")
    # A mistake is raised here and at once, and not by every worker. This part also knows the pack's file and overrides.
    empty = session.ask(request | {size: min(request[size], 0)})
    battles, seed = int(request[size]), int(request["seed"])
    count = max(1, min(battles, PARTS_PER_THREAD * max(4, sum(client.nthreads().values()))))
    bounds = [battles * part // count for part in range(count + 1)]
    # Dask already runs a task on each of a worker's threads.
    threads = request["threads"] or 1
    parts = [{"seed": (seed + first) % 2**64, size: end - first, "threads": threads} for first, end in pairwise(bounds)]
    # The pack travels in the graph, so the workers need none of its files, and losing one cannot lose it.
    futures = client.map(_Player(session.pack(), request), parts, pure=False, key="affray")
    try:
        return [_mergeable(request, empty), *client.gather(futures)]
    finally:
        client.cancel(futures)


class _Player:
    """Plays one part. Dask would look for the names of other tasks in plain arguments, but not in here."""

    def __init__(self, pack: Pack, request: dict[str, Any]) -> None:
        self.pack, self.request = pack, request

    def __call__(self, part: dict[str, int]) -> Any:
        return _mergeable(self.request, Session(self.pack).ask(self.request | part))


def _mergeable(request: dict[str, Any], result: Any) -> Any:
    return result["tally"] if request["op"] == "simulate" else result
