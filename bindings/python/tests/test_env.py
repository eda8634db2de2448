import copy
import pickle

import affray
import numpy
import pytest
from affray.env import env
from pettingzoo.test import api_test, seed_test

# Between them: items, a bench, captures, declared rounds, team phases, three teams, terrain and reinforcements.
FIGHTS = [
    ("classic", "dragon"),
    ("catcher", "ford"),
    ("skirmish", "customs_house"),
    ("skirmish", "flats"),
    ("skirmish", "old_battery"),
    ("dungeon", "casting_floor"),
]

# Its advice on names and plain arrays does not fit an environment with masks.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@pytest.mark.parametrize(("pack", "encounter"), FIGHTS)
def test_pettingzoos_own_tests_pass(pack, encounter):
    api_test(env(pack, encounter), num_cycles=60)
    seed_test(lambda: env(pack, encounter), num_cycles=30)


def test_they_pass_with_one_agent_against_an_ai():
    api_test(env("classic", "marsh", ai={"enemy": "random"}), num_cycles=200)
    seed_test(lambda: env("classic", "marsh", ai={"enemy": "random"}))


@pytest.mark.parametrize(("pack", "encounter"), FIGHTS)
def test_every_action_of_the_mask_is_legal(pack, encounter):
    game, dice = env(pack, encounter), numpy.random.default_rng(1)
    game.reset(seed=1)
    for _ in game.agent_iter(25):
        observation, _, is_over, _, _ = game.last()
        if is_over:
            break
        allowed = numpy.flatnonzero(observation["action_mask"])
        for action in allowed:
            game.unwrapped.session.check(game.unwrapped.commands[action])
        game.step(dice.choice(allowed))


DUEL = {
    "skills": {"jab": {"effect": "physical", "power": 3}},
    "actors": {
        "cat": {"stats": {"max_hp": 4, "initiative": 1}, "skills": ["jab"]},
        "rat": {"stats": {"max_hp": 6}, "skills": ["jab"]},
    },
    "encounters": {"duel": {"teams": [{"id": "cats", "members": ["cat"]}, {"id": "rats", "members": ["rat"]}]}},
}


@pytest.mark.parametrize("schedule", ["rounds", "clock", "declared"])
def test_the_winner_gets_1_and_the_loser_minus_1(schedule):
    game, rewards = env(DUEL, set=[f"rules.schedule.kind={schedule}"], render_mode="ansi"), {}
    game.reset(seed=0)
    for agent in game.agent_iter():
        observation, rewards[agent], is_over, _, _ = game.last()
        game.step(None if is_over else observation["action_mask"].nonzero()[0][-1])
    assert rewards == {"cats": 1, "rats": -1}
    assert "rat" in game.render()


def test_an_observation_has_a_named_column_for_each_figure():
    game = env(DUEL, room=1)
    game.reset()
    game.step(max(game.unwrapped.commands))
    table = dict(zip(game.unwrapped.features, game.observe("rats")["observation"].T.tolist(), strict=True))
    assert (table["hp"], table["ours"], table["present"]) == ([1, 0.5, 0], [0, 1, 0], [1, 1, 0])
    assert not game.observe("cats")["action_mask"].any()


def test_a_deep_copy_plays_on_by_itself():
    game = env(DUEL)
    game.reset()
    copied = copy.deepcopy(game)
    copied.step(0)
    assert (game.agent_selection, copied.agent_selection) == ("cats", "rats")
    assert game.unwrapped.session.view()["step"] == 0


def test_a_wrong_action_room_or_team_is_refused():
    game = env(DUEL)
    game.reset()
    with pytest.raises(ValueError, match="not in the mask"):
        game.step(1)
    with pytest.raises(TypeError, match="integer"):
        game.step(0.9)
    with pytest.raises(ValueError, match="below 0"):
        env(DUEL, room=-1)
    with pytest.raises(affray.AffrayError, match="did you mean `rats`"):
        env(DUEL, ai={"ratz": "rules"})


def test_a_pickled_one_goes_on_as_the_original_does():
    game = env("catcher", "ford")
    game.reset(seed=3)
    game.step(max(game.unwrapped.commands))
    thawed = pickle.loads(pickle.dumps(game))
    for one in (game, thawed):
        one.step(min(one.unwrapped.commands))
    assert thawed.unwrapped.session.hash() == game.unwrapped.session.hash()
    for one in (game, thawed):
        one.reset()
    assert thawed.unwrapped.session.hash() == game.unwrapped.session.hash()


def test_the_round_cap_truncates_and_a_win_terminates():
    for action, ending in [(min, (False, True)), (max, (True, False))]:
        game = env(DUEL, set=["encounters.duel.max_rounds=3"])
        game.reset()
        while game.unwrapped.commands:
            game.step(action(game.unwrapped.commands))
        assert game.last()[2:4] == ending


def test_an_agent_does_not_observe_a_secret_bench():
    pack = copy.deepcopy(DUEL)
    pack["encounters"]["duel"]["teams"][1] |= {"secret": True, "bench": ["rat"]}
    game = env(pack, room=0)
    game.reset()
    present = {agent: game.observe(agent)["observation"][:, 0].tolist() for agent in game.agents}
    assert present == {"cats": [1, 1, 0], "rats": [1, 1, 1]}
    game.step(max(game.unwrapped.commands))
    assert game.unwrapped.session.view()["battle"]["actors"][1]["hp"] == 3
