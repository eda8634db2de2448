//! Each kind of event as one short sentence.
//!
//! To word a new kind, add an arm to [`Narrator::sentence`]. Until then it is shown by its name and
//! fields, so nothing that happens is left out of the log.

use affray::pack::{Occasion, Point};
use affray::{
    ActorId, ActorView, Bearer, Cause, Event, EventKind, Field, Place, SkillId, StatusId, TeamId,
    View, printable,
};
use anstyle::{AnsiColor, Style};

use crate::terminal::{BAD, FAINT, GOOD, NOTABLE, STRONG, counted, paint};

pub struct Narrator<'a> {
    battle: View<'a>,
    /// A shield has just taken some of a hit, so a hit for 0 needs no line of its own.
    follows_absorption: bool,
}

impl<'a> Narrator<'a> {
    pub fn new(battle: View<'a>, previous: Option<&EventKind>) -> Self {
        Self {
            battle,
            follows_absorption: matches!(previous, Some(EventKind::Absorbed { .. })),
        }
    }

    /// `None` for an event that is not worth a line.
    #[rustfmt::skip]
    pub fn sentence(&self, event: &Event) -> Option<String> {
        use EventKind::*;
        let who = |actor| self.actor(actor);
        let hp = |actor| paint(FAINT, self.health(actor));
        let is_knockback = matches!(event.cause, Cause::Knockback(_));
        Some(match event.kind {
            TurnStarted { .. } | StatusTicked { hp_delta: 0, .. } => return None,
            StatusExpired { target: actor, .. } | MaxHpChanged { actor, .. } if self.is_out(actor) => return None,
            RoundStarted { round, .. } =>
                paint(STRONG, format_args!("Round {round}")),
            SkillUsed { actor, skill, .. } =>
                format!("{} uses {}.", who(actor), self.skill(skill)),
            Damaged { amount: 0, .. } if is_knockback => return None,
            Damaged { actor, target, amount, .. } if is_knockback =>
                format!("{} takes {} damage back from {} {}.", who(target), paint(BAD, amount), who(actor), hp(target)),
            Damaged { amount: 0, .. } if self.follows_absorption => return None,
            Damaged { target, amount: 0, .. } =>
                format!("{} takes no damage.", who(target)),
            Damaged { target, amount, critical: false, .. } =>
                format!("{} takes {} damage {}.", who(target), paint(BAD, amount), hp(target)),
            Damaged { target, amount, critical: true, .. } =>
                format!("{} takes {} damage {}.", who(target), paint(BAD.bold(), format_args!("{amount} critical")), hp(target)),
            Healed { target, amount, .. } =>
                format!("{} regains {} HP {}.", who(target), paint(GOOD, amount), hp(target)),
            Missed { target, .. } =>
                format!("It misses {}.", who(target)),
            Downed { actor, .. } =>
                format!("{} is {}.", who(actor), paint(BAD.bold(), "down")),
            StatusApplied { target, status, duration: Some(turns), stacks, .. } =>
                format!("{} gets {} for {}.", who(target), self.stacked(status, stacks), counted(turns, "turn")),
            StatusApplied { target, status, duration: None, stacks, .. } =>
                format!("{} gets {} for the rest of the battle.", who(target), self.stacked(status, stacks)),
            StatusTicked { target, status, hp_delta: lost @ ..0, .. } =>
                format!("{} loses {} HP to {} {}.", who(target), paint(BAD, lost.unsigned_abs()), self.status(status), hp(target)),
            StatusTicked { target, status, hp_delta: gained, .. } =>
                format!("{} regains {} HP from {} {}.", who(target), paint(GOOD, gained), self.status(status), hp(target)),
            StatusExpired { target, status, .. } =>
                format!("{} ends for {}.", self.status(status), who(target)),
            ActionPrevented { actor, status, .. } =>
                format!("{} loses the turn to {}.", who(actor), self.status(status)),
            Passed { actor, .. } =>
                format!("{} passes.", who(actor)),
            PpDepleted { actor, skill, .. } =>
                format!("{} has no uses of {} left.", who(actor), self.skill(skill)),
            Swapped { actor, with, .. } =>
                format!("{} trades places with {} {}.", who(actor), who(with), hp(with)),
            Replaced { actor, with, .. } =>
                format!("{} {} steps in for {}.", who(with), hp(with), who(actor)),
            Captured { actor, target, .. } =>
                format!("{} captures {}.", who(actor), who(target)),
            CaptureFailed { actor, target, chance, .. } =>
                format!("{} fails to capture {} ({chance}% chance).", who(actor), who(target)),
            Dodged { target, .. } =>
                format!("{} dodges.", who(target)),
            MaxHpChanged { actor, max_hp, .. } =>
                format!("{} now has at most {max_hp} HP {}.", who(actor), hp(actor)),
            Charging { actor, skill, charge, needed, .. } =>
                format!("{} charges {} ({} of {} turns).", who(actor), self.skill(skill), short(charge), short(needed)),
            OutOfReach { actor, skill, target, .. } =>
                format!("{} cannot reach {} with {}.", who(actor), who(target), self.skill(skill)),
            Moved { actor, to, .. } if event.cause != Cause::Rules =>
                format!("{} is put at {}.", who(actor), place(to)),
            Moved { actor, from, to, .. } =>
                format!("{} moves from {} to {}.", who(actor), place(from), place(to)),
            Pushed { target, to, .. } =>
                format!("{} is pushed to {}.", who(target), place(to)),
            Joined { actor, team, .. } =>
                format!("{} {} joins {}{}.", who(actor), hp(actor), self.team(team), self.whereabouts(actor)),
            Left { actor, .. } =>
                format!("{} leaves the battle.", who(actor)),
            TeamChanged { actor, team, .. } =>
                format!("{} goes over to {}.", who(actor), self.team(team)),
            SkillSwitched { actor, skill, enabled: true, .. } =>
                format!("{} may now use {}.", who(actor), self.skill(skill)),
            SkillSwitched { actor, skill, enabled: false, .. } =>
                format!("{} may no longer use {}.", who(actor), self.skill(skill)),
            ObjectiveMet { team, objective, .. } =>
                format!("Objective met for {}{}.", self.team(team), self.objective(team, objective).unwrap_or_default()),
            AiRefused { actor, code, .. } =>
                format!("The AI of {} gives a command that is refused [{code}].", who(actor)),
            ChainCut { .. } =>
                "A chain of reactions is cut short.".into(),
            ItemUsed { actor, item, left, .. } =>
                format!("{} uses {} {}.", who(actor), self.skill(item), paint(FAINT, format_args!("({left} left)"))),
            Triggered { actor, on, ref name, .. } =>
                self.trigger(actor, on, name.as_deref(), event.cause),
            EffectFailed { target, .. } =>
                format!("It has no effect on {}.", who(target)),
            StatusResisted { target, status, .. } =>
                format!("{} is immune to {}.", who(target), self.status(status)),
            Revived { target, .. } =>
                format!("{} is {} {}.", who(target), paint(GOOD.bold(), "revived"), hp(target)),
            Shielded { target, amount, shield, .. } if amount == shield =>
                format!("{} gains a shield of {}.", who(target), paint(GOOD, amount)),
            Shielded { target, amount, shield, .. } =>
                format!("{}'s shield grows by {} to {shield}.", who(target), paint(GOOD, amount)),
            Absorbed { target, amount, shield: 0, .. } =>
                format!("{}'s shield absorbs {amount} and breaks.", who(target)),
            Absorbed { target, amount, shield, .. } =>
                format!("{}'s shield absorbs {amount} {}.", who(target), paint(FAINT, format_args!("({shield} left)"))),
            ResourceChanged { target, ref resource, delta, amount, .. } =>
                format!("{} {} {} {} {}.", who(target), if delta < 0 { "loses" } else { "gains" }, delta.unsigned_abs(),
                    printable(resource), paint(FAINT, format_args!("(now {amount})"))),
            PpRestored { target, skill, pp, .. } =>
                format!("{} now has {} of {}.", who(target), counted(pp, "use"), self.skill(skill)),
            Guarding { actor, percent, .. } =>
                format!("{} guards against {percent}% of each hit.", who(actor)),
            Covering { actor, target, .. } =>
                format!("{} covers {}.", who(actor), who(target)),
            Covered { actor, target, .. } =>
                format!("{} steps in front of {}.", who(actor), who(target)),
            Taunted { actor, target, turns, .. } =>
                format!("{} must attack {} for {}.", who(target), who(actor), counted(turns, "turn")),
            TurnShifted { target, amount: lost @ ..0, .. } =>
                format!("{} is delayed by {}.", who(target), self.shift(lost)),
            TurnShifted { target, amount, .. } =>
                format!("{} is hastened by {}.", who(target), self.shift(amount)),
            ClockAdvanced { now, .. } =>
                paint(FAINT, format_args!("The clock moves on to {}.", duration(now))),
            ClockSet { target, wait: 0, .. } =>
                format!("{}'s next turn is due at once.", who(target)),
            ClockSet { target, wait, .. } =>
                format!("{}'s next turn is due in {}.", who(target), duration(wait)),
            Ambushed { actor, .. } =>
                format!("{} springs an {}.", who(actor), paint(NOTABLE, "ambush")),
            Fled { actor, .. } =>
                format!("{} {}.", who(actor), paint(NOTABLE, "flees")),
            HelpCalled { actor, .. } =>
                format!("{} calls for help.", who(actor)),
            Waited { actor, .. } =>
                format!("{} waits.", who(actor)),
            BattleEnded { winner: Some(team), rounds, .. } =>
                format!("Victory for {} after {}.", self.team(team), counted(rounds, "round")),
            BattleEnded { winner: None, rounds, .. } =>
                format!("A draw after {}.", counted(rounds, "round")),
            _ => self.by_fields(&event.kind),
        })
    }

