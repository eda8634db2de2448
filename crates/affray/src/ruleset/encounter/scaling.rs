//! Difficulty scaling: how much stronger the party's enemies are, worked out once from who is fielded.

use super::Team;
use crate::gather::Gather;
use crate::pack::{self, At, Control, Percent};
use crate::ruleset::Rules;
use crate::ruleset::check::Checker;
use crate::ruleset::formula::Ratio;
use crate::ruleset::stats::modifiers::Modifier;

pub(crate) struct Scaling {
    /// The party, by position, which alone is not scaled.
    pub party: usize,
    pub percent: i32,
    pub modifiers: Box<[Modifier]>,
}

pub(crate) fn compile(
    written: &pack::Scaling,
    teams: &[Team],
    at: At,
    rules: &Rules,
    checker: &mut Checker,
) -> Option<Scaling> {
    let mut number = |key, value: Option<f64>, usual| {
        let value = checker.decimal(at.key(key), value.unwrap_or(usual), -1e9..=1e9);
        Ratio::new((value * 10_000.0).round() as i128, 10_000)
    };
    let level = (
        number("level", written.level, 1.0),
        number("percent_per_level", written.percent_per_level, 10.0),
    );
    let gear = (
        number("gear_score", written.gear_score, 0.0),
        number(
            "percent_per_gear_score",
            written.percent_per_gear_score,
            1.0,
        ),
    );
    let min = checker.multiplier(at.key("min"), written.min.unwrap_or(Percent(50)));
    let max = checker.multiplier(at.key("max"), written.max.unwrap_or(Percent(300)));
    checker.ordered(at, min, max);
    let (usual, at_stats) = (["max_hp", "atk", "matk"].map(String::from), at.key("stats"));
    let names = checker.list(
        at_stats,
        if written.stats.is_empty() {
            &usual[..]
        } else {
            &written.stats
        }
        .iter()
        .enumerate(),
    );
    let stats = names.filter_map(|(index, name)| {
        let stat = rules.stats.find(name);
        if stat.is_none() {
            checker.unknown(at_stats.index(index), "stat", name, rules.stats.names());
        }
        stat
    });
    let stats: std::collections::BTreeSet<_> = stats.gather();
    let is_party = |team: &Team| {
        written
            .team
            .as_ref()
            .map_or(team.control == Control::Player, |id| *id == team.id)
    };
    let Some(party) = teams.iter().position(is_party) else {
        match &written.team {
            Some(id) => checker.unknown(
                at.key("team"),
                "team",
                id,
                teams.iter().map(|team| team.id.as_str()),
            ),
            None => checker.error(at, || {
                "no team has `control = \"player\"`, so name the party in `team`".into()
            }),
        }
        return None;
    };
    let members = || teams[party].everyone();
    let mean = |of: fn(&crate::ruleset::actor::Blueprint) -> i64| {
        let total: i128 = members()
            .map(|member| i128::from(of(&member.blueprint)) * member.count as i128)
            .sum();
        Ratio::new(total, members().map(|member| member.count as i128).sum())
    };
    let above = |mean: Ratio, (meant, per_point): (Ratio, Ratio)| (mean + -meant) * per_point;
    let percent = Ratio::from(100)
        + above(mean(|actor| actor.level.into()), level)
        + above(mean(|actor| actor.gear_score), gear);
    let percent = percent.round().min(max.into()).max(min.into()) as i32;
    Some(Scaling {
        party,
        percent,
        modifiers: stats
            .into_iter()
            .map(|stat| Modifier::multiplying(stat, percent))
            .collect(),
    })
}
