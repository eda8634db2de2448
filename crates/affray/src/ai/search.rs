//! The expert: Monte Carlo search by sequential halving.
//!
//! Every line of play is played ahead with the same few seeds. The worse half is dropped, and the rest get more
//! seeds, until one is left. What the rules themselves would do stays in to the last round, so that a lucky line has
//! to beat it over many playouts.
//!
//! Most lines are one choice, after which the actors' own rules play. Those never set anything up, so a quarter of the
//! playouts first go to scouting for short combinations, and the best of them join in.

use super::random;
use crate::battle::{Action, Dice, Horizon};
use crate::gather::SharedSort;
use crate::{ActorId, Battle, Place, Sink, TeamId, View};

/// A playout stops after this many turns, and is judged by HP alone.
const TURNS_AHEAD: u64 = 240;
/// With fewer playouts than this for each choice, a sample of the choices is tried.
const PLAYOUTS_PER_CHOICE: u32 = 8;
/// What each further turn takes off a playout's worth, so that a sure win is not put off for ever.
const IMPATIENCE: f64 = 0.001;
const LONGEST_COMBINATION: u32 = 4;
const COMBINATIONS_KEPT: usize = 4;

/// One way for the team to play on.
#[derive(Clone)]
struct Line {
    /// Its next choices.
    actions: Vec<Action>,
    then: Sequel,
    total: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Sequel {
    Rules,
    /// The same choices, over and over.
    Repeat,
    Novice,
}

struct Search<'a> {
    meter: &'a mut dyn Sink,
    start: Battle,
    ahead: Battle,
    team: TeamId,
}

/// `None` leaves the decision to the actor's rules. The playouts' events go to `meter`.
pub(super) fn choose(
    view: View,
    actor: ActorId,
    playouts: u32,
    dice: &mut Dice,
    meter: &mut dyn Sink,
) -> Option<Action> {
    let mut choices = view.choices();
    while choices.len() > (playouts / PLAYOUTS_PER_CHOICE).max(1) as usize {
        choices.swap_remove(dice.roll(choices.len() as u32) as usize);
    }
    if choices.is_empty() {
        return None;
    }
    let start = view.suppose(view.state[actor].team);
    let mut search = Search {
        meter,
        ahead: start.clone(),
        start,
        team: view.state[actor].team,
    };
    let scouts = (playouts / 4).min(4 * (choices.len() as u32).pow(3));
    let combinations = search.scout(&choices, scouts, dice);
    let single = |action| Line::new(action, Sequel::Rules);
    let mut usual = single(Action::Auto(actor));
    let mut others = Vec::from_iter(choices.into_iter().map(single).chain(combinations));
    let mut left = playouts - scouts;
    for rounds_left in (1..=others.len().next_power_of_two().ilog2() + 1).rev() {
        let tried = others.len() as u32 + 1;
        // Never more than is left, but at least one each when that can be afforded.
        let seeds = (left / rounds_left / tried).max(1).min(left / tried);
        left -= seeds * tried;
        for _ in 0..seeds {
            let seed = dice.draw_seed();
            for line in others.iter_mut().chain([&mut usual]) {
                line.total += search.play(line, seed, None);
            }
        }
        others.shared_sort_by(|one, other| other.total.total_cmp(&one.total));
        others.truncate(others.len().div_ceil(2));
    }
    let best = others.pop().filter(|best| best.total > usual.total)?;
    best.actions.into_iter().next()
}

impl Line {
    fn new(action: Action, then: Sequel) -> Self {
        Self {
            actions: vec![action],
            then,
            total: 0.0,
        }
    }
}

