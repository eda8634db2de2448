//! Forecasts: whether each is quick enough for a menu.

use affray::{Battle, Command, Ruleset, Setup};

use crate::measure::{Report, Result, Target, median_seconds};

/// The milliseconds of the slowest legal command's forecast. Only one that may be the slowest is timed with care.
fn slowest_now(battle: &Battle, mut slowest: f64) -> f64 {
    for command in battle
        .legal_actions()
        .iter()
        .flat_map(|legal| legal.commands())
    {
        let began = std::time::Instant::now();
        drop(battle.forecast(&command));
        if began.elapsed().as_secs_f64() * 1e3 > slowest {
            slowest = slowest.max(median_seconds(|| battle.forecast(&command)) * 1e3);
        }
    }
    slowest
}

pub fn slowest(report: &mut Report) -> Result<()> {
    let mut slowest = 0.0;
    for name in affray_packs::names() {
        let rules = Ruleset::compile(&affray_packs::source(name).ok_or("no such pack")?)?;
        for (id, seed) in
            (rules.pack().encounters.keys()).flat_map(|id| (0..5).map(move |seed| (id, seed)))
        {
            let mut battle = Setup::encounter(&rules, id)?.start(seed, &mut ());
            while let Some(actor) = battle.waiting_for() {
                slowest = slowest_now(&battle, slowest);
                battle.apply(&Command::auto(actor.id()), &mut ())?;
            }
        }
    }
    report.row(
        "forecast: the slowest of any built-in encounter",
        slowest,
        "ms",
        Target::AtMost(5.0),
    );
    let many_dice = ["100d100"; 10].join(" + ");
    for (what, keys, foes, most) in [
        (
            "2 to 5 hits on 8 foes",
            "amount = '2d6 + 3', hits = [2, 5]".into(),
            8,
            250.0,
        ),
        (
            "10,000 dice on each of 10",
            format!("amount = '{many_dice}', hits = 10"),
            10,
            250.0,
        ),
    ] {
        // No two foes are alike, so none shares another's forecast.
        let foes = (0..foes).map(|number| {
            format!(
                "{{ id = 'foe{number}', stats.max_hp = {} }}",
                1_000_000 + number
            )
        });
        let rules = Ruleset::from_toml(format!(
            "skills.storm = {{ effect = 'physical', target = 'all_enemies', crit_chance = 20, variance = 10, {keys} }}
             actors.mage = {{ stats = {{ max_hp = 9, initiative = 1 }}, skills = ['storm'] }}
             encounters.e.teams = [{{ id = 'a', members = ['mage'] }}, {{ id = 'b', members = [{}] }}]",
            Vec::from_iter(foes).join(", ")
        ))?;
        let battle = Battle::start(&rules, "e", 0, &mut ())?;
        report.row(
            &format!("forecast: {what}"),
            slowest_now(&battle, 0.0),
            "ms",
            Target::AtMost(most),
        );
    }
    Ok(())
}
