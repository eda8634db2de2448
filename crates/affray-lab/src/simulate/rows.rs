//! A simulation's tables. Each row is flat, so that a spreadsheet or a data frame takes it as it is.

use std::collections::BTreeMap;

use crate::simulate::tally::Stage;
use crate::stats::counts::{ActorCounts, Counts, SkillCounts, stem, sum};
use crate::stats::rate::{Rate, mean};
use affray::internal::{Gather, SharedSort};

results! {
    /// How often a team wins.
    pub struct TeamRow {
        /// Its id.
        pub team: String,
        /// The battles that it won.
        pub wins: u64,
        /// Their share of all, from 0 to 1.
        pub rate: f64,
        /// The lower end of the true rate's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
    }

    /// One encounter of a run.
    pub struct StageRow {
        /// Its id.
        pub encounter: String,
        /// The runs that got this far.
        pub reached: u64,
        /// Those in which the party won it.
        pub wins: u64,
        /// Their share of those that got this far.
        pub rate: f64,
        /// The lower end of the true rate's 95% interval.
        pub low: f64,
        /// The upper end.
        pub high: f64,
        /// Its mean length.
        pub mean_rounds: f64,
        /// With a breakdown, the mean percent of its HP that the party has left when it wins.
        pub hp_left: Option<f64>,
    }

    /// What one actor does and suffers. Amounts are means over the battles that it is in.
    pub struct ActorRow {
        /// The encounter's id.
        pub encounter: String,
        /// The team that it enters for.
        pub team: String,
        /// Its id.
        pub actor: String,
        /// The battles that it is in, on the field or the bench.
        pub battles: u64,
        /// The share of them in which it is neither down nor captured at the end.
        pub survival: f64,
        /// The share of them in which it is downed before it has acted. Moving and passing do not count.
        pub fell_before_acting: f64,
        /// Its turns.
        pub turns: f64,
        /// Those that a status cost it.
        pub turns_lost: f64,
        /// Those in which it did nothing.
        pub passes: f64,
        /// To enemies: its hits, overkill included, and the ticks of the statuses that its skills and triggers applied.
        pub damage_dealt: f64,
        /// From hits, overkill included, and ticks.
        pub damage_taken: f64,
        /// The HP that it restored, itself or through statuses.
        pub healing_done: f64,
        /// The HP that it regained.
        pub healing_taken: f64,
        /// Its uses of skills and items.
        pub uses: f64,
        /// The targets that it missed, or that dodged.
        pub misses: f64,
        /// What it does to itself and its allies, which is no part of `damage_dealt`.
        #[serde(default)]
        pub friendly_damage: f64,
    }

    /// What one actor does with one skill or item. Amounts are means over the battles that it is in.
    pub struct SkillRow {
        /// The encounter's id.
        pub encounter: String,
        /// The actor's team.
        pub team: String,
        /// The actor's id.
        pub actor: String,
        /// The skill's id; none for what the actor did by knockback, a trigger's own effects or statuses, or a hook.
        pub skill: Option<String>,
        /// How often it is used.
        pub uses: f64,
        /// The hits that land.
        pub hits: f64,
        /// The critical ones among them.
        pub criticals: f64,
        /// The targets that it misses, or that dodge.
        pub misses: f64,
        /// Of its hits on enemies, overkill included.
        pub damage: f64,
        /// Of the statuses that it was the last to apply, on enemies.
        pub tick_damage: f64,
        /// The HP that it restores, itself or through those statuses.
        pub healing: f64,
        /// Of its hits and those statuses, on its user and its user's allies.
        #[serde(default)]
        pub friendly_damage: f64,
    }

    /// One status on one actor. Amounts are means over the battles that the actor is in.
    pub struct StatusRow {
        /// The encounter's id.
        pub encounter: String,
        /// The bearer's team.
        pub team: String,
        /// The bearer's id.
        pub actor: String,
        /// The status's id.
        pub status: String,
        /// How often it lands or is refreshed.
        pub applied: f64,
        /// The share of the bearer's turns that it touches.
        pub uptime: f64,
        /// The HP that it takes.
        pub damage: f64,
        /// The HP that it restores.
        pub healing: f64,
    }
}

