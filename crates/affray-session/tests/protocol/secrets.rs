//! Two battles that differ only in what is hidden from a seat give that seat the same replies, byte for byte.

use affray_session::{Seat, Session};
use serde_json::{Value, json};

/// What the players use rolls no dice, so that battles of two seeds go alike. `zap` is only ever asked about.
const PACK: &str = r#"
    statuses.slow = { duration = 2, modifiers.def = -1 }
    skills.gore = { name = "Gore", effect = "physical", power = 5, applies = ["slow"] }
    skills.kick = { name = "Kick", effect = "physical", power = 3, max_pp = 9, cooldown = 1 }
    skills.zap = { effect = "magical", amount = "3 + 1d4 + target.mdef + count(all)", accuracy = 70, target = "all_enemies" }
    skills.jam = { effects = [{ effect = "restore_pp", amount = -1 }, { effect = "cooldown", amount = 1 }] }
    skills.rush = { effect = "physical", power = 9, priority = 3, max_pp = 2, resources.wind.max = 3 }
    skills.flank = { effect = "physical", amount = "2 + target.rank", max_pp = 4 }
    items.salve = { name = "Salve", effect = "heal", amount = 4 }
    items.bomb = { effect = "physical", power = 20 }
    abilities.mirror = { modifiers.mdef = 7, triggers = [{ before = "damage_taken", when = "hit.is(magical)", effect = "change", amount = 0 }] }
    abilities.thorns.triggers = [{ on = "hit_taken", effects = [{ effect = "physical", amount = 1 }] }]
    equipment.charm = { modifiers.matk = 5, resources.glow.max = 2, skills = ["flank"] }
    actors.ox = { name = "Ox", stats.max_hp = 22, skills = ["gore", "kick"] }
    actors.owl = { name = "Owl", stats.max_hp = 15, skills = ["gore", "kick"] }
"#;
const SCHEDULES: [&str; 5] = ["declared", "declared", "rounds", "phases", "charge_time"];
const IDS: [&str; 10] = [
    "ox", "ox#1", "ox#2", "ox#3", "ox#4", "owl", "owl#1", "owl#2", "oxx", "",
];
const USABLES: [&str; 9] = [
    "gore", "kick", "zap", "jam", "rush", "rusg", "flank", "salve", "bomb",
];

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }

    fn shuffled(&mut self, mut all: Vec<Value>) -> Vec<Value> {
        (1..all.len()).for_each(|last| all.swap(last, self.below(last + 1)));
        all
    }

    fn some_of(&mut self, all: &[&str]) -> Vec<Value> {
        all.iter()
            .filter(|_| self.below(2) == 0)
            .map(|own| json!(own))
            .collect()
    }
}

/// Those whom the script plays have a level of 2 to 9, and an initiative that no other has.
fn world(case: u64, hidden: &mut Dice) -> Session {
    let mut open = Dice(case);
    let mut member = |level: usize| {
        let skills = ["gore", "kick", "jam", "zap"];
        json!({ "actor": open.pick(&["ox", "owl"]), "level": level, "stats": { "initiative": 10 + level * 7 % 9 }, "skills": skills })
    };
    let [red, reserve] = [vec![member(2), member(3)], vec![member(4)]];
    let mut blue = Vec::from_iter((5..10).map(&mut member));
    for own in &mut blue {
        let skills = [
            vec![json!("gore"), json!("kick")],
            hidden.some_of(&["rush", "flank"]),
        ]
        .concat();
        let thorns = Vec::from_iter((own["level"] == 5).then(|| json!("thorns")));
        own["skills"] = hidden.shuffled(skills).into();
        own["abilities"] = [hidden.some_of(&["mirror"]), thorns].concat().into();
        own["equipment"] = hidden.some_of(&["charm"]).into();
    }
    let unseen = hidden.some_of(&["ox", "ox", "owl", "owl"]);
    let bench = [blue.split_off(2), unseen].concat();
    let teams = json!([
        { "id": "red", "control": "player", "secret": case.is_multiple_of(2), "replace_downed": true, "members": red, "bench": reserve, "items": { "salve": 2 } },
        { "id": "blue", "control": "player", "secret": true, "replace_downed": true, "members": blue, "bench": hidden.shuffled(bench),
          "items": { "salve": 20 + hidden.below(5), "bomb": hidden.below(3) } },
    ]);
    let schedule = json!({ "kind": SCHEDULES[case as usize % SCHEDULES.len()], "ties": "id" });
    let encounter = json!({ "teams": teams, "schedule": schedule });
    let mut session = Session::new();
    ask(
        &mut session,
        json!({ "op": "load_pack", "files": { "pack.toml": PACK } }),
    );
    ask(
        &mut session,
        json!({ "op": "start", "encounter": encounter, "seed": hidden.below(1000) }),
    );
    session
}

