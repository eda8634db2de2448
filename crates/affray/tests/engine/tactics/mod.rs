//! Schedules, turns of several steps, weighted targeting, positions and the damage stats.

mod charge_time;
mod charging;
mod clock;
mod damage;
mod declared;
mod detours;
mod explain;
mod granted;
mod ground;
mod history;
mod host;
mod impossible;
mod maps;
mod meeting;
mod motives;
mod movement;
mod objectives;
mod paths;
mod phases;
mod player;
mod preview;
mod reach;
mod rounds;
mod simultaneous;
mod timing;
mod weights;
mod zones;

use affray::pack::{Control, Encounter};

/// Actors with 100 HP who know `hit`, from their initiatives: `"fast:30 slow:10"`.
fn runners(initiatives: &str) -> String {
    let define = |word: &str| {
        let (id, initiative) = word.split_once(':').unwrap();
        format!(
            "\nactors.{id} = {{ stats = {{ max_hp = 100, initiative = {initiative} }}, skills = ['hit'] }}\n"
        )
    };
    initiatives.split(' ').map(define).collect()
}

/// An actor called `hero`, who has 100 HP and goes first, with further keys.
fn hero(keys: &str) -> String {
    format!("\n[actors.hero]\nstats.max_hp = 100\nstats.initiative = 50\n{keys}\n")
}

fn red_is_a_player(encounter: &mut Encounter) {
    encounter.teams[0].control = Some(Control::Player);
}
