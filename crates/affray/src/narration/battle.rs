//! Picks the template for each event of a battle, and gathers its values.

use super::line::{Line, Sentence, Span, Tone};
use crate::battle::Field;
use crate::pack::{Countdown, Occasion, Point};
use crate::ruleset::text::wording::{self, Template};
use crate::{ActorId, Bearer, Cause, Event, EventKind, Place, SkillId, TeamId, View};

/// Tells one battle's events. Give it each as it happens, since it reads the battle at that moment.
#[derive(Clone, Debug, Default)]
pub struct Narrator {
    previous: Option<EventKind>,
    /// The triggers whose latest firing answered a hit, and so stands under that hit.
    reactions: Vec<Cause>,
    /// Whether the next event is of a team whose items the reader may not count.
    pub(super) is_stock_secret: bool,
}

/// An actor at the moment of an event.
pub(crate) struct Subject<'a> {
    pub name: &'a str,
    pub team: TeamId,
    pub place: Place,
    pub hp: i32,
    pub max_hp: i32,
    pub at: Option<Point>,
}

type Subjects<'a> = &'a dyn Fn(ActorId) -> Option<Subject<'a>>;

impl Narrator {
    /// One that has heard nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// `None` for an event that is not worth a line, or whose template is empty.
    pub fn tell(&mut self, event: &Event, battle: View) -> Option<Line> {
        self.tell_of(event, battle, &|actor| {
            battle.actor(actor).map(|actor| Subject {
                name: actor.name(),
                team: actor.team().handle(),
                place: actor.place(),
                hp: actor.hp(),
                max_hp: actor.max_hp(),
                at: actor.at(),
            })
        })
    }

    /// Reads the actors from `subjects`, and from `battle` only what play does not change.
    pub(crate) fn tell_of<'a>(
        &mut self,
        event: &Event,
        battle: View<'a>,
        subjects: Subjects<'a>,
    ) -> Option<Line> {
        let previous = self.previous.replace(event.kind.clone());
        if is_old_news(event, previous.as_ref(), subjects) {
            return None;
        }
        let mut telling = Telling {
            battle,
            subjects,
            is_stock_secret: self.is_stock_secret,
            sentence: Sentence::new(battle.ruleset().pack()),
        };
        telling.gather(&event.kind);
        let template = telling.template(event)?;
        Line::new(self.depth(event), telling.sentence.fill(template))
    }

    fn depth(&mut self, event: &Event) -> usize {
        match (&event.kind, event.cause) {
            (EventKind::RoundStarted { .. } | EventKind::BattleEnded { .. }, _) => 0,
            (EventKind::Triggered { on, .. }, cause) => {
                let is_reaction = !matches!(
                    on,
                    Occasion::BattleStart
                        | Occasion::TurnStart
                        | Occasion::TurnEnd
                        | Occasion::RoundStart
                        | Occasion::RoundEnd
                        | Occasion::BattleEnd
                        | Occasion::Expired
                        | Occasion::Leaving
                        | Occasion::SkillUsed
                );
                self.reactions.retain(|&known| known != cause);
                self.reactions.extend(is_reaction.then_some(cause));
                1 + usize::from(is_reaction)
            }
            (_, Cause::Trigger { .. }) => 2 + usize::from(self.reactions.contains(&event.cause)),
            (_, Cause::Skill(_) | Cause::Item(_) | Cause::Knockback(_)) => 2,
            _ => 1,
        }
    }
}

fn is_old_news(event: &Event, previous: Option<&EventKind>, subjects: Subjects) -> bool {
    use EventKind::*;
    match event.kind {
        // A turn may bring the same skill that does not reach many times over.
        OutOfReach { .. } => previous == Some(&event.kind),
        Damaged { amount: 0, .. } => {
            matches!(event.cause, Cause::Knockback(_)) || matches!(previous, Some(Absorbed { .. }))
        }
        StatusTicked { hp_delta, .. } => hp_delta == 0,
        StatusExpired { target: actor, .. } | MaxHpChanged { actor, .. } => !matches!(
            subjects(actor).map(|actor| actor.place),
            Some(Place::Standing | Place::Benched)
        ),
        _ => false,
    }
}

