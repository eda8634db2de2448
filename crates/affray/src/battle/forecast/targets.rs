//! Whom a skill's forecast lists, and which trial gives the odds of each.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::TargetForecast;
use super::trial::{Sandbox, Trial};
use crate::battle::state::ActorId;
use crate::battle::view::View;
use crate::gather::Gather;
use crate::ruleset::actor::SkillSlot;
use crate::ruleset::actor::extras::Extras;

/// The work that a forecast's targets share, in the units of [`Trial::play`]. It takes about a tenth of a second.
const ALLOWANCE: usize = 24_000_000;

type Rows = Vec<(ActorId, TargetForecast)>;

impl View<'_> {
    pub(super) fn forecast_skill(
        self,
        actor: ActorId,
        slot: &SkillSlot,
        aimed_at: &[ActorId],
    ) -> Vec<TargetForecast> {
        let (whole, sandbox) = (
            Trial {
                view: self,
                actor,
                slot,
                target: actor,
                aimed_at,
            },
            &mut Sandbox::default(),
        );
        let (mut rows, entangled) = whole.forecast_each_alone(sandbox);
        for &target in &entangled {
            let odds = Trial { target, ..whole }.forecast(sandbox, ALLOWANCE / entangled.len());
            let listed = rows.iter().position(|row| row.0 == target);
            rows.splice(
                listed.map_or(rows.len()..rows.len(), |row| row..row + 1),
                odds,
            );
        }
        let named = |(target, odds)| TargetForecast {
            target: self.id_of(target),
            ..odds
        };
        rows.into_iter().map(named).collect()
    }
}

impl Trial<'_> {
    /// Those that it is aimed at, and then those whom its other effects reach.
    fn touched(self) -> Vec<ActorId> {
        let mut all = self.aimed_at.to_vec();
        for effect in &self.slot.skill.own_effects {
            let groups = effect.to.group().into_iter();
            for reached in groups.flat_map(|group| self.view.recipients(self.actor, group, effect))
            {
                all.extend((!all.contains(&reached)).then_some(reached));
            }
        }
        all
    }

    /// Plays the skill on one target at a time. Also gives those whom a hit on another can come to, whose odds take the
    /// whole skill.
    fn forecast_each_alone(self, sandbox: &mut Sandbox) -> (Rows, BTreeSet<ActorId>) {
        let (view, skill, touched, aimed) = (
            self.view,
            &self.slot.skill,
            self.touched(),
            self.aimed_at.len(),
        );
        // Copies of one actor that are in the same state have the same odds.
        let has_copies = touched.len() == aimed
            && skill
                .own_effects
                .iter()
                .all(|effect| effect.score.is_none())
            && !view.state.broadcast.any(Extras::WATCHED);
        let kind = |&target: &ActorId| {
            let definition = &view.definition[target];
            (
                Arc::as_ptr(&definition.blueprint),
                definition.first_team,
                (target == self.actor || !has_copies).then_some(target),
                view.state.digest_of(target),
            )
        };
        let allowance = ALLOWANCE
            / touched
                .iter()
                .map(kind)
                .gather::<BTreeSet<_>>()
                .len()
                .max(1);
        sandbox.probe.also_hurt = skill.picks.is_none().then(BTreeSet::new);
        let (mut known, mut rows, mut entangled) = (BTreeMap::new(), Rows::new(), BTreeSet::new());
        for (position, &target) in touched.iter().enumerate() {
            let (model, odds) = known.entry(kind(&target)).or_insert_with(|| {
                let own = if position < aimed { position } else { 0 };
                let alone = Trial {
                    target,
                    aimed_at: &touched[own..=own],
                    ..self
                };
                (target, alone.forecast(sandbox, allowance))
            });
            for (struck, odds) in odds.iter() {
                match (struck == model, aimed) {
                    (true, _) => rows.push((target, odds.clone())),
                    (false, 1) => rows.push((*struck, odds.clone())),
                    // It may take the place of several.
                    (false, _) => _ = entangled.insert(*struck),
                }
            }
        }
        // With one target, the trials so far were of the whole skill.
        let is_done = |other: &ActorId| aimed == 1 && rows.iter().any(|row| row.0 == *other);
        let also_hurt = sandbox.probe.also_hurt.take().into_iter().flatten();
        entangled.extend(also_hurt.filter(|other| !is_done(other)));
        (rows, entangled)
    }
}
