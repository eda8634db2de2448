//! Watches one run of a forecast: what it does to its target, and where it stands between two hits.

use std::collections::BTreeSet;

use crate::battle::EventKind;
use crate::battle::dice::Branches;
use crate::battle::engine::{Audience, Engine};
use crate::battle::state::ActorId;
use crate::ruleset::StatusId;

/// What one run did to its target.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tally {
    /// The one who was aimed at, or whoever took its place.
    pub target: ActorId,
    pub is_hit: bool,
    pub damage: Option<i64>,
    pub healing: Option<i64>,
    pub is_critical: bool,
    pub is_downed: bool,
    pub is_captured: bool,
    pub statuses: Vec<StatusId>,
}

impl Tally {
    /// Keeps its memory.
    pub fn reset(&mut self, target: ActorId) {
        let mut statuses = std::mem::take(&mut self.statuses);
        statuses.clear();
        *self = Self {
            target,
            statuses,
            ..Self::default()
        };
    }
}

/// Rides along in an engine that is playing a forecast.
#[derive(Default)]
pub(crate) struct Probe {
    pub branches: Branches,
    pub(super) actor: ActorId,
    pub(super) tally: Tally,
    /// Whether the skill is aimed at someone other than the tally's target.
    pub(super) is_bystander: bool,
    /// The pauses between hits that are still to pass before this run stops. `None` when it goes on to its end.
    pub(super) pauses_to_pass: Option<usize>,
    /// A digest of all that the rest of the run would have depended on.
    pub(super) stopped_at: Option<u64>,
    pub(super) events: usize,
    /// Of all runs.
    pub(super) largest_hit: i64,
    /// The others whom a skill of the user has hurt in any run, when that is asked.
    pub(super) also_hurt: Option<BTreeSet<ActorId>>,
}

impl Probe {
    #[cold]
    #[inline(never)]
    pub fn see(&mut self, event: &EventKind) {
        self.events += 1;
        let own = (self.actor, self.tally.target);
        let tally = &mut self.tally;
        match *event {
            EventKind::Damaged {
                actor,
                target,
                amount,
                critical,
                ..
            } if (actor, target) == own => {
                tally.damage = Some(tally.damage.unwrap_or(0).saturating_add(amount));
                (tally.is_hit, tally.is_critical) = (true, tally.is_critical | critical);
                self.largest_hit = self.largest_hit.max(amount);
            }
            EventKind::Damaged {
                actor,
                target,
                skill: Some(_),
                ..
            } if actor == self.actor && target != actor => {
                self.also_hurt
                    .iter_mut()
                    .for_each(|all| _ = all.insert(target));
                return;
            }
            EventKind::Healed {
                actor,
                target,
                amount,
                ..
            } if (actor, target) == own => *tally.healing.get_or_insert(0) += amount,
            EventKind::Revived { actor, target, hp } if (actor, target) == own => {
                *tally.healing.get_or_insert(0) += i64::from(hp)
            }
            EventKind::Downed { actor } if actor == tally.target => tally.is_downed = true,
            EventKind::StatusApplied { target, status, .. }
                if target == tally.target && !tally.statuses.contains(&status) =>
            {
                tally.statuses.push(status);
            }
            _ => return,
        }
        tally.is_hit |= self.is_bystander;
    }
}

impl Engine<'_> {
    /// The probe, unless this is a reaction to what it is forecasting.
    #[inline(always)]
    fn probe(&mut self) -> Option<&mut Probe> {
        match &mut self.audience {
            Audience::Forecast(probe) if self.scratch.chain_depth == 0 => Some(probe),
            _ => None,
        }
    }

    /// Tells a forecast whom its skill has come to, and whether it hit.
    #[inline(always)]
    pub(crate) fn note_for_forecast(&mut self, target: ActorId, is_hit: bool) {
        if let Some(Probe {
            tally,
            is_bystander,
            ..
        }) = self.probe()
            && (!*is_bystander || tally.target == target)
        {
            (tally.target, tally.is_hit) = (target, tally.is_hit | is_hit);
        }
    }

    /// Marks the moment before a hit, and says whether a forecast stops there. `place` says which effect it is,
    /// how many hits are to come, and on whom.
    #[inline(always)]
    pub(crate) fn pause_for_forecast(&mut self, place: [usize; 3]) -> bool {
        self.probe().is_some() && self.aside().pause(place)
    }

    #[cold]
    fn pause(&mut self, place: [usize; 3]) -> bool {
        let Audience::Forecast(probe) = &mut self.audience else {
            return false;
        };
        if probe.pauses_to_pass != Some(0) {
            probe.pauses_to_pass = probe.pauses_to_pass.map(|left| left - 1);
            return false;
        }
        probe.stopped_at = Some(self.state.digest((&probe.tally, place)));
        self.stop_reactions();
        true
    }
}
