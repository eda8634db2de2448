//! Rounds in which everyone chooses first.

use affray::ai::AiPlayer;
use affray::pack::{Control, Encounter};
use affray::{Battle, Command};
use serde_json::json;

use super::{red_is_a_player, runners};
use crate::support::Fight;

fn declared(lineup: &str, schedule: &str, pack: &str) -> Fight {
    Fight::staged(
        lineup,
        &format!("rules.schedule = {{ kind = 'declared'{schedule} }}\n{pack}"),
        red_is_a_player,
    )
}

fn trio(schedule: &str) -> Fight {
    let pack = "skills.slay = { effect = 'down' }
        skills.daze = { effect = 'debuff', applies = ['stun'] }
        skills.mend = { effect = 'heal', power = 5 }
        actors.ace = { stats = { max_hp = 100, initiative = 9 }, skills = ['hit', 'slay', 'daze'] }
        actors.mate = { stats = { max_hp = 100, initiative = 1 }, skills = ['hit', 'mend'] }";
    declared(
        "ace mate / sub vs ant bee cat / doe",
        schedule,
        &(pack.to_owned() + &runners("ant:5 bee:4 cat:3 doe:0 sub:0")),
    )
}

const FOES_PASS: &str = "ant pass; bee pass; cat pass";

#[test]
fn nothing_happens_until_the_last_has_chosen_and_anyone_may_think_again() {
    let mut fight = trio("");
    assert_eq!(fight.waiting(), "ant");
    assert_eq!(
        fight.battle.legal_actions().unwrap().others,
        ["ace", "mate", "bee", "cat"]
    );
    assert_eq!(
        fight
            .battle
            .legal_actions_of("mate")
            .unwrap()
            .commands()
            .len(),
        7
    );
    assert!(fight.battle.legal_actions_of("sub").is_none());
    assert_eq!(
        fight
            .play("mate hit cat; ace slay ant; cat pass; ace hit bee; ant pass")
            .lines(),
        [""; 0]
    );
    assert!(fight.actor("ace").has_chosen() && !fight.actor("bee").has_chosen());
    let log = fight.play("bee hit ace");
    assert_eq!(
        (&*log.turns(), &*log.words("damaged", "target")),
        ("ace ant bee cat mate", "bee ace cat")
    );
}

#[test]
fn a_lost_target_is_replaced_as_the_pack_says() {
    let second_target = |schedule, seed| {
        let log = trio(schedule)
            .seed(seed)
            .play(&format!("{FOES_PASS}; ace slay ant; mate hit ant"));
        log.words("damaged choice_failed", "event")
            + " "
            + &log.words("damaged choice_failed", "target")
    };
    let all = |schedule| {
        Vec::from_iter(std::collections::BTreeSet::from_iter(
            (0..20).map(|seed| second_target(schedule, seed)),
        ))
    };
    assert_eq!(all(""), ["damaged bee", "damaged cat"]);
    assert_eq!(all(", lost_target = 'first'"), ["damaged bee"]);
    assert_eq!(all(", lost_target = 'fail'"), ["choice_failed ant"]);
}

#[test]
fn a_skill_follows_a_swap_unless_the_pack_says_not() {
    let struck = |schedule| {
        trio(schedule)
            .play("ant swap doe; bee pass; cat pass; ace hit ant; mate hit ant")
            .words("damaged", "target")
    };
    assert_eq!(struck(""), "ant doe");
    assert_eq!(struck(", swap_priority = 1"), "doe doe");
    assert_eq!(
        struck(", swap_priority = 1, follow_swaps = false, lost_target = 'first'"),
        "bee bee"
    );
}

#[test]
fn a_stun_costs_the_choice_unless_choices_are_kept() {
    let round = "ant hit ace; bee pass; cat pass; mate pass; ace daze ant";
    let (mut usual, mut keeping) = (trio(""), trio(", keep_choices = true"));
    for fight in [&mut usual, &mut keeping] {
        assert_eq!(
            fight.play(round).words("action_prevented damaged", "event"),
            "action_prevented"
        );
    }
    assert_eq!((usual.waiting(), keeping.waiting()), ("ant", "bee"));
    assert_eq!(keeping.pass(4).amounts(), [10]);
}

#[test]
fn one_who_is_stunned_as_the_round_begins_is_not_asked() {
    let mut fight = trio("");
    fight.play("host apply stun ant");
    assert_eq!(
        (fight.refuse("ant pass").code(), fight.waiting()),
        ("not_your_turn", "bee")
    );
    fight.play("host remove stun ant");
    assert_eq!(fight.waiting(), "ant");
}

