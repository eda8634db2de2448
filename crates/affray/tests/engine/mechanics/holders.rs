//! What statuses, skills, equipment, teams and the field hold, and the statuses that the engine ships.

use affray::Battle;

use crate::support::Fight;

const CAST: &str = "
    skills.jab.effect = 'physical'
    actors.ace = { stats = { max_hp = 100, atk = 10, initiative = 9 }, skills = ['jab'] }
    actors.pal = { stats = { max_hp = 100, atk = 10, initiative = 8 }, skills = ['jab'] }
    actors.ogre = { stats = { max_hp = 100, atk = 20 }, skills = ['jab'] }
";

/// Everyone knows the `skills` that are named.
fn fight(lineup: &str, skills: &str, pack: &str) -> Fight {
    Fight::new(
        lineup,
        &format!(
            "{CAST}\nrules.skills = {:?}\n{pack}",
            Vec::from_iter(skills.split_whitespace())
        ),
    )
}

#[test]
fn a_second_guard_cover_or_taunt_erases_no_earlier_one() {
    let skills = "skills.wall = { effect = 'guard', amount = 80, target = 'single' }
        skills.duck = { effect = 'guard', amount = 10, target = 'single' }
        skills.shelter.effect = 'cover'
        skills.roar = { effect = 'taunt', turns = 4 }
        skills.yip.effect = 'taunt'
        actors.tot = { stats.max_hp = 100, stats.initiative = 10 }
        statuses.daze = { duration = 9, prevents_action = true }";
    let start = fight("tot ace pal vs ogre", "wall duck shelter roar yip", skills);
    assert_eq!(
        start
            .clone()
            .play("tot pass; ace wall tot; pal duck tot; ogre jab tot")
            .amounts(),
        [4]
    );

    let mut covered = start.clone();
    covered.play("tot pass; ace shelter tot; pal shelter tot");
    assert_eq!(
        covered
            .clone()
            .play("ogre jab tot")
            .words("damaged", "target"),
        "pal"
    );
    assert_eq!(
        covered
            .play("host apply daze pal; ogre jab tot")
            .words("damaged", "target"),
        "ace"
    );

    let mut taunted = start.clone();
    taunted.play("tot pass; ace roar ogre; pal yip ogre");
    assert_eq!(
        [(); 5].map(|()| taunted.act("ogre auto").words("damaged", "target")),
        ["pal", "ace", "ace", "ace", "ace"]
    );
    taunted.act("ogre jab tot");
}

#[test]
fn a_cover_holds_only_within_its_range() {
    let mut fight = fight(
        "ace@1,0 pal@2,0 vs ogre@3,0",
        "shelter",
        "skills.shelter = { effect = 'cover', range = 1 }",
    );
    fight.play("ace shelter pal");
    assert_eq!(
        fight.clone().act("ogre jab pal").words("damaged", "target"),
        "ace"
    );
    fight.play("host teleport ace -5,0");
    assert_eq!(fight.act("ogre jab pal").words("damaged", "target"), "pal");
}

#[test]
fn hp_as_a_resource_is_no_hit_and_never_the_last_to_be_paid() {
    let pack = "skills.offer = { effect = 'physical', cost.hp = 'max_hp * 40%' }
        skills.sip = { effect = 'resource', resource = 'hp', amount = 7, steals = true }
        rules.triggers = [{ before = 'damage_dealt', effect = 'change', amount = '300%' }]";
    let mut fight = fight("ace vs ogre", "offer sip", pack);
    assert_eq!(fight.act("ace offer ogre").amounts(), [30, 40]);
    assert_eq!(
        fight.act("ace sip ogre").only("damaged healed"),
        ["damaged ace sip ogre 7", "healed ace sip ace 7"]
    );
    fight.act("ace offer ogre");
    assert_eq!(
        fight.wait_for("ace").refuse("ace offer ogre").code(),
        "cannot_afford"
    );
}

#[test]
fn a_trigger_can_be_the_doing_of_its_statuss_source() {
    let pack = "statuses.omen = { duration = 2, triggers = [{ on = 'expired', by = 'source', effect = 'physical' }] }
        skills.foretell = { effect = 'debuff', applies = ['omen'] }";
    let mut fight = fight("ace / pal vs ogre", "foretell", pack);
    fight.play("ace foretell ogre; ogre pass; ace swap pal");
    assert_eq!(fight.pass(1).only("damaged"), ["damaged ace null ogre 10"]);
}

