//! What a battle pays for content that never acts.

use affray::{Ruleset, Setup};

use crate::measure::{self, Report, Result, Target, compare, simulate};

const BATTLES: u64 = 15_000;
const KNIGHT: &str = r#"skills = ["attack", "shield_bash", "rally"]"#;
const KNIGHT_WITH_MORE: &str = r#"skills = ["attack", "shield_bash", "rally", "spare"]"#;

/// What is idle, a line of the party fight with what takes its place, and the entries to add.
const VARIANTS: [(&str, [&str; 2], &str); 4] = [
    (
        // Its condition is asked at every hit on the knight.
        "trigger",
        [KNIGHT, KNIGHT],
        "[[actors.knight.triggers]]\non = 'hit_taken'\nwhen = 'hp_percent > 100'\neffect = 'heal'\namount = 9",
    ),
    (
        "item",
        [
            r#"id = "party","#,
            r#"id = "party", items = { potion = 3 },"#,
        ],
        "[items.potion]\neffect = 'heal'\namount = '50%'",
    ),
    (
        "status",
        [KNIGHT, KNIGHT_WITH_MORE],
        "[skills.spare]\neffect = 'buff'\napplies = [{ status = 'thorns' }]
        [statuses.thorns]\nduration = 3\ntick_hp = '-5%'\nmodifiers = { atk = '+20%' }
        triggers = [{ on = 'hit_taken', effect = 'physical', amount = 'hit.damage / 2' }]",
    ),
    (
        "formula",
        [KNIGHT, KNIGHT_WITH_MORE],
        "[skills.spare]\neffect = 'physical'\namount = 'user.atk * 4 - target.def * 2'",
    ),
];

pub fn over_plain(report: &mut Report) -> Result<()> {
    let plain = measure::setup("party")?;
    let written = std::fs::read_to_string(measure::pack_path("party"))?;
    for (what, [line, changed], entries) in VARIANTS {
        if !written.contains(line) {
            return Err(format!("the party fight has no `{line}`").into());
        }
        let rules = Ruleset::from_toml(format!("{}\n{entries}", written.replace(line, changed)))?;
        let idle = Setup::encounter(&rules, "mire")?;
        let play = |setup| simulate(setup, 0..BATTLES);
        if play(&idle) != play(&plain) {
            return Err(format!("an idle {what} changed the battles").into());
        }
        report.row(
            &format!("party with an idle {what} over the plain one"),
            compare(|| play(&idle), || play(&plain)).ratio,
            "times",
            Target::AtMost(1.15),
        );
    }
    Ok(())
}
