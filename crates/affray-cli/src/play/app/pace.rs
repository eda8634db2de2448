//! What happens as time passes: the AI takes its turns at a pace that can be read, and a battle's clock runs.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use affray::ai::AiPlayer;
use affray::campaign::CampaignCommand;
use affray::{ActorView, Battle, Command};

use super::{App, Notice, Overlay};
use crate::play::words;

/// The milliseconds between two moves of the AI, at each speed.
const DELAYS: [u64; 5] = [1600, 800, 400, 150, 0];
const USUAL_SPEED: usize = 1;
/// How long a frame waits for a search, so that a short one causes no flicker.
const PATIENCE: Duration = Duration::from_millis(20);

pub struct Pace {
    speed: usize,
    pub is_paused: bool,
    /// Since the last move that was told.
    waited: Duration,
    /// The time on a battle's clock, which the battle hears of only when it matters.
    now: Duration,
    thought: Option<Thought>,
}

/// A search runs on its own thread, so that keys and signals are heard however long it takes.
struct Thought {
    answer: Receiver<Option<Command>>,
    is_hint: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            speed: USUAL_SPEED,
            is_paused: false,
            waited: Duration::ZERO,
            now: Duration::ZERO,
            thought: None,
        }
    }
}

impl Pace {
    pub fn restart(&mut self, clock: Option<i64>, is_watching: bool) {
        self.carry_on(true);
        self.now = millis(clock.unwrap_or(0));
        self.is_paused = clock.is_some() && !is_watching;
    }

    /// After a move, which makes any thought about the moment before it useless.
    pub fn carry_on(&mut self, should_unpause: bool) {
        (self.waited, self.thought) = (Duration::ZERO, None);
        self.is_paused &= !should_unpause;
    }

    pub fn change_speed(&mut self, by: isize) -> String {
        self.speed = self.speed.saturating_add_signed(by).min(DELAYS.len() - 1);
        format!("Speed {} of {}", self.speed + 1, DELAYS.len())
    }

    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    fn think(&mut self, player: AiPlayer, battle: Battle, seed: u64, is_hint: bool) {
        let (sender, answer) = mpsc::channel();
        thread::spawn(move || sender.send(player.choose(&battle, seed)));
        self.thought = Some(Thought { answer, is_hint });
    }
}

fn millis(count: i64) -> Duration {
    Duration::from_millis(count.try_into().unwrap_or(0))
}

impl App {
    /// The actor whose move is the AI's to make now.
    pub fn ai_actor(&self) -> Option<ActorView<'_>> {
        let battle = (self.battle()).filter(|_| !self.menus.is_offer && self.playback.is_none())?;
        let actor = battle.waiting_for()?;
        let waits_for_real_time =
            battle.view().is_waiting_for_time() && actor.due_at().is_some() && !self.is_watching();
        (!waits_for_real_time && !self.is_players(actor.team())).then_some(actor)
    }

    /// Whether there is something to show before the player is asked again.
    pub fn is_busy(&self) -> bool {
        self.playback.is_some() || self.ai_actor().is_some()
    }

    /// The time in a battle with a clock.
    pub fn clock(&self) -> Option<i64> {
        let now = i64::try_from(self.pace.now.as_millis()).unwrap_or(i64::MAX);
        Some(self.battle()?.view().clock()?.max(now))
    }

    /// What brings the battle up to that time.
    pub fn clock_command(&self) -> Option<CampaignCommand> {
        self.battle()?.waiting_for()?;
        Some(Command::advance_clock(self.clock()?).into())
    }

    /// Whether a battle is on show that has not been seen to end.
    pub fn is_on(&self) -> bool {
        self.playback.is_some() || self.battle().is_some_and(|it| it.outcome().is_none())
    }

    /// Says whether the frame may have changed.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        if self.hear_thought() {
            return true;
        }
        if !self.is_on() || self.pace.is_paused || self.overlay.is_some() || self.menus.is_offer {
            return false;
        }
        if self.is_busy() {
            // The AI's choices for a declared round are no moves to follow.
            let is_choosing = self.ai_actor().is_some()
                && !self.is_watching()
                && self.battle().is_some_and(|it| it.view().is_declaring());
            self.pace.waited += elapsed;
            let is_due = self.pace.waited >= Duration::from_millis(DELAYS[self.pace.speed]);
            return (is_due || is_choosing) && self.step();
        }
        let Some(now) = self.clock() else {
            return false;
        };
        self.pace.now = self.pace.now.max(millis(now)) + elapsed;
        let legal = self.battle().and_then(Battle::legal_actions);
        let due = legal.and_then(|legal| legal.next_due);
        if let Some(due) = due.filter(|&due| self.pace.now >= millis(due)) {
            // No further, or a slow frame would put off every later turn.
            self.pace.now = millis(due.max(now));
            self.let_happen(Command::advance_clock(due.max(now)));
            self.pace.waited = Duration::MAX / 2;
        }
        true
    }

    /// Has the AI make its move without further delay. Says whether it had one to make.
    pub fn step(&mut self) -> bool {
        if self.show_next_turn() {
            return true;
        }
        let (Some(actor), Some(battle)) = (self.ai_actor(), self.battle()) else {
            return false;
        };
        match self.players.of(actor.team().id()) {
            _ if self.pace.is_thinking() => return false,
            player @ AiPlayer::Search { .. } => {
                self.pace.think(player, battle.clone(), self.seed, false)
            }
            player => self.make_move(player.choose(battle, self.seed)),
        }
        true
    }

    fn make_move(&mut self, command: Option<Command>) {
        let told = self.log.len();
        command.into_iter().for_each(|it| self.let_happen(it));
        if self.log.len() > told {
            self.pace.carry_on(false);
        }
    }

    pub fn ask_for_hint(&mut self) {
        if self.menus.focus.is_some() {
            let problem = "a tip is only for the actor who is asked next";
            return self.notice = Some(Notice::Problem(problem.into()));
        }
        let battle = self.battle().filter(|_| self.menu.auto.is_some());
        if let Some(battle) = battle.filter(|_| !self.pace.is_thinking()) {
            (self.pace).think(AiPlayer::SEARCH, battle.clone(), self.seed, true);
        }
    }

    fn hear_thought(&mut self) -> bool {
        let is_asking = matches!(
            self.overlay,
            Some(Overlay::ConfirmQuit | Overlay::SaveAs { .. })
        );
        let Some(thought) = self.pace.thought.take_if(|_| !is_asking) else {
            return false;
        };
        match thought.answer.recv_timeout(PATIENCE) {
            Ok(command) if thought.is_hint => {
                let hint = self.battle().zip(command);
                self.notice =
                    hint.map(|(battle, it)| Notice::News(words::hint(battle.view(), &it)));
            }
            Ok(command) => self.make_move(command),
            Err(RecvTimeoutError::Timeout) => {
                self.pace.thought = Some(thought);
                return false;
            }
            Err(RecvTimeoutError::Disconnected) => panic!("the search gave no answer"),
        }
        true
    }
}
