//! A declared round happens within one command. This shows it afterwards, a turn at a time.

use std::collections::VecDeque;

use affray::campaign::CampaignCommand;
use affray::{Battle, Command, Decision, Event, EventKind, View};

use super::App;

pub struct Playback {
    before: Battle,
    command: Command,
    /// The first is on show.
    stops: VecDeque<Stop>,
}

/// The moment at which one of the command's turns starts.
struct Stop {
    turns_before: usize,
    log_len: usize,
}

impl Playback {
    /// For a command that is about to be given, if it could set a round going.
    pub fn prepare(battle: Option<&Battle>, command: &CampaignCommand) -> Option<Self> {
        let (battle, CampaignCommand::Battle(command)) = (battle?, command) else {
            return None;
        };
        // A round that has stopped for a replacement goes on with the answer.
        let may_play_turns = battle.view().is_declaring()
            || battle.legal_actions()?.decision == Decision::Replacement;
        may_play_turns.then(|| Self {
            before: battle.clone(),
            command: command.clone(),
            stops: VecDeque::new(),
        })
    }

    pub fn round(&self) -> u32 {
        self.before.round()
    }
}

impl App {
    /// After the command, which found the log `log_len` long. It stops only where there is news on both sides.
    pub(super) fn play_back(&mut self, playback: Option<Playback>, mut log_len: usize) {
        self.playback = playback.map(|mut playback| {
            for (turns_before, &start) in self.log.turn_starts.iter().enumerate() {
                if log_len < start && start < self.log.len() {
                    log_len = start;
                    (playback.stops).push_back(Stop {
                        turns_before,
                        log_len,
                    });
                }
            }
            playback
        });
        self.show_stop();
    }

    /// Says whether a round was being shown.
    pub(super) fn show_next_turn(&mut self) -> bool {
        let Some(playback) = &mut self.playback else {
            return false;
        };
        playback.stops.pop_front();
        self.show_stop();
        self.pace.carry_on(false);
        self.show_top();
        true
    }

    pub(super) fn end_playback(&mut self) {
        self.playback = None;
        self.show_stop();
    }

    fn show_stop(&mut self) {
        self.playback.take_if(|it| it.stops.is_empty());
        self.log.held_at = self.playback.as_ref().map(|it| it.stops[0].log_len);
    }

    /// Looks at the battle as it is on show. A moment within a command cannot be kept, so it is played again.
    pub fn on_stage<T>(&self, mut look: impl FnMut(View) -> T) -> Option<T> {
        let mut seen = None;
        if let Some(playback) = &self.playback {
            let mut turns = 0;
            let mut watch = |event: Event, battle: View| {
                if matches!(event.kind, EventKind::TurnStarted { .. }) {
                    if turns == playback.stops[0].turns_before {
                        seen = Some(look(battle));
                    }
                    turns += 1;
                }
            };
            let mut again = playback.before.clone();
            again.apply(&playback.command, &mut watch).ok()?;
        }
        seen.or_else(|| Some(look(self.battle()?.view())))
    }
}