struct Telling<'a> {
    battle: View<'a>,
    subjects: Subjects<'a>,
    is_stock_secret: bool,
    sentence: Sentence<'a>,
}

impl<'a> Telling<'a> {
    /// Each field of the event under its own name, and the health of the last actor among them.
    fn gather(&mut self, event: &EventKind) {
        let mut subject = None;
        for (name, field) in event.fields() {
            if let Field::Actor(actor) = field {
                subject = (self.subjects)(actor);
            }
            let value = match (name, field) {
                ("resource", Field::Text(text)) => {
                    Some(Span::plain(self.battle.ruleset().resource_name(text)))
                }
                _ => self.span(field),
            };
            self.sentence.set(name, value);
        }
        if let Some(subject) = subject {
            let health = self
                .sentence
                .with("hp", subject.hp)
                .with("max_hp", subject.max_hp)
                .spans("health");
            self.sentence.set("health", health);
        }
    }

    fn span(&self, field: Field) -> Option<Span> {
        let rules = self.battle.ruleset();
        Some(match field {
            Field::Number(number) => Span::plain(number),
            Field::Decimal(number) => Span::decimal(number),
            Field::Word(text) | Field::Text(text) => Span::plain(text),
            Field::Point(point) => Span::point(point),
            Field::Actor(actor) => {
                let actor = (self.subjects)(actor)?;
                Span {
                    team: Some(actor.team.index()),
                    ..Span::plain(actor.name)
                }
            }
            Field::Team(team) => Span {
                team: Some(team.index()),
                ..Span::strong(self.battle.team(team)?.name())
            },
            Field::Skill(skill) => Span::strong(rules.skill(skill)?.name),
            Field::Status(status) => Span {
                tone: Tone::Notable,
                ..Span::plain(rules.status(status)?.name)
            },
            Field::Absent | Field::Flag(_) | Field::Path(_) | Field::Pp(_) | Field::Hp(_) => {
                return None;
            }
        })
    }

