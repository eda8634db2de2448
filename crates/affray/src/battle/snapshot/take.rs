//! Writes a battle down.

use super::format::*;
use crate::battle::dice::{SavedDice, SavedSeed};
use crate::battle::state::memory::{ActionRecord, Mark};
use crate::battle::state::{ActorId, Arrival, Chosen, Fighter, Holder, Phase, TeamId, memory};
use crate::battle::view::View;
use crate::battle::{Battle, Cause, Sign};
use crate::gather::Gather;
use crate::pack::{self, Embedded, Map, Percent};
use crate::ruleset::actor::extras::Extras;
use crate::ruleset::space::ground::Ground;
use crate::ruleset::{Bearer, SkillId};

impl Battle {
    pub(crate) fn snapshot(&self) -> SavedBattle {
        SavedBattle {
            id: self.definition.id.clone(),
            encounter: Embedded(self.view().empty_encounter()),
            is_open_plane: matches!(self.definition.encounter.ground, Ground::Plane(None)),
            seed: SavedSeed(self.seed),
            play: self.play_snapshot(),
        }
    }

    pub(crate) fn play_snapshot(&self) -> SavedPlay {
        let definition = self
            .definition
            .actors
            .iter()
            .map(|entry| SavedActorDefinition {
                id: entry.id.to_string(),
                first_team: self.view().team_id(entry.first_team),
                original: entry
                    .original
                    .as_ref()
                    .map(|own| Embedded(own.spec(self.definition.rules()))),
                member: Embedded(entry.blueprint.spec(self.definition.rules())),
            });
        SavedPlay {
            dice: Some(SavedDice(self.dice.clone())),
            cast: definition.collect(),
            state: self.view().saved_state(),
        }
    }
}

