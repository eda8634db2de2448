//! Statuses: what lingers on an actor for some turns.

use crate::pack::syntax::table::{table, words};
use crate::pack::{Aura, Formula, Lifetime, List, Map, Meta, Modifier, Resource, Trigger};

table! {
    /// Something that lingers on an actor, such as poison or a blessing.
    pub struct Status {
        /// The name shown to people. Default: the id.
        name: Option<String>,
        /// A longer text for people.
        description: Option<String>,
        /// Free-form data that the engine only hands back.
        meta: Map<Meta>,
        /// Who holds it. On a team or the field, it acts on each actor there. Default: `actor`.
        held_by: Option<HeldBy>,
        /// How long it lasts, or `"battle"`. In a formula, `user` gives it and `target` gets it. Required.
        duration: Option<Lifetime>,
        /// What its duration counts. Default: `turns`, but `rounds` on a team or the field.
        counts: Option<Countdown>,
        /// It ends as soon as this no longer holds of its bearer, as in `"source.has(focus)"`.
        lasts_while: Option<Formula>,
        /// HP added at the start of each of the bearer's turns; negative to hurt. A number counts
        /// once for each stack and point of strength; a formula reads `status.stacks` and `status.strength` itself.
        tick_hp: Option<Formula>,
        /// What it does to the bearer's stats.
        modifiers: Map<Modifier>,
        /// Whether the bearer loses its turns.
        prevents_action: Option<bool>,
        /// Whether it outlasts the bench, an escape and the battle. Default: false.
        persistent: Option<bool>,
        /// What applying it again does. Default: `refresh`.
        stacking: Option<Stacking>,
        /// With `stacking = "stack"` or `"independent"`, the most stacks. Default: 99.
        max_stacks: Option<i64>,
        /// Whether each actor who gives it gives one of its own. Default: false.
        per_source: Option<bool>,
        /// Statuses, by id or by tag, that end when it lands.
        replaces: Vec<String>,
        /// A status whose stacks and its own cancel, one for one.
        opposite: Option<String>,
        /// Types that its bearer has in place of its own.
        types: List<String>,
        /// Abilities and equipment, by id or by tag, whose triggers, modifiers and auras it switches off.
        suppresses: Vec<String>,
        /// Numbers of its own, which last as long as it does.
        resources: Map<Resource>,
        /// Words such as `ailment`, by which cleansing and immunity can name several statuses.
        tags: Vec<String>,
        /// Statuses, by id or by tag, that its bearer cannot get.
        immune_to: Vec<String>,
        /// What it does by itself.
        triggers: Vec<Trigger>,
        /// Statuses that its bearer spreads around itself.
        auras: Vec<Aura>,
    }
}

words! {
    /// What applying a status does when the recipient already has it.
    #[derive(Default)]
    pub enum Stacking {
        /// Its remaining turns are reset, even to fewer.
        #[default]
        Refresh,
        /// Nothing.
        Ignore,
        /// It gains a stack, and its remaining turns are reset. Ticks and modifiers count once a stack.
        Stack,
        /// The new turns are added to those that are left.
        Extend,
        /// It keeps the longer of the two.
        Longest,
        /// Each application is one of its own, with its own time. Past `max_stacks` of them, the oldest ends.
        Independent,
    }
}

words! {
    /// Who holds a status.
    #[derive(Default)]
    pub enum HeldBy {
        /// The actor that it is given to.
        #[default]
        Actor,
        /// That actor's team.
        Team,
        /// The whole field.
        Field,
    }
}

words! {
    /// What a status's duration counts.
    pub enum Countdown {
        /// Its bearer's turns. It ends with the last of them.
        Turns,
        /// Ends of rounds, this round's included.
        Rounds,
        /// Its bearer's turns. It ends as the last of them begins.
        TurnStarts,
        /// The turns of the actor who gave it. It ends as the last of them begins, or when that actor leaves the field.
        SourceTurns,
    }
}