#[test]
fn independent_applications_each_keep_their_own_time() {
    let pack =
        "statuses.bleed = { duration = 3, tick_hp = -2, stacking = 'independent', max_stacks = 3 }";
    let mut fight = fight("ace vs ogre", "", pack);
    fight.play("host apply bleed ogre 9; host apply bleed ogre 1; host apply bleed ogre; host apply bleed ogre 2; ace pass");
    assert_eq!(
        (fight.statuses("ogre"), fight.hp("ogre")),
        ("bleed:0 bleed:2 bleed:1".into(), 94)
    );
    fight.pass(9);
    assert_eq!(fight.hp("ogre"), 88);
}

#[test]
fn a_status_can_change_types_and_switch_an_ability_off() {
    let pack = "charts.c.physical.mud = 300
        damage_types.physical.chart = 'c'
        rules.abilities = ['brawn']
        abilities.brawn = { modifiers.atk = 5, triggers = [{ on = 'hit_dealt', effect = 'shield', amount = 1 }] }
        statuses.soaked = { duration = 1, types = ['mud'] }
        statuses.null = { duration = 1, suppresses = ['brawn'], held_by = 'field' }";
    let mut fight = fight("ace vs ogre", "", pack);
    let log = fight.play("host apply soaked ogre; host apply null ace; ace jab ogre");
    assert_eq!(
        (
            log.amounts(),
            log.count("shielded"),
            fight.actor("ogre").types()
        ),
        (vec![30], 0, &["mud".to_owned()][..])
    );
    let log = fight.play("ogre pass; ace jab ogre");
    assert_eq!((log.amounts(), log.count("shielded")), (vec![15], 1));
}

#[test]
fn an_actor_takes_another_form_and_its_own_again_even_after_a_save() {
    let pack = "skills.shift.effects = [{ effect = 'transform', into = 'bear', amount = '100%', to = 'self' }, { effect = 'buff', applies = ['wild'], to = 'self' }]
        skills.copy.effects = [{ effect = 'debuff' }, { effect = 'transform', into = 'target', to = 'self' }]
        skills.maul = { effect = 'physical', power = 30 }
        statuses.wild = { duration = 1, triggers = [{ on = 'expired', effect = 'transform' }] }
        actors.bear = { name = 'Bear', stats = { max_hp = 300, initiative = 9 }, skills = ['maul'] }";
    let mut fight = fight("ace vs ogre", "shift copy", pack);
    let mut copied = fight.clone();
    copied.act("ace copy ogre");
    assert_eq!(copied.actor("ace").stat("atk"), 20);

    fight.act("ace shift");
    assert_eq!((fight.actor("ace").name(), fight.hp("ace")), ("Bear", 300));
    fight.battle = Battle::load(fight.battle.ruleset(), &fight.battle.save()).unwrap();
    assert_eq!(fight.act("ace maul ogre").amounts(), [30]);
    assert_eq!(
        (fight.actor("ace").species(), fight.hp("ace")),
        ("ace", 100)
    );
}

#[test]
fn what_the_field_does_to_its_own_reaches_each_and_what_it_does_for_all_comes_once() {
    let pack = "rules.team.resources.points = { max = 9, start = 0 }
        rules.team.triggers = [{ on = 'round_end', effect = 'resource', resource = 'points', amount = 1 }]
        rules.field.triggers = [
          { on = 'round_end', effect = 'physical', amount = 3, to = 'self' },
          { on = 'round_end', effect = 'physical', amount = 10, to = 'everyone' },
        ]";
    let mut fight = fight("ace pal vs ogre", "", pack);
    fight.pass(3);
    assert_eq!(
        (
            ["ace", "pal", "ogre"].map(|id| fight.hp(id)),
            fight.actor("pal").resource("points")
        ),
        ([87; 3], 1)
    );
}

#[test]
fn a_skills_modifiers_hold_while_it_is_used_and_equipment_can_change_it() {
    let pack = "skills.lunge = { effect = 'physical', modifiers.atk = '+100%', tags = ['thrust'] }
        equipment.pike.changes.thrust = { hits = 2 }
        actors.pikeman = { stats = { max_hp = 9, atk = 4, initiative = 9 }, equipment = ['pike'] }";
    let mut fight = fight("pikeman vs ogre", "lunge", pack);
    assert_eq!(
        (
            fight.act("pikeman lunge ogre").amounts(),
            fight.actor("pikeman").stat("atk")
        ),
        (vec![8, 8], 4)
    );
}

