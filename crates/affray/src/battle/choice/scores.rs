//! Rules that have a `score`: each is tried on every target, and the best is followed.

use super::planner::Planner;
use crate::battle::dice::{Fate, Luck};
use crate::battle::state::ActorId;
use crate::battle::turn::plan::Plan;
use crate::battle::view::places_of;
use crate::pack::TargetMode;
use crate::ruleset::ai::Rule;
use crate::ruleset::formula::Ratio;
use crate::ruleset::skill::Group;
use crate::ruleset::skill::timing::Fit;

/// Scores are told apart to millionths.
const FINE: u32 = 1_000_000;

impl Planner<'_> {
    /// Says whether any was worth following. The earliest of equals is.
    #[inline(never)]
    pub(super) fn follow_best(&mut self, lot: &[Rule], plan: &mut Plan) -> bool {
        let (noise, mut best): (_, Option<(i128, _, _, _)>) = (self.blueprint.ai.noise, None);
        for rule in lot {
            let outlook = self.outlook.after(&plan.steps);
            let fit = (self.could_fit(&rule.slot, plan))
                .then(|| self.view.follows(self.user, rule, outlook, self.dice));
            let Some(fit @ (Fit::Use(_) | Fit::Charge(_))) = fit.flatten() else {
                self.note_refusal(rule, plan);
                continue;
            };
            let (mut worth, target) = self.appraise(rule);
            if worth > 0 && noise.is_true() && !self.outlook.is_guess {
                worth +=
                    (noise * Ratio::from(i64::from(Luck::roll(self.dice, FINE)))).floor() as i128;
            }
            if worth > best.map_or(0, |(most, ..)| most) {
                best = Some((worth, rule, fit, target));
            }
        }
        let Some((_, rule, fit, target)) = best else {
            return false;
        };
        self.scored = target.filter(|_| rule.slot.skill.aim.mode == TargetMode::Single);
        let is_followed = self.add_step(&rule.slot, fit, &rule.aiming, rule.origin, plan);
        self.scored = None;
        is_followed
    }

    /// What a rule is worth, and the target on which it is worth most.
    fn appraise(&mut self, rule: &Rule) -> (i128, Option<ActorId>) {
        let (view, actor, skill) = (self.view, self.actor, &*rule.slot.skill);
        let (mut sum, mut most, mut best) = (0, 0, None);
        let Some(formula) = &rule.worth else {
            return (0, None);
        };
        let (team, places) = (self.user.1.team, places_of(skill.aim.state));
        // By whether it is of the same team.
        let sides = [Group::ENEMIES, Group::ALLIES].map(|side| skill.aim.group.overlaps(side));
        for (target, fighter) in view.state.actors().zip(&view.state.fighters) {
            if sides[usize::from(fighter.team == team)] & (places >> fighter.place as u32 & 1 == 1)
                && view.is_valid_target(actor, skill.aim, target)
                && !self.scoring.barred.contains(&(rule.slot.index, target))
                && view.passes(rule.when.of_target.as_deref(), actor, target)
                && view.may_choose(actor, skill, target)
            {
                let luck = (!self.outlook.is_guess).then_some(Fate::Dice(self.dice));
                let worth = view
                    .evaluate_apart(formula, actor, target, luck)
                    .scaled(FINE.into());
                sum += worth;
                if worth > most {
                    (most, best) = (worth, Some(target));
                }
            }
        }
        let reaches_all = skill.aim.mode != TargetMode::Single && skill.picks.is_none();
        (if reaches_all { sum } else { most }, best)
    }
}
