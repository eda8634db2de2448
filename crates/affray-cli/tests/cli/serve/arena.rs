//! The arena's packs and fights, with no household set up.

use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use super::{SERVE, Server};
use crate::support::{Folder, assert_has};

const DUEL: &str = r#"
skills.bite = { effect = "physical", power = 6 }
actors.rat = { stats.max_hp = 12, skills = ["bite"] }
encounters.duel.teams = [{ id = "left", members = ["rat"] }, { id = "right", members = ["rat"] }]
"#;

impl Server {
    /// Gives the call that speaks to it.
    fn open_fight(&mut self, pack: &str) -> String {
        let opened = self.browser.ok("arena/fights", &json!({ "pack": pack }));
        format!("arena/fights/{}", opened["fight"].as_str().unwrap())
    }

    fn start_fight(&mut self, pack: &str, encounter: &str) -> (String, Value) {
        let fight = self.open_fight(pack);
        let start = json!({ "op": "start", "encounter": encounter, "seed": 7 });
        let reply = self.browser.ok(&fight, &start);
        (fight, reply)
    }

    /// The pack, once it is no longer as it was.
    fn changed(&self, was: &Value) -> Value {
        let (call, start) = (
            format!("arena/packs/{}", was["id"].as_str().unwrap()),
            Instant::now(),
        );
        loop {
            let now = self.browser.get(&call);
            if now["revision"] != was["revision"] {
                return now;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "{now}");
            thread::sleep(Duration::from_millis(50));
        }
    }
}

#[test]
fn it_offers_the_given_packs_and_then_the_built_in_ones() {
    let folder = Folder::new().with("mine/classic/duel.toml", DUEL);
    let args = format!("{SERVE} skirmish yard.toml mine/classic/");
    let server = Server::start(&folder, &args);
    let address = format!("{}/arena?pack=skirmish\n", server.browser.url);
    assert_has(&server.printed, &address);
    let packs = server.browser.get("arena/packs")["packs"].take();
    let ids = Vec::from_iter(packs.as_array().unwrap().iter().map(|pack| &pack["id"]));
    assert_eq!(ids[..4], ["yard", "classic-2", "catcher", "classic"]);
    assert_eq!(packs[1]["info"]["encounters"][0]["id"], "duel");
}

#[test]
fn a_pack_that_is_nowhere_is_refused() {
    let printed = Folder::new().exits(1, &format!("{SERVE} yrad.toml"));
    assert_has(&printed.err, "`yrad.toml` is not a file, a folder or a");
}

#[test]
fn a_fight_is_the_one_that_a_session_gives() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, SERVE);
    let (fight, _) = server.start_fight("classic", "marsh");
    let mut session = affray_session::Session::new();
    session.answer(r#"{"op":"load_pack","built_in":"classic"}"#);
    session.answer(r#"{"op":"start","encounter":"marsh","seed":7}"#);
    let play = json!({ "op": "ai", "until": "end" });
    let reply = server.browser.ok(&fight, &play);
    assert_eq!(reply["result"]["scene"]["battle"]["is_over"], true);
    assert_eq!(reply, session.answer(play.to_string()));
}

#[test]
fn a_broken_pack_says_where_and_recovers_when_any_file_is_saved() {
    let folder = Folder::new().with("game/duel.toml", DUEL.replace("[\"bite\"]", "[\"gnaw\"]"));
    let mut server = Server::start(&folder, &format!("{SERVE} game"));
    let broken = server.browser.get("arena/packs/game");
    let place = &broken["error"]["diagnostics"][0]["location"];
    assert_has(place["file"].as_str().unwrap(), "duel.toml");
    assert_eq!(place["line"], 3);
    let open = json!({ "pack": "game" });
    let refused = server.browser.post("arena/fights", &open).unwrap();
    assert_eq!(refused["code"], "invalid_pack");

    // As an editor that saves by renaming does.
    let draft = folder.path("game/.draft");
    fs::write(&draft, "skills.gnaw.effect = \"physical\"").unwrap();
    fs::rename(draft, folder.path("game/more.toml")).unwrap();
    let mended = server.changed(&broken);
    assert_eq!(mended["error"], Value::Null);
    assert_eq!(server.start_fight("game", "duel").1["ok"], true);

    fs::remove_dir_all(folder.path("game")).unwrap();
    let missing = server.changed(&mended);
    assert_has(missing["error"]["message"].as_str().unwrap(), "cannot read");
}

#[test]
fn a_browser_cannot_name_a_file_or_start_a_simulation() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, SERVE);
    let open = json!({ "pack": "yard.toml" });
    let refused = server.browser.post("arena/fights", &open).unwrap();
    assert_eq!(refused["code"], "not_found");

    let bare = server.browser.ok("arena/fights", &json!({}));
    let bare = format!("arena/fights/{}", bare["fight"].as_str().unwrap());
    let load = json!({ "op": "load_pack", "path": "yard.toml" });
    let simulate = json!({ "op": "simulate", "encounter": "marsh", "battles": 1, "seed": 1 });
    for fight in [bare, server.open_fight("classic")] {
        let mut code = |request| server.browser.ok(&fight, request)["error"]["code"].take();
        assert_eq!(code(&load), "no_files");
        assert_eq!(code(&simulate), "no_simulations");
    }
}