    /// An event's key is its name, unless it has several.
    fn template(&mut self, event: &Event) -> Option<Template<'a>> {
        use EventKind::*;
        let pack = self.battle.ruleset().pack();
        let key = match event.kind {
            SkillUsed { skill, .. } | ItemUsed { item: skill, .. }
                if self.own_text(skill).is_some() =>
            {
                return self.own_text(skill);
            }
            ItemUsed { .. } if self.is_stock_secret => "item_used_secretly",
            Damaged { .. } if matches!(event.cause, Cause::Knockback(_)) => "damaged_back",
            Damaged { amount: 0, .. } => "damaged_nothing",
            Damaged { critical: true, .. } => "damaged_critical",
            StatusApplied {
                duration,
                stacks,
                status,
                ..
            } => {
                self.show_stacks(stacks);
                match duration {
                    None if event.cause == Cause::Rules
                        && self.battle.definition.zoned.contains(&status) =>
                    {
                        if self.battle.definition.has_positions {
                            "status_applied_here"
                        } else {
                            "status_applied_aura"
                        }
                    }
                    None => "status_applied_lasting",
                    Some(_) if self.battle.rules_of(status).counts == Countdown::Rounds => {
                        "status_applied_rounds"
                    }
                    Some(_) => "status_applied",
                }
            }
            SharedStatusApplied {
                team,
                duration,
                stacks,
                status,
            } => {
                self.show_stacks(stacks);
                match (
                    team,
                    duration.filter(|_| self.battle.rules_of(status).counts == Countdown::Rounds),
                ) {
                    (Some(_), Some(_)) => "team_status_applied",
                    (Some(_), None) => "team_status_applied_lasting",
                    (None, Some(_)) => "field_status_applied",
                    (None, None) => "field_status_applied_lasting",
                }
            }
            SharedStatusExpired { team: Some(_), .. } => "team_status_expired",
            SharedStatusExpired { .. } => "field_status_expired",
            Cancelled {
                on: Occasion::SkillUsed,
                ..
            } => "cancelled_skill",
            Cancelled {
                on: Occasion::StatusGiven,
                ..
            } => "cancelled_status",
            Cancelled {
                on: Occasion::Missed | Occasion::Dodged,
                ..
            } => "cancelled_miss",
            Cancelled {
                on: Occasion::Step, ..
            } => "cancelled_step",
            Cancelled {
                on: Occasion::Downed,
                ..
            } => "cancelled_downing",
            ItemChanged { delta, .. } => self.by_sign(delta, "item_lost", "item_gained"),
            IntentShown { skill: None, .. } => "intent_shown_otherwise",
            IntentShown {
                target: Some(_), ..
            } => "intent_shown_aimed",
            ChoiceFailed { skill: None, .. } => "choice_failed_otherwise",
            ChoiceFailed {
                target: Some(_), ..
            } => "choice_failed_aimed",
            Charging { charge: 0.0, .. } => "casting",
            CooldownChanged { turns: 0, .. } => "cooldown_ended",
            StatusTicked { hp_delta, .. } => self.by_sign(hp_delta, "status_hurt", "status_healed"),
            ResourceChanged { delta: 0, .. } => return None,
            ResourceChanged { delta, amount, .. } => {
                self.sentence.with("now", amount);
                self.by_sign(delta, "resource_lost", "resource_gained")
            }
            TurnShifted { amount, .. } if self.battle.clock().is_some() => {
                self.time(amount.unsigned_abs().into());
                self.by_sign(amount, "delayed_on_clock", "hastened_on_clock")
            }
            TurnShifted { amount, .. } => self.by_sign(amount, "delayed", "hastened"),
            ClockSet { wait: 0, .. } => "clock_set_now",
            ClockAdvanced { now: time } | ClockSet { wait: time, .. } => {
                self.time(time);
                event.kind.name()
            }
            Moved { .. } if event.cause != Cause::Rules => "placed",
            Joined { actor, .. } => self.arrival(actor)?,
            SkillSwitched { enabled: true, .. } => "skill_enabled",
            SkillSwitched { .. } => "skill_disabled",
            ObjectiveMet { team, objective } => self.objective(team, objective)?,
            Triggered {
                actor,
                on,
                ref name,
            } => {
                return self.trigger(actor, on, name.as_deref(), event.cause);
            }
            Rolled {
                target: Some(_), ..
            } => "rolled_for_target",
            Redirected {
                amount: Some(_), ..
            } => "redirected_share",
            Shielded { amount: 0, .. } => return None,
            Shielded { amount, shield, .. } if amount != shield => {
                self.by_sign(amount, "shield_shrank", "shield_grew")
            }
            Absorbed { shield: 0, .. } => "shield_broke",
            BattleEnded {
                winner: Some(_), ..
            } => "victory",
            BattleEnded { .. } => "draw",
            _ => event.kind.name(),
        };
        Some(wording::template(pack, key))
    }

    fn trigger(
        &mut self,
        actor: ActorId,
        on: Occasion,
        name: Option<&str>,
        cause: Cause,
    ) -> Option<Template<'a>> {
        let bearer = if let Cause::Trigger { bearer, .. } = cause {
            bearer
        } else {
            Bearer::Actor
        };
        let is_shared = matches!(bearer, Bearer::Team | Bearer::Field)
            || matches!(bearer, Bearer::Status(status) if self.battle.is_shared(status));
        let key = match name.or(self.bearer_name(bearer)) {
            Some(name) => {
                self.sentence.with("name", name);
                if is_shared {
                    "triggered_shared"
                } else {
                    "triggered"
                }
                .into()
            }
            None if bearer == Bearer::Actor => Some(format!("triggered_{}", on.name()))
                .filter(|key| wording::is_key(key) && !self.battle.watches(actor, on))
                .unwrap_or("triggered_otherwise".into()),
            // A rule of the game with no name is told by what it does.
            None => return None,
        };
        Some(wording::template(self.battle.ruleset().pack(), &key))
    }

    fn show_stacks(&mut self, stacks: u32) {
        if stacks > 1 {
            let stacked = self.sentence.spans("stacked");
            self.sentence.set("status", stacked);
        }
    }

    fn own_text(&self, skill: SkillId) -> Option<Template<'a>> {
        let (ruleset, pack) = (self.battle.ruleset(), self.battle.ruleset().pack());
        let table = if ruleset.rules().item_of(skill).is_some() {
            &pack.items
        } else {
            &pack.skills
        };
        let text = table.get(ruleset.skill(skill)?.id)?.text.as_deref()?;
        Some(Template::of_pack(pack, text))
    }

    fn by_sign(&mut self, change: i32, loss: &'static str, gain: &'static str) -> &'static str {
        self.sentence.with("amount", change.unsigned_abs());
        if change < 0 { loss } else { gain }
    }

    /// As in "0.25 s" or "1 h 30 min".
    fn time(&mut self, milliseconds: i64) {
        let seconds = (milliseconds % 60_000) as f64 / 1000.0;
        let units = [
            ("hours", (milliseconds / 3_600_000) as f64),
            ("minutes", (milliseconds / 60_000 % 60) as f64),
            ("seconds", seconds),
        ];
        let shown = units
            .into_iter()
            .filter(|&(unit, count)| count > 0.0 || (unit, milliseconds) == ("seconds", 0));
        let parts: Vec<_> = shown
            .map(|(unit, count)| self.sentence.with("count", count).spans(unit))
            .collect();
        self.sentence.set("time", parts.join(&Span::plain(" ")));
    }

    fn arrival(&mut self, actor: ActorId) -> Option<&'static str> {
        let actor = (self.subjects)(actor)?;
        self.sentence.set("at", actor.at.map(Span::point));
        Some(match (actor.place, actor.at) {
            (Place::Benched, _) => "joined_bench",
            (_, Some(_)) => "joined_at",
            _ => "joined",
        })
    }

    fn objective(&mut self, team: TeamId, index: u32) -> Option<&'static str> {
        let objective = self.battle.team(team)?.objectives().get(index as usize)?;
        if let Some(id) = &objective.down {
            let leader = self
                .battle
                .actor(id)
                .and_then(|leader| self.span(Field::Actor(leader.handle())));
            let key = if leader.is_some() {
                "objective_leader"
            } else {
                "objective_leaders"
            };
            self.sentence
                .set("leader", [leader.unwrap_or(Span::plain(id))]);
            return Some(key);
        }
        self.sentence
            .set("rounds", objective.survive.map(Span::plain));
        self.sentence.set(
            "at",
            objective
                .reach
                .as_ref()
                .and_then(|area| area.at)
                .map(Span::point),
        );
        Some(if objective.survive.is_some() {
            "objective_survive"
        } else {
            "objective_reach"
        })
    }

    /// A trigger with no name goes by that of what it is on.
    fn bearer_name(&self, bearer: Bearer) -> Option<&'a str> {
        let rules = self.battle.ruleset();
        match bearer {
            Bearer::Status(status) => rules.status(status),
            Bearer::Equipment(piece) => rules.equipment(piece),
            Bearer::Ability(ability) => rules.ability(ability),
            Bearer::Skill(skill) => rules.skill(skill),
            Bearer::Actor | Bearer::Team | Bearer::Field | Bearer::Rules => None,
        }
        .map(|bearer| bearer.name)
    }
}
