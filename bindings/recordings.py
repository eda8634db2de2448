"""The battles that every binding must play alike.

    recordings.py record FOLDER COMMAND...      records them through a program that speaks the session's JSON Lines
    recordings.py play FOLDER NAME COMMAND...   checks another such program against them
    recordings.py compare-saves FOLDER NAME...  checks that these languages all made the same saves

Each language plays every recording, saves halfway into FOLDER/saves/NAME, and plays on from each save that it finds
there. A language that ran earlier has not met a later one's saves, which is why they are compared at the end.
"""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Ask = Callable[..., Any]
# The most that JavaScript holds exactly.
SEED = 2**53 - 1


@contextmanager
def talking_to(command: list[str]) -> Iterator[Ask]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:

        def ask(op: str, **keys: Any) -> Any:
            assert process.stdout
            print(json.dumps({"op": op, **keys}), file=process.stdin, flush=True)
            reply = json.loads(process.stdout.readline())
            assert reply["ok"], reply
            return reply["result"]

        yield ask
    assert process.returncode == 0


def start(ask: Ask, battle: dict[str, Any]) -> Any:
    ask("load_pack", built_in=battle["pack"])
    if battle["encounter"] is None:
        return ask("start_campaign", seed=battle["seed"])
    return ask("start", encounter=battle["encounter"], seed=battle["seed"])


def record(folder: Path, ask: Ask) -> None:
    """Every encounter of every built-in pack, with a novice as its first team, and a campaign of each pack."""
    for pack in ask("hello")["built_in"]:
        encounters = ask("load_pack", built_in=pack)["encounters"]
        for encounter in [*encounters, None]:
            battle = {"pack": pack, "encounter": encounter and encounter["id"], "seed": SEED}
            steps = start(ask, battle)["steps"]
            if encounter is None:
                steps += ask("command", command={"command": "start_battle", "encounter": encounters[0]["id"]})["steps"]
            steps += ask("ai", until="end", ai={encounter["teams"][0]["id"]: "random"} if encounter else {})["steps"]
            battle |= {"steps": steps, "save_at": len(steps) // 2, "hash": ask("hash")["hash"]}
            (folder / f"{pack}-{battle['encounter'] or 'campaign'}.json").write_text(json.dumps(battle))


def play(folder: Path, name: str, ask: Ask) -> None:
    (folder / "saves" / name).mkdir(parents=True)
    for file in folder.glob("*.json"):
        battle = json.loads(file.read_text())
        for number, step in enumerate(battle["steps"]):
            progress = ask("command", command=step["command"]) if number else start(ask, battle)
            assert progress["steps"][0]["events"] == step["events"], f"{file.name}: step {number}"
            if number == battle["save_at"]:
                (folder / "saves" / name / file.name).write_text(ask("save")["save"], encoding="utf-8")
        assert ask("hash")["hash"] == battle["hash"], file.name
        for save in folder.glob(f"saves/*/{file.name}"):
            ask("load", save=save.read_text(encoding="utf-8"))
            for step in battle["steps"][battle["save_at"] + 1 :]:
                ask("command", command=step["command"])
            assert ask("hash")["hash"] == battle["hash"], save


def compare_saves(folder: Path, names: list[str]) -> None:
    files = list(folder.glob("*.json"))
    assert files
    for file in files:
        assert len({(folder / "saves" / name / file.name).read_bytes() for name in names}) == 1, file.name
    print(f"{len(files)} recorded battles and their saves agree in {', '.join(names)}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["record", folder, *command]:
            with talking_to(command) as ask:
                record(Path(folder), ask)
        case ["play", folder, name, *command]:
            with talking_to(command) as ask:
                play(Path(folder), name, ask)
        case ["compare-saves", folder, *names]:
            compare_saves(Path(folder), names)
        case _:
            sys.exit(__doc__)