    /// A trigger goes by its own name, or else by the status or equipment that it is on.
    fn trigger(&self, owner: ActorId, on: Occasion, name: Option<&str>, cause: Cause) -> String {
        let rules = self.battle.ruleset();
        let bearer = match cause {
            Cause::Trigger {
                bearer: Bearer::Status(status),
                ..
            } => rules.status(status),
            Cause::Trigger {
                bearer: Bearer::Equipment(piece),
                ..
            } => rules.equipment(piece),
            _ => None,
        };
        let owner = self.actor(owner);
        if let Some(name) = name.or(bearer.map(|bearer| bearer.name)) {
            return format!("{owner}'s {} triggers.", paint(NOTABLE.bold(), name));
        }
        let occasion = match on {
            Occasion::BattleStart => "taking the field",
            Occasion::TurnStart => "the start of the turn",
            Occasion::TurnEnd => "the end of the turn",
            Occasion::HitDealt => "landing a hit",
            Occasion::HitTaken => "being hit",
            Occasion::DownedOther => "downing someone",
            Occasion::Downed => "being downed",
            Occasion::HpBelow => "the loss of HP",
            other => other.name(),
        };
        format!("{owner} reacts to {occasion}.")
    }

    /// As in "capture failed: actor Hero, target Slime, chance 40."
    fn by_fields(&self, event: &EventKind) -> String {
        let fields: Vec<_> = (event.fields().into_iter())
            .filter_map(|(key, field)| Some(format!("{key} {}", self.field(field)?)))
            .collect();
        let colon = if fields.is_empty() { "" } else { ": " };
        format!(
            "{}{colon}{}.",
            event.name().replace('_', " "),
            fields.join(", ")
        )
    }

