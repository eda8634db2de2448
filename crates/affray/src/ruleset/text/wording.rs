//! The sentences in which battles are told, and the check of a pack's own.

use super::template::{self, Piece};
use super::{plurals, reasons, refusals};
use crate::gather::SharedSort;
use crate::limits;
use crate::pack::{At, Pack, one_of};
use crate::ruleset::Rules;
use crate::ruleset::check::Checker;

/// A key, its template, and the values that it may use besides those in that template. An empty one says nothing.
pub(super) type Usual = (&'static str, &'static str, &'static str);

#[rustfmt::skip]
const EVENTS: &[Usual] = &[
    ("health", "[faint:({hp}/{max_hp} HP)]", ""),
    ("stacked", "{status} ×{stacks}", ""),
    ("hours", "{count} h", ""),
    ("minutes", "{count} min", ""),
    ("seconds", "{count} s", ""),
    ("round_started", "[strong:Round {round}]", ""),
    ("turn_started", "", "actor round"),
    ("skill_used", "{actor} uses {skill}.", ""),
    ("item_used", "{actor} uses {item} [faint:({left} left)].", ""),
    ("item_used_secretly", "{actor} uses {item}.", ""),
    ("damaged", "{target} takes [bad:{amount}] damage {health}.", "actor skill hp max_hp"),
    ("damaged_critical", "{target} takes [bad:[strong:{amount} critical]] damage {health}.", "actor skill hp max_hp"),
    ("damaged_back", "{target} takes [bad:{amount}] damage back from {actor} {health}.", "hp max_hp"),
    ("damaged_nothing", "{target} takes no damage.", "actor skill"),
    ("healed", "{target} regains [good:{amount}] HP {health}.", "actor skill hp max_hp"),
    ("missed", "It misses {target}.", "actor skill"),
    ("dodged", "{target} dodges.", "actor skill"),
    ("downed", "{actor} is [bad:[strong:down]].", ""),
    ("revived", "{target} is [good:[strong:revived]] {health}.", "actor hp max_hp"),
    ("status_applied", "{target} gets {status} for {duration} {duration|turn|turns}.", ""),
    ("status_applied_lasting", "{target} gets {status} for the rest of the battle.", ""),
    ("status_applied_here", "{target} gets {status} while it stands there.", ""),
    ("status_applied_aura", "{target} gets {status} while the aura lasts.", ""),
    ("status_applied_rounds", "{target} gets {status} for {duration} {duration|round|rounds}.", ""),
    ("status_reduced", "{target} is down to {status} ×{stacks}.", ""),
    ("team_status_applied", "{status} is on {team} for {duration} {duration|round|rounds}.", ""),
    ("team_status_applied_lasting", "{status} is on {team}.", ""),
    ("team_status_expired", "{status} ends for {team}.", ""),
    ("field_status_applied", "{status} is on the field for {duration} {duration|round|rounds}.", ""),
    ("field_status_applied_lasting", "{status} is on the field.", ""),
    ("field_status_expired", "{status} ends.", ""),
    ("status_hurt", "{target} loses [bad:{amount}] HP to {status} {health}.", "hp max_hp"),
    ("status_healed", "{target} regains [good:{amount}] HP from {status} {health}.", "hp max_hp"),
    ("status_expired", "{status} ends for {target}.", ""),
    ("status_resisted", "{target} is immune to {status}.", ""),
    ("action_prevented", "{actor} loses the turn to {status}.", ""),
    ("passed", "{actor} passes.", ""),
    ("waited", "{actor} waits.", ""),
    ("pp_depleted", "{actor} has no uses of {skill} left.", ""),
    ("pp_restored", "{target} now has {pp} {pp|use|uses} of {skill}.", ""),
    ("resource_gained", "{target} gains {amount} {resource} [faint:(now {now})].", ""),
    ("resource_lost", "{target} loses {amount} {resource} [faint:(now {now})].", ""),
    ("max_hp_changed", "{actor} now has at most {max_hp} HP {health}.", "hp"),
    ("swapped", "{actor} trades places with {with} {health}.", ""),
    ("replaced", "{with} {health} steps in for {actor}.", ""),
    ("captured", "{actor} captures {target}.", ""),
    ("capture_failed", "{actor} fails to capture {target} ({chance}% chance).", ""),
    ("charging", "{actor} charges {skill} ({charge} of {needed} turns).", ""),
    ("casting", "{actor} begins to cast {skill}.", "needed"),
    ("out_of_reach", "{actor} cannot reach {target} with {skill}.", ""),
    ("moved", "{actor} moves from {from} to {to}.", ""),
    ("placed", "{actor} is put at {to}.", "from"),
    ("pushed", "{target} is pushed to {to}.", "actor from"),
    ("rank_changed", "{target} is now in rank {rank}.", "actor"),
    ("tiles_changed", "The ground around {target} becomes {name}.", "actor tile"),
    ("joined", "{actor} {health} joins {team}.", ""),
    ("joined_at", "{actor} {health} joins {team} at {at}.", ""),
    ("joined_bench", "{actor} {health} joins {team} on the bench.", ""),
    ("left", "{actor} leaves the battle.", ""),
    ("team_changed", "{actor} goes over to {team}.", ""),
    ("skill_enabled", "{actor} may now use {skill}.", ""),
    ("skill_disabled", "{actor} may no longer use {skill}.", ""),
    ("objective_leader", "Objective met for {team}: {leader} is defeated.", ""),
    ("objective_leaders", "Objective met for {team}: every {leader} is defeated.", ""),
    ("objective_survive", "Objective met for {team}: holding out for {rounds} {rounds|round|rounds}.", ""),
    ("objective_reach", "Objective met for {team}: reaching {at}.", ""),
    ("triggered", "{actor}'s [notable:[strong:{name}]] triggers.", ""),
    ("triggered_battle_start", "{actor} reacts to taking the field.", ""),
    ("triggered_turn_start", "{actor} reacts to the start of the turn.", ""),
    ("triggered_turn_end", "{actor} reacts to the end of the turn.", ""),
    ("triggered_hit_dealt", "{actor} reacts to landing a hit.", ""),
    ("triggered_hit_taken", "{actor} reacts to being hit.", ""),
    ("triggered_downed_other", "{actor} reacts to downing someone.", ""),
    ("triggered_downed", "{actor} reacts to being downed.", ""),
    ("triggered_hp_below", "{actor} reacts to the loss of HP.", ""),
    ("triggered_shared", "[notable:[strong:{name}]] takes effect.", "actor"),
    ("triggered_otherwise", "{actor} reacts.", ""),
    ("cancelled_skill", "{by}'s {skill} is [notable:stopped].", "actor target"),
    ("cancelled_status", "{target} shrugs off {status}.", "actor by"),
    ("cancelled_miss", "It finds {target} after all.", "actor by skill"),
    ("cancelled_downing", "{target} [notable:hangs on].", "actor"),
    ("cancelled_step", "{target} is [notable:halted].", "actor"),
    ("cancelled", "{target} is not affected.", "actor by skill status"),
    ("redirected", "It goes to {target}.", "actor from skill"),
    ("redirected_share", "{target} steps in for {amount} of it.", "actor from skill"),
    ("rolled", "[faint:{actor} rolls {value} for {name}.]", ""),
    ("rolled_for_target", "[faint:The {name} roll for {target} is {value}.]", "actor"),
    ("transformed", "{was} becomes {actor} {health}.", "hp max_hp"),
    ("item_gained", "{target} gets [good:{amount}] {item}.", "actor left"),
    ("item_lost", "{target} loses [bad:{amount}] {item}.", "actor left"),
    ("cooldown_changed", "{target}'s {skill} is blocked for {turns} {turns|turn|turns}.", ""),
    ("cooldown_ended", "{target}'s {skill} is ready again.", ""),
    ("effect_failed", "It has no effect on {target}.", "actor"),
    ("shielded", "{target} gains a shield of [good:{amount}].", "actor"),
    ("shield_grew", "{target}'s shield grows by [good:{amount}] to {shield}.", "actor"),
    ("shield_shrank", "{target}'s shield shrinks by [bad:{amount}] to {shield}.", "actor"),
    ("absorbed", "{target}'s shield absorbs {amount} [faint:({shield} left)].", ""),
    ("shield_broke", "{target}'s shield absorbs {amount} and breaks.", ""),
    ("guarding", "{actor} guards against {percent}% of each hit.", ""),
    ("covering", "{actor} covers {target}.", ""),
    ("covered", "{actor} steps in front of {target}.", ""),
    ("taunted", "{target} must attack {actor} for {turns} {turns|turn|turns}.", ""),
    ("delayed", "{target} is delayed by {amount} initiative.", "actor"),
    ("hastened", "{target} is hastened by {amount} initiative.", "actor"),
    ("delayed_on_clock", "{target} is delayed by {time}.", "actor"),
    ("hastened_on_clock", "{target} is hastened by {time}.", "actor"),
    ("turn_granted", "{target} gets an [notable:extra turn].", "actor"),
    ("turn_spent", "{target}'s turn is spent.", "actor"),
    ("intent_shown", "{actor} means to use {skill}.", ""),
    ("intent_shown_aimed", "{actor} means to use {skill} on {target}.", ""),
    ("intent_shown_otherwise", "{actor} does not mean to use a skill.", ""),
    ("choice_failed", "{actor} can no longer use {skill}.", ""),
    ("choice_failed_aimed", "{actor} has lost the target for {skill}.", "target"),
    ("choice_failed_otherwise", "{actor} can no longer do as planned.", "target"),
    ("clock_advanced", "[faint:The clock moves on to {time}.]", ""),
    ("clock_set", "{target}'s next turn is due in {time}.", "actor"),
    ("clock_set_now", "{target}'s next turn is due at once.", "actor"),
    ("ambushed", "{actor} springs an [notable:ambush].", ""),
    ("fled", "{actor} [notable:flees].", ""),
    ("help_called", "{actor} calls for help.", ""),
    ("ai_refused", "The AI of {actor} gives a command that is refused [{code}].", ""),
    ("chain_cut", "A chain of reactions is cut short.", ""),
    ("victory", "Victory for {winner} after {rounds} {rounds|round|rounds}.", ""),
    ("draw", "A draw after {rounds} {rounds|round|rounds}.", ""),
    ("member_added", "{actor} joins the party.", "species"),
    ("member_removed", "{actor} leaves the party.", ""),
    ("member_fielded", "{actor} is now active.", ""),
    ("member_benched", "{actor} is now in reserve.", ""),
    ("rested", "{actor} is rested.", ""),
    ("party_rested", "The party is rested.", ""),
    ("goods_gained", "The party gets [good:{amount}] {good} [faint:(now {now})].", ""),
    ("goods_spent", "", "amount good now"),
    ("xp_gained", "{actor} gains [good:{amount}] XP.", ""),
    ("level_gained", "{actor} reaches [good:[strong:level {level}]].", ""),
    ("skill_learned", "{actor} learns {skill}.", ""),
    ("skill_offered", "{actor} could learn {skill} in place of another.", ""),
    ("skill_forgotten", "{actor} forgets {skill}.", ""),
    ("skill_declined", "{actor} does not learn {skill}.", ""),
    ("stat_raised", "{actor} gains [good:{amount}] {stat} for good [faint:(now {now})].", ""),
    ("stat_lowered", "{actor} loses [bad:{amount}] {stat} for good [faint:(now {now})].", ""),
    ("evolved", "{from} becomes [good:[strong:{into}]].", "actor"),
    ("equipped", "{actor} takes up {equipment}.", ""),
    ("unequipped", "{actor} puts {equipment} away.", ""),
    ("species_met", "", "species"),
    ("species_captured", "[notable:{species}] is added to the bestiary.", ""),
];

fn all() -> impl Iterator<Item = &'static Usual> + Clone {
    [EVENTS, refusals::TEMPLATES, reasons::TEMPLATES]
        .into_iter()
        .flatten()
}

