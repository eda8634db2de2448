//! The lab for a whole game: playthroughs, levels, a tuning to tests, and the greedy player.

use affray::Ruleset;
use affray::ai::{AiPlayer, AiPlayers};
use affray_lab::{Lab, Ladder, Lineup, Scenario, Variable};

use crate::measure::{self, Report, Result, Target, compare, median_seconds};
use crate::rpgmaker;

fn classic() -> Result<Ruleset> {
    Ok(Ruleset::compile(
        &affray_packs::source("classic").ok_or("there is no `classic`")?,
    )?)
}

fn imported(project: &std::path::Path) -> Result<Ruleset> {
    Ok(Ruleset::compile(&affray_rpgmaker::source(project)?)?)
}

/// Twenty times five random fights, each time followed by a shop and an inn. Tries that are lost come on top.
pub fn playthrough(report: &mut Report) -> Result<()> {
    let classic =
        classic()?.with(["places.wilds={ encounters = { marsh = 2, bridge = 2, mine = 1 } }"])?;
    let valley =
        Ruleset::load(measure::folder().join("../crates/affray-lab/examples/valley.toml"))?;
    let games = [
        (
            "classic",
            classic,
            ["wilds", "ferry_inn", "plum_brandy"],
            Target::AtMost(2.0),
        ),
        (
            "imported",
            imported(&rpgmaker::example())?,
            ["map_3", "map_1", "item_1"],
            Target::AtMost(2.0),
        ),
        (
            "valley",
            valley,
            ["wood", "village", "potion"],
            Target::AtMost(2.0),
        ),
    ];
    for (name, rules, [wilds, town, item], target) in games {
        let stops =
            format!("{{ roam = '{wilds}', fights = 5 }}, {{ visit = '{town}' }},").repeat(20);
        let rules = rules.with([format!(
            "routes.long={{ stock.{item} = 3, stops = [{stops}] }}"
        )])?;
        let play = |threads, count| {
            Lab::new().threads(threads).battles(count).playthrough(
                &rules,
                Some("long"),
                &Lineup::new().level(4),
            )
        };
        let whole = play(2, 1_000)?;
        if whole.battles < 100_000 {
            return Err(format!("{name}: only {} battles were fought", whole.battles).into());
        }
        let label = format!("{name}: 1,000 playthroughs of 100 fights");
        report.row(
            &label,
            median_seconds(|| play(2, 1_000)),
            "s",
            Target::AtMost(10.0),
        );

        // The same encounters, each as often, by the same party at the level that it has halfway.
        let lineup = Lineup::new()
            .party(["pack"])
            .level(whole.stops[20].level.round() as i64);
        let fights = rules.pack().places[wilds].encounters.iter();
        let fights = fights.map(|(id, &weight)| {
            Ok((
                Scenario::new(&rules, [id.as_str()])?.fought_by(&lineup)?,
                weight as u64,
            ))
        });
        let fights = fights.collect::<Result<Vec<_>>>()?;
        let weights: u64 = fights.iter().map(|own| own.1).sum();
        let simulate = || {
            let each = fights.iter().map(|(fight, weight)| {
                Lab::new()
                    .threads(1)
                    .battles(30_000 * weight / weights)
                    .simulate(fight)
            });
            each.flatten().map(|figures| figures.turns).sum::<u64>()
        };
        let turns = simulate() as f64 / play(1, 300)?.turns as f64;
        let ratio = compare(|| play(1, 300), simulate).ratio * turns;
        report.row(
            &format!("{name}: its turn over one of sim"),
            ratio,
            "times",
            target,
        );
    }
    Ok(())
}

pub fn levels(report: &mut Report) -> Result<()> {
    let folder = tempfile::tempdir()?;
    rpgmaker::enlarge(folder.path(), &[("Enemies", 100), ("Troops", 100)])?;
    let rules = imported(folder.path())?;
    let levels = || Lab::new().threads(2).levels(&rules, &Ladder::new());
    let label = format!("levels of {} imported troops", levels()?.encounters.len());
    report.row(&label, median_seconds(levels), "s", Target::AtMost(30.0));
    Ok(())
}

pub fn tune(report: &mut Report) -> Result<()> {
    let rules = classic()?.with([
        "tests.first={ encounter = 'bridge', win_rate = [70, 75] }",
        "tests.second={ encounter = 'mine', win_rate = [55, 60] }",
        "tests.third={ encounter = 'dragon', win_rate = [30, 35] }",
    ])?;
    let vary = [
        "actors.tollkeeper.stats.max_hp=100..900",
        "actors.salted_miner.stats.atk=10..60",
        "actors.dragon.stats.max_hp=300..1500",
        "actors.dragon.stats.atk=10..60",
        "actors.odra.stats.atk=5..40",
    ];
    let vary = vary
        .map(str::parse::<Variable>)
        .into_iter()
        .collect::<std::result::Result<Vec<_>, _>>()?;
    let tune = || {
        Lab::new().threads(2).tune_to_tests(
            &rules,
            &vary,
            &["first", "second", "third"].map(Into::into),
        )
    };
    if tune()?.values.is_none() {
        return Err("the tuning found no values".into());
    }
    report.row(
        "tune of five values against three goals",
        median_seconds(tune),
        "s",
        Target::AtMost(60.0),
    );
    Ok(())
}

pub fn greedy(report: &mut Report) -> Result<()> {
    for (name, rules, encounter) in [
        ("classic", classic()?, "dragon"),
        ("imported", imported(&rpgmaker::example())?, "troop_5"),
    ] {
        let fight = Scenario::new(&rules, [encounter])?;
        let simulate = |player| {
            Lab::new()
                .threads(1)
                .battles(3_000)
                .ai(AiPlayers::new().with("party", player))
                .simulate(&fight)
        };
        let turns =
            simulate(AiPlayer::Rules)?.turns as f64 / simulate(AiPlayer::Greedy)?.turns as f64;
        let ratio =
            compare(|| simulate(AiPlayer::Greedy), || simulate(AiPlayer::Rules)).ratio * turns;
        report.row(
            &format!("{name}: a turn with a greedy party over one by rules"),
            ratio,
            "times",
            Target::None,
        );
    }
    Ok(())
}
