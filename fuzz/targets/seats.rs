//! `{"pack": a pack, "requests": a list}`, for the pack's first encounter with every team made secret. A request
//! names its `seat`, and a number stands for that choice on the menu of each seat that has one.
#![no_main]

use affray::Ruleset;
use affray_session::{Seat, Session};
use serde_json::{Value, json};

/// The id of an actor on the last team's bench, and part of its name and its skill's.
const LURKER: &str = "lurker";

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn names_lurker(value: &Value) -> bool {
    value.to_string().to_lowercase().contains(LURKER)
}

struct Match {
    session: Session,
    teams: Vec<Seat>,
    /// Until some event has told of the lurker.
    is_hidden: bool,
}

impl Match {
    fn start(mut pack: Value) -> Option<Self> {
        let hidden = json!({
            "skills": { "lurker_bite": { "effect": "physical", "power": 2 } },
            "actors": { LURKER: { "name": "Lurker", "stats": { "max_hp": 9 }, "skills": ["lurker_bite"] } },
        });
        (!names_lurker(&pack)).then_some(())?;
        for (table, entries) in hidden.as_object()? {
            let own = pack.get_mut(table)?.as_object_mut()?;
            own.extend(entries.as_object()?.clone());
        }
        let (id, encounter) = pack["encounters"].as_object_mut()?.iter_mut().next()?;
        let (id, teams) = (id.clone(), encounter.get_mut("teams")?.as_array_mut()?);
        for team in &mut *teams {
            team.as_object_mut()?.insert("secret".into(), true.into());
        }
        let last = teams.last_mut()?;
        last["bench"] = [list(&last["bench"]), &[LURKER.into()]].concat().into();
        let mut session = Session::new()
            .confined()
            .with_ruleset(Ruleset::from_json(pack.to_string()).ok()?);
        let started =
            session.answer(json!({ "op": "start", "encounter": id, "seed": 1 }).to_string());
        let teams = list(&started["result"]["scene"]["battle"]["teams"]).iter();
        Some(Self {
            session,
            teams: Vec::from_iter(teams.filter_map(|own| own["id"].as_str().map(Seat::team))),
            is_hidden: !names_lurker(&started["result"]["steps"]),
        })
    }

    fn host(&mut self, request: Value) -> Value {
        let result = self.session.answer(request.to_string())["result"].take();
        let mut steps = list(&result["steps"]).iter();
        self.is_hidden &= !steps.any(|step| names_lurker(&step["events"]));
        result
    }

    fn ask(&mut self, seat: &Seat, request: &Value) -> Value {
        let before = self.host(json!({ "op": "hash" }));
        let view = (request["op"] == "command").then(|| self.host(json!({ "op": "view" })));
        let reply = self.session.answer_as(seat, request.to_string());
        let reply: Value = serde_json::from_str(&reply.json).expect("a reply is JSON");
        match view.filter(|_| reply["ok"] == true) {
            None => assert_eq!(before, self.host(json!({ "op": "hash" })), "{request}"),
            Some(view) => {
                let step = before["step"].as_u64().unwrap() + 1;
                let log = self.host(json!({ "op": "log", "from": step }));
                let command = &log["steps"][0]["command"];
                let mut actors = list(&view["battle"]["actors"]).iter();
                let actor = actors.find(|own| own["id"] == command["actor"]);
                let team = actor.and_then(|own| own["team"].as_str());
                assert!(team.is_some() && team == seat.id(), "{seat:?}: {command}");
            }
        }
        if self.is_hidden && Some(seat) != self.teams.last() && !names_lurker(request) {
            assert!(!names_lurker(&reply), "{seat:?}: {request}\n{reply}");
        }
        reply
    }

    fn choose(&mut self, seat: &Seat, choice: u64) {
        let menu = self.ask(seat, &json!({ "op": "legal_actions" }))["result"].take();
        let actor = &menu["actor"];
        let swap = |with| json!({ "command": "swap", "actor": actor, "with": with });
        let mut commands = Vec::from_iter(list(&menu["swaps"]).iter().map(swap));
        for (key, kind) in [("skills", "skill"), ("items", "item")] {
            for own in list(&menu[key])
                .iter()
                .filter(|own| own["refusal"].is_null())
            {
                commands.extend(list(&own["targets"]).iter().take(2).map(|target| {
                    let target = (own["needs_target"] == true).then_some(target);
                    json!({ "command": format!("use_{kind}"), "actor": actor, kind: own["skill"], "target": target })
                }));
            }
        }
        if let Some(index) = choice.checked_rem(commands.len() as u64) {
            let command = &commands[index as usize];
            let reply = self.ask(seat, &json!({ "op": "command", "command": command }));
            let is_fair = reply["ok"] == true || reply["error"]["code"] == "hidden_rule";
            assert!(is_fair, "the menu offers {command}: {reply}");
        }
    }
}

fn run(bytes: &[u8]) -> Option<()> {
    let mut input: Value = serde_json::from_slice(bytes).ok()?;
    let mut game = Match::start(input.get_mut("pack")?.take())?;
    for request in list(&input["requests"]).iter().take(24) {
        match (request.as_u64(), request.get("seat")) {
            (Some(choice), _) => {
                (game.teams.clone().iter()).for_each(|own| game.choose(own, choice))
            }
            (_, Some(seat)) => {
                let seat = seat.as_str().map_or_else(Seat::spectator, Seat::team);
                game.ask(&seat, request);
            }
            // The host only keeps the match going.
            _ if request["op"] == "answer_for" || request["op"] == "undo" => {
                game.host(request.clone());
            }
            _ => {}
        }
    }
    Some(())
}

affray_fuzz::json_target!(|bytes| _ = run(bytes));