#[test]
fn a_hidden_tally_and_its_silent_trigger_leave_no_trace() {
    let pack = "rules.resources.taken = { max = 999, start = 0, hidden = true }
        rules.triggers = [{ on = 'damage_taken', silent = true, effect = 'resource', resource = 'taken', amount = 'event.amount' }]
        skills.repay = { effect = 'physical', amount = '2 * taken', cost.taken = 'taken' }";
    let mut fight = fight("ace vs ogre", "repay", pack);
    assert_eq!(
        fight
            .act("ace jab ogre")
            .count("triggered resource_changed"),
        0
    );
    assert_eq!(
        (
            fight.actor("ogre").resources().count(),
            fight.act("ogre repay ace").amounts()
        ),
        (0, vec![20])
    );
}

#[test]
fn a_resources_maximum_follows_its_formula_and_flags_are_read() {
    let pack = format!(
        "{CAST}
        rules.resources.mana.max = 'atk * 2'
        rules.modifiers.atk.flat = 'party.flag(oath)'
        statuses.feeble = {{ duration = 9, modifiers.atk = -8 }}"
    );
    let mut fight = Fight::staged("ace vs ogre", &pack, |own| {
        own.flags.extend([("oath".into(), 3)])
    });
    let most = |fight: &Fight| fight.actor("ace").resources().next().unwrap().max;
    assert_eq!(most(&fight), 26);
    fight.play("host apply feeble ace");
    assert_eq!(
        (most(&fight), fight.actor("ace").resource("mana")),
        (10, 10)
    );
}

#[test]
fn rules_with_weights_are_drawn_in_proportion_among_those_that_can_be_followed() {
    let pack = "skills.a.effect = 'physical'
        skills.b.effect = 'physical'
        [actors.gambler]
        stats = { max_hp = 9, initiative = 9 }
        ai.rules = [{ skill = 'a', weight = 3 }, { skill = 'b', weight = 'level' }, { skill = 'a', weight = 99, when = 'hp > 9' }]";
    let fight = fight("gambler vs ogre", "a b", pack);
    let count = (0..800)
        .filter(|&seed| fight.seed(seed).act("gambler auto").skills() == "b")
        .count();
    assert!((165..235).contains(&count), "{count}");
}

#[test]
fn an_effect_with_a_score_picks_among_those_for_whom_its_condition_holds() {
    let hurt = |keys: &str| {
        let pack = format!(
            "skills.arc.effects = [
                {{ effect = 'magical', amount = 40 }},
                {{ effect = 'magical', amount = 20, to = 'enemies', highest = 'target.hp', {keys} }},
            ]"
        );
        let mut fight = fight("ace vs ogre ogre", "arc", &pack);
        fight.act("ace arc ogre#1");
        ["ogre#1", "ogre#2"].map(|id| {
            let ogre = fight.battle.actor(id).unwrap();
            ogre.max_hp() - ogre.hp()
        })
    };
    assert_eq!(hurt("when = 'target.hp == target.max_hp'"), [40, 20]);
    assert_eq!(hurt("when = 'target.hp < target.max_hp'"), [40 + 20, 0]);
    assert_eq!(hurt("when = 'target.hp > target.max_hp'"), [40, 0]);
    assert_eq!(hurt("chance = 'target.hp == target.max_hp'"), [40, 20]);
}

#[test]
fn random_hits_are_forecast_for_everyone_whom_they_may_reach() {
    let pack = "skills.spray.effects = [{ effect = 'physical', hits = 2, to = 'enemies', highest = 'd2 * 2 + mod(target.id, 2)' }]";
    let mut fight = fight("ace vs ogre ogre", "spray", pack);
    let odds = fight.forecast("ace spray");
    assert_eq!(
        Vec::from_iter(odds.iter().map(|own| own.target.as_str())),
        ["ace", "ogre#1", "ogre#2"]
    );
    assert!(
        (odds[1].hit_chance - (1.0 - 0.75 * 0.75)).abs() < 1e-9,
        "{odds:?}"
    );
}
