//! A roguelike that plays itself: floors, swords and skills that are made at run time, a shop, training, and a save after
//! each floor. Give it a seed.

use std::error::Error;

use affray::ai::AiPlayer;
use affray::campaign::{Campaign, CampaignCommand, PartyCommand};
use affray::pack::{Definitions, EffectKind, Encounter, Equipment, Goods, Member, Skill, Team};
use affray::{Command, Ruleset, Save};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const HERO: &str = "delver";
const FLOORS: i64 = 8;

fn main() -> Result {
    delve(std::env::args().nth(1).map_or(Ok(7), |seed| seed.parse())?).map(drop)
}

fn delve(seed: u64) -> Result<Campaign> {
    let rules = Ruleset::from_toml(include_str!("roguelike.toml"))?;
    let mut run = Campaign::new(&rules, seed);
    for floor in 1..=FLOORS {
        println!("\n== Floor {floor}");
        fight(&mut run, floor)?;
        if run.member(HERO).is_some_and(|hero| hero.hp() == 0) {
            break;
        }
        let luck = (seed >> floor & 3) as i64;
        match floor % 2 {
            1 => find_sword(&mut run, floor, luck)?,
            _ => find_scroll(&mut run, floor, luck)?,
        }
        camp(&mut run)?;
        // The save holds what was made, so the game need not make it again.
        run = Campaign::load(&rules, &Save::from_json(run.save().to_json())?)?;
    }
    Ok(run)
}

fn play(run: &mut Campaign, command: impl Into<CampaignCommand>) -> Result {
    let events = run.apply(command)?;
    for line in events.iter().filter_map(|event| run.tell(event)) {
        println!("{}{line}", "  ".repeat(line.depth));
    }
    Ok(())
}

fn fight(run: &mut Campaign, floor: i64) -> Result {
    let crawlers = Member::from("crawler").level(floor).count(1 + floor / 5);
    let teams = [
        Team::new().id("party"),
        Team::new().id("well").members([crawlers]),
    ];
    play(
        run,
        PartyCommand::start_battle(Encounter::new().teams(teams)),
    )?;
    while let Some(command) = run
        .battle()
        .and_then(|battle| AiPlayer::Greedy.choose(battle, battle.seed()))
    {
        play(run, command)?;
    }
    Ok(())
}

/// The old sword is sold, and then is no part of the rules any more.
fn find_sword(run: &mut Campaign, floor: i64, luck: i64) -> Result {
    let (id, bonus) = (format!("sword_{floor}"), floor + luck);
    let sword = Equipment::new()
        .name(format!("Sword +{bonus}"))
        .slot("hand")
        .modifiers([("atk", bonus)]);
    play(
        run,
        PartyCommand::define(Definitions::new().equipment([(&id, sword)])),
    )?;
    play(run, PartyCommand::give(Goods::new().equipment([(&id, 1)])))?;
    play(run, PartyCommand::equip(HERO, &id))?;
    for old in run.goods().equipment.into_keys() {
        let price = Goods::new().currencies([("gold", 5)]);
        play(
            run,
            PartyCommand::trade(Goods::new().equipment([(&old, 1)]), price),
        )?;
        play(run, PartyCommand::undefine([old]))?;
    }
    Ok(())
}

/// A hero who knows three skills already is only offered it.
fn find_scroll(run: &mut Campaign, floor: i64, luck: i64) -> Result {
    let id = format!("cut_{floor}");
    let cut = Skill::new()
        .name(format!("Cut of Floor {floor}"))
        .effect(EffectKind::Physical);
    let cut = cut.power(8 + floor + luck).max_pp(6);
    play(
        run,
        PartyCommand::define(Definitions::new().skills([(&id, cut)])),
    )?;
    play(run, PartyCommand::teach(HERO, &id))?;
    let hero = run.member(HERO).ok_or("the hero has left")?;
    let exchange = hero
        .offered_skills()
        .next()
        .zip(hero.own_skills().find(|old| old.starts_with("cut")));
    match exchange.map(|(new, old)| PartyCommand::teach_instead_of(HERO, new.id, old)) {
        Some(answer) => play(run, answer),
        None => Ok(()),
    }
}

fn camp(run: &mut Campaign) -> Result {
    let buy = PartyCommand::trade(
        Goods::new().currencies([("gold", 8)]),
        Goods::new().items([("tonic", 1)]),
    );
    match run.check(buy.clone()) {
        Ok(()) => play(run, buy)?,
        Err(refusal) => println!("  No tonic: {}.", run.tell_refusal(&refusal)),
    }
    // A tonic is drunk only when little of it would be wasted.
    let drink = Command::use_item_on(HERO, "tonic", HERO);
    let healing = run
        .forecast(&drink)
        .ok()
        .and_then(|odds| odds.targets[0].healing);
    if healing.is_some_and(|healing| healing.mean >= 15.0) {
        play(run, drink)?;
    }
    play(run, PartyCommand::change_stats(HERO, [("atk", 1)]))
}

#[test]
fn the_hero_ends_with_one_sword_three_skills_and_its_training() {
    let run = delve(7).unwrap();
    let hero = run.member(HERO).unwrap();
    assert_eq!(hero.equipment(), ["sword_7"]);
    assert_eq!(
        Vec::from_iter(hero.own_skills()),
        ["slash", "lunge", "cut_8"]
    );
    assert_eq!(run.ruleset().definitions().unwrap().equipment.len(), 1);
    assert!(hero.stat("atk") >= 1 + 7 + 7);
}
