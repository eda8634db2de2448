//! Watches one run of a forecast: what it does to the target, and where it stands between two hits.

use crate::battle::EventKind;
use crate::battle::dice::{Branches, Fork};
use crate::battle::engine::{Audience, Engine};
use crate::battle::state::{ActorId, Fighter, State};
use crate::ruleset::{Handle, StatusId};

/// What one run did to the target. Ordered by its damage first, so that neighbours can be merged.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tally {
    pub(super) damage: Option<i64>,
    pub(super) healing: Option<i64>,
    pub(super) is_missed: bool,
    pub(super) is_critical: bool,
    pub(super) is_downed: bool,
    pub(super) is_captured: bool,
    pub(super) statuses: Vec<StatusId>,
}

/// All that the rest of a run depends on.
pub(super) type Situation = (Tally, Vec<i64>);

/// Rides along in an engine that is playing a forecast.
pub(crate) struct Probe {
    pub branches: Branches,
    pub(super) actor: ActorId,
    pub(super) target: ActorId,
    pub(super) tally: Tally,
    /// The pauses between hits that are still to pass before this run stops. `None` in a sample.
    pub(super) pauses_to_pass: Option<usize>,
    pub(super) stopped_at: Option<(Situation, Vec<Fork>)>,
    /// What the run has cost, in actors copied and events seen.
    pub(super) work: usize,
}

impl Probe {
    /// Whether the run rolls dice, in place of taking its `branches`.
    pub fn is_sample(&self) -> bool {
        self.pauses_to_pass.is_none()
    }

    #[cold]
    #[inline(never)]
    pub fn see(&mut self, event: &EventKind) {
        self.work += 1;
        let (tally, own) = (&mut self.tally, (self.actor, self.target));
        match *event {
            EventKind::Missed { actor, target, .. } | EventKind::Dodged { actor, target, .. }
                if (actor, target) == own =>
            {
                tally.is_missed |= tally.damage.is_none();
            }
            EventKind::Damaged {
                actor,
                target,
                amount,
                critical,
                ..
            } if (actor, target) == own => {
                tally.damage = Some(tally.damage.unwrap_or(0).saturating_add(amount));
                tally.is_critical |= critical;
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
            EventKind::Downed { actor } if actor == self.target => tally.is_downed = true,
            EventKind::StatusApplied { target, status, .. }
                if target == self.target && !tally.statuses.contains(&status) =>
            {
                tally.statuses.push(status);
            }
            _ => {}
        }
    }
}

fn describe(state: &State, fighter: &Fighter, into: &mut Vec<i64>) {
    into.push(fighter.stance.guard.map_or(-1, |(percent, turn)| {
        i64::from(turn) << 8 | i64::from(percent)
    }));
    into.extend(
        [
            fighter.hp,
            fighter.stance.shield,
            fighter.main_resource.amount,
            fighter.place as i32,
        ]
        .map(i64::from),
    );
    into.extend(
        [
            fighter.spot.x,
            fighter.spot.y,
            fighter.team.0.into(),
            fighter.is_interrupted.into(),
        ]
        .map(i64::from),
    );
    into.extend(
        state.other_resources[fighter.other_resources]
            .iter()
            .map(|pool| i64::from(pool.amount)),
    );
    into.extend(
        state.times_fired[fighter.times_fired]
            .iter()
            .map(|&count| i64::from(count)),
    );
    into.push(fighter.statuses.len() as i64);
    for held in &state.statuses[fighter.statuses] {
        into.extend([
            held.status.to_index() as i64,
            held.potency.strength.into(),
            held.potency.stacks.into(),
        ]);
    }
}

impl Engine<'_> {
    /// Marks the moment before a hit. `place` says which effect it is, and how many hits are to come.
    #[inline(always)]
    pub(crate) fn pause_for_forecast(&mut self, place: [usize; 2]) {
        if let Audience::Forecast(probe) = &mut self.audience
            && self.scratch.chain_depth == 0
            && probe.stopped_at.is_none()
        {
            probe.pause(self.state, place);
        }
    }
}

impl Probe {
    fn pause(&mut self, state: &State, place: [usize; 2]) {
        if self.pauses_to_pass != Some(0) {
            self.pauses_to_pass = self.pauses_to_pass.map(|left| left - 1);
            return;
        }
        let mut key = vec![place[0] as i64, place[1] as i64, state.context.damage];
        state
            .fighters
            .iter()
            .for_each(|fighter| describe(state, fighter, &mut key));
        key.extend(state.variables.entries.iter().map(|variable| variable.2));
        self.stopped_at = Some(((self.tally.clone(), key), self.branches.stop()));
    }
}