#[track_caller]
fn ask(session: &mut Session, request: Value) -> Value {
    let mut reply = session.answer(request.to_string());
    assert_eq!(reply["ok"], true, "{request} {reply}");
    reply["result"].take()
}

fn any_command(dice: &mut Dice) -> Value {
    let [actor, other] = [dice.pick(&IDS), dice.pick(&IDS)];
    let usable = dice.pick(&USABLES);
    match dice.below(12) {
        0..6 => json!({ "command": "use_skill", "actor": actor, "skill": usable, "target": other }),
        6 => json!({ "command": "use_item", "actor": actor, "item": usable, "target": other }),
        7 => json!({ "command": "swap", "actor": actor, "with": other }),
        8 => json!({ "command": "capture", "actor": actor, "target": other }),
        9 => {
            json!({ "command": dice.pick(&["auto", "activate", "pass", "leave"]), "actor": actor })
        }
        10 => json!({ "command": "apply_status", "target": actor, "status": "slo" }),
        _ => json!({ "command": "enable_skill", "actor": actor, "skill": usable, "enabled": true }),
    }
}

/// Gives how many were answered with a result.
fn interrogate(worlds: &mut [Session; 2], seat: &Seat, dice: &mut Dice) -> usize {
    let mut answered = 0;
    let mut compare = |request: Value| {
        let [one, other] = worlds
            .each_mut()
            .map(|world| world.answer_as(seat, request.to_string()));
        let differs = one
            .json
            .bytes()
            .zip(other.json.bytes())
            .position(|(one, other)| one != other);
        let from = differs.unwrap_or(0).saturating_sub(200);
        assert!(
            one == other,
            "{seat:?} {request}\n{:.400}\n{:.400}",
            &one.json[from..],
            &other.json[from..]
        );
        answered += usize::from(one.error.is_none());
        serde_json::from_str::<Value>(&one.json).unwrap()
    };
    let scene = compare(json!({ "op": "view" }))["result"].take();
    let latest = scene["step"].as_u64().unwrap();
    compare(json!({ "op": "log", "from": latest, "changes": dice.below(4) == 0 }));
    compare(json!({ "op": "review", "step": dice.below(latest as usize + 3) }));
    compare(json!({ "op": "coming_turns", "count": 20 }));
    compare(json!({ "op": "legal_actions", "actor": dice.pick(&IDS) }));
    compare(
        json!({ "op": dice.pick(&["hash", "save", "explain", "pack", "pack_info", "undo", "ai", "members"]) }),
    );
    compare(
        json!({ "op": "forecast", "command": { "command": "use_skill", "actor": scene["legal"]["actor"].as_str().unwrap_or("ox"), "skill": "zap" } }),
    );
    for _ in 0..3 {
        let command = any_command(dice);
        compare(json!({ "op": "reach", "commands": [command] }));
        // What a command that is taken brings about may well depend on what was hidden.
        if compare(json!({ "op": "forecast", "command": command }))["ok"] == false {
            compare(json!({ "op": "command", "command": command }));
        }
    }
    answered
}

/// The same deed in either world, by levels and not by ids. `None` when the script has nobody left to send in.
fn scripted(scene: &Value, dice: &mut Dice) -> Option<Value> {
    let (legal, actors) = (
        &scene["legal"],
        scene["battle"]["actors"].as_array().unwrap(),
    );
    let actor = &legal["actor"];
    let choose = |ids: &Value, dice: &mut Dice| {
        let mut known = Vec::from_iter(
            actors
                .iter()
                .filter(|own| own["level"] != 1 && ids.as_array().unwrap().contains(&own["id"])),
        );
        known.sort_by_key(|own| own["level"].as_i64());
        (!known.is_empty()).then(|| dice.pick(&known)["id"].clone())
    };
    let swap = choose(&legal["swaps"], dice)
        .map(|with| json!({ "command": "swap", "actor": actor, "with": with }));
    let (kind, list, id) = dice.pick(&[
        ("skill", "skills", "gore"),
        ("skill", "skills", "gore"),
        ("skill", "skills", "gore"),
        ("skill", "skills", "kick"),
        ("skill", "skills", "jam"),
        ("item", "items", "salve"),
        ("", "skills", "swap"),
    ]);
    let option = legal[list]
        .as_array()?
        .iter()
        .find(|own| own["skill"] == id && own["refusal"].is_null());
    match (
        legal["decision"].as_str()?,
        option.and_then(|option| choose(&option["targets"], dice)),
    ) {
        ("replacement", _) => swap,
        ("activation", _) => {
            Some(json!({ "command": "activate", "actor": choose(&legal["ready"], dice)? }))
        }
        (_, Some(target)) => Some(
            json!({ "command": format!("use_{kind}"), "actor": actor, kind: id, "target": target }),
        ),
        _ => swap.or(Some(json!({ "command": "pass", "actor": actor }))),
    }
}

