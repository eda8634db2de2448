"""The session protocol, with a method for each request."""

import json
import os
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any, NoReturn, Self, TypeAlias, cast

from . import _native
from ._requests import Requests
from .types import Diagnostic, Pack

PackSource: TypeAlias = str | os.PathLike[str] | Pack | Mapping[str, Any]
"""A file or a folder; where there is none by that name, a built-in pack; or the pack itself."""


class AffrayError(ValueError):
    """The engine refused a request, and nothing has changed. The message is the engine's own."""

    # Tracebacks and pickles name it as it is imported.
    __module__ = "affray"

    def __init__(
        self,
        message: str,
        code: str = "",
        diagnostics: Sequence[Diagnostic] = (),
        fields: Mapping[str, Any] | None = None,
        text: str | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        """A name for the kind of error that never changes, such as `not_your_turn`."""
        self.diagnostics = list(diagnostics)
        """For content that was refused, each problem with its place."""
        self.fields = dict(fields or {})
        """What the message names, as data."""
        self.text = text or message
        """The cause for a player to read: in the pack's own words, with names in place of ids."""


class _Asker(Requests):
    @abstractmethod
    def _exchange(self, request: bytes) -> str: ...

    def ask(self, request: Mapping[str, Any] | str) -> Any:
        """Sends one request of the session protocol, as a dict or as JSON text, and gives its result."""
        text = request if isinstance(request, str) else json.dumps(request, allow_nan=False, default=_plain)
        reply = json.loads(self._exchange(text.encode(errors="surrogatepass")))
        if not reply["ok"]:
            error = reply["error"]
            raise AffrayError(
                error["message"], error["code"], error.get("diagnostics", ()), error.get("fields"), error.get("text")
            )
        return reply["result"]

    def _request(self, op: str, keys: dict[str, Any]) -> Any:
        return self.ask({"op": op} | {key: value for key, value in keys.items() if value is not None})


class Seat(_Asker):
    """A session as one team's player, or a spectator, may use it. Anything else is refused or left out."""

    def __init__(self, session: "Session", team: str | None) -> None:
        self._session, self._team = session, team

    def _exchange(self, request: bytes) -> str:
        return self._session._native.ask_as(self._team, request)


class Session(_Asker):
    """A pack, and the battle or campaign that is being played with it.

    Requests run with the GIL released. Any thread may use a session, and its requests take turns.
    """

    def __init__(self, pack: PackSource | None = None, *, set: Sequence[str] = (), reads_files: bool = True) -> None:
        """Opens one, with `pack` loaded and the overrides in `set` applied, each as `PATH=VALUE`.

        With `reads_files` off, no pack is read from a path.
        """
        self._native = _native.Session(reads_files)
        overrides = as_list(set)
        if isinstance(pack, Mapping):
            self.load_pack(pack=cast(Pack, pack), set=overrides)
        elif isinstance(pack, str) and not (reads_files and _is_path(pack)):
            self.load_pack(built_in=pack, set=overrides)
        elif pack is not None:
            self.load_pack(path=os.fspath(pack), set=overrides)
        elif overrides:
            raise ValueError("`set` needs a `pack` to change")

    def _exchange(self, request: bytes) -> str:
        return self._native.ask(request)

    def seat(self, team: str | None) -> Seat:
        """This session as the player of `team` may use it, or with `None` a spectator."""
        return Seat(self, team)

    def copy(self) -> Self:
        """An independent copy, dice included, to try moves on."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), _native=self._native.copy())
        # The copy of a closed session is closed, and says so when it is asked anything.
        copy.hello()
        return copy

    def close(self) -> None:
        """Releases its memory now, and not when it is collected."""
        self._native.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        copy = memo[id(self)] = self.copy()
        vars(copy).update({name: deepcopy(value, memo) for name, value in vars(self).items() if name != "_native"})
        return copy

    def __reduce__(self) -> NoReturn:
        raise TypeError("a session cannot be pickled; send its `pack()` and its `save()`")


def as_list(texts: str | Sequence[str]) -> list[str]:
    """A lone text is a sequence too, of its letters."""
    return [texts] if isinstance(texts, str) else list(texts)


def _is_path(name: str) -> bool:
    """A bare word that is not on the disk is taken for a built-in pack, so that a slip in one gets their names."""
    return os.path.exists(name) or not name.isidentifier()


def _plain(value: Any) -> Any:
    """What JSON can hold of NumPy's numbers and arrays, of paths, and of mappings that are no dict."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a request cannot hold a {type(value).__name__}")
