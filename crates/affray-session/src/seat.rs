//! Requests that come from a seat. Each is answered from the battle as that seat sees it, or is refused.

use std::io;

use affray::campaign::{Campaign, CampaignCommand};
use affray::internal::{Budget, GameState, JsonText};
use affray::{CommandError, Seat, SeatView};

use crate::fault::{Fault, Result};
use crate::game::Game;
use crate::reach;
use crate::replies::{self, Listing, Progress, Review, Scene, Step, StepEvents};
use crate::reply::Replier;
use crate::request::{Request, read_battle_command, read_command};
use crate::retelling::{MOST_LOOKS, battle_json, retell};

/// The steps that one seat has seen. One that changed nothing for it is left out and takes no number, or it could count
/// how often another player had a change of mind.
#[derive(Clone)]
pub(crate) struct SeatLog {
    steps: Vec<SeenStep>,
    /// How many of the game's own steps it has been through, and the game after those.
    heard: usize,
    state: GameState,
}

#[derive(Clone)]
struct SeenStep {
    /// The game's own number for it.
    step: usize,
    command: Option<CampaignCommand>,
    events: JsonText,
    lines: JsonText,
}

/// One moment, for one seat.
struct Viewpoint<'a> {
    seat: &'a Seat,
    state: &'a GameState,
    /// The latest, which may be over.
    battle: Option<SeatView>,
}

impl<'a> Viewpoint<'a> {
    fn of(state: &'a GameState, seat: &'a Seat) -> Self {
        let battle = state
            .latest_battle()
            .map(|battle| battle.view().seen_or_watched_from(seat));
        Self {
            seat,
            state,
            battle,
        }
    }

    /// The one that is on.
    fn battle(&self) -> Result<&SeatView> {
        self.state
            .battle()
            .and(self.battle.as_ref())
            .ok_or_else(Fault::no_battle)
    }

    fn party(&self) -> Result<&'a Campaign> {
        let own = self
            .state
            .campaign()
            .filter(|campaign| campaign.is_party(self.seat));
        own.ok_or_else(Fault::not_for_seat)
    }

    fn is_in_camp(&self) -> bool {
        self.state.battle().is_none()
    }

    fn scene(&self, step: usize, listing: Listing) -> Scene<'_> {
        Scene::of_seat(
            step,
            self.state.ruleset(),
            self.battle.as_ref(),
            self.party().ok(),
            listing,
        )
    }

    /// With the names that the seat knows.
    fn refusal(&self, refusal: CommandError) -> Fault {
        match &self.battle {
            Some(seen) => Fault::told(refusal, |own| seen.view().tell_refusal(own)),
            None => refusal.into(),
        }
    }

    fn admit(&self, command: &CampaignCommand) -> Result<CampaignCommand> {
        self.state
            .admit(self.seat, command)
            .map_err(|refusal| match refusal {
                affray::campaign::CampaignError::Command(refusal) if !self.is_in_camp() => {
                    self.refusal(refusal)
                }
                refusal => Fault::told(refusal, |own| self.state.tell_refusal(own)),
            })
    }

    /// Unlike [`admit`](Self::admit), it does not tell whether something hidden is in the way.
    fn check(&self, command: &CampaignCommand) -> Result<()> {
        match (self.battle(), command) {
            (Ok(seen), CampaignCommand::Battle(command)) => {
                seen.check(command).map_err(|own| self.refusal(own))
            }
            _ => self.admit(command).map(drop),
        }
    }
}

impl SeatLog {
    fn catch_up(&mut self, game: &affray::internal::Game, seat: &Seat) {
        for step in self.heard..=game.step() {
            let before = self.state.clone();
            let retold = retell(game, step, &mut self.state, Some(seat), None);
            let command = game.timeline().steps()[step].command.as_ref();
            let command = command.and_then(|command| own_command(command, &before, seat));
            let picture =
                |state: &GameState| Some(battle_json(state.latest_battle()?.view(), Some(seat)));
            if step == 0
                || command.is_some()
                || !retold.is_silent
                || picture(&before) != picture(&self.state)
            {
                let (events, lines) = (retold.events.finish(), retold.lines.finish());
                self.steps.push(SeenStep {
                    step,
                    command,
                    events,
                    lines,
                });
            }
        }
        self.heard = game.step() + 1;
    }
}

/// A seat is told the commands that it could have given itself, and only the events of any other.
fn own_command(
    command: &CampaignCommand,
    before: &GameState,
    seat: &Seat,
) -> Option<CampaignCommand> {
    match (before.battle(), command) {
        (Some(battle), CampaignCommand::Battle(command)) => {
            let real = battle.view();
            Some(
                real.seen_or_watched_from(seat)
                    .own_command(command, real)?
                    .into(),
            )
        }
        _ => before.admit(seat, command).ok(),
    }
}

