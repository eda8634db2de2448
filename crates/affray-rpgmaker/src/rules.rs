//! Fills in `rules.toml` for one project, which leaves out the rules that it has no use for.
//!
//! What stands between `#if WORD` or `#unless WORD` and `#end` is kept or dropped, and `$WORD` is replaced.

use std::collections::BTreeSet;

use serde_json::json;

use crate::draft::inline;
use crate::formula::{Formula, digits};
use crate::importer::Importer;
use crate::project::Kind;
use crate::row::Row;
use crate::traits::{
    ADDED_RATE, ATTACK_ELEMENT, ATTACK_SPEED, ELEMENT_RATE, FLAG, MULTIPLIED_RATE, ONE_MORE_ACTION,
};

const TEMPLATE: &str = include_str!("rules.toml");
/// The element of an actor's bare hands.
const UNARMED: i64 = 1;

impl Importer<'_> {
    pub fn has_counters(&self) -> bool {
        self.has_trait(ADDED_RATE, 6)
    }

    /// Of all skills and items.
    fn tags(&self) -> BTreeSet<&str> {
        let entries = self
            .draft
            .entries("skills")
            .chain(self.draft.entries("items"));
        entries
            .flat_map(|(_, own)| own["tags"].list())
            .map(Row::text)
            .collect()
    }

    pub fn write_rules(&mut self) -> String {
        self.at = (Kind::Skill, 0);
        self.write_attack_formulas();
        let mut words = self.tags();
        let (project, has_rate) = (self.project, |rate| self.has_trait(ADDED_RATE, rate));
        let common = [
            (
                "counterattack",
                self.has_counters() && words.contains("physical") && !self.attacks().is_empty(),
            ),
            ("reflection", has_rate(5) && words.contains("magical")),
            ("regeneration", (7..=9).any(has_rate)),
            (
                "interruption",
                project
                    .rows(Kind::State)
                    .skip(1)
                    .any(|(_, row)| row["restriction"].is_on()),
            ),
        ];
        let facts = [
            ("mz", project.is_mz()),
            ("gauges", project.has_time_progress()),
            ("slip_death", project.system["optSlipDeath"].is_on()),
            ("first_strikes", !project.maps.random.is_empty()),
            ("automatic", self.has_trait(FLAG, 0) || self.has_confusion()),
            ("target_rates", self.has_trait(MULTIPLIED_RATE, 0)),
            ("physical_rates", self.has_trait(MULTIPLIED_RATE, 6)),
            ("magical_rates", self.has_trait(MULTIPLIED_RATE, 7)),
            (
                "extra_actions",
                !project.has_time_progress() && !self.trait_data(ONE_MORE_ACTION).is_empty(),
            ),
            ("attack_speeds", !self.trait_data(ATTACK_SPEED).is_empty()),
        ];
        words.extend(
            common
                .iter()
                .chain(&facts)
                .filter(|own| own.1)
                .map(|own| own.0),
        );
        let counter = [json!({ "effect": "cancel" })]
            .into_iter()
            .chain(self.attacking("counter", "other", ""));
        let (mut text, mut open) = (String::new(), Vec::new());
        let mut section = "";
        for line in TEMPLATE.lines() {
            section = if line.starts_with('[') { line } else { section };
            match line.split_once(' ').unwrap_or((line, "")) {
                ("#if", word) => open.push(words.contains(word)),
                ("#unless", word) => open.push(!words.contains(word)),
                ("#end", _) => _ = open.pop(),
                _ if open.contains(&false) => {}
                (id, _) if section == "[formulas]" && self.draft.is_supplied("formulas", id) => {}
                _ => text.extend([line, "\n"]),
            }
        }
        text.replace(
            "$abilities",
            &inline(&json!(Vec::from_iter(
                common.iter().filter(|own| own.1).map(|own| own.0)
            ))),
        )
        .replace("$counter", &inline(&counter.collect()))
    }

    /// Those that go through the database's own attacks and elements.
    fn write_attack_formulas(&mut self) {
        let is_attack = self.attacks().into_iter().map(|own| {
            Formula::conjunction(format!("skill.is(skill_{own}) and attack_skill == {own}"))
        });
        let is_attack = self.any_of(is_attack.collect());
        self.draft
            .add("formulas", "is_attack", json!(is_attack.text()));

        let share_of = |tag: &str| tag.strip_prefix("attack_states_")?.parse::<i64>().ok();
        let shares = BTreeSet::from_iter(self.tags().into_iter().filter_map(share_of));
        let terms = Vec::from_iter(shares.into_iter().map(|share| {
            Formula::atom(format!("skill.is(attack_states_{share})"))
                .arithmetic("*", Formula::atom(digits(share as f64 / 100.0)))
        }));
        let share = self.highest(terms);
        self.draft
            .add("formulas", "attack_state_share", json!(share.text()));

        let mut elements = BTreeSet::from_iter(
            self.trait_data(ATTACK_ELEMENT)
                .into_iter()
                .filter(|&own| own >= 0),
        );
        elements.insert(UNARMED);
        if !elements
            .iter()
            .any(|&own| self.has_trait(ELEMENT_RATE, own))
        {
            return self.draft.add("formulas", "attack_element_rate", json!(1));
        }
        let mut rate_of = |element| {
            let rate = self
                .element_rate(element)
                .map_or(Formula::number(10_000.0), |stat| {
                    Formula::atom(format!("target.{stat}"))
                });
            (
                Formula::atom(self.stat(format!("attack_element_{element}"))),
                rate,
            )
        };
        let (unarmed, rates) = (
            (Formula::test("is_unarmed"), rate_of(UNARMED).1),
            Vec::from_iter(elements.into_iter().map(rate_of)),
        );
        let all = rates
            .iter()
            .chain([&unarmed])
            .map(|(has_it, rate)| Formula::choice(has_it, rate.clone(), Formula::number(-1.0)));
        let mut rate = Formula::call("rate_or_whole", vec![self.highest(all.collect())]);
        // Most have one element, which is found sooner. Each choice counts as nesting, so only the first few are tried.
        if rates.len() > 2 {
            let of_any = Formula::atom("highest_element_rate");
            self.draft
                .add("formulas", of_any.text(), json!(rate.text()));
            let in_full = |rate: &Formula| rate.clone().arithmetic("/", Formula::number(10_000.0));
            let of_one = rates
                .iter()
                .take(4)
                .rfold(of_any.clone(), |later, (has_it, rate)| {
                    Formula::choice(has_it, in_full(rate), later)
                });
            rate = Formula::choice(
                &Formula::conjunction("attack_elements == 1 and not is_unarmed"),
                of_one,
                of_any,
            );
        }
        self.draft
            .add("formulas", "attack_element_rate", json!(rate.text()));
    }

    fn highest(&mut self, mut all: Vec<Formula>) -> Formula {
        const AT_ONCE: usize = 8;
        while all.len() > 1 {
            let groups = all.chunks(AT_ONCE).map(|group| {
                if let [only] = group {
                    only.clone()
                } else {
                    Formula::call("max", group.into())
                }
            });
            all = Vec::from_iter(groups)
                .into_iter()
                .map(|group| self.shortened(group))
                .collect();
        }
        all.pop().unwrap_or(Formula::number(0.0))
    }
}
