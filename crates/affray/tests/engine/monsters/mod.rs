//! Monsters: their instincts, their reinforcements, their patrols, and encounters that scale.

mod aiming;
mod ambush;
mod chances;
mod loading;
mod patrols;
mod reinforcements;
mod resistances;
mod scaling;
mod turns;

use affray::pack::Encounter;

use crate::support::Fight;

/// The goblin's `hit` deals 10 and its `bolt` 7.
const PACK: &str = "
    skills.bolt = { effect = 'magical', power = 7 }
    actors.hero = { stats = { max_hp = 100, initiative = 5 }, skills = ['hit'] }
    actors.squire = { stats = { max_hp = 60, initiative = 4 }, skills = ['hit'] }
    actors.wolf = { stats = { max_hp = 10, initiative = 30 }, skills = ['hit'] }";

const EVERY_FLAG: &str = "ai_enabled = true, enable_ambush = true, enable_monster_flee = true, \
    enable_monster_help = true, enable_monster_spells = true, spells = ['bolt']";

/// A pack with a goblin, who has 100 HP, goes before the hero, and has these keys in its `monster` table.
fn goblin(monster: &str) -> String {
    format!(
        "{PACK}
        actors.goblin.stats = {{ max_hp = 100, initiative = 10 }}
        actors.goblin.skills = ['hit']
        actors.goblin.monster = {{ {monster} }}\n"
    )
}

/// Starts the first member of the second team at this HP.
fn wounded(hp: i64) -> impl FnOnce(&mut Encounter) {
    move |encounter| encounter.teams[1].members[0].hp = Some(hp)
}

/// The goblin, at this HP, against the dummy.
#[track_caller]
fn duel(hp: i64, pack: &str) -> Fight {
    Fight::staged("dummy vs goblin", pack, wounded(hp))
}

/// What an actor's AI does with its next turn: the skill's id, or else the first event's name.
#[track_caller]
fn deed(fight: &mut Fight, actor: &str) -> String {
    let turn = fight.act(&format!("{actor} auto"));
    match turn.skills().as_str() {
        "" => turn.0[0]["event"].as_str().unwrap().to_owned(),
        skills => skills.to_owned(),
    }
}

/// The same for the goblin's next turns, as in `"hit waited hit"`.
#[track_caller]
fn deeds(fight: &mut Fight, turns: usize) -> String {
    let deeds: Vec<_> = (0..turns).map(|_| deed(fight, "goblin")).collect();
    deeds.join(" ")
}
