//! Each kind of event as one short sentence.
//!
//! To word a new kind, add an arm to [`Narrator::sentence`]. Until then it is shown by its name and
//! fields, so nothing that happens is left out of the log.

use affray::{ActorId, ActorView, EventKind, Field, SkillId, StatusId, TeamId, View};
use anstyle::{AnsiColor, Style};

use crate::terminal::{BAD, FAINT, GOOD, NOTABLE, STRONG, counted, paint};

pub struct Narrator<'a> {
    battle: View<'a>,
}

impl<'a> Narrator<'a> {
    pub fn new(battle: View<'a>) -> Self {
        Self { battle }
    }

    /// `None` for an event that is not worth a line.
    #[rustfmt::skip]
    pub fn sentence(&self, event: &EventKind) -> Option<String> {
        use EventKind::*;
        let who = |actor| self.actor(actor);
        let hp = |actor| paint(FAINT, self.health(actor));
        Some(match *event {
            TurnStarted { .. } | StatusTicked { hp_delta: 0, .. } => return None,
            RoundStarted { round, .. } =>
                paint(STRONG, format_args!("Round {round}")),
            SkillUsed { actor, skill, .. } =>
                format!("{} uses {}.", who(actor), self.skill(skill)),
            Damaged { target, amount: 0, .. } =>
                format!("{} is immune.", who(target)),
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
            StatusApplied { target, status, duration: Some(turns), .. } =>
                format!("{} gets {} for {}.", who(target), self.status(status), counted(turns, "turn")),
            StatusApplied { target, status, duration: None, .. } =>
                format!("{} gets {} for the rest of the battle.", who(target), self.status(status)),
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
            BattleEnded { winner: Some(team), rounds, .. } =>
                format!("Victory for {} after {}.", self.team(team), counted(rounds, "round")),
            BattleEnded { winner: None, rounds, .. } =>
                format!("A draw after {}.", counted(rounds, "round")),
            _ => self.by_fields(event),
        })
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
            Field::Actor(actor) => self.actor(actor),
            Field::Team(team) => self.team(team),
            Field::Skill(skill) => self.skill(skill),
            Field::Status(status) => self.status(status),
            _ => return None,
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

    fn status(&self, status: StatusId) -> String {
        let name = (self.battle.ruleset().status(status)).map(|status| status.name);
        paint(NOTABLE, name.unwrap_or_default())
    }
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
