//! A battle that takes commands in shorthand and keeps its events.

use affray::pack::Encounter;
use affray::{ActorView, Battle, CommandError, Event, KnownSkill, Setup, TargetForecast};

use super::{Log, dice, rules, script};

#[derive(Clone)]
pub struct Fight {
    pub battle: Battle,
    /// Every event so far.
    pub log: Log,
    setup: Setup,
    seed: u64,
}

impl Fight {
    /// Starts a line-up such as `"hero / cleric vs rat rat"`, with seed 1. The teams are `red`,
    /// `blue`, `green` and `gold`, and `pack` may use what is in `stock.toml`.
    #[track_caller]
    pub fn new(lineup: &str, pack: &str) -> Self {
        Self::staged(lineup, pack, |_| {})
    }

    /// Like [`new`](Self::new), with further keys of the encounter.
    #[track_caller]
    pub fn staged(lineup: &str, pack: &str, stage: impl FnOnce(&mut Encounter)) -> Self {
        let mut encounter = script::encounter(lineup);
        stage(&mut encounter);
        Self::start(Setup::new(&rules(pack), &encounter).unwrap(), 1)
    }

    /// Starts the only encounter of `pack`, with seed 1.
    #[track_caller]
    pub fn encounter(pack: &str) -> Self {
        let rules = rules(pack);
        let ids: Vec<_> = rules.pack().encounters.keys().collect();
        assert_eq!(ids.len(), 1, "encounters in the pack");
        Self::start(Setup::encounter(&rules, ids[0]).unwrap(), 1)
    }

    pub fn start(setup: Setup, seed: u64) -> Self {
        let mut events = Vec::new();
        let battle = setup.start(seed, &mut events);
        let log = Log::new(&battle, &events);
        Self {
            battle,
            log,
            setup,
            seed,
        }
    }

    /// The same fight from its start, with another seed.
    pub fn seed(&self, seed: u64) -> Self {
        Self::start(self.setup.clone(), seed)
    }

    /// Applies commands, separated by `; `, and gives their events up to the next decision.
    #[track_caller]
    pub fn play(&mut self, commands: &str) -> Log {
        let mut events = Vec::new();
        for line in commands.split("; ") {
            if let Err(error) = self.battle.apply(&script::command(line), &mut events) {
                panic!("`{line}` is refused: {error}\n{:#?}", self.log);
            }
        }
        self.keep(&events)
    }

    /// Waits for the command's actor, applies it, and gives the events of that turn only.
    #[track_caller]
    pub fn act(&mut self, command: &str) -> Log {
        self.wait_for(command.split(' ').next().unwrap());
        let events = self.play(command).0.into_iter();
        let is_same_turn = |event: &serde_json::Value| {
            event["event"] != "turn_started" && event["event"] != "round_started"
        };
        Log(events.take_while(is_same_turn).collect())
    }

    /// Has everyone else pass until `actor` must decide.
    #[track_caller]
    pub fn wait_for(&mut self, actor: &str) -> &mut Self {
        while self.waiting() != actor {
            self.pass(1);
        }
        self
    }

    /// Passes the next decisions, whoever's they are.
    #[track_caller]
    pub fn pass(&mut self, decisions: usize) -> Log {
        let start = self.log.0.len();
        for _ in 0..decisions {
            self.play(&format!("{} pass", self.waiting()));
        }
        Log(self.log.0[start..].to_vec())
    }

    /// Passes to the end of a round, and gives every turn until then, as in `"hero rat | rat hero"`.
    #[track_caller]
    pub fn order(&mut self, rounds: u32) -> String {
        while self.battle.outcome().is_none() && self.battle.round() <= rounds {
            self.pass(1);
        }
        let turns_of = |round| {
            let events = self.log.0.iter().filter(|event| event["round"] == round);
            Log(events.cloned().collect()).turns()
        };
        (1..=rounds).map(turns_of).collect::<Vec<_>>().join(" | ")
    }

