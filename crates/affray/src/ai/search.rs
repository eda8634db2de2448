//! The expert: Monte Carlo search by sequential halving.
//!
//! Every choice is played ahead with the same few seeds, by the actors' own rules. The worse half is dropped,
//! and the rest get more seeds, until one is left. What the rules themselves would do stays in to the last
//! round, so that a lucky choice has to beat it over many playouts.

use crate::battle::{Action, Dice};
use crate::{ActorId, Battle, Place, TeamId, View};

/// A playout stops after this many turns, and is judged by HP alone.
const TURNS_AHEAD: u64 = 240;
/// With fewer playouts than this for each choice, a sample of the choices is tried.
const PLAYOUTS_PER_CHOICE: u32 = 8;
/// What each further turn takes off a playout's worth, so that a sure win is not put off for ever.
const IMPATIENCE: f64 = 0.000_5;

struct Candidate {
    action: Action,
    total: f64,
}

/// `None` leaves the decision to the actor's rules.
pub(super) fn choose(view: View, actor: ActorId, playouts: u32, dice: &mut Dice) -> Option<Action> {
    let mut choices = view.choices();
    while choices.len() > (playouts / PLAYOUTS_PER_CHOICE).max(1) as usize {
        choices.swap_remove(dice.roll(choices.len() as u32) as usize);
    }
    if choices.is_empty() {
        return None;
    }
    let untried = |action| Candidate { action, total: 0.0 };
    let (mut usual, mut others) = (
        untried(Action::Auto(actor)),
        Vec::from_iter(choices.into_iter().map(untried)),
    );
    let (start, team) = (view.suppose(), view.state[actor].team);
    let (mut ahead, mut left) = (start.clone(), playouts);
    for rounds_left in (1..=others.len().next_power_of_two().ilog2() + 1).rev() {
        let tried = others.len() as u32 + 1;
        // Never more than is left, but at least one each when that can be afforded.
        let seeds = (left / rounds_left / tried).max(1).min(left / tried);
        left -= seeds * tried;
        for _ in 0..seeds {
            let seed = dice.draw_seed();
            for candidate in others.iter_mut().chain([&mut usual]) {
                ahead.clone_from(&start);
                ahead.play_ahead(candidate.action.clone(), seed, TURNS_AHEAD);
                candidate.total += worth(&ahead, team, view.state.turns);
            }
        }
        others.sort_by(|one, other| other.total.total_cmp(&one.total));
        others.truncate(others.len().div_ceil(2));
    }
    others
        .pop()
        .filter(|best| best.total > usual.total)
        .map(|best| best.action)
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
    (result + ours - theirs)
        * (1.0 - IMPATIENCE * (state.turns - first_turn).min(TURNS_AHEAD) as f64)
}