impl Search<'_> {
    /// The best of so many lines of a few random choices.
    fn scout(&mut self, choices: &[Action], tries: u32, dice: &mut Dice) -> Vec<Line> {
        let (seed, mut lines) = (dice.draw_seed(), Vec::new());
        for number in 0..tries as usize {
            let then = [
                Sequel::Rules,
                Sequel::Repeat,
                Sequel::Rules,
                Sequel::Repeat,
                Sequel::Novice,
            ][dice.roll(5) as usize];
            let mut line = Line::new(choices[number % choices.len()].clone(), then);
            let length = 2 + dice
                .roll(LONGEST_COMBINATION - 1)
                .min(dice.roll(LONGEST_COMBINATION));
            line.total = self.play(&mut line, seed, Some((length as usize, &mut *dice)));
            lines.push(line);
        }
        lines.shared_sort_by(|one, other| other.total.total_cmp(&one.total));
        lines.dedup_by(|next, kept| next.total == kept.total);
        lines.truncate(COMBINATIONS_KEPT.min(tries as usize / 8));
        lines.iter_mut().for_each(|line| line.total = 0.0);
        lines
    }

    /// The worth of one playout. A line that is `growing` takes the novice's choices, up to that length.
    fn play(&mut self, line: &mut Line, seed: u64, mut growing: Option<(usize, &mut Dice)>) -> f64 {
        if self.meter.has_had_enough() {
            return 0.0;
        }
        let first_turn = self.start.view().state.turns;
        let (ahead, horizon) = (
            &mut self.ahead,
            Horizon::new(seed, first_turn + TURNS_AHEAD),
        );
        ahead.clone_from(&self.start);
        ahead.step_ahead(line.actions[0].clone(), horizon, self.meter);
        let (mut made, mut player_dice) = (1, Dice::derived(seed, 0));
        let length = growing
            .as_ref()
            .map_or(line.actions.len(), |growing| growing.0);
        // A turn of free skills might never end.
        for _ in 0..2 * TURNS_AHEAD {
            let view = ahead.view();
            let Some(actor) = (view.state.phase.deciding()).filter(|_| {
                !horizon.is_reached(view.state) && (made < length || line.then != Sequel::Rules)
            }) else {
                break;
            };
            let mut action = None;
            if view.state[actor].team == self.team {
                action = match &mut growing {
                    Some((_, dice)) if made < length => {
                        let action = random::choose(view, actor, dice);
                        line.actions
                            .push(action.clone().unwrap_or(Action::Auto(actor)));
                        action
                    }
                    _ if made >= length && line.then == Sequel::Novice => {
                        random::choose(view, actor, &mut player_dice)
                    }
                    _ => view.choice_like(actor, &line.actions[made % line.actions.len()]),
                };
                made += 1;
            }
            ahead.step_ahead(action.unwrap_or(Action::Auto(actor)), horizon, self.meter);
        }
        ahead.play_ahead(horizon, self.meter);
        worth(ahead, self.team, first_turn)
    }
}

/// Who won, and how much HP each side has left, which tells choices apart long before wins alone would.
fn worth(battle: &Battle, team: TeamId, first_turn: u64) -> f64 {
    let state = battle.view().state;
    let (mut hp, mut max_hp) = ([0i64; 2], [0i64; 2]);
    for fighter in state
        .fighters
        .iter()
        .filter(|fighter| fighter.arrived_for.is_none() || fighter.is_standing())
    {
        let side = usize::from(fighter.team != team);
        let can_fight = matches!(fighter.place, Place::Standing | Place::Benched);
        hp[side] += i64::from(fighter.hp.max(0)) * i64::from(can_fight);
        max_hp[side] += i64::from(fighter.max_hp());
    }
    let [ours, theirs] = [0, 1].map(|side| hp[side] as f64 / max_hp[side].max(1) as f64);
    let result = match battle.outcome().and_then(|outcome| outcome.winner) {
        Some(winner) if winner == team => 1.0,
        Some(_) => -1.0,
        None => 0.0,
    };
    result + ours - theirs - IMPATIENCE * (state.turns - first_turn).min(TURNS_AHEAD) as f64
}
