//! What is said about a pack's campaign keys.

use crate::support::{errors, warnings};

const BASE: &str = "
    currencies.gold.max = 99
    items.key = {}
    skills.hit.effect = 'physical'
    actors.rat = { stats.max_hp = 5, skills = ['hit'] }";

/// Each row is a line of a pack, `=>`, and its one error.
#[track_caller]
fn assert_errors(rows: &str) {
    let rows = rows
        .trim()
        .lines()
        .map(|row| row.trim().split_once(" => ").unwrap());
    let wrong = rows
        .map(|(line, error)| (line, error, errors(&format!("{BASE}\n{line}"))))
        .filter(|(_, error, found)| found != &[*error]);
    let wrong = wrong.map(|(line, _, found)| format!("{line} => {}\n", found.join(" | ")));
    let wrong = String::from_iter(wrong);
    assert!(wrong.is_empty(), "these differ:\n{wrong}");
}

#[test]
fn the_party_is_checked() {
    assert_errors(
        "party.max_active = 0 => party.max_active: 0 is out of range: use 1 to 999
         party = { max_active = 3, max_roster = 2 } => party.max_roster: 2 is out of range: use 3 to 100000
         party.max_bench = -1 => party.max_bench: -1 is out of range: use 0 to 1000
         party = { max_active = 1, members = ['rat', { actor = 'rat', id = 'pip' }] } => party.members: this makes 2, and `max_active` is 1
         party = { max_roster = 1, members = ['rat'], reserves = [{ actor = 'rat', id = 'pip' }] } => party.reserves: this makes 2, and `max_roster` is 1
         party = { max_active = 2, members = ['rat', 'rat'] } => party.members.1: two members are called `rat`; give one of them another `id`
         party.members = ['bat'] => party.members.0.actor: unknown actor `bat`; did you mean `rat`?
         party.members = [{ actor = 'rat', at = [1, 1] }] => party.members.0.at: this only works with an encounter's members
         party.members = [{ actor = 'rat', guest = true }] => party.members.0.guest: this only works with an encounter's members
         party.goods.items.kee = 1 => party.goods.items.kee: unknown item `kee`; did you mean `key`?
         party.goods.currencies.gold = 100 => party.goods.currencies.gold: 100 is above this currency's `max` of 99
         party.curve = 'steep' => party.curve: unknown curve `steep`
         party.xp = 'equal' => party.xp: unknown value `equal`; expected one of `each`, `split`
         party.bench_xp = 0.5 => party.bench_xp: expected a whole percent, found the fraction 0.5; for 50% write 50
         currencies.gems.max = 0 => currencies.gems.max: 0 is out of range: use 1 to 1000000000
         encounters.a.teams = [{ id = 'x', members = ['rat'], capture_slots = -1 }, { id = 'y', members = ['rat'] }] => encounters.a.teams.0.capture_slots: -1 is out of range: use 0 to 100000",
    );
}