#[test]
fn a_request_of_several_lines_gets_one_reply() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, SERVE);
    let fight = server.open_fight("classic");
    let url = format!("{}/api/{fight}", server.browser.url);
    let request = server.browser.agent.post(url);
    let request = request.content_type("application/json");
    request.send("{\r\n\"op\":\n\"hello\"}\n\n").unwrap();
    let next = json!({ "id": "next", "op": "hello" });
    assert_eq!(server.browser.ok(&fight, &next)["id"], "next");
}

#[test]
fn a_ninth_fight_takes_the_place_of_the_one_used_longest_ago() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, &format!("{SERVE} yard.toml"));
    let fights = Vec::from_iter((0..8).map(|_| server.open_fight("yard")));
    let hello = json!({ "op": "hello" });
    server.browser.ok(&fights[0], &hello);
    server.open_fight("yard");
    server
        .browser
        .ok(&format!("{}/close", fights[7]), &json!({}));
    let is_gone =
        |fight: &&String| server.browser.post(fight, &hello).unwrap()["code"] == "fight_gone";
    let gone = Vec::from_iter(fights.iter().filter(is_gone));
    assert_eq!(gone, [&fights[1], &fights[7]]);
}

#[test]
fn a_fight_that_needs_too_much_memory_is_stopped_alone() {
    // A thousand copies of a name of 2 MB.
    let name = format!("actors.rat = {{ name = \"{}\",", "r".repeat(2_000_000));
    let swarm = DUEL
        .replace("actors.rat = {", &name)
        .replace("[\"rat\"]", "[{ actor = \"rat\", count = 500 }]");
    let folder = Folder::new();
    let mut server = Server::start(&folder, SERVE);
    let (other, _) = server.start_fight("classic", "marsh");
    let fight = server.open_fight("classic");
    let requests = [
        json!({ "op": "load_pack", "files": { "swarm.toml": swarm } }),
        json!({ "op": "start", "encounter": "duel", "seed": 1 }),
        json!({ "op": "hello" }),
    ];
    let replies = requests.map(|request| server.browser.post(&fight, &request).unwrap());
    let errors = replies.each_ref().map(|reply| &reply["error"]["code"]);
    assert!(errors.contains(&&json!("too_heavy")), "{errors:?}");
    assert_eq!(replies[2]["code"], "fight_gone");
    let step = server.browser.ok(&other, &json!({ "op": "ai" }));
    assert_eq!(step["ok"], true);
}

#[test]
fn saving_a_table_reloads_its_pack() {
    let bats = |hp: i32| format!("id,stats.max_hp\nbat,{hp}\n");
    let folder = Folder::new()
        .with("game/duel.toml", DUEL.replacen("[\"rat\"]", "[\"bat\"]", 1))
        .with("game/actors.csv", bats(5));
    let mut server = Server::start(&folder, &format!("{SERVE} game"));
    let before = server.browser.get("arena/packs/game");
    fs::write(folder.path("game/actors.csv"), bats(7)).unwrap();
    assert_eq!(server.changed(&before)["error"], Value::Null);
    let (_, started) = server.start_fight("game", "duel");
    assert_eq!(started["result"]["scene"]["battle"]["actors"][0]["hp"], 7);
}

#[test]
fn a_fight_that_its_pages_have_left_gives_way_before_an_older_one() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, &format!("{SERVE} yard.toml"));
    let fights = Vec::from_iter((0..8).map(|_| server.open_fight("yard")));
    for (fight, call, page) in [
        (5, "attend", 1),
        (5, "attend", 2),
        (5, "leave", 1),
        (6, "attend", 3),
        (6, "leave", 3),
    ] {
        server.browser.ok(
            &format!("{}/{call}", fights[fight]),
            &json!({ "page": page }),
        );
    }
    server.open_fight("yard");
    let hello = json!({ "op": "hello" });
    let is_gone =
        |fight: &&String| server.browser.post(fight, &hello).unwrap()["code"] == "fight_gone";
    assert_eq!(Vec::from_iter(fights.iter().filter(is_gone)), [&fights[6]]);
}

#[test]
fn a_request_for_a_fight_that_has_moved_on_is_refused() {
    let folder = Folder::new();
    let mut server = Server::start(&folder, SERVE);
    let (fight, _) = server.start_fight("classic", "marsh");
    let seen = server
        .browser
        .ok(&format!("{fight}/attend"), &json!({ "page": 1 }));
    let (call, step) = (
        format!("{fight}/at/{}", seen["mark"].as_str().unwrap()),
        json!({ "op": "ai" }),
    );
    let first = server.browser.ok(&call, &step);
    assert_eq!(first["reply"]["result"]["scene"]["step"], 1);
    assert_eq!(
        server.browser.post(&call, &step).unwrap()["code"],
        "moved_on"
    );
    assert_eq!(
        server
            .browser
            .ok(&format!("{fight}/attend"), &json!({ "page": 1 })),
        first["standing"]
    );
}