impl View<'_> {
    pub(crate) fn empty_encounter(self) -> pack::Encounter {
        let (pack, encounter) = (self.ruleset().pack(), &self.definition.encounter);
        let mut written = encounter.written(pack).clone();
        for team in &mut written.teams {
            (team.members, team.bench, team.items) = Default::default();
            team.starts_empty = Some(true);
        }
        let usual = || pack.rules.as_ref()?.schedule.clone();
        written.schedule = Some(written.schedule.or_else(usual).unwrap_or_default());
        if let Some((written, scaling)) = written.scaling.as_mut().zip(encounter.scaling.as_ref()) {
            written.min = Some(Percent(scaling.percent.into()));
            written.max = written.min;
        }
        written
    }

    fn team_id(self, team: TeamId) -> String {
        self.definition.team(team).id.clone()
    }

    fn saved_end(self, winner: Option<TeamId>) -> SavedEnd {
        SavedEnd {
            winner: winner.map(|team| self.team_id(team)),
        }
    }

    pub(crate) fn saved_state(self) -> SavedState {
        let (state, items) = (self.state, &self.definition.rules().items);
        let mut stock = Map::<Map<u32>>::new();
        for &((team, item), count) in state.stock.iter().filter(|&&(_, count)| count > 0) {
            stock
                .entry(self.team_id(team))
                .or_default()
                .extend(items.id(item).map(|id| (id.into(), count)));
        }
        SavedState {
            round: state.round,
            turns: state.turns,
            phase: match state.phase {
                Phase::BetweenTurns => SavedPhase::BetweenTurns,
                Phase::Turn(actor) => SavedPhase::Turn(self.id_of(actor)),
                Phase::Replacing(actor) => SavedPhase::Replacing(self.id_of(actor)),
                Phase::Choosing(actor) => SavedPhase::Choosing(self.id_of(actor)),
                Phase::Declaring(actor) => SavedPhase::Declaring(self.id_of(actor)),
                Phase::Over { winner } => SavedPhase::Over(self.saved_end(winner)),
            },
            turn: SavedTurn {
                stage: state.turn.stage,
                steps: state.turn.steps,
                paces: state.turn.paces,
                extra_actions: state.turn.extra_actions,
                time_spent: state.turn.time_spent,
                moved: state.turn.moved,
                delay: state.turn.delay,
                marks: self.saved_marks(None),
            },
            order: self.saved_order(),
            is_unsettled: state.is_unsettled,
            actors: state
                .actors()
                .map(|actor| self.saved_fighter(actor))
                .collect(),
            stock,
            teams: (self
                .definition
                .teams()
                .map(|team| (self.team_id(team), self.saved_holder(Holder::Team(team)))))
            .filter(|(_, saved)| *saved != SavedHolder::default())
            .gather(),
            field: self.saved_holder(Holder::Field),
            variables: self.saved_variables(None),
            deeds: state
                .records
                .chunk_by(|_, next| !next.is_first)
                .map(|records| self.saved_action(records))
                .collect(),
            arrivals: state
                .arrivals
                .iter()
                .map(|arrival| self.saved_arrival(arrival))
                .collect(),
            verdict: state.verdict.map(|winner| self.saved_end(winner)),
            choices: (state.choices.chunk_by(|one, next| one.0 == next.0))
                .map(|parts| {
                    (
                        self.id_of(parts[0].0),
                        parts.iter().map(|part| self.saved_chosen(part.1)).collect(),
                    )
                })
                .gather(),
            tiles: self.saved_tiles(),
            shown: state
                .shown
                .in_order()
                .map(|shown| self.saved_shown(shown))
                .collect(),
            history: self
                .history()
                .map(|round| round.battle().saved_state())
                .collect(),
        }
    }

    fn saved_shown(self, (actor, sign, is_at_start): (ActorId, Sign, bool)) -> SavedShown {
        let rules = self.definition.rules();
        let sign = match sign {
            Sign::Entered => SavedSign::Entered,
            Sign::Seen => SavedSign::Seen,
            Sign::Skill(skill) => SavedSign::Skill(self.saved_skill(skill)),
            Sign::Equipment(piece) => {
                SavedSign::Equipment(rules.equipment.id(piece).unwrap_or_default().into())
            }
            Sign::Ability(ability) => {
                SavedSign::Ability(rules.abilities.id(ability).unwrap_or_default().into())
            }
            Sign::OwnTriggers => SavedSign::OwnTriggers,
            Sign::TeamTriggers => SavedSign::TeamTriggers,
        };
        SavedShown {
            actor: self.id_of(actor),
            sign,
            is_at_start,
        }
    }

    fn saved_order(self) -> SavedOrder {
        let order = &self.state.order;
        let entries = order.entries.iter().map(|entry| SavedTurnEntry {
            actor: self.id_of(entry.actor),
            phase: entry.phase,
            class: entry.class,
            is_extra: entry.is_extra,
            rank: entry.rank,
            initiative: entry.initiative,
        });
        SavedOrder {
            seats: entries.collect(),
            next: order.next,
            is_stale: order.is_stale,
            is_in_group: order.is_in_group,
            turn_cost: order.turn_cost,
            ticks_left: order.ticks_left,
            now: order.now,
            called: order.called.map(|actor| self.id_of(actor)),
            stage: order.stage,
            extra_turns: (self.state.extra_turns.iter())
                .map(|&actor| self.id_of(actor))
                .collect(),
            granted: if order.granted.0 == self.state.round {
                order.granted.1
            } else {
                0
            },
        }
    }

    fn saved_tiles(self) -> Map<Vec<pack::Point>> {
        let mut laid = Map::<Vec<_>>::new();
        if let (Some(grid), Some(drawn)) = (
            &self.state.relaid.0,
            self.definition.encounter.ground.grid(),
        ) {
            for (tile, cell) in grid
                .cells
                .iter()
                .enumerate()
                .filter(|(tile, cell)| cell.kind != drawn.cells[*tile].kind)
            {
                laid.entry(cell.symbol.into())
                    .or_default()
                    .push(grid.spot_of(tile).to_point());
            }
        }
        laid
    }

    fn saved_chosen(self, part: Chosen) -> SavedChosen {
        match part {
            Chosen::Skill(skill) => SavedChosen::Skill(self.saved_skill(skill)),
            Chosen::Target(target) => SavedChosen::Target(self.id_of(target)),
            Chosen::Move(to) => SavedChosen::Move(to.to_point()),
            Chosen::Swap(with) => SavedChosen::Swap(self.id_of(with)),
            Chosen::Capture(target, bonus) => SavedChosen::Capture(self.id_of(target), bonus),
            Chosen::Flee => SavedChosen::Flee,
            Chosen::CallForHelp => SavedChosen::CallForHelp,
            Chosen::Wait => SavedChosen::Wait,
            Chosen::Roam => SavedChosen::Roam,
            Chosen::Pass => SavedChosen::Pass,
        }
    }

    fn saved_holder(self, holder: Holder) -> SavedHolder {
        SavedHolder {
            statuses: self.saved_statuses(holder),
            numbers: self.saved_numbers(holder.into()),
        }
    }

    fn saved_fighter(self, actor: ActorId) -> SavedFighter {
        let Fighter {
            team,
            place,
            turns,
            spot,
            bank,
            is_vacancy,
            is_leaving,
            is_interrupted,
            is_worthless,
            arrived_for,
            captured_by,
            acted_on_turn,
            nudge,
            is_spared,
            last_skill,
            facing,
            line,
            // These are among its vitals, its skills, or whether it is new.
            hp: _,
            main_resource: _,
            other_resources: _,
            statuses: _,
            slots: _,
            acts_from: _,
            // These follow from the rest, or last no longer than a command.
            extras: _,
            stats: _,
            shifted_stats: _,
            rank: _,
            times_targeted: _,
            is_source: _,
            was_felled: _,
            using: _,
        } = self.state[actor];
        SavedFighter {
            id: self.id_of(actor),
            team: self.team_id(team),
            place,
            vitals: self.vitals(actor),
            turns,
            is_new: self.state[actor].is_standing() && !self.state.is_active(actor),
            skills: self.saved_slots(actor),
            stats: self.pinned_stats(actor),
            at: spot.to_point(),
            facing,
            line: Some(line).filter(|&line| line != actor.0),
            bank,
            marks: self.saved_marks(Some(actor)),
            is_vacancy,
            is_leaving,
            is_interrupted,
            is_worthless,
            arrived_for: arrived_for.map(|team| self.team_id(team)),
            captured_by: captured_by.map(|team| self.team_id(team)),
            acted_on_turn,
            numbers: self.saved_numbers(Holder::Actor(actor).into()),
            is_spared,
            last_skill: last_skill.map(|(skill, streak)| (self.saved_skill(skill), streak)),
            nudge,
            threat: (self.state.threats.get(actor.index()))
                .filter(|&&threat| threat != self.threat(actor))
                .map(|threat| SavedThreat {
                    damage: threat.damage,
                    reach: Some(threat.reach).filter(|reach| reach.is_finite()),
                    resistance: threat.resistance,
                }),
            variables: self.saved_variables(Some(actor)),
        }
    }

    fn saved_slots(self, actor: ActorId) -> Map<SavedSlot> {
        let turns = self.state[actor].turns;
        let changed = self.definition[actor]
            .blueprint
            .skills
            .iter()
            .filter_map(|known| {
                let (slot, timing) = (
                    self.state.slot(&self.state[actor], known),
                    known.skill.timing,
                );
                let saved = SavedSlot {
                    ready_in: slot.ready_on_turn.saturating_sub(turns),
                    uses: slot.uses_in(turns),
                    charge: slot.charge,
                    is_disabled: slot.is_disabled,
                };
                let fresh = SavedSlot {
                    charge: timing.starting_charge,
                    is_disabled: !timing.enabled,
                    ..SavedSlot::default()
                };
                // Being ready by its owner's next turn only matters while it can be used before that.
                let is_spent = saved.ready_in <= 1
                    && self.state.phase != Phase::Turn(actor)
                    && !self.is_casting(actor)
                    && !timing.is_any_time;
                let saved = if is_spent {
                    SavedSlot {
                        ready_in: 0,
                        uses: 0,
                        ..saved
                    }
                } else {
                    saved
                };
                (saved != fresh).then(|| (self.skill_id(&known.skill), saved))
            });
        changed.gather()
    }

    fn pinned_stats(self, actor: ActorId) -> Map<i32> {
        let rules = self.definition.rules();
        let stats = rules
            .stats_in_order()
            .take_while(|_| self.state[actor].extras.any(Extras::HOOKS));
        let pinned = stats.filter(|&stat| self.stat(actor, stat) != self.compute_stat(actor, stat));
        pinned
            .map(|stat| (rules.stats.name(stat).to_string(), self.stat(actor, stat)))
            .gather()
    }

    fn saved_marks(self, turn: Option<ActorId>) -> SavedMarks {
        let ids = |mark| {
            memory::members(self.state.marks.set(turn, mark))
                .map(|actor| self.id_of(actor))
                .collect()
        };
        SavedMarks {
            targeted: ids(Mark::Targeted),
            attacked: ids(Mark::Attacked),
        }
    }

    fn saved_variables(self, owner: Option<ActorId>) -> Map<i64> {
        let entries = &self.state.variables.entries;
        let own = entries[entries.partition_point(|entry| entry.0 < owner)..]
            .iter()
            .take_while(|entry| entry.0 == owner);
        own.map(|(_, name, value)| (name.to_string(), *value))
            .gather()
    }

    fn saved_skill(self, skill: SkillId) -> SavedSkill {
        let rules = self.definition.rules();
        SavedSkill {
            id: rules.skill_id(skill).unwrap_or_default().into(),
            is_item: rules.item_of(skill).is_some(),
        }
    }

    fn saved_action(self, records: &[ActionRecord]) -> SavedActionRecord {
        SavedActionRecord {
            actor: self.id_of(records[0].actor),
            skill: self.saved_skill(records[0].skill),
            targets: records
                .iter()
                .map(|record| self.id_of(record.target))
                .collect(),
        }
    }

    fn saved_arrival(self, arrival: &Arrival) -> SavedArrival {
        SavedArrival {
            member: Embedded(arrival.member.written(self.definition.rules())),
            team: self.team_id(arrival.team),
            is_benched: arrival.is_benched,
            yields_reward: arrival.yields_reward,
            form_of: arrival.form_of.map(|actor| self.id_of(actor)),
            cause: self.saved_cause(arrival.cause),
        }
    }

    fn saved_cause(self, cause: Cause) -> SavedCause {
        let rules = self.definition.rules();
        let status_id = |status| rules.statuses.id(status).unwrap_or_default().to_owned();
        match cause {
            Cause::Rules => SavedCause::Rules,
            Cause::Host => SavedCause::Host,
            Cause::Hook => SavedCause::Hook,
            Cause::Skill(skill) => SavedCause::Skill(self.saved_skill(skill)),
            Cause::Item(item) => SavedCause::Item(self.saved_skill(item)),
            Cause::Knockback(skill) => SavedCause::Knockback(self.saved_skill(skill)),
            Cause::Status(status) => SavedCause::Status(status_id(status)),
            Cause::Trigger { owner, bearer } => match (self.id_of(owner), bearer) {
                (owner, Bearer::Actor) => SavedCause::ActorTrigger(owner),
                (owner, Bearer::Status(status)) => {
                    SavedCause::StatusTrigger(owner, status_id(status))
                }
                (owner, Bearer::Equipment(piece)) => SavedCause::EquipmentTrigger(
                    owner,
                    rules.equipment.id(piece).unwrap_or_default().into(),
                ),
                (owner, Bearer::Ability(ability)) => SavedCause::AbilityTrigger(
                    owner,
                    rules.abilities.id(ability).unwrap_or_default().into(),
                ),
                (owner, Bearer::Skill(skill)) => {
                    SavedCause::SkillTrigger(owner, self.saved_skill(skill))
                }
                (owner, Bearer::Team) => SavedCause::TeamTrigger(owner),
                (owner, Bearer::Field) => SavedCause::FieldTrigger(owner),
                (owner, Bearer::Rules) => SavedCause::RulesTrigger(owner),
            },
        }
    }
}
