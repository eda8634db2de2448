"""A deterministic, data-driven battle engine for turn-based games.

`Session` plays battles, `simulate` and `sweep` play them in bulk, `affray.env` is a PettingZoo environment, and
`affray.types` has the shape of everything that goes in and comes out.
"""

from ._lab import Simulation, simulate, sweep
from ._native import VERSION
from ._session import AffrayError, PackSource, Session

__version__ = VERSION
__all__ = ["AffrayError", "PackSource", "Session", "Simulation", "simulate", "sweep"]
