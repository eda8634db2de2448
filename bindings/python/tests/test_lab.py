import os
import signal
import threading

import affray
import numpy
import pandas
import pytest
from distributed import Client, LocalCluster, WorkerPlugin

DRAGON = "actors.dragon.stats.max_hp"


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        Client(cluster) as client,
    ):
        yield client


def test_pandas_takes_the_rows_as_they_are():
    result = affray.simulate("classic", "marsh", battles=50, breakdown=True)
    assert pandas.DataFrame(result).set_index("team")["wins"].to_dict() == result.figures["wins"]
    assert pandas.DataFrame(result.skills)["damage"].dtype == float

    swept = pandas.DataFrame(affray.sweep("classic", "dragon", vary={DRAGON: [100, 2000]}, battles=20))
    assert swept[[DRAGON, "rate"]].values.tolist() == [[100, 1], [2000, 0]]


@pytest.mark.parametrize(
    ("path", "given", "swept"),
    [
        (DRAGON, "111..333:111", [111, 222, 333]),
        ("rules.crit_before_defense", [True, False], [True, False]),
        ("rules.crit_before_defense", numpy.array([True, False]), [True, False]),
    ],
)
def test_values_to_vary_may_be_a_range_as_text_or_booleans(path, given, swept):
    assert [row[path] for row in affray.sweep("classic", "dragon", vary={path: given}, battles=1)] == swept


def test_a_pack_of_several_encounters_needs_one_named():
    with pytest.raises(ValueError, match=r"name an encounter.*dragon"):
        affray.simulate("classic")


def test_other_threads_run_meanwhile_and_ctrl_c_stops_it():
    # A program that a script starts in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    session = affray.Session("classic")

    def simulate_until_stopped():
        # With the GIL held the timer could never fire, and these battles would take days.
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        session.simulate(encounter="dragon", battles=10**12)

    with pytest.raises(KeyboardInterrupt):
        simulate_until_stopped()
    assert session.simulate(encounter="dragon", battles=3)["battles"] == 3


@pytest.mark.parametrize(
    ("pack", "encounter", "options"),
    [
        ("dungeon", ["nest", "casting_floor"], {"battles": 101, "breakdown": True, "seed": 2**64 - 50}),
        ("skirmish", "flats", {"battles": 3}),
        ("classic", "marsh", {"battles": 40, "ai": {"party": "random"}, "set": [f"{DRAGON}=5"]}),
        ("catcher", "rival", {"battles": 0}),
    ],
)
def test_a_cluster_gives_exactly_the_local_figures(client, pack, encounter, options):
    assert (
        affray.simulate(pack, encounter, client=client, **options).figures
        == affray.simulate(pack, encounter, **options).figures
    )


def test_a_cluster_gives_exactly_the_local_sweep(client):
    options = {"vary": f"{DRAGON}=500..700:100", "battles": 70}
    assert affray.sweep("classic", "dragon", client=client, **options) == affray.sweep("classic", "dragon", **options)


def test_a_cluster_gives_exactly_the_local_playthrough(client):
    local = affray.playthrough("classic", playthroughs=40, seed=5)
    assert affray.playthrough("classic", playthroughs=40, seed=5, client=client).figures == local.figures
    assert pandas.DataFrame(local)["reached"].max() == 40


def test_a_level_and_a_party_say_who_fights():
    result = affray.simulate("classic", "marsh", battles=1, level=4, party=["odra", "tomo"])
    assert result.figures["played"]["fights"][0]["levels"] == {"odra": 4, "tomo": 4}


def test_a_mistake_is_raised_before_the_cluster_hears_of_it(client):
    with pytest.raises(affray.AffrayError, match="did you mean `dragon`"):
        affray.simulate("classic", "dragn", client=client)
    with pytest.raises(ValueError, match="no `precision`"):
        affray.simulate("classic", "dragon", precision=0.01, client=client)


def test_a_worker_that_is_killed_midway_changes_nothing(client):
    options, victim = {"battles": 6000, "breakdown": True}, min(client.nthreads())

    class DiesAtItsSecondPart(WorkerPlugin):
        def setup(self, worker):
            self.is_victim, self.begun = worker.address == victim, 0

        def transition(self, key, start, finish, **_):
            self.begun += finish == "executing"
            if self.is_victim and self.begun == 2:
                os.kill(os.getpid(), signal.SIGKILL)

    client.register_plugin(DiesAtItsSecondPart())
    spread = affray.simulate("classic", "dragon", client=client, **options)
    assert victim not in client.nthreads()
    assert spread.figures == affray.simulate("classic", "dragon", **options).figures


def test_a_caveat_that_spoils_the_figures_is_a_warning_and_a_mark():
    spoilt = ['caveats.breath={ message = "No breath.", touches = ["dragon"], spoils = true }']
    with pytest.warns(UserWarning, match="the figures are unreliable: 'No breath.'"):
        assert affray.simulate("classic", "dragon", battles=2, set=spoilt).is_unreliable
    with pytest.warns(UserWarning, match="No breath"):
        rows = affray.sweep("classic", "dragon", vary={DRAGON: [5, 6]}, battles=2, set=spoilt)
    assert rows[0]["is_unreliable"]
    assert not affray.simulate("classic", "marsh", battles=2, set=spoilt).is_unreliable