    /// `None` for what does not fit in a sentence.
    fn field(&self, field: Field) -> Option<String> {
        Some(match field {
            Field::Flag(flag) => flag.to_string(),
            Field::Number(number) => number.to_string(),
            Field::Decimal(number) => short(number),
            Field::Word(word) => word.into(),
            Field::Text(text) => printable(text).into(),
            Field::Point(point) => place(point),
            Field::Actor(actor) => self.actor(actor),
            Field::Team(team) => self.team(team),
            Field::Skill(skill) => self.skill(skill),
            Field::Status(status) => self.status(status),
            _ => return None,
        })
    }

    /// How far a turn was moved, either way.
    fn shift(&self, amount: i32) -> String {
        let amount = amount.unsigned_abs();
        match self.battle.clock() {
            Some(_) => duration(amount.into()),
            None => format!("{amount} initiative"),
        }
    }

    /// Nobody needs telling that the statuses of such an actor have ended.
    fn is_out(&self, actor: ActorId) -> bool {
        let place = self.battle.actor(actor).map(ActorView::place);
        matches!(
            place,
            Some(Place::Downed | Place::Captured | Place::Left | Place::Fled)
        )
    }

    fn whereabouts(&self, actor: ActorId) -> String {
        match self
            .battle
            .actor(actor)
            .map(|actor| (actor.place(), actor.position()))
        {
            Some((Place::Benched, _)) => " on the bench".into(),
            Some((_, Some(at))) => format!(" at {}", place(at)),
            _ => String::new(),
        }
    }

