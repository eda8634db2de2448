//! Damage types and their charts.

use crate::gather::Gather;
use crate::limits;
use crate::pack::{self, At, Map, Pack};
use crate::ruleset::check::Checker;
use crate::ruleset::stats::{StatId, StatNames};

pub(crate) const PHYSICAL: &str = "physical";
pub(crate) const MAGICAL: &str = "magical";

pub(crate) struct DamageType {
    pub attack: StatId,
    pub defense: StatId,
    pub resistance: StatId,
    /// Its row of its chart: percents by defender type.
    matchups: Map<i32>,
}

impl DamageType {
    /// The chart percent against a defender of these types.
    pub fn chart_percent(&self, types: &[String]) -> i32 {
        let entries = types.iter().filter_map(|kind| self.matchups.get(kind));
        entries.fold(100, |percent, &entry| {
            (i64::from(percent) * i64::from(entry) / 100).min(limits::STAT.into()) as i32
        })
    }
}

/// The pack's damage types and the built-in ones, whose keys the pack may replace one by one.
pub(crate) fn with_built_ins(pack: &Pack) -> Map<pack::DamageType> {
    let mut types = pack.damage_types.clone();
    for (id, attack, defense) in [(PHYSICAL, "atk", "def"), (MAGICAL, "matk", "mdef")] {
        let written = types.entry(id.into()).or_default();
        written.attack.get_or_insert_with(|| attack.into());
        written.defense.get_or_insert_with(|| defense.into());
    }
    types
}

pub(crate) fn compile(
    id: &str,
    written: &pack::DamageType,
    at: At,
    charts: &Map<Map<Map<i32>>>,
    stats: &mut StatNames,
    checker: &mut Checker,
) -> DamageType {
    let mut stat = |key, name: &str| stats.read(at.key(key), name, checker);
    let attack = stat("attack", written.attack.as_deref().unwrap_or("atk"));
    let defense = (written.defense.as_ref()).map_or(StatId::ZERO, |name| stat("defense", name));
    let own_resistance = format!("res_{id}");
    let resistance = stat(
        "resistance",
        written.resistance.as_ref().unwrap_or(&own_resistance),
    );
    let chart = written
        .chart
        .as_ref()
        .and_then(|chart| checker.entry(at.key("chart"), "chart", chart, charts));
    DamageType {
        attack,
        defense,
        resistance,
        matchups: chart
            .and_then(|chart| chart.get(id))
            .cloned()
            .unwrap_or_default(),
    }
}

pub(crate) fn compile_chart(written: &pack::Chart, at: At, checker: &mut Checker) -> Map<Map<i32>> {
    let row = |(attacker, row): (&String, &Map<pack::Percent>)| {
        let at = at.key(attacker);
        let entries = row.iter().map(|(defender, &percent)| {
            (
                defender.clone(),
                checker.multiplier(at.key(defender), percent),
            )
        });
        (attacker.clone(), entries.gather())
    };
    written.rows.iter().map(row).gather()
}