#[test]
fn curves_and_evolutions_are_checked() {
    assert_errors(
        "curves.a = {} => curves.a: give exactly one of `next`, `total` and `steps`
         curves.a = { next = 5, steps = [1] } => curves.a: give exactly one of `next`, `total` and `steps`
         curves.a = { steps = [1], max_level = 5 } => curves.a.max_level: this only works with a formula; `steps` end where they end
         curves.a.steps = [3, 0] => curves.a.steps: going on from level 2 would take 0 XP, which is out of range: use 1 to 1000000000000
         curves.a.next = '10 - level' => curves.a.next: going on from level 10 would take 0 XP, which is out of range: use 1 to 1000000000000
         curves.a.total = 50 => curves.a.total: going on from level 1 would take 0 XP, which is out of range: use 1 to 1000000000000
         curves.a.next = 'atk' => curves.a.next: at character 1 of the formula: this can only read `level`
         curves.a.next = '1d6' => curves.a.next: at character 1 of the formula: dice can only be thrown for an amount; for a condition, use `chance`
         curves.a = { next = 1, max_level = 10001 } => curves.a.max_level: 10001 is out of range: use 1 to 10000
         actors.b = { stats.max_hp = 1, curve = 'steep' } => actors.b.curve: unknown curve `steep`
         actors.b = { stats.max_hp = 1, evolves = [{ level = 2 }] } => actors.b.evolves.0.into: this key is required, and is missing
         actors.b = { stats.max_hp = 1, evolves = [{ into = 'bat' }] } => actors.b.evolves.0.into: unknown actor `bat`; did you mean `rat`?
         actors.b = { stats.max_hp = 1, evolves = [{ into = 'rat', item = 'kee' }] } => actors.b.evolves.0.item: unknown item `kee`; did you mean `key`?
         actors.b = { stats.max_hp = 1, evolves = [{ into = 'rat', level = 0 }] } => actors.b.evolves.0.level: 0 is out of range: use 1 to 10000
         actors.b = { stats.max_hp = 1, evolves = [{ into = 'rat', when = 'hp > 1' }] } => actors.b.evolves.0.when: at character 1 of the formula: this can only read the actor's own stats, `battle.round` and the `party`
         actors.b = { stats.max_hp = 1, evolves = [{ into = 'rat', when = '1d2' }] } => actors.b.evolves.0.when: at character 1 of the formula: dice can only be thrown for an amount; for a condition, use `chance`
         actors.b = { stats.max_hp = 1, tame_ai.rules = [{ skill = 'hot' }] } => actors.b.tame_ai.rules.0.skill: unknown skill `hot`; did you mean `hit`?",
    );
}

#[test]
fn rewards_and_their_formulas_are_checked() {
    assert_errors(
        r#"actors.b = { stats.max_hp = 1, rewards.xp = -1 } => actors.b.rewards.xp: -1 is out of range: use 0 to 1000000000
         actors.b = { stats.max_hp = 1, rewards.currencies.gould = 1 } => actors.b.rewards.currencies.gould: unknown currency `gould`; did you mean `gold`?
         actors.b = { stats.max_hp = 1, rewards.equipment.key = 1 } => actors.b.rewards.equipment.key: unknown equipment `key`
         actors.b = { stats.max_hp = 1, rewards.loot = 'chest' } => actors.b.rewards.loot: unknown loot table `chest`
         actors.b = { stats.max_hp = 1, rewards.xp = 'target.level' } => actors.b.rewards.xp: at character 1 of the formula: this can only read the actor's own stats, `battle.round` and the `party`
         actors.b = { stats.max_hp = 1, rewards.xp = 'party.gold' } => actors.b.rewards.xp: at character 7 of the formula: `party` has no `gold`; expected one of `level`, `size`, `has(id)`, `captured(id)`, `flag(name)`
         actors.b = { stats.max_hp = 1, rewards.xp = "party.has('kee')" } => actors.b.rewards.xp: at character 11 of the formula: unknown currency, item or equipment `kee`; did you mean `key`?
         actors.b = { stats.max_hp = 1, rewards.xp = "party.captured('bat')" } => actors.b.rewards.xp: at character 16 of the formula: unknown actor `bat`; did you mean `rat`?
         actors.b = { stats.max_hp = 1, rewards.xp = "flag('door')" } => actors.b.rewards.xp: at character 1 of the formula: did you mean `party.flag`?
         skills.b = { effect = 'physical', amount = 'party.size' } => skills.b.amount: at character 1 of the formula: a battle knows nothing of the `party` but its flags; only rewards, loot and evolutions do"#,
    );
}