    /// Lets the AI finish the battle.
    pub fn play_out(&mut self) -> Log {
        let mut events = Vec::new();
        self.battle.play_out(&mut events);
        self.keep(&events)
    }

    /// Gives the reason why a command is refused, having checked that trying it changed nothing.
    #[track_caller]
    pub fn refuse(&mut self, line: &str) -> CommandError {
        let (command, mut before, mut events) = (script::command(line), self.clone(), Vec::new());
        let Err(error) = self.battle.apply(&command, &mut events) else {
            panic!("`{line}` is accepted");
        };
        assert_eq!(self.battle.check(&command), Err(error.clone()));
        assert_eq!(events, []);
        assert_eq!(snapshot(&self.battle), snapshot(&before.battle));
        assert_eq!(self.clone().play_out(), before.play_out());
        error
    }

    /// The odds of a command, once its actor must decide.
    #[track_caller]
    pub fn forecast(&mut self, command: &str) -> Vec<TargetForecast> {
        self.wait_for(command.split(' ').next().unwrap());
        self.battle
            .forecast(&script::command(command))
            .unwrap()
            .targets
    }

    /// How many outputs the dice have given. Someone standing must know `probe`, as `dummy` does.
    #[track_caller]
    pub fn draws(&self) -> usize {
        let can_probe = |actor: &ActorView| {
            actor.is_standing() && actor.skills().any(|known| known.skill.id == "probe")
        };
        let prober = self
            .battle
            .actors()
            .find(can_probe)
            .expect("nobody can probe");
        let tosses = self.clone().act(&format!("{} probe", prober.id()));
        dice::position(self.seed, &tosses.numbers("status_applied", "duration"))
    }

    /// Who must decide.
    #[track_caller]
    pub fn waiting(&self) -> &str {
        self.battle
            .waiting_for()
            .expect("the battle has ended")
            .id()
    }

    #[track_caller]
    pub fn actor(&self, id: &str) -> ActorView<'_> {
        self.battle.actor(id).expect("no such actor")
    }

    #[track_caller]
    pub fn hp(&self, actor: &str) -> i32 {
        self.actor(actor).hp()
    }

    #[track_caller]
    pub fn at(&self, actor: &str) -> [f64; 2] {
        let point = self.actor(actor).at().expect("it has no position");
        [point.x, point.y]
    }

    #[track_caller]
    pub fn skill(&self, actor: &str, skill: &str) -> KnownSkill<'_> {
        self.actor(actor)
            .skills()
            .find(|known| known.skill.id == skill)
            .expect("no such skill")
    }

    /// An actor's statuses with their turns left, as in `"poison:2 curse:battle"`.
    #[track_caller]
    pub fn statuses(&self, actor: &str) -> String {
        let held = self
            .actor(actor)
            .statuses()
            .map(|held| match held.turns_left {
                Some(turns) => format!("{}:{turns}", held.status.id),
                None => format!("{}:battle", held.status.id),
            });
        held.collect::<Vec<_>>().join(" ")
    }

    fn keep(&mut self, events: &[Event]) -> Log {
        let log = Log::new(&self.battle, events);
        self.log.0.extend_from_slice(&log.0);
        log
    }
}

/// What a game can read of a battle, as text to compare.
pub fn snapshot(battle: &Battle) -> String {
    let mut text = format!(
        "{:?} {:?} {:?}",
        battle.round(),
        battle.outcome(),
        battle.legal_actions()
    );
    for actor in battle.actors() {
        let stats = ["atk", "def", "initiative"].map(|stat| actor.stat(stat));
        let statuses: Vec<_> = actor.statuses().collect();
        let skills: Vec<_> = actor.skills().collect();
        let resources: Vec<_> = actor.resources().collect();
        text += &format!("\n{actor:?} {stats:?} {statuses:?} {skills:?} {resources:?}");
        text += &format!(" {:?}", actor.at());
    }
    text
}