impl TeamRow {
    pub(crate) fn of(team: &str, counts: &Counts) -> Self {
        let wins = counts.wins(team);
        let Rate { rate, low, high } = Rate::of(wins, counts.battles());
        Self {
            team: team.into(),
            wins,
            rate,
            low,
            high,
        }
    }
}

impl StageRow {
    pub(crate) fn of(stage: &Stage) -> Self {
        let TeamRow {
            wins,
            rate,
            low,
            high,
            ..
        } = TeamRow::of(&stage.party, &stage.counts);
        Self {
            encounter: stage.encounter.clone(),
            reached: stage.counts.battles(),
            wins,
            rate,
            low,
            high,
            mean_rounds: stage.counts.rounds.mean(),
            hp_left: stage.counts.mean_hp_left(&stage.party),
        }
    }
}

/// One actor's counts, and where they belong.
pub(crate) struct Member<'a> {
    encounter: &'a str,
    team: &'a str,
    id: &'a str,
    counts: &'a ActorCounts,
}

impl Stage {
    /// Team by team and as they are listed, with those who joined last.
    pub(crate) fn members<'a>(&'a self, teams: &'a [String]) -> impl Iterator<Item = Member<'a>> {
        let listed: BTreeMap<_, _> = self.actors.iter().zip(0..).gather();
        let teams = teams
            .iter()
            .filter_map(|team| self.counts.teams.get_key_value(team));
        teams.flat_map(move |(team, counts)| {
            let mut actors = Vec::from_iter(&counts.actors);
            actors.shared_sort_by_key(|&(id, _)| {
                (
                    listed.get(id).copied().unwrap_or(usize::MAX),
                    stem(id),
                    id.len(),
                )
            });
            actors.into_iter().map(|(id, counts)| Member {
                encounter: &self.encounter,
                team,
                id,
                counts,
            })
        })
    }
}

impl Member<'_> {
    fn each(&self, total: u64) -> f64 {
        mean(total, self.counts.battles)
    }

    pub fn row(&self) -> ActorRow {
        let (own, skills) = (self.counts, sum::<SkillCounts>(self.counts.skills.values()));
        ActorRow {
            encounter: self.encounter.into(),
            team: self.team.into(),
            actor: self.id.into(),
            battles: own.battles,
            survival: self.each(own.survived),
            fell_before_acting: self.each(own.fell_before_acting),
            turns: self.each(own.turns),
            turns_lost: self.each(own.turns_lost),
            passes: self.each(own.passes),
            damage_dealt: self.each(skills.dealt()),
            damage_taken: self.each(own.damage_taken),
            healing_done: self.each(skills.healing),
            healing_taken: self.each(own.healing_taken),
            uses: self.each(skills.uses),
            misses: self.each(skills.misses),
            friendly_damage: self.each(skills.friendly_damage),
        }
    }

    pub fn skill_rows(&self) -> impl Iterator<Item = SkillRow> {
        self.counts.skills.iter().map(|(id, skill)| SkillRow {
            encounter: self.encounter.into(),
            team: self.team.into(),
            actor: self.id.into(),
            skill: (!id.is_empty()).then(|| id.clone()),
            uses: self.each(skill.uses),
            hits: self.each(skill.hits),
            criticals: self.each(skill.criticals),
            misses: self.each(skill.misses),
            damage: self.each(skill.damage),
            tick_damage: self.each(skill.tick_damage),
            healing: self.each(skill.healing),
            friendly_damage: self.each(skill.friendly_damage),
        })
    }

    pub fn status_rows(&self) -> impl Iterator<Item = StatusRow> {
        self.counts.statuses.iter().map(|(id, status)| StatusRow {
            encounter: self.encounter.into(),
            team: self.team.into(),
            actor: self.id.into(),
            status: id.clone(),
            applied: self.each(status.applied),
            uptime: mean(status.turns, self.counts.turns),
            damage: self.each(status.damage),
            healing: self.each(status.healing),
        })
    }
}
