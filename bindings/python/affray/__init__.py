"""A deterministic, data-driven battle engine for turn-based games.

`Session` plays battles, `simulate`, `sweep` and `playthrough` play them in bulk, `affray.env` is a PettingZoo
environment, and `affray.types` has the shape of everything that goes in and comes out.
"""

from ._lab import Journey, Simulation, playthrough, simulate, sweep
from ._native import VERSION
from ._session import AffrayError, PackSource, Seat, Session

__version__ = VERSION
__all__ = ["AffrayError", "Journey", "PackSource", "Seat", "Session", "Simulation", "playthrough", "simulate", "sweep"]
