//! Commands as JSON.

use affray::campaign::CampaignCommand;
use serde_json::{Value, json};

use super::game::command;

fn refusal(text: &str) -> String {
    let error = CampaignCommand::from_json(text).unwrap_err();
    assert_eq!(error.code(), "invalid_command");
    error.to_string()
}

#[test]
fn every_command_reads_as_it_is_written() {
    for (line, text) in [
        (
            "caps 2 6",
            r#"{"command":"configure_party","max_active":2,"max_roster":6}"#,
        ),
        (
            "add rat active",
            r#"{"command":"add_member","member":{"actor":"rat"},"active":true}"#,
        ),
        ("remove rat", r#"{"command":"remove_member","actor":"rat"}"#),
        (
            "bench rat",
            r#"{"command":"set_active","actor":"rat","active":false}"#,
        ),
        (
            "rename rat Pip",
            r#"{"command":"rename","actor":"rat","name":"Pip"}"#,
        ),
        ("rest", r#"{"command":"rest"}"#),
        ("track rat", r#"{"command":"track_pp","actor":"rat"}"#),
        (
            "give 2 gold",
            r#"{"command":"give","goods":{"currencies":{"gold":2}}}"#,
        ),
        (
            "take 1 key",
            r#"{"command":"take","goods":{"items":{"key":1}}}"#,
        ),
        (
            "xp rat 5",
            r#"{"command":"give_xp","actor":"rat","amount":5}"#,
        ),
        (
            "equip rat vest",
            r#"{"command":"equip","actor":"rat","equipment":"vest"}"#,
        ),
        (
            "unequip rat vest",
            r#"{"command":"unequip","actor":"rat","equipment":"vest"}"#,
        ),
        (
            "teach rat zap",
            r#"{"command":"teach","actor":"rat","skill":"zap"}"#,
        ),
        (
            "evolve rat fox",
            r#"{"command":"evolve","actor":"rat","into":"fox"}"#,
        ),
        (
            "flag door 1",
            r#"{"command":"set_flag","name":"door","value":1}"#,
        ),
        (
            "start road",
            r#"{"command":"start_battle","encounter":"road"}"#,
        ),
        (
            "fight rat",
            r#"{"command":"start_battle","encounter":{"teams":[{"id":"red"},{"id":"blue","members":[{"actor":"rat"}]}]}}"#,
        ),
        (
            "refill rat zap 2",
            r#"{"command":"restore_pp","actor":"rat","skill":"zap","amount":2}"#,
        ),
        ("rat pass", r#"{"command":"pass","actor":"rat"}"#),
    ] {
        assert_eq!(CampaignCommand::from_json(text).unwrap(), command(line));
        assert_eq!(
            serde_json::from_str::<CampaignCommand>(text).unwrap(),
            command(line)
        );
        assert_eq!(
            json!(command(line)),
            serde_json::from_str::<Value>(text).unwrap()
        );
    }
    assert_eq!(
        command(r#"{"command":"add_member","member":"rat"}"#),
        command("add rat")
    );
}

#[test]
fn a_faulty_command_names_the_key_or_the_likely_slip() {
    let mut wrong = Vec::new();
    for (text, cause) in [
        (r#"{"command":"set_activ"}"#, "did you mean `set_active`?"),
        (r#"{"command":"use_skil"}"#, "did you mean `use_skill`?"),
        (r#"{"command":"leav"}"#, "did you mean `leave`?"),
        (r#"{"command":"dance"}"#, "`use_skill`"),
        (r#"{"command":"dance"}"#, "`start_battle`"),
        (r#"{"command":"set_active","actor":"rat"}"#, "`active`"),
        (
            r#"{"command":"set_active","actor":"rat","active":"yes"}"#,
            "`active`",
        ),
        (
            r#"{"command":"rest","acter":"rat"}"#,
            "did you mean `actor`?",
        ),
        (
            r#"{"command":"give","goods":{"item":{"key":1}}}"#,
            "did you mean `items`?",
        ),
        (
            r#"{"command":"add_member","member":{"actor":"rat","levl":2}}"#,
            "did you mean `level`?",
        ),
        (
            r#"{"command":"start_battle","encounter":{"team":[]}}"#,
            "did you mean `teams`?",
        ),
        (r#"{"command":"start_battle","encounter":3}"#, "`encounter`"),
        (
            r#"{"command":"start_battle","encounter":"road","seed":-1}"#,
            "`seed`",
        ),
        (r#"{"command":"move","actor":"rat"}"#, "`to`"),
        (r#"{"command":"remove_status","target":"rat"}"#, "`status`"),
        (r#"{"actor":"rat"}"#, "`command`"),
        (r#"{"command":"rest""#, "at character"),
    ] {
        wrong.extend(
            Some(refusal(text))
                .filter(|message| !message.contains(cause))
                .map(|message| (text, message)),
        );
    }
    assert_eq!(wrong, []);
}