impl Game {
    pub fn answer_seat(
        &mut self,
        seat: &Seat,
        request: Request,
        reply: &mut Replier,
    ) -> Result<io::Result<()>> {
        self.check_seat(seat)?;
        let log = self
            .seat_logs
            .entry(seat.clone())
            .or_insert_with(|| SeatLog {
                steps: Vec::new(),
                heard: 0,
                state: self.played.after(0),
            });
        log.catch_up(&self.played, seat);
        let seen = log.steps.len();
        let (first, changes) = match request {
            Request::Command { command, changes } => {
                let command = Viewpoint::of(&self.played, seat).admit(&read_command(&command)?)?;
                self.apply(&command, &Budget::of_command())?;
                (self.seat_logs.get_mut(seat).into_iter())
                    .for_each(|log| log.catch_up(&self.played, seat));
                (seen, changes)
            }
            Request::Log { from, changes } => (from, changes),
            request => return self.read_for(seat, request, reply),
        };
        let (all, viewpoint) = (
            &self.seat_logs[seat].steps,
            Viewpoint::of(&self.played, seat),
        );
        let looks = changes.then(|| Budget::new(MOST_LOOKS));
        let steps = all
            .iter()
            .enumerate()
            .skip(first)
            .map(|(number, seen)| Step {
                number,
                command: seen.command.as_ref(),
                events: StepEvents::OfSeat(&seen.events),
                lines: &seen.lines,
                changes: looks
                    .as_ref()
                    .filter(|looks| !looks.is_overspent())
                    .and_then(|looks| {
                        let state = &mut self.played.after(seen.step.saturating_sub(1));
                        retell(&self.played, seen.step, state, Some(seat), Some(looks)).changes
                    }),
            });
        Ok(reply.give(&Progress {
            steps: steps.collect(),
            scene: viewpoint.scene(all.len() - 1, Listing::Brief),
            divergence: None,
        }))
    }

    fn check_seat(&self, seat: &Seat) -> Result<()> {
        match self.played.latest_battle() {
            _ if self.seat_logs.contains_key(seat) => Ok(()),
            _ if self
                .played
                .campaign()
                .is_some_and(|campaign| campaign.is_party(seat)) =>
            {
                Ok(())
            }
            Some(battle) => Ok(battle.view().seen_from(seat).map(drop)?),
            None if seat.id().is_none() => Ok(()),
            None => Err(Fault::new(
                "unknown_team",
                "before a campaign's first battle, its only team is `party`",
            )),
        }
    }

    /// Any request that is not listed here is the host's alone.
    fn read_for(
        &self,
        seat: &Seat,
        request: Request,
        reply: &mut Replier,
    ) -> Result<io::Result<()>> {
        let steps = &self.seat_logs[seat].steps;
        let latest = steps.len() - 1;
        let after = |step: usize| match steps.get(step) {
            Some(seen) if step < latest => Ok(self.played.after(seen.step)),
            Some(_) => Ok(GameState::clone(&self.played)),
            None => Err(Fault::unknown_step(step, latest)),
        };
        let state = match request {
            Request::Review { step }
            | Request::Reach {
                step: Some(step), ..
            } => after(step)?,
            _ => after(latest)?,
        };
        let viewpoint = Viewpoint::of(&state, seat);
        Ok(match request {
            Request::View {} => reply.give(&viewpoint.scene(latest, Listing::Everyone)),
            Request::Review { step } => reply.give(&Review {
                scene: viewpoint.scene(step, Listing::Everyone),
                explanation: None,
            }),
            Request::LegalActions { actor: Some(actor) } if viewpoint.is_in_camp() => {
                reply.give(&viewpoint.party()?.legal_actions_of(&actor))
            }
            Request::LegalActions { actor: None } => {
                reply.give(&viewpoint.battle()?.legal_actions())
            }
            Request::LegalActions { actor: Some(actor) } => {
                reply.give(&viewpoint.battle()?.legal_actions_of(&actor))
            }
            Request::Check { command } => reply.give(&viewpoint.check(&read_command(&command)?)?),
            Request::Forecast { command } => {
                let command = read_battle_command(&command)?;
                viewpoint.check(&command.clone().into())?;
                match viewpoint.battle() {
                    Ok(seen) => reply.give(&seen.forecast(&command)?),
                    Err(_) => reply.give(&viewpoint.party()?.forecast(&command)?),
                }
            }
            Request::Reach { commands, from, .. } => {
                let seen = viewpoint.battle()?;
                reply.give(&reach::of(seen.view(), &commands, &|command| {
                    seen.reach(command, from)
                })?)
            }
            Request::ComingTurns { count } => {
                let seen = viewpoint.battle()?;
                reply.give(&replies::coming_turns(
                    seen.view(),
                    seen.coming_turns(count),
                ))
            }
            Request::Members { ids, from, count } => reply.give(&replies::members(
                viewpoint.party()?,
                ids.as_deref(),
                from,
                count,
            )),
            Request::PartyActions { actor } => {
                reply.give(&viewpoint.party()?.party_actions(&actor))
            }
            _ => return Err(Fault::not_for_seat()),
        })
    }
}