#[test]
fn a_heal_can_be_chosen_for_one_who_is_not_hurt_yet() {
    let log = trio("").play("ant hit ace; bee pass; cat pass; ace pass; mate mend ace");
    assert_eq!(log.amounts(), [10, 5]);
}

#[test]
fn two_cannot_claim_one_reserve_or_the_last_of_an_item() {
    let pack = "rules.schedule = { kind = 'declared', item_priority = 1 }\nitems.bomb = { effect = 'physical', power = 7 }".to_owned();
    let mut fight = Fight::staged(
        "ace mate / sub vs ant",
        &(pack + &runners("ace:1 mate:2 sub:0 ant:9")),
        |encounter| {
            encounter.teams[0].items.insert("bomb".into(), 1);
        },
    );
    fight.play("ace swap sub");
    assert_eq!(fight.refuse("mate swap sub").code(), "cannot_swap");
    fight.play("ace item bomb ant; ace item bomb ant");
    assert_eq!(fight.refuse("mate item bomb ant").code(), "out_of_stock");
    assert_eq!(
        fight.play("mate swap sub; ant pass").turns(),
        "ace ant mate"
    );
}

#[test]
fn a_menu_counts_the_refresh_and_the_cooldown_of_the_coming_turn() {
    let pack = "skills.nuke = { effect = 'physical', cooldown = 1, cost.mp = 2 }
        actors.ace = { stats.max_hp = 9, skills = ['nuke'], resources.mp = { max = 9, start = 0, refresh = 2 } }";
    let mut fight = declared("ace vs dummy", "", pack);
    assert_eq!(fight.play("dummy pass; ace nuke dummy").skills(), "nuke");
    assert_eq!(fight.refuse("ace nuke dummy").code(), "on_cooldown");
    fight.pass(2);
    assert_eq!(fight.play("dummy pass; ace nuke dummy").skills(), "nuke");
}

#[test]
fn the_fallen_are_replaced_when_the_round_is_over_and_their_places_act_in_the_next() {
    let pack = "rules.schedule.kind = 'declared'\nskills.slay.effect = 'down'\nactors.ace = { stats = { max_hp = 9, initiative = 9 }, skills = ['slay'] }".to_owned();
    let mut fight = Fight::staged(
        "ace mate vs ant / doe",
        &(pack + &runners("mate:1 ant:5 doe:0")),
        |encounter| {
            encounter.teams[1].replace_downed = Some(true);
        },
    );
    assert_eq!(
        fight
            .play("ace slay ant; mate hit ant; ant pass")
            .count("choice_failed"),
        1
    );
    assert_eq!(
        fight
            .play("ant swap doe")
            .words("replaced round_started", "event"),
        "replaced round_started"
    );
    assert_eq!(
        fight.play("ace pass; mate pass; doe hit ace").skills(),
        "hit"
    );
}

#[test]
fn speed_is_a_formula_and_triggers_change_it_and_priority() {
    let order = |rules: &str| {
        declared(
            "ace vs ant",
            "",
            &(rules.to_owned() + &runners("ace:2 ant:5")),
        )
        .play("ant hit ace; ace hit ant")
        .turns()
    };
    assert_eq!(order(""), "ant ace");
    assert_eq!(order("rules.speed = '-initiative'"), "ace ant");
    assert_eq!(order("rules.speed = '1 / initiative'"), "ace ant");
    assert_eq!(
        order(
            "rules.triggers = [{ before = 'speed', when = 'initiative < 3', effect = 'change', amount = '300%' }]"
        ),
        "ace ant"
    );
    assert_eq!(
        order(
            "rules.triggers = [{ before = 'priority', when = 'skill.is(hit) and initiative > 3', effect = 'change', amount = -1 }]"
        ),
        "ace ant"
    );
}

#[test]
fn a_formula_reads_a_choice_that_is_yet_to_be_carried_out() {
    let pack = "skills.jab = { effect = 'physical', amount = 'target.chose(hit) ? 9 : 1' }
        actors.ace = { stats = { max_hp = 100, initiative = 5 }, skills = ['jab'] }";
    let left = |speed: &str, choice: &str| {
        let mut fight = declared("ace vs ant", "", &(pack.to_owned() + &runners(speed)));
        fight.act(choice);
        // It is a secret until all have chosen.
        assert_eq!(fight.forecast("ace jab ant")[0].damage.unwrap().max, 1);
        fight.act("ace jab ant");
        fight.battle.actor("ant").unwrap().hp()
    };
    assert_eq!(left("ant:1", "ant hit ace"), 100 - 9);
    assert_eq!(left("ant:1", "ant pass"), 100 - 1);
    assert_eq!(left("ant:9", "ant hit ace"), 100 - 1);
}