#[test]
fn loot_tables_are_checked() {
    assert_errors(
        r#"loot.a = {} => loot.a.drops: this key is required, and is missing
         loot.a = { rolls = 0, drops = [{}] } => loot.a.rolls: 0 is out of range: use 1 to 10000
         loot.a.drops = [{ item = 'key', currency = 'gold' }] => loot.a.drops.0: give only one of `currency`, `item`, `equipment` and `loot`
         loot.a.drops = [{ item = 'key', chance = 5 }] => loot.a.drops.0.chance: this only works with `mode = "roll_each"`; here, give a `weight`
         loot.a = { mode = 'roll_each', drops = [{ item = 'key', weight = 5 }] } => loot.a.drops.0.weight: this only works with `mode = "pick_one"`; here, give a `chance`
         loot.a.drops = [{ item = 'key', weight = -1 }] => loot.a.drops.0.weight: -1 is out of range: use 0 to 100000
         loot.a.drops = [{ count = 2 }] => loot.a.drops.0.count: this only works with a `currency`, an `item` or `equipment`
         loot.a.drops = [{ loot = 'b' }] => loot.a.drops.0.loot: unknown loot table `b`; did you mean `a`?
         loot.a.drops = [{ loot = 'a' }] => loot.a.drops: this table leads back to itself: `a` → `a`
         loot = { a.drops = [{ loot = 'b' }], b.drops = [{ loot = 'c' }], c.drops = [{ loot = 'b' }] } => loot.b.drops: this table leads back to itself: `b` → `c` → `b`
         loot = { a = { rolls = 1000, drops = [{ loot = 'b' }] }, b = { rolls = 100, drops = [{ item = 'key' }] } } => loot.a.drops: one roll can come to 101000 lines, and the limit is 100000"#,
    );
}

#[test]
fn loot_tables_nest_32_deep_whichever_way_they_are_named() {
    for name in [|depth| 100 + depth, |depth| 900 - depth] as [fn(i32) -> i32; 2] {
        let chain = |length| {
            let links = (1..length).map(|depth| {
                format!(
                    "loot.t{}.drops = [{{ loot = 't{}' }}]\n",
                    name(depth),
                    name(depth + 1)
                )
            });
            String::from_iter(links) + &format!("loot.t{}.drops = [{{}}]", name(length))
        };
        assert_eq!(warnings(&chain(32)), [""; 0]);
        let found = errors(&chain(33));
        assert!(
            found.len() == 1 && found[0].ends_with("loot tables may nest 32 deep"),
            "{found:?}"
        );
    }
}

#[test]
fn what_only_a_campaign_uses_draws_no_warning() {
    let pack = "
        items.pelt = {}
        loot.den.drops = [{ item = 'pelt', when = 'dex > 1' }]
        statuses.lucky = { duration = 3, persistent = true, modifiers = { greed = 1, charm = 1 } }
        skills.nip.effect = 'physical'
        skills.howl = { effect = 'physical', cost.breath = 1, targeting.fixed = ['pip'] }
        skills.maul.effect = 'physical'
        actors.wolf = { stats.max_hp = 9, rewards.xp = 'greed', tame_ai.rules = [{ skill = 'nip' }], skills = ['maul'], monster = { ai_enabled = true, enable_monster_spells = true, spells = ['nip'] } }
        party.members = [{ actor = 'cub', id = 'pip', resources.breath.max = 3, stats.charm = 1 }]
        [actors.cub]
        stats = { max_hp = 5, dex = 2, greed = 0 }
        skills = ['nip', 'howl']
        learns.maul = 5
        tame_ai.rules = [{ skill = 'maul' }]
        rewards.loot = 'den'
        evolves = [{ into = 'wolf', item = 'pelt' }]";
    assert_eq!(warnings(pack), [""; 0]);
}

#[test]

fn an_evolved_actors_ai_may_count_on_the_skills_that_it_brings_along() {
    let pack = "
        skills.nip.effect = 'physical'
        actors.cub = { stats.max_hp = 5, skills = ['nip'], evolves = [{ into = 'wolf' }] }
        actors.wolf = { stats.max_hp = 9, tame_ai.rules = [{ skill = 'nip' }] }";
    assert_eq!(warnings(pack), [""; 0]);
}

#[test]
fn slips_in_a_tame_ai_and_in_the_party_draw_warnings() {
    let pack = format!(
        "{BASE}
         actors.b = {{ stats.max_hp = 1, tame_ai.targeting.fixed = ['bat'] }}
         party.members = [{{ actor = 'rat', stats.speed = 3 }}]"
    );
    assert_eq!(
        warnings(&pack),
        [
            "actors.b.tame_ai.targeting.fixed.0: no actor or member is called `bat`; did you mean `rat`?",
            "party.members.0.stats.speed: no rule reads a stat `speed`; did you mean `initiative`?"
        ]
    );
}
