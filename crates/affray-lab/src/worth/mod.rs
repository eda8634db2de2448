//! What each skill, item and piece of equipment adds: the same seeds are played with it and without.

mod findings;
mod pairs;
mod subjects;

use std::collections::BTreeMap;

use affray::Ruleset;
use affray::internal::SharedSort;

use crate::error::{LabError, Result};
use crate::findings::GameFinding;
use crate::lab::Lab;
use crate::played::Played;
use crate::playthrough::prices;
use crate::runner::simulator::Simulator;
use crate::scenario::Scenario;
use crate::scenario::lineup::Lineup;
use crate::stats::counts::Merge;
use crate::stats::rate::Rate;
use findings::is_escape;
use pairs::{Pairs, hp_kept};
use subjects::{Subject, held, offer};

/// In all, however many encounters share them.
const USUAL_BATTLES: u64 = 4_000;
const FEWEST_BATTLES: u64 = 100;

results! {
    /// What the party's skills, items and equipment add.
    pub struct Worth {
        /// The id of each encounter.
        pub encounters: Vec<String>,
        /// Whether they were fought as one run, and not each by itself.
        pub is_run: bool,
        /// The first battle's seed.
        pub seed: u64,
        /// How many the party played as it is.
        pub battles: u64,
        /// The share of them that it won.
        pub win_rate: Rate,
        /// What it has, from the most worth to the least.
        pub entries: Vec<WorthRow>,
        /// What shops sell and it does not have, in the same order.
        pub offers: Vec<WorthRow>,
        /// The useless and the dominant.
        pub findings: Vec<GameFinding>,
        /// What was played.
        pub played: Played,
    }

    /// One skill, item or piece, over the encounters in which the party has it.
    pub struct WorthRow {
        /// Its id.
        pub id: String,
        /// What it is.
        pub kind: WorthKind,
        /// The win rate that is lost without it, from -1 to 1.
        pub worth: f64,
        /// The lower end of the true worth's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
        /// The share of the party's HP that it saves. A defeat leaves none.
        pub hp_saved: f64,
        /// Of a skill or an item that the party has, its mean uses in a battle.
        pub uses: Option<f64>,
        /// Of the same, its share of the damage that the party deals.
        pub damage_share: Option<f64>,
        /// The lowest in any shop.
        pub price: Option<i64>,
        /// Of a piece on offer, who tried it on.
        pub wearer: Option<String>,
    }

    /// What a [`WorthRow`] is about.
    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum WorthKind {
        /// A skill.
        Skill,
        /// An item.
        Item,
        /// A piece of equipment.
        Equipment,
    }
}