/// Every key that a pack's `text` table can have, with the template that it replaces.
pub fn usual_templates() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    all().map(|&(key, template, _)| (key, template))
}

pub(crate) fn is_key(key: &str) -> bool {
    usual_templates().any(|(known, _)| known == key)
}

/// A template, and the language whose plurals it has.
#[derive(Clone, Copy)]
pub(crate) struct Template<'a> {
    pub text: &'a str,
    pub language: &'a str,
}

impl<'a> Template<'a> {
    pub fn of_pack(pack: &'a Pack, text: &'a str) -> Self {
        let language = pack.language.as_deref().unwrap_or(plurals::ENGLISH);
        Self { text, language }
    }
}

pub(crate) fn template<'a>(pack: &'a Pack, key: &str) -> Template<'a> {
    let usual = || Template {
        text: all()
            .find(|known| known.0 == key)
            .map_or("", |known| known.1),
        language: plurals::ENGLISH,
    };
    (pack.text.get(key)).map_or_else(usual, |text| Template::of_pack(pack, text))
}

pub(crate) fn check(pack: &Pack, rules: &Rules, checker: &mut Checker) {
    if let Some(language) = (pack.language.as_ref()).filter(|own| plurals::rules_of(own).is_none())
    {
        checker.error(At::Root.key("language"), || {
            format!("unknown language `{language}`; give its code, such as `de`, `pl` or `pt-BR`")
        });
    }
    for id in pack.resource_names.keys().filter(|&id| id != "hp") {
        checker.find(
            At::Root.key("resource_names").key(id),
            "resource",
            id,
            &rules.resources,
        );
    }
    for (key, written) in &pack.text {
        check_template(key, written, At::Root.key("text").key(key), checker);
    }
    for (section, key, skills) in [
        ("skills", "skill_used", &pack.skills),
        ("items", "item_used", &pack.items),
    ] {
        for (id, written) in skills
            .iter()
            .filter_map(|(id, skill)| Some((id, skill.text.as_ref()?)))
        {
            check_template(
                key,
                written,
                At::Root.key(section).key(id).key("text"),
                checker,
            );
        }
    }
}

