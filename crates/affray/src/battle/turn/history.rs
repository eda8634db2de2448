//! Keeps a battle's last few rounds.

use std::sync::Arc;

use crate::battle::engine::Engine;
use crate::battle::state::ActorId;
use crate::battle::state::memory::ActionRecord;
use crate::ruleset::SkillId;

impl Engine<'_> {
    pub(crate) fn record_action(&mut self, actor: ActorId, skill: SkillId, targets: &[ActorId]) {
        if self.definition.recall.rounds {
            let record = |(index, &target)| ActionRecord {
                actor,
                skill,
                target,
                is_first: index == 0,
            };
            self.state
                .records
                .extend(targets.iter().enumerate().map(record));
        }
    }

    /// Keeps the round that has just ended, as the whole state without its own history.
    pub(crate) fn remember_round(&mut self) {
        let limit = self.definition.rules().settings.history;
        let mut history = std::mem::take(&mut self.state.history);
        if limit > 0 {
            let oldest = (history.len() == limit)
                .then(|| history.pop_back())
                .flatten();
            let mut snapshot = oldest.unwrap_or_default();
            Arc::make_mut(&mut snapshot).clone_from(self.state);
            history.push_front(snapshot);
        }
        self.state.history = history;
        self.state.records.clear();
    }
}