fn wins_of_the_first(schedule: &str) -> usize {
    let pack = format!(
        "rules.schedule = {{ {schedule} }}\nactors.twin = {{ stats = {{ max_hp = 25, initiative = 10 }}, skills = ['hit'] }}"
    );
    let fight = Fight::new("twin twin vs twin twin", &pack);
    let is_won = |seed| {
        fight
            .seed(seed)
            .battle
            .play_out(&mut ())
            .winner
            .unwrap()
            .index()
            == 0
    };
    (0..1_000).filter(|&seed| is_won(seed)).count()
}

#[test]
fn a_mirror_match_is_even_where_ties_go_by_chance() {
    assert_eq!(wins_of_the_first("kind = 'declared', ties = 'id'"), 1_000);
    for kind in [
        "'declared'",
        "'rounds', ties = 'random'",
        "'charge_time', ties = 'random'",
        "'clock', ties = 'random'",
    ] {
        let wins = wins_of_the_first(&format!("kind = {kind}"));
        assert!((450..550).contains(&wins), "{wins} with {kind}");
    }
}

#[test]
fn a_choice_shows_nowhere_unless_its_team_shows_its_intents() {
    let pack = "rules.schedule.kind = 'declared'
        skills.slay = { effect = 'physical', power = 900 }
        statuses.low = { duration = 1, counts = 'rounds', modifiers.def = 900 }
        skills.duck = { effect = 'buff', target = 'self', applies = ['low'], priority = 1 }
        actors.ace = { stats.max_hp = 20, skills = ['hit', 'duck'] }
        actors.ant = { stats = { max_hp = 10, initiative = 9 }, skills = ['hit', 'slay'], ai.rules = [{ skill = 'hit' }] }";
    let seen = |shows, choice: &str| {
        let mut fight = Fight::staged("ace vs ant", pack, |encounter: &mut Encounter| {
            encounter.teams[0].control = Some(Control::Player);
            encounter.teams[1].shows_intents = Some(shows);
        });
        let (told, battle) = (fight.play(choice).lines(), &fight.battle);
        let expert = "search:64"
            .parse::<AiPlayer>()
            .unwrap()
            .choose(battle, 1)
            .unwrap();
        (
            expert,
            format!(
                "{told:?} {} {:?} {:?}",
                json!(battle.view()),
                battle.legal_actions(),
                battle.coming_turns(4)
            ),
        )
    };
    assert_eq!(seen(false, "ant slay ace"), seen(false, "ant hit ace"));
    assert_eq!(
        seen(true, "ant slay ace").0,
        Command::use_skill("ace", "duck")
    );
    assert_ne!(
        seen(true, "ant hit ace").0,
        Command::use_skill("ace", "duck")
    );
}

#[test]
fn a_save_in_the_middle_of_choosing_keeps_the_choices() {
    let mut fight = trio("");
    fight.play("ant swap doe; mate mend ace; bee hit ace");
    let mut loaded = fight.clone();
    loaded.battle = Battle::load(fight.battle.ruleset(), &fight.battle.save()).unwrap();
    assert_eq!(
        loaded.play("cat pass; ace hit ant"),
        fight.play("cat pass; ace hit ant")
    );
    assert_eq!(fight.log.count("swapped healed damaged"), 4);
}

#[test]
fn on_a_map_an_actor_walks_to_the_target_that_it_chose() {
    let pack = "skills.stab = { effect = 'physical', range = 1 }\nactors.ace = { stats.max_hp = 9, skills = ['stab'], movement = 3 }";
    assert_eq!(
        declared("ace@0,0 vs dummy@4,0", "", pack)
            .play("dummy pass; ace stab dummy")
            .words("moved damaged", "event"),
        "moved damaged"
    );
    assert_eq!(
        declared("ace@0,0 vs dummy@5,0", "", pack)
            .refuse("ace stab dummy")
            .code(),
        "out_of_reach"
    );
}

#[test]
fn a_target_that_has_changed_sides_is_lost() {
    let log = trio(", lost_target = 'first'").play(&format!(
        "{FOES_PASS}; ace hit ant; host team ant red; mate pass"
    ));
    assert_eq!(log.words("damaged", "target"), "bee");
}

#[test]
fn a_choice_is_forecast_from_where_its_move_will_end() {
    let pack =
        "skills.poke = { effect = 'physical', range = 1, amount = '20 - 4 * target.distance' }
        actors.ace = { stats.max_hp = 100, skills = ['poke'], movement = 3 }";
    let mut fight = declared("ace@0,0 vs dummy@4,0", "", pack);
    fight.play("dummy pass");
    assert_eq!(fight.forecast("ace poke dummy")[0].damage.unwrap().max, 16);
    assert_eq!(fight.play("ace poke dummy").amounts(), [16]);
}
