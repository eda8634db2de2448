//! What format 1 stored otherwise, beyond what its fixtures hold.

use affray::replay::{Replay, ReplayError, Timeline};
use affray::{Battle, Command, Save};
use serde_json::{Value, json};

use super::damage::digest;
use crate::support::Fight;

/// The save as a sound one of another format, once its data has been edited.
pub fn restamped(save: &Save, format: u32, edit: impl FnOnce(&mut Value)) -> Save {
    let mut envelope: Value = serde_json::from_str(&save.to_json()).unwrap();
    envelope.as_object_mut().unwrap().remove("checksum");
    envelope["format"] = json!(format);
    edit(&mut envelope["data"]);
    envelope["checksum"] = json!(digest(&envelope));
    Save::from_json(envelope.to_string()).unwrap()
}

#[test]
fn a_battle_of_format_1_on_an_open_plane_keeps_its_positions() {
    let fight = Fight::new("dummy@0,0 vs dummy@3,4", "");
    let save = restamped(&fight.battle.save(), 1, |data| {
        data.as_object_mut()
            .unwrap()
            .remove("is_open_plane")
            .unwrap();
        data["features"] = json!(["space"]);
    });
    let loaded = Battle::load(fight.battle.ruleset(), &save).unwrap();
    assert_eq!(loaded.save().to_json(), fight.battle.save().to_json());
    assert_eq!(loaded.actors().last().unwrap().at(), Some([3, 4].into()));
}

#[test]
fn a_replay_of_format_1_is_held_to_its_events_but_not_to_its_hashes() {
    let battle = Fight::new("dummy vs dummy", "").battle;
    let rules = battle.ruleset().clone();
    let mut timeline = Timeline::from(battle);
    timeline.apply(&Command::pass("dummy#1"), &mut ()).unwrap();
    let verify = |format, key: &str, value: Value| {
        let save = restamped(&timeline.replay().save(), format, |data| {
            data["steps"][1][key] = value
        });
        Replay::load(&save).unwrap().verify(&rules)
    };
    let hash = || json!("0123456789abcdef");
    assert!(verify(1, "hash", hash()).is_ok());
    assert!(matches!(
        verify(2, "hash", hash()),
        Err(ReplayError::StateDiffers { .. })
    ));
    assert_eq!(
        verify(1, "events", json!([])).unwrap_err().code(),
        "replay_event_differs"
    );
}
