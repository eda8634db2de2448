//! What a designer would want pointed out. Copies of one actor count as one.

use std::collections::BTreeMap;

use crate::numbers::{brief_percent, whole_percent};
use crate::played::names::Names;
use crate::simulate::tally::Stage;
use crate::stats::counts::{ActorCounts, Merge, SkillCounts, stem};
use crate::stats::rate::mean;

/// An actor that falls before acting in fewer of its battles than this was only unlucky.
const EARLY_FALLS: f64 = 0.01;
/// The share of its turns that an actor may lose, or pass, before that is worth a word.
const IDLE_TURNS: f64 = 1.0 / 3.0;

results! {
    /// Something in a fight that its designer may not have meant.
    pub struct Finding {
        /// What sort of thing.
        pub kind: FindingKind,
        /// The encounter's id.
        pub encounter: String,
        /// The actor that it is about, without a number.
        pub actor: Option<String>,
        /// The skill that it is about.
        pub skill: Option<String>,
        /// How often it happens, from 0 to 1.
        pub share: f64,
        /// The same in a sentence.
        pub message: String,
    }

    /// Something in a game that its designer may not have meant.
    pub struct GameFinding {
        /// What sort of thing.
        pub kind: FindingKind,
        /// The id of the stop, the skill, the item, the piece or the player that it is about.
        pub about: String,
        /// The same in a sentence.
        pub message: String,
    }

    /// The sorts of [`Finding`] and [`GameFinding`].
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum FindingKind {
        /// Some battles reach the round cap.
        RoundCap,
        /// An actor has turns, and never uses one of its skills.
        SkillNeverUsed,
        /// An actor is downed before it has acted in at least 1% of its battles.
        FallsBeforeActing,
        /// Statuses cost an actor at least a third of its turns.
        LosesTurns,
        /// An actor does nothing in at least a third of its turns.
        PassesTurns,
        /// Foes tie in initiative, and the order of their ids moves a win rate by at least 10 points.
        TieById,
        /// Fewer than one in five get past a stop of a route at the first try.
        Wall,
        /// At least half have to grind to get past a stop.
        Grinding,
        /// Three or more fights in a row are always won, and each costs less than 5% of the party's HP.
        Trivial,
        /// At least half leave a shop or an inn without something that they wanted.
        ShortOfGold,
        /// Without it, the party wins as often and keeps as much of its HP, to within a point.
        Useless,
        /// It is worth most, and at least 25 points. Either that is three times what anything else is, or it deals over
        /// half of the damage, and with each use twice as much as anything else.
        Dominant,
        /// A party that only attacks wins 90% of the time.
        MashingWins,
        /// So does one that uses one skill whenever it can, though attacking alone wins less than half.
        OneTrick,
    }
}

impl FindingKind {
    pub(crate) fn about(self, about: &str, message: String) -> GameFinding {
        GameFinding {
            kind: self,
            about: about.into(),
            message,
        }
    }
}

pub(crate) fn of(stage: &Stage, names: &Names) -> Vec<Finding> {
    let (counts, mut findings) = (&stage.counts, Vec::new());
    let mut find = |kind, actor: Option<&str>, skill: Option<&str>, share, message| {
        let [actor, skill] = [actor, skill].map(|id| id.map(str::to_owned));
        findings.push(Finding {
            kind,
            encounter: stage.encounter.clone(),
            actor,
            skill,
            share,
            message,
        });
    };
    if counts.capped > 0 {
        let (share, cap) = (
            mean(counts.capped, counts.battles()),
            counts.rounds.value_at(100),
        );
        let message = format!(
            "{} of battles reach the cap of {cap} rounds, and are draws",
            brief_percent(share)
        );
        find(FindingKind::RoundCap, None, None, share, message);
    }
    if let Some(tie) = &stage.tie {
        let [first, second] = (tie.actors.each_ref()).map(|id| names.actor(id).quoted());
        let team = names.team(&tie.team).quoted();
        let [ahead, behind] = tie.wins.map(|wins| mean(wins, tie.battles));
        let message = format!(
            "{first} and {second} tie in initiative, and the tie goes by id, which decides the fight: {team} wins about {}% with the ties, and {}% without",
            whole_percent(ahead),
            whole_percent(behind)
        );
        find(
            FindingKind::TieById,
            Some(stem(&tie.actors[0])),
            None,
            (ahead - behind).abs(),
            message,
        );
    }
    let mut by_stem = BTreeMap::<_, ActorCounts>::new();
    counts
        .actors()
        .for_each(|(id, actor)| by_stem.entry(stem(id)).or_default().merge(actor));
    // One with no skills is scenery, and is not meant to act.
    by_stem.retain(|_, actor| actor.skills.keys().any(|skill| !skill.is_empty()));
    for (id, actor) in by_stem {
        let who = names.actor(id).quoted();
        let early = mean(actor.fell_before_acting, actor.battles);
        if early >= EARLY_FALLS {
            let message = format!(
                "{who} is downed before it acts in {} of its battles",
                brief_percent(early)
            );
            find(
                FindingKind::FallsBeforeActing,
                Some(id),
                None,
                early,
                message,
            );
        }
        let [lost, passed] = [actor.turns_lost, actor.passes].map(|turns| mean(turns, actor.turns));
        if lost >= IDLE_TURNS {
            let message = format!(
                "{who} loses {} of its turns to statuses",
                brief_percent(lost)
            );
            find(FindingKind::LosesTurns, Some(id), None, lost, message);
        }
        if passed >= IDLE_TURNS {
            let message = format!(
                "{who} does nothing in {} of its turns",
                brief_percent(passed)
            );
            find(FindingKind::PassesTurns, Some(id), None, passed, message);
        }
        let has_charged = actor.skills.values().any(|skill| skill.charges > 0);
        for (skill, counts) in actor
            .skills
            .iter()
            .filter(|_| actor.turns > actor.turns_lost)
        {
            let is_unused = SkillCounts {
                charges: 0,
                ..counts.clone()
            } == SkillCounts::default();
            if is_unused && !skill.is_empty() && !(has_charged && stage.wind_ups.contains(skill)) {
                let message = format!("{who} never uses {}", names.skill(skill).quoted());
                find(
                    FindingKind::SkillNeverUsed,
                    Some(id),
                    Some(skill),
                    1.0,
                    message,
                );
            }
        }
    }
    findings
}