/// In a declared round it has the menu of the lowest level, since the order of a team's list is hidden too.
fn scene_of(team: &str, world: &mut Session) -> Value {
    let mut scene = ask(world, json!({ "op": "view", "seat": team }));
    let actors = scene["battle"]["actors"].as_array().unwrap().iter();
    let unchosen = actors.filter(|own| {
        own["team"] == team && own["place"] == "standing" && own["has_chosen"] == false
    });
    let first = unchosen.min_by_key(|own| own["level"].as_i64());
    if let Some(first) = first.filter(|_| scene["battle"]["is_declaring"] == true) {
        scene["legal"] = ask(
            world,
            json!({ "op": "legal_actions", "seat": team, "actor": first["id"] }),
        );
    }
    scene
}

/// What blue chooses first, and then thinks better of.
fn dither(world: &mut Session, menu: &Value, hidden: &mut Dice) {
    for _ in 0..1 + hidden.below(3) {
        let option = hidden.pick(menu["skills"].as_array().unwrap());
        let target = &option["targets"][hidden.below(2)];
        let choices = [
            json!({ "command": "pass", "actor": menu["actor"] }),
            json!({ "command": "use_skill", "actor": menu["actor"], "skill": option["skill"], "target": target }),
            json!({ "command": "swap", "actor": menu["actor"], "with": menu["swaps"][0] }),
        ];
        for command in &choices[..1 + hidden.below(3)] {
            world.answer_as(
                &Seat::team("blue"),
                json!({ "op": "command", "command": command }).to_string(),
            );
        }
    }
}

#[test]
fn what_is_hidden_from_a_seat_changes_none_of_its_replies() {
    let (mut answered, mut steps) = (0, 0);
    for case in 0..10 {
        let mut hidden = [Dice(case + 100), Dice(case + 200)];
        let (mut worlds, mut dice) = (
            hidden.each_mut().map(|hidden| world(case, hidden)),
            Dice(case + 300),
        );
        assert_ne!(
            worlds[0].answer(r#"{"op":"view"}"#),
            worlds[1].answer(r#"{"op":"view"}"#)
        );
        for _ in 0..30 {
            // Blue first, so that its choices stand while red is asked.
            let mut scenes = |team: &str| worlds.each_mut().map(|world| scene_of(team, world));
            let (team, scenes) = match scenes("blue") {
                all if all[0]["legal"].is_null() => ("red", scenes("red")),
                all => ("blue", all),
            };
            let deed = dice.below(1 << 30) as u64;
            let [Some(one), Some(other)] = scenes
                .each_ref()
                .map(|scene| scripted(scene, &mut Dice(deed)))
            else {
                break;
            };
            if team == "blue" && scenes[0]["battle"]["is_declaring"] == true {
                (0..2).for_each(|own| {
                    dither(&mut worlds[own], &scenes[own]["legal"], &mut hidden[own])
                });
                answered += interrogate(&mut worlds, &Seat::team("red"), &mut dice);
            }
            for (world, command) in worlds.iter_mut().zip([one, other]) {
                ask(
                    world,
                    json!({ "op": "command", "seat": team, "command": command }),
                );
            }
            let seat = dice.pick(&[Seat::team("red"), Seat::team("red"), Seat::spectator()]);
            answered += interrogate(&mut worlds, &seat, &mut dice);
            steps += 1;
        }
        let [one, other] = worlds
            .each_mut()
            .map(|world| ask(world, json!({ "op": "log", "seat": "red" })));
        assert_eq!(one, other);
    }
    assert!(steps > 250 && answered > 1_500, "{steps} {answered}");
}
