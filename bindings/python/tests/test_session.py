import copy
import json
import os
import pickle
from importlib.metadata import version
from pathlib import Path

import affray
import numpy
import pytest

RECORDED = Path(os.environ["AFFRAY_RECORDED"])


@pytest.fixture
def session():
    with affray.Session("classic") as session:
        session.start("marsh", seed=7)
        yield session


@pytest.mark.parametrize("name", sorted(file.name for file in RECORDED.glob("*.json")))
def test_a_recorded_battle_and_the_other_languages_saves_play_alike(name):
    battle = json.loads((RECORDED / name).read_text())
    session, saves = affray.Session(battle["pack"]), RECORDED / "saves" / "python"
    saves.mkdir(exist_ok=True)
    encounter, seed = battle["encounter"], battle["seed"]
    progress = session.start(encounter, seed) if encounter else session.start_campaign(seed)
    for number, step in enumerate(battle["steps"]):
        progress = session.command(step["command"]) if number else progress
        assert progress["steps"][0]["events"] == step["events"]
        if number == battle["save_at"]:
            (saves / name).write_text(session.save(), encoding="utf-8")
    assert session.hash()["hash"] == battle["hash"]

    for save in RECORDED.glob(f"saves/*/{name}"):
        session.load(save.read_text(encoding="utf-8"))
        for step in battle["steps"][battle["save_at"] + 1 :]:
            session.command(step["command"])
        assert session.hash()["hash"] == battle["hash"], save


def test_bad_json_an_illegal_command_and_a_closed_session_raise_the_engines_message(session):
    with pytest.raises(ValueError, match="key must be a string"):
        session.ask("{not json")
    with pytest.raises(affray.AffrayError, match="unknown actor `né🗡`") as raised:
        session.command({"command": "pass", "actor": "né🗡"})
    assert pickle.loads(pickle.dumps(raised.value)).code == "unknown_actor"
    assert b"_session" not in pickle.dumps((affray.AffrayError, affray.Simulation))
    session.close()
    with pytest.raises(affray.AffrayError, match="the session is closed"):
        session.view()
    with pytest.raises(affray.AffrayError, match="the session is closed"):
        session.copy()


def test_a_pack_is_a_path_a_name_or_a_dict_and_its_problems_have_lines(tmp_path):
    (tmp_path / "actors.csv").write_text("id,stats.max_hp\nrat,5\n")
    from_sheet = affray.Session(tmp_path, set="actors.rat.stats.max_hp=6").pack()
    assert from_sheet == affray.Session({"actors": {"rat": {"stats": {"max_hp": numpy.int64(6)}}}}).pack()

    (tmp_path / "more.toml").write_text("\n[actors.bat]")
    with pytest.raises(affray.AffrayError) as raised:
        affray.Session(str(tmp_path))
    assert raised.value.diagnostics[0]["location"]["line"] == 2
    with pytest.raises(affray.AffrayError, match="reads no files"):
        affray.Session(tmp_path, reads_files=False)


def test_a_name_is_a_built_in_pack_unless_it_can_be_read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(affray.AffrayError, match=r"no built-in pack `clasic`.*classic"):
        affray.Session("clasic")
    with pytest.raises(affray.AffrayError, match=r"cannot read game\.toml"):
        affray.Session("game.toml")
    (tmp_path / "classic").mkdir()
    (tmp_path / "classic" / "pack.toml").write_text('name = "Mine"')
    assert affray.Session("classic").pack_info()["name"] == "Mine"
    assert affray.Session("classic", reads_files=False).pack_info()["name"] != "Mine"


def test_overrides_with_no_pack_are_refused():
    with pytest.raises(ValueError, match="needs a `pack`"):
        affray.Session(set=["rules.min_damage=2"])


@pytest.mark.parametrize("copy_of", [affray.Session.copy, copy.copy, copy.deepcopy])
def test_a_copy_plays_on_by_itself_and_keeps_its_attributes(session, copy_of):
    session.notes = ["mine"]
    copied = copy_of(session)
    assert copied.ai(until="end", ai={"party": "random"})["scene"]["battle"]["is_over"]
    assert session.view()["step"] == 0
    assert copied.notes == ["mine"]
    assert (copied.notes is session.notes) == (copy_of is not copy.deepcopy)


def test_pickling_a_session_says_what_to_do(session):
    with pytest.raises(TypeError, match=r"`save\(\)`"):
        pickle.dumps(session)


def test_patrols_load_as_patrols():
    session = affray.Session("dungeon")
    started = session.start_patrols("foundry", seed=1)
    assert session.load_patrols(session.save(what="patrols")) == started


def test_the_wheel_is_typed_and_has_the_engines_version(session):
    assert (Path(affray.__file__).parent / "py.typed").exists()
    assert affray.__version__ == version("affray") == session.hello()["version"]


def test_a_seat_is_refused_what_is_the_hosts_and_a_refusal_is_data():
    session = affray.Session("classic")
    session.start("marsh", 7)
    actor = session.ai(until="player")["scene"]["legal"]["actor"]
    with pytest.raises(affray.AffrayError) as refused:
        session.seat("enemy").command({"command": "pass", "actor": actor})
    assert (refused.value.code, refused.value.fields) == ("not_your_actor", {"actor": actor})
    assert refused.value.text == f"{actor.title()} is not on your team"
    with pytest.raises(affray.AffrayError, match="only the host"):
        session.seat(None).save()
    assert session.seat("party").legal_actions()["actor"] == actor
    assert session.answer_for("party", changes=True)["steps"][0]["changes"]
