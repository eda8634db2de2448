//! The rounds that a battle remembers.

use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::ruleset::SkillId;

/// A finished round.
///
/// ```
/// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
/// # let mut battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
/// battle.step_round(&mut ());
/// let last = battle.view().history().next().unwrap();
/// assert_eq!(last.battle().actor("dog").unwrap().hp(), 38);
/// assert_eq!(last.skills_used().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct PastRound<'a>(View<'a>);

/// One use of a skill in a finished round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SkillUse {
    /// Who used it.
    pub actor: ActorId,
    /// The skill.
    pub skill: SkillId,
    /// Whom it was aimed at.
    pub targets: Vec<ActorId>,
}

impl<'a> View<'a> {
    /// The finished rounds, newest first, as many as the pack's `rules.history` keeps.
    pub fn history(self) -> impl Iterator<Item = PastRound<'a>> {
        self.state
            .history
            .iter()
            .map(move |state| PastRound(View { state, ..self }))
    }
}

impl<'a> PastRound<'a> {
    /// The battle as it stood when the round ended.
    pub fn battle(self) -> View<'a> {
        self.0
    }

    /// The skills that were used in it, in order.
    pub fn skills_used(self) -> impl Iterator<Item = SkillUse> {
        self.0
            .state
            .records
            .chunk_by(|_, next| !next.is_first)
            .map(|records| SkillUse {
                actor: records[0].actor,
                skill: records[0].skill,
                targets: records.iter().map(|record| record.target).collect(),
            })
    }
}
