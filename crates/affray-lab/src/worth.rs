//! What each skill, item and piece of equipment adds: the same seeds are played with it and without.

use std::collections::BTreeMap;

use affray::pack::Pack;
use affray::{ActorView, Battle, Ruleset};

use crate::campaign::has_party_won;
use crate::counts::{Merge, SkillCounts, counts, stem};
use crate::error::{LabError, Result};
use crate::findings::{FindingKind, GameFinding};
use crate::lab::Lab;
use crate::lineup::{Lineup, Twist};
use crate::numbers::brief_percent;
use crate::played::Played;
use crate::playthrough::{Gain, gain, prices};
use crate::rate::{Rate, Z, mean, paired_interval};
use crate::referee::Referee;
use crate::scenario::Scenario;
use serde::{Deserialize, Serialize};

/// In all, however many encounters share them.
const USUAL_BATTLES: u64 = 4_000;
const FEWEST_BATTLES: u64 = 100;
/// Less than this of the win rate and of the party's HP is nothing.
const NOTHING: f64 = 0.01;
const DOMINANT: f64 = 0.25;
/// HP is counted in these parts of the party's whole.
const FINE: u64 = 1_000;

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

counts! {
    /// Of battles that were played with something and without.
    struct Pairs {
        battles: u64,
        won_with: u64,
        only_with: u64,
        only_without: u64,
        hp_with: u64,
        hp_without: u64,
        squared_hp_changes: u64,
        uses: u64,
        damage: u64,
        /// By any means.
        party_damage: u64,
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Subject {
    is_offer: bool,
    kind: WorthKind,
    id: String,
    wearer: Option<String>,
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
        rows.sort_by(|(.., one), (.., other)| {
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
        let (mut sums, mut refusal) = (vec![Pairs::default(); versions.len()], None);
        let seed = self.seed;
        self.deal(
            0..battles,
            move || {
                let hire = |(position, version)| {
                    (
                        Referee::new(version, &lab.ai, position == 0, &lab.guard),
                        Pairs::default(),
                    )
                };
                Vec::from_iter(versions.iter().enumerate().map(hire))
            },
            move |worker: &mut Vec<(Referee, Pairs)>, battles| {
                for battle in battles {
                    let mut usual = None;
                    for ((referee, pairs), &is_offer) in worker.iter_mut().zip(&are_offers) {
                        let is_won = referee.play(seed.wrapping_add(battle)).winner == ours;
                        let result = (
                            is_won,
                            if is_won {
                                hp_kept(referee.last_battle())
                            } else {
                                0
                            },
                        );
                        let usual = *usual.get_or_insert(result);
                        pairs.count(if is_offer {
                            [result, usual]
                        } else {
                            [usual, result]
                        });
                    }
                }
            },
            |worker| {
                for (position, (referee, pairs)) in worker.into_iter().enumerate() {
                    sums[position].merge(&pairs);
                    let stages = referee
                        .finish(&teams)
                        .map_err(|error| refusal = Some(error))
                        .map(|totals| totals.stages);
                    for (stage, setup) in stages.iter().flatten().zip(scenario.setups()) {
                        let team = stage.teams.get(setup.view().party().id());
                        for actor in team.iter().flat_map(|team| team.actors.values()) {
                            for (sum, subject) in sums[1..].iter_mut().zip(subjects) {
                                let dealt = |skill: &SkillCounts| {
                                    skill.damage.saturating_add(skill.tick_damage)
                                };
                                let own = actor.skills.get(&subject.id);
                                sum.uses += own.map_or(0, |skill| skill.uses);
                                sum.damage.merge(&own.map_or(0, dealt));
                                (actor.skills.values())
                                    .for_each(|skill| sum.party_damage.merge(&dealt(skill)));
                            }
                        }
                    }
                }
            },
        )?;
        refusal.map_or(Ok((sums.remove(0), sums)), Err)
    }
}

/// Running away is not meant to win.
fn is_escape(pack: &Pack, id: &str) -> bool {
    let skill = pack.skills.get(id).or_else(|| pack.items.get(id));
    skill.is_some_and(|own| {
        own.effects
            .iter()
            .map(|effect| effect.effect)
            .chain([own.effect])
            .any(|kind| kind == Some(affray::pack::EffectKind::Escape))
    })
}

fn party_of(scenario: &Scenario) -> impl Iterator<Item = ActorView<'_>> {
    scenario.setups()[0].view().party().actors()
}

fn held(scenario: &Scenario) -> Vec<Subject> {
    let skills = party_of(scenario)
        .flat_map(ActorView::skills)
        .map(|known| (WorthKind::Skill, known.skill.id));
    let pieces = party_of(scenario)
        .flat_map(ActorView::equipment)
        .map(|id| (WorthKind::Equipment, id.as_str()));
    let stock = scenario.setups()[0]
        .view()
        .party()
        .items()
        .filter(|&(_, count)| count > 0);
    let all = skills
        .chain(pieces)
        .chain(stock.map(|(item, _)| (WorthKind::Item, item.id)));
    let mut all = Vec::from_iter(all.map(|(kind, id)| Subject {
        is_offer: false,
        kind,
        id: id.into(),
        wearer: None,
    }));
    all.sort();
    all.dedup();
    all
}

/// A piece goes to whoever gains most by it, who is found once for each party.
fn offer(
    scenario: &Scenario,
    id: &str,
    wearers: &mut BTreeMap<(String, Vec<String>), Option<String>>,
) -> Option<Subject> {
    let pack: &Pack = scenario.ruleset().pack();
    let subject = |kind, wearer| Subject {
        is_offer: true,
        kind,
        id: id.into(),
        wearer,
    };
    let Some(piece) = pack.equipment.get(id) else {
        return Some(subject(WorthKind::Item, None));
    };
    let try_on = |before: ActorView| -> Option<(Gain, String)> {
        (piece.worn_by.as_ref())
            .is_none_or(|all| all.iter().any(|own| own == before.species()))
            .then_some(())?;
        let tried = subject(WorthKind::Equipment, Some(stem(before.id()).into()));
        let version = scenario
            .fought_by(&scenario.lineup().twisted(tried.twist()))
            .ok()?;
        let after = party_of(&version).find(|own| own.id() == before.id())?;
        Some((
            gain(
                pack,
                before.species(),
                [before.equipment(), after.equipment()],
                before.stats(),
                |stat| after.stat(stat),
            ),
            tried.wearer?,
        ))
    };
    let party = Vec::from_iter(party_of(scenario).map(|own| own.id().to_owned()));
    let best = || {
        party_of(scenario)
            .filter(|own| own.is_standing())
            .filter_map(try_on)
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
    };
    let wearer = wearers
        .entry((id.into(), party))
        .or_insert_with(|| Some(best()?.1));
    Some(subject(WorthKind::Equipment, Some(wearer.clone()?)))
}

fn hp_kept(battle: &Battle) -> u64 {
    let add =
        |(hp, max_hp), own: ActorView| (hp + own.hp().max(0) as u64, max_hp + own.max_hp() as u64);
    let (hp, max_hp) = battle.view().party().actors().fold((0, 0), add);
    u64::from(has_party_won(battle)) * hp * FINE / max_hp.max(1)
}

impl Subject {
    fn twist(&self) -> Twist {
        let id = self.id.clone();
        match (&self.wearer, self.kind) {
            (Some(member), _) => Twist::Equipped {
                member: member.clone(),
                piece: id,
            },
            (None, WorthKind::Equipment) => Twist::Unequipped(id),
            _ if self.is_offer => Twist::Stocked(id),
            _ => Twist::Barred(id),
        }
    }
}

impl Pairs {
    /// Each is whether it was won, and the HP that was kept.
    fn count(&mut self, [with, without]: [(bool, u64); 2]) {
        self.merge(&Self {
            battles: 1,
            won_with: with.0.into(),
            only_with: (with.0 && !without.0).into(),
            only_without: (without.0 && !with.0).into(),
            hp_with: with.1,
            hp_without: without.1,
            squared_hp_changes: with.1.abs_diff(without.1).pow(2),
            ..Self::default()
        });
    }

    fn hp_saved(&self) -> f64 {
        (self.hp_with as f64 - self.hp_without as f64) / (self.battles.max(1) * FINE) as f64
    }

    /// Where the party hardly ever wins, nothing can be told.
    fn is_useless(&self) -> bool {
        let hp_margin =
            Z * (self.squared_hp_changes as f64).sqrt() / (self.battles.max(1) * FINE) as f64;
        let [_, high] = paired_interval(self.only_with, self.only_without, self.battles);
        mean(self.won_with, self.battles) >= 0.05
            && high < NOTHING
            && self.hp_saved() + hp_margin < NOTHING
    }

    fn row(&self, subject: &Subject, price: Option<&i64>) -> WorthRow {
        let [low, high] = paired_interval(self.only_with, self.only_without, self.battles);
        let is_used = !subject.is_offer && subject.kind != WorthKind::Equipment;
        WorthRow {
            id: subject.id.clone(),
            kind: subject.kind,
            worth: (self.only_with as f64 - self.only_without as f64) / self.battles.max(1) as f64,
            low,
            high,
            hp_saved: self.hp_saved(),
            uses: is_used.then(|| mean(self.uses, self.battles)),
            damage_share: is_used.then(|| mean(self.damage, self.party_damage)),
            price: price.copied().filter(|_| subject.kind != WorthKind::Skill),
            wearer: subject.wearer.clone(),
        }
    }
}

impl Worth {
    pub(crate) fn label<'a>(&'a self, row: &'a WorthRow) -> crate::names::Label<'a> {
        match row.kind {
            WorthKind::Skill => self.played.names.skill(&row.id),
            _ => self.played.names.good(&row.id),
        }
    }

    fn useless(&self, row: &WorthRow) -> GameFinding {
        let why = match row.uses {
            Some(0.0) => "it is never used".into(),
            _ if row.high < 0.0 => format!(
                "the party wins {} more of its battles without it",
                brief_percent(-row.worth)
            ),
            _ => "the party does as well without it".into(),
        };
        FindingKind::Useless.about(
            &row.id,
            format!("{} is useless here: {why}", self.label(row).quoted()),
        )
    }

    /// Whoever has only one skill needs it, and that is no news.
    fn dominant(&self, setups: &[affray::Setup]) -> Option<GameFinding> {
        let members = || {
            setups
                .iter()
                .flat_map(|setup| setup.view().party().actors())
        };
        let is_sole = |row: &&WorthRow| {
            row.kind == WorthKind::Skill
                && members().all(|own| own.skill(&row.id).is_none() || own.skills().count() == 1)
        };
        let mut choices = self.entries.iter().filter(|row| !is_sole(row));
        let (best, next) = (choices.next()?, choices.next()?);
        // In a close fight everything is needed, and what stands out is how the damage is dealt.
        let each_use = |row: &WorthRow| {
            row.damage_share
                .zip(row.uses)
                .map_or(0.0, |(share, uses)| share / uses.max(f64::MIN_POSITIVE))
        };
        let share = best.damage_share.unwrap_or(0.0);
        let outshines = share > 0.5
            && (self.entries.iter())
                .all(|other| other.id == best.id || each_use(best) >= 2.0 * each_use(other));
        let why = match best.worth >= 3.0 * next.worth {
            true => format!(
                "the next best, {}, {:.0}",
                self.label(next).quoted(),
                next.worth * 100.0 + 0.0
            ),
            false => outshines
                .then(|| format!("deals {} of the party's damage", brief_percent(share)))?,
        };
        let message = format!(
            "{} is dominant: it is worth {:.0} points of the win rate, and {why}",
            self.label(best).quoted(),
            best.worth * 100.0
        );
        (best.low >= DOMINANT).then(|| FindingKind::Dominant.about(&best.id, message))
    }
}