    /// What was achieved, as the end of a sentence.
    fn objective(&self, team: TeamId, index: u32) -> Option<String> {
        let encounter = self
            .battle
            .ruleset()
            .pack()
            .encounters
            .get(self.battle.id())?;
        let objective = encounter
            .teams
            .get(team.index())?
            .objectives
            .get(index as usize)?;
        Some(if let Some(id) = &objective.down {
            match self.battle.actor(id) {
                Some(leader) => format!(": {} is defeated", self.actor(leader.handle())),
                None => format!(": every {} is defeated", printable(id)),
            }
        } else if let Some(rounds) = objective.survive {
            format!(": holding out for {}", counted(rounds, "round"))
        } else {
            format!(": reaching {}", place(objective.reach.as_ref()?.at?))
        })
    }

    fn actor(&self, actor: ActorId) -> String {
        let named = |actor: ActorView| paint(team_style(actor.team().handle()), actor.name());
        self.battle.actor(actor).map(named).unwrap_or_default()
    }

    fn health(&self, actor: ActorId) -> String {
        let shown = |actor: ActorView| format!("({}/{} HP)", actor.hp(), actor.max_hp());
        self.battle.actor(actor).map(shown).unwrap_or_default()
    }

    fn team(&self, team: TeamId) -> String {
        let name = self.battle.team(team).map(|team| team.name());
        paint(team_style(team).bold(), name.unwrap_or_default())
    }

    fn skill(&self, skill: SkillId) -> String {
        let name = self.battle.ruleset().skill(skill).map(|skill| skill.name);
        paint(STRONG, name.unwrap_or_default())
    }

    fn stacked(&self, status: StatusId, stacks: u32) -> String {
        match stacks {
            ..=1 => self.status(status),
            _ => format!("{} ×{stacks}", self.status(status)),
        }
    }

    fn status(&self, status: StatusId) -> String {
        let name = (self.battle.ruleset().status(status)).map(|status| status.name);
        paint(NOTABLE, name.unwrap_or_default())
    }
}

/// A position as a script writes it, to two decimals at most.
pub fn place(point: Point) -> String {
    format!("[{}, {}]", short(point.x), short(point.y))
}

/// As in "0.25 s" or "1 h 30 min".
fn duration(milliseconds: i64) -> String {
    let (hours, minutes) = (milliseconds / 3_600_000, milliseconds / 60_000 % 60);
    let seconds = (milliseconds % 60_000) as f64 / 1000.0;
    let parts = [
        (hours > 0).then(|| format!("{hours} h")),
        (minutes > 0).then(|| format!("{minutes} min")),
        (seconds > 0.0 || milliseconds == 0).then(|| format!("{seconds} s")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn short(number: f64) -> String {
    // Adding 0 turns -0 into 0.
    ((number * 100.0).round() / 100.0 + 0.0).to_string()
}

/// Red, green and yellow are left for damage, healing and statuses.
pub fn team_style(team: TeamId) -> Style {
    const COLOURS: [AnsiColor; 4] = [
        AnsiColor::Cyan,
        AnsiColor::Magenta,
        AnsiColor::BrightBlue,
        AnsiColor::BrightMagenta,
    ];
    COLOURS[team.index() % COLOURS.len()].on_default()
}