impl Lab {
    /// Takes each of the party's skills, items and pieces away in turn, and gives it each that is on sale. One
    /// encounter is a fight and several are a run; with none, every encounter of the pack counts alike.
    ///
    /// Each version fights 4,000 battles by default, shared among the encounters, and at least 100 of each.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/feud.toml")?;
    /// use affray_lab::{Lab, Lineup};
    ///
    /// let worth = Lab::new().worth(&rules, &[], &Lineup::new())?;
    /// assert_eq!(worth.entries[0].id, "bite");
    /// assert_eq!(worth.entries[0].worth, worth.win_rate.rate);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`simulate`](Self::simulate).
    pub fn worth(
        &self,
        rules: &Ruleset,
        encounters: &[String],
        lineup: &Lineup,
    ) -> Result<Worth, LabError> {
        let scenarios = match encounters {
            [] | [_] => Scenario::each(rules, encounters, lineup, &self.ai)?,
            run => {
                let run = Scenario::of(
                    rules,
                    run.iter().map(|id| id.as_str().into()).collect(),
                    lineup,
                )?;
                run.check(&self.ai)?;
                vec![run]
            }
        };
        let battles = self.battles_or((USUAL_BATTLES / scenarios.len() as u64).max(FEWEST_BATTLES));
        let lab = self.begin(battles.checked_mul(scenarios.len() as u64));
        let (pack, prices) = (rules.pack(), prices(rules.pack()));
        let setups = Vec::from_iter(
            scenarios
                .iter()
                .flat_map(|own| own.setups().iter().cloned()),
        );
        let mut played = Played::of_setups(&setups, &[], &self.ai);

        let (mut all, mut whole) = (BTreeMap::<Subject, Pairs>::new(), Pairs::default());
        let mut wearers = BTreeMap::new();
        for scenario in scenarios.iter().take_while(|_| !lab.watch.is_stopped()) {
            played.add_caveats(&scenario.caveats());
            let mut subjects = held(scenario);
            let offers = prices.keys().filter(|&id| {
                subjects
                    .iter()
                    .all(|own| own.kind == WorthKind::Skill || own.id != *id)
            });
            let offers = Vec::from_iter(offers.filter_map(|id| offer(scenario, id, &mut wearers)));
            subjects.extend(offers);
            let (own, pairs) = lab.weigh(scenario, &subjects, battles)?;
            whole.merge(&own);
            (subjects.into_iter().zip(pairs))
                .for_each(|(subject, pairs)| all.entry(subject).or_default().merge(&pairs));
        }

        let mut rows =
            Vec::from_iter(all.iter().map(|(subject, pairs)| {
                (subject, pairs, pairs.row(subject, prices.get(&subject.id)))
            }));
        rows.shared_sort_by(|(.., one), (.., other)| {
            other
                .worth
                .total_cmp(&one.worth)
                .then(other.hp_saved.total_cmp(&one.hp_saved))
        });
        for (subject, ..) in &rows {
            match subject.kind {
                WorthKind::Skill => played.names.add_skill(pack, &subject.id),
                _ => played.names.add_good(pack, &subject.id),
            }
        }
        let of_kind = |is_offer| {
            rows.iter()
                .filter(move |(subject, ..)| subject.is_offer == is_offer)
        };
        let mut worth = Worth {
            encounters: scenarios.iter().flat_map(Scenario::encounter_ids).collect(),
            is_run: encounters.len() > 1,
            seed: self.seed,
            battles: whole.battles,
            win_rate: Rate::of(whole.won_with, whole.battles),
            entries: of_kind(false).map(|(.., row)| row.clone()).collect(),
            offers: of_kind(true).map(|(.., row)| row.clone()).collect(),
            findings: Vec::new(),
            played,
        };
        let useless = of_kind(false)
            .filter(|(subject, pairs, _)| pairs.is_useless() && !is_escape(pack, &subject.id))
            .map(|(.., row)| worth.useless(row));
        worth.findings = worth.dominant(&setups).into_iter().chain(useless).collect();
        Ok(worth)
    }

    /// The party as it is, and its pairs with each other version.
    fn weigh(
        &self,
        scenario: &Scenario,
        subjects: &[Subject],
        battles: u64,
    ) -> Result<(Pairs, Vec<Pairs>)> {
        let versions = subjects
            .iter()
            .map(|own| scenario.fought_by(&scenario.lineup().twisted(own.twist())));
        let versions = [Ok(scenario.clone())]
            .into_iter()
            .chain(versions)
            .collect::<Result<Vec<_>>>()?;
        let are_offers = Vec::from_iter(
            [false]
                .into_iter()
                .chain(subjects.iter().map(|own| own.is_offer)),
        );
        let (lab, teams, party) = (self.clone(), scenario.teams(), scenario.party());
        let ours = teams.iter().position(|team| team == party);
        let (mut sums, seed) = (vec![Pairs::default(); versions.len()], self.seed);
        let new_worker = move || {
            let each = versions.iter().enumerate().map(|(position, version)| {
                let lab = lab.clone().breakdown(position == 0);
                (Simulator::new(version, &lab), Pairs::default())
            });
            Vec::from_iter(each)
        };
        let play = move |worker: &mut Vec<(Simulator, Pairs)>, battle| {
            let mut usual = None;
            for ((simulator, pairs), &is_offer) in worker.iter_mut().zip(&are_offers) {
                let is_won = simulator.play(seed.wrapping_add(battle))?.winner == ours;
                let result = is_won.then(|| hp_kept(simulator.last_battle()));
                let usual = *usual.get_or_insert(result);
                pairs.count(if is_offer {
                    [result, usual]
                } else {
                    [usual, result]
                });
            }
            Ok(())
        };
        self.in_parallel(0..battles, new_worker, play, |worker| {
            for (position, (simulator, pairs)) in worker.into_iter().enumerate() {
                sums[position].merge(&pairs);
                for (stage, setup) in simulator
                    .finish(&teams)
                    .stages
                    .iter()
                    .zip(scenario.setups())
                {
                    let team = stage.teams.get(setup.view().party().id());
                    for actor in team.iter().flat_map(|team| team.actors.values()) {
                        (sums[1..].iter_mut().zip(subjects))
                            .for_each(|(sum, subject)| sum.count_uses(&subject.id, actor));
                    }
                }
            }
        })?;
        Ok((sums.remove(0), sums))
    }
}