fn check_template(key: &str, written: &str, at: At, checker: &mut Checker) {
    let Some((_, usual, further)) = all().find(|known| known.0 == key) else {
        return checker.unknown(at, "text", key, all().map(|known| known.0));
    };
    if written.chars().count() > limits::TEMPLATE_LENGTH {
        return checker.error(at, || {
            format!("a template may have {} characters", limits::TEMPLATE_LENGTH)
        });
    }
    let pieces = match template::parse(written) {
        Ok(pieces) => pieces,
        Err((bytes, cause)) => {
            return checker.error_in("template", at, written, bytes, cause.into());
        }
    };
    let mut known: Vec<_> = values(template::parse(usual).unwrap_or_default())
        .map(|(name, _)| name)
        .chain(further.split_whitespace())
        .collect();
    known.shared_sort();
    known.dedup();
    for (name, bytes) in values(pieces).filter(|(name, _)| !known.contains(name)) {
        let cause = format!(
            "`{key}` has no value `{name}`{}",
            one_of(name, known.iter().copied())
        );
        checker.error_in("template", at, written, bytes, cause);
    }
}

fn values(pieces: Vec<Piece<'_>>) -> impl Iterator<Item = (&str, std::ops::Range<usize>)> {
    pieces.into_iter().filter_map(|piece| match piece {
        Piece::Value { name, bytes, .. } => Some((name, bytes)),
        _ => None,
    })
}
