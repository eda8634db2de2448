//! A game's own code: hooks, custom effects and custom AIs.

mod ai;
mod context;
mod edits;
mod mayhem;
mod points;
mod registering;

use affray::extension::{Context, Extensions, Hooks};
use affray::pack::Source;
use affray::{ActorId, PackError, Ruleset, Setup};

use crate::support::Fight;

/// The hero stands 2 from the rat, acts first, and hits for 10 at a range of 1.
const DUEL: &str = "
    skills.hit = { effect = 'physical', power = 10, range = 1 }
    statuses.might = { duration = 2, modifiers.atk = 5 }
    statuses.poison = { duration = 3, tick_hp = -2 }
    actors.hero = { stats = { max_hp = 50, initiative = 1 }, skills = ['hit'] }
    actors.rat = { stats.max_hp = 30, skills = ['hit'] }
    encounters.duel.teams = [
      { id = 'red', members = [{ actor = 'hero', at = [0, 0] }] },
      { id = 'blue', members = [{ actor = 'rat', at = [2, 0] }] },
    ]";

const WITH_MOUSE: &str = "encounters.duel.teams.blue.members = [
    { actor = 'rat', at = [2, 0] }, { id = 'mouse', stats.max_hp = 40, at = [2, 0] }]";

fn compile(pack: &str, sets: &[&str], extensions: &Extensions) -> Result<Ruleset, PackError> {
    let source = Source::new().file("pack.toml", pack)?;
    let source = sets.iter().fold(source, |source, &set| source.set(set));
    Ruleset::compile_with(&source, extensions)
}

/// The duel, with overrides.
#[track_caller]
fn duel(sets: &[&str], extensions: &Extensions) -> Fight {
    let rules = compile(DUEL, sets, extensions).unwrap_or_else(|error| panic!("{error}"));
    Fight::start(Setup::encounter(&rules, "duel").unwrap(), 1)
}

/// The duel, with hooks that watch the whole battle.
#[track_caller]
fn hooked(sets: &[&str], hooks: Hooks) -> Fight {
    let sets = [sets, &["encounters.duel.hooks = ['test']"]].concat();
    duel(&sets, &Extensions::new().hooks("test", hooks))
}

fn id(context: &Context, actor: ActorId) -> String {
    context.battle().actor(actor).unwrap().id().into()
}

fn handle(context: &Context, id: &str) -> ActorId {
    context.battle().actor(id).unwrap().handle()
}

/// A hook at every point, which calls `hook` with the name of that point.
fn every_point(hook: impl Fn(&mut Context, &'static str) + Clone + Send + Sync + 'static) -> Hooks {
    macro_rules! at {
        ($($point:ident)*) => {
            Hooks::new()$(.on({
                let hook = hook.clone();
                move |context, _: &mut affray::extension::$point| hook(context, stringify!($point))
            }))*
        };
    }
    at!(RoundStart RoundEnd ActorAdded ActorRemoved TurnStart SkillSelected TargetsSelected
        BeingTargeted PreMovement PostMovement Arriving BeforeSkill AfterSkill TurnEnd Missed Dodged
        Critical BeforeDealing BeforeReceiving AfterDealing AfterReceiving Knockback RecoilGiven
        RecoilReceived StatRead BeforeStatChange AfterStatChange)
}

/// How many points [`every_point`] covers.
const POINTS: usize = 27;
