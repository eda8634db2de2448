//! The numbers of each pack in `cookbook/`. The lab's tests hold them all against forecasts, saves and credit.

use std::collections::BTreeSet;
use std::path::PathBuf;

use affray::campaign::{Campaign, PartyCommand};
use affray::pack::{Goods, Source};
use affray::{Command, Ruleset, Setup, TargetForecast};

use crate::support::{Fight, Log};

fn folder() -> PathBuf {
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../cookbook").into()
}

/// A pack of the cookbook, which a test may change.
struct Recipe(Source);

impl Recipe {
    fn set(&self, change: &str) -> Self {
        Self(
            change
                .split("; ")
                .fold(self.0.clone(), |source, change| source.set(change)),
        )
    }

    fn rules(&self) -> Ruleset {
        Ruleset::compile(&self.0).unwrap_or_else(|error| panic!("{error}"))
    }

    fn rolling(&self) -> Fight {
        Fight::start(Setup::encounter(&self.rules(), "fight").unwrap(), 1)
    }

    /// With nothing that can miss.
    fn fight(&self) -> Fight {
        let skills = self.rules().pack().skills.clone();
        let sure = skills.keys().map(|id| format!("skills.{id}.accuracy=100"));
        self.set(&Vec::from_iter(sure).join("; ")).rolling()
    }

    /// Of the party that `members` lists.
    fn campaign(&self, members: &str) -> Campaign {
        Campaign::new(&self.set(&format!("party.members={members}")).rules(), 1)
    }
}

macro_rules! recipes {
    ($(fn $name:ident($recipe:ident) $body:block)*) => {
        $(#[test]
        fn $name() {
            let file = stringify!($name).replace('_', "-") + ".toml";
            let $recipe = Recipe(Source::from_path(folder().join(file)).unwrap());
            $body
        })*

        #[test]
        fn every_pack_is_short_and_clean_and_has_a_test_and_a_line_in_the_index() {
            let files = folder().read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
            let tested = BTreeSet::from([$(stringify!($name).replace('_', "-") + ".toml"),*]);
            assert_eq!(BTreeSet::from_iter(files), tested);
            for file in tested {
                assert_is_fit_to_print(&file);
            }
        }
    };
}

fn assert_is_fit_to_print(file: &str) {
    let text = std::fs::read_to_string(folder().join(file)).unwrap();
    assert_eq!(Ruleset::from_toml(&text).unwrap().warnings(), [], "{file}");
    let lines = text
        .lines()
        .filter(|line| !(line.is_empty() || line.starts_with('#')));
    assert!(lines.count() <= 45, "{file}");
    assert!(
        include_str!("../../../../docs/cookbook.md").contains(&format!("(../cookbook/{file})")),
        "{file}"
    );
}

fn odds(fight: &mut Fight, command: &str) -> TargetForecast {
    let odds = fight.forecast(command).remove(0);
    assert!(odds.exact, "{odds:?}");
    odds
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
}

/// The share of many seeds for which this holds.
fn share(fight: &Fight, holds: impl Fn(Fight) -> bool) -> f64 {
    (0..1_000).filter(|&seed| holds(fight.seed(seed))).count() as f64 / 1_000.0
}

fn hits(log: Log) -> Vec<String> {
    log.only("damaged healed").lines()
}

fn play_a_battle(campaign: &mut Campaign, commands: &[Command]) {
    campaign.apply(PartyCommand::start_battle("fight")).unwrap();
    for command in commands.iter().cloned().chain([Command::end_battle(None)]) {
        campaign.apply(command).unwrap();
    }
}

recipes! {
    fn same_type_bonus(recipe) {
        // 40 x 20 / 20 / 4 is 10: half again for its own type, and doubled by the chart.
        assert_eq!(recipe.fight().act("newt cinder fern").amounts(), [30]);
        assert_eq!(recipe.fight().act("newt nettle fern").amounts(), [10]);
        assert_eq!(recipe.fight().act("fern nettle newt").amounts(), [15]);
    }

    fn stat_stages(recipe) {
        let mut fight = recipe.fight();
        let mut attack_after = |command| {
            fight.act(command);
            fight.actor("lynx").stat("atk")
        };
        let snarl = "hound snarl lynx";
        assert_eq!([snarl, "lynx sharpen", snarl, snarl, snarl].map(&mut attack_after), [8, 18, 12, 8, 6]);
        assert_eq!(["lynx sharpen"; 5].map(&mut attack_after), [12, 24, 36, 48, 48]);
        assert_eq!(attack_after("lynx swap kitten"), 12);
    }

    fn weather(recipe) {
        let mut fight = recipe.fight();
        fight.act("frog call_rain");
        for _ in 1..5 {
            assert_eq!([fight.act("lizard cinder frog").amounts(), fight.act("frog spout lizard").amounts()], [[6], [15]]);
        }
        assert_eq!(fight.act("lizard cinder frog").count("shared_status_expired"), 1);
        assert_eq!((fight.battle.round(), fight.act("frog spout lizard").amounts()), (6, vec![10]));

        let mut fight = recipe.fight();
        fight.play("frog call_rain; lizard raise_sand; frog pass");
        assert_eq!(Vec::from_iter(fight.battle.view().statuses().map(|held| held.status.id)), ["sandstorm"]);
        assert_eq!([fight.hp("frog"), fight.hp("lizard")], [57, 80]);
    }

    fn entry_ability(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(fight.actor("wolf").stat("atk"), 12);
        fight.act("bear swap moose");
        assert_eq!(fight.actor("wolf").stat("atk"), 8);
    }

    fn entry_hazard(recipe) {
        let mut fight = recipe.fight();
        fight.play("trapper scatter boar; boar swap hog; trapper scatter hog; hog swap sow");
        assert_eq!(["boar", "hog", "sow", "trapper"].map(|id| fight.hp(id)), [40, 35, 30, 56]);
    }

    fn major_ailments(recipe) {
        let fight = recipe.fight();
        let lost = |seed| {
            let mut fight = fight.seed(seed);
            fight.act("moth lull ram");
            fight.wait_for("ram").log.count("action_prevented")
        };
        assert_eq!(BTreeSet::from_iter((0..40).map(lost)), [1, 2, 3].into());
        for (skill, chance) in [("numb", 0.75), ("daze", 2.0 / 3.0)] {
            let mut fight = fight.clone();
            fight.act(&format!("moth {skill} ram"));
            assert_near(odds(&mut fight, "ram butt moth").hit_chance, chance);
            assert_eq!(fight.act("moth lull ram").count("status_resisted"), 1);
        }
    }

    fn move_lock(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(fight.refuse("goat flail mule").code(), "no_use_now");
        fight.play("goat ram mule; mule pass");
        assert_eq!(fight.refuse("goat kick mule").code(), "no_use_now");
        fight.play("goat ram mule; mule pass");
        assert_eq!(hits(fight.act("goat auto")), ["damaged goat flail mule 15", "damaged goat flail goat 6"]);
    }

    fn absorb_element(recipe) {
        let mut fight = recipe.fight();
        fight.act("adept club salamander");
        let forecast = odds(&mut fight, "adept flame salamander");
        assert_eq!((forecast.damage, forecast.healing.unwrap().max), (None, 10));
        assert_eq!(hits(fight.act("adept flame salamander")), ["healed adept flame salamander 10"]);
    }

    fn reflect(recipe) {
        let mut fight = recipe.fight();
        fight.play("monk polish; host apply mirror witch");
        assert_eq!(hits(fight.act("witch sear monk")), ["damaged witch sear witch 16"]);
        assert_eq!(fight.statuses("witch"), "mirror:3 scorch:2");
        assert_eq!(fight.actor("witch").statuses().last().unwrap().source, Some("monk"));
        assert_eq!(hits(fight.act("monk staff witch")), ["damaged monk staff witch 8"]);
    }

    fn rows(recipe) {
        let amount = |command| recipe.fight().act(command).amounts()[0];
        let commands = ["guard slash ogre", "archer slash ogre", "archer shoot ogre", "ogre slash guard", "ogre slash archer"];
        assert_eq!(commands.map(amount), [12, 6, 12, 20, 10]);
    }

    fn limit_gauge(recipe) {
        let mut fight = recipe.fight();
        let mut answer = || {
            fight.act("troll punch brawler");
            (fight.actor("brawler").resource("limit"), fight.act("brawler auto").amounts()[0])
        };
        assert_eq!([answer(), answer(), answer()], [(50, 10), (100, 50), (50, 10)]);
    }

    fn break_and_boost(recipe) {
        let mut fight = recipe.fight();
        fight.play("lancer pass; beetle pass; lancer pass; beetle pass");
        assert_eq!(fight.battle.legal_actions().unwrap().skills[1].cost["boost"], 3);
        assert_eq!(fight.play("lancer boosted_thrust beetle").amounts(), [6, 6, 6, 12]);
        assert_eq!(fight.log.count("action_prevented"), 1);
        assert_eq!([fight.actor("lancer").resource("boost"), fight.actor("beetle").resource("poise")], [1, 3]);
    }

    fn steal(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(fight.act("thief pilfer smuggler").numbers("item_changed", "delta"), [-1, 1]);
        assert_eq!(fight.act("thief pilfer smuggler").count("effect_failed"), 1);

        let mut campaign = recipe.set("skills.pilfer.accuracy=100").campaign("['thief']");
        play_a_battle(&mut campaign, &[Command::use_skill_on("thief", "pilfer", "smuggler")]);
        assert_eq!(campaign.goods(), Goods::new().items([("tonic", 1)]));
    }

    fn doom(recipe) {
        let mut fight = recipe.fight();
        fight.play("wraith knell friar; friar pass; wraith knell friar; friar pass; wraith pass");
        assert_eq!(fight.clone().play("friar pass").words("downed", "actor"), "friar");
        assert_eq!(fight.play("friar absolve friar").count("downed"), 0);
    }

    fn silence(recipe) {
        let mut fight = recipe.fight();
        fight.act("rogue gag mage");
        let menu = fight.battle.legal_actions().unwrap().skills;
        assert_eq!(Vec::from_iter(menu.iter().map(|line| line.refusal.is_none())), [false, false, true]);
        assert_eq!([(); 3].map(|()| fight.act("mage auto").skills()), ["rap", "rap", "bolt"]);
    }

    fn d20_attack(recipe) {
        let forecast = odds(&mut recipe.rolling(), "fighter longsword bandit");
        // 8 or more of 20 hits, and one of those 13 is a 20.
        assert_near(forecast.hit_chance, 0.65);
        assert_near(forecast.crit_chance, 1.0 / 13.0);
        let damage = forecast.damage.unwrap();
        assert_eq!((damage.min, damage.max), (4, 19));
        assert_near(damage.mean, 7.5 + 4.5 / 13.0);
        for (armour, chance) in [(99, 0.05), (0, 0.95)] {
            let mut fight = recipe.set(&format!("actors.bandit.stats.armour={armour}")).rolling();
            assert_near(odds(&mut fight, "fighter longsword bandit").hit_chance, chance);
        }
    }

    fn advantage(recipe) {
        for (statuses, chance) in [("", 0.5), ("aiming", 0.75), ("dazzled", 0.25), ("aiming dazzled", 0.5)] {
            let mut fight = recipe.rolling();
            statuses.split_whitespace().for_each(|status| drop(fight.play(&format!("host apply {status} ranger"))));
            assert_near(odds(&mut fight, "ranger arrow sprite").hit_chance, chance);
        }
    }

    fn saving_throw(recipe) {
        for seed in 0..30 {
            let log = recipe.rolling().seed(seed).act("wizard firestorm");
            let rolls = Vec::from_iter(log.only("rolled").0.iter().map(|roll| roll["value"].as_f64().unwrap() as i64));
            assert_eq!(log.words("rolled", "name"), "damage save save");
            assert_eq!(log.amounts(), [rolls[1], rolls[2]].map(|save| rolls[0] / if save >= 15 { 2 } else { 1 }));
        }
    }

    fn recharge(recipe) {
        let is_back = |mut fight: Fight| {
            fight.play("drake breath knight; knight pass");
            fight.skill("drake", "breath").cooldown == 0
        };
        assert!((0.29..0.38).contains(&share(&recipe.fight(), is_back)));
    }

    fn concentration(recipe) {
        let mut fight = recipe.set("actors.cleric.stats.grit=-20").fight();
        fight.play("cleric bless; acolyte bless");
        assert_eq!(fight.actor("cleric").stat("atk"), 14);
        fight.act("ghoul mace cleric");
        for id in ["cleric", "acolyte"] {
            let blessings = fight.actor(id).statuses().filter(|held| held.status.id == "blessed");
            assert_eq!(Vec::from_iter(blessings.map(|held| held.source)), [Some("acolyte")]);
        }
    }

    fn death_saves(recipe) {
        let mut fight = recipe.fight();
        let felled = |mut fight: Fight| {
            fight.act("giant axe squire");
            fight
        };
        let comes_round = |fight| {
            let mut fight = felled(fight);
            fight.pass(12);
            fight.hp("squire") == 1
        };
        // Three of 55% before three of 45% is 59.3%.
        assert!((0.55..0.64).contains(&share(&fight, comes_round)));
        fight = felled(recipe.set("statuses.dying.triggers.0.rolls.save=10; actors.giant.stats.initiative=9; skills.axe.hits=3").fight());
        assert_eq!((fight.hp("squire"), fight.actor("squire").resource("failures")), (0, 2));
        assert_eq!(fight.act("giant axe squire").words("downed", "actor"), "squire");
    }

    fn legendary_actions(recipe) {
        let mut fight = recipe.fight();
        let round = fight.play("hero#1 bash wyrm; hero#2 bash wyrm; hero#3 bash wyrm");
        assert_eq!((round.skills(), round.count("cancelled")), ("bash tail bash tail bash".into(), 3));
        fight.pass(9);
        assert_eq!(fight.act("hero#1 bash wyrm").only("status_applied"), ["status_applied wyrm stun 1"]);
    }

    fn counterspell(recipe) {
        let mut fight = recipe.fight();
        let mut round = || fight.play("abjurer pass; cultist#1 bolt abjurer; cultist#2 bolt abjurer").words("skill_used", "actor");
        assert_eq!([round(), round(), round()], ["cultist#2", "cultist#2", "cultist#1 cultist#2"]);
    }

    fn counter_and_double(recipe) {
        let strikers = |recipe: &Recipe, command| recipe.rolling().act(command).words("skill_used", "actor");
        assert_eq!(strikers(&recipe, "duelist sword brigand"), "duelist brigand duelist");
        assert_eq!(strikers(&recipe.set("skills.sword.accuracy=0"), "brigand sword duelist"), "brigand duelist");
        assert_eq!(strikers(&recipe, "archer bow brigand"), "archer");
    }

    fn weapon_triangle(recipe) {
        for (command, chance, damage) in [("fencer attack reaver", 0.9, 12), ("fencer attack rider", 0.6, 8), ("reaver attack fencer", 0.6, 8), ("rider attack fencer", 0.9, 10)] {
            let forecast = odds(&mut recipe.rolling(), command);
            assert_near(forecast.hit_chance, chance);
            assert_eq!(forecast.damage.unwrap().max, damage);
        }
    }

    fn durability(recipe) {
        let mut fight = recipe.fight();
        assert_eq!([(); 4].map(|()| fight.act("hero auto").skills()), ["slash", "slash", "slash", "punch"]);

        let mut campaign = recipe.campaign("['hero', { actor = 'hero', id = 'heir', equipment = [] }]");
        let uses = |campaign: &Campaign, id| campaign.member(id).unwrap().resource("uses");
        campaign.apply(PartyCommand::set_active("heir", false)).unwrap();
        play_a_battle(&mut campaign, &[Command::use_skill_on("hero", "slash", "golem")]);
        campaign.apply(PartyCommand::rest(None)).unwrap();
        assert_eq!(uses(&campaign, "hero"), 2);
        campaign.apply(PartyCommand::unequip("hero", "glass_sword")).unwrap();
        campaign = Campaign::load(campaign.ruleset(), &campaign.save()).unwrap();
        campaign.apply(PartyCommand::equip("heir", "glass_sword")).unwrap();
        assert_eq!([uses(&campaign, "hero"), uses(&campaign, "heir")], [0, 2]);
    }

    fn stress(recipe) {
        let is_virtue = |mut fight: Fight| {
            for _ in 0..4 {
                fight.act("banshee wail miner");
            }
            assert_eq!(fight.actor("miner").statuses().count(), 1);
            fight.statuses("miner") == "steadfast:battle"
        };
        assert!((0.21..0.29).contains(&share(&recipe.fight(), is_virtue)));

        let mut campaign = recipe.campaign("['miner']");
        for stress in [35, 70, 100] {
            play_a_battle(&mut campaign, &[Command::pass("miner"), Command::use_skill_on("banshee", "wail", "miner")]);
            assert_eq!(campaign.member("miner").unwrap().resource("stress"), stress);
        }
        assert_eq!(campaign.member("miner").unwrap().statuses().count(), 1);
    }

    fn deaths_door(recipe) {
        let mut fight = recipe.set("actors.butcher.stats.atk=30; actors.butcher.skills=['cut', 'gash']").fight();
        assert_near(odds(&mut fight, "butcher cut veteran").down_chance, 0.0);
        fight.act("butcher cut veteran");
        assert_eq!((fight.hp("veteran"), fight.waiting()), (0, "veteran"));
        assert_near(odds(&mut fight.clone(), "butcher cut veteran").down_chance, 1.0 / 3.0);
        let dies_of_a_tick = |mut fight: Fight| {
            fight.act("butcher gash veteran");
            fight.battle.outcome().is_some()
        };
        assert!((0.29..0.38).contains(&share(&fight, dies_of_a_tick)));
        fight.act("veteran bandage veteran");
        assert_eq!((fight.hp("veteran"), fight.statuses("veteran")), (8, String::new()));
    }

    fn expiring_block(recipe) {
        let mut fight = recipe.fight();
        fight.act("warden parry slime");
        assert_eq!(fight.actor("warden").shield(), 12);
        assert_eq!(fight.act("slime swipe warden").one("absorbed")["shield"], 3);
        assert_eq!((fight.hp("warden"), fight.actor("warden").shield()), (30, 0));
    }

    fn adding_durations(recipe) {
        let mut fight = recipe.fight();
        assert_eq!([(); 3].map(|()| fight.act("viper sap ox").numbers("status_applied", "duration")[0]), [2, 3, 4]);
        let mut fight = recipe.fight();
        fight.act("viper envenom ox");
        fight.pass(12);
        assert_eq!(fight.log.numbers("status_ticked", "hp_delta"), [-5, -4, -3, -2, -1]);
    }

    fn synergy(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(["bard", "knight#1", "ogre"].map(|id| fight.actor(id).stat("def")), [4, 4, 0]);
        let blows = ["knight#1", "knight#1", "bard"].map(|id| fight.act(&format!("ogre strike {id}")).amounts()[0]);
        assert_eq!(blows, [12, 12, 16]);
    }

    fn deathrattle(recipe) {
        let mut fight = recipe.fight();
        fight.act("ratter bite spider");
        assert_eq!(fight.act("ratter bite spider").words("joined", "actor"), "spiderling#1 spiderling#2");
        assert_eq!(fight.battle.outcome(), None);
    }

    fn mana_autocast(recipe) {
        let mut fight = recipe.fight();
        fight.play("sorcerer attack troll; troll attack sorcerer; sorcerer attack troll");
        assert_eq!(fight.actor("sorcerer").resource("mana"), 35);
        assert_eq!(hits(fight.act("troll attack sorcerer")), ["damaged troll attack sorcerer 15", "damaged sorcerer nova troll 25"]);
        assert_eq!(fight.actor("sorcerer").resource("mana"), 0);
    }

    fn threat(recipe) {
        let mut fight = recipe.fight();
        fight.act("tank jeer");
        let victims = [(); 3].map(|()| {
            fight.act("rogue strike boss");
            fight.act("boss auto").words("damaged", "target")
        });
        assert_eq!(victims, ["tank", "tank", "rogue"]);
    }

    fn follow_up(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(hits(fight.act("fencer flurry brute")), ["damaged fencer flurry brute 4", "damaged gunner shot brute 7", "damaged fencer flurry brute 4"]);
        assert_eq!(fight.act("gunner shot brute").amounts(), [7]);
    }

    fn dispel_one(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(fight.refuse("trickster dispel zealot").code(), "invalid_target");
        fight.act("zealot chant");
        fight.act("trickster filch zealot");
        assert_eq!([fight.statuses("trickster"), fight.statuses("zealot")], ["ward:4", "might:3"]);
        fight.act("trickster dispel zealot");
        assert_eq!(fight.statuses("zealot"), "");
    }

    fn damage_sharing(recipe) {
        let mut fight = recipe.fight();
        fight.act("paladin vow mage");
        assert_eq!(hits(fight.act("ogre strike mage")), ["damaged ogre strike paladin 10", "damaged ogre strike mage 10"]);
        fight.play("host leave paladin");
        assert_eq!(fight.statuses("mage"), "");
    }

    fn team_points(recipe) {
        let mut fight = recipe.fight();
        fight.act("pilot technique sentry");
        assert_eq!(fight.refuse("gunner technique sentry").code(), "cannot_afford");
        fight.act("gunner basic sentry");
        let points = |team| fight.battle.team(team).unwrap().resources().next().unwrap().amount;
        assert_eq!(["party", "foes"].map(points), [2, 3]);
    }

    fn elemental_reaction(recipe) {
        let mut fight = recipe.fight();
        fight.act("tidecaller douse golem");
        assert_eq!([(); 2].map(|()| fight.act("pyromancer flame golem").amounts()[0]), [20, 10]);
    }

    fn effect_hit_rate(recipe) {
        let mut fight = recipe.fight();
        // 60% x 1.5 x 0.75.
        for chance in [0.675, 0.3375, 0.16875] {
            assert_near(odds(&mut fight, "cryomancer frost yeti").statuses[0].chance, chance);
            fight.play("host apply frozen yeti");
        }
    }

    fn boss_phases(recipe) {
        let mut fight = recipe.set("actors.hero.stats.atk=41; actors.hero.stats.max_hp=500").fight();
        assert_eq!([(); 2].map(|()| fight.act("tyrant auto").skills()), ["quake", "strike"]);
        fight.play("hero#1 strike tyrant; hero#2 strike tyrant");
        assert_eq!([(); 2].map(|()| fight.act("tyrant auto").skills()), ["quake", "meteor"]);
        let attacks = [(); 4].map(|()| {
            fight.wait_for("tyrant");
            let now = (fight.battle.round(), fight.actor("tyrant").stat("atk"));
            fight.pass(1);
            now
        });
        assert_eq!(attacks, [(5, 10), (6, 10), (7, 10), (8, 30)]);
    }

    fn priority(recipe) {
        let round = |choice: &str| recipe.fight().play(&format!("{choice}; hare slam tortoise"));
        assert_eq!(round("tortoise slam hare").turns(), "hare tortoise");
        assert_eq!(round("tortoise dart hare").turns(), "tortoise hare");
        assert_eq!(round("tortoise swap newt").words("damaged", "target"), "newt");
    }

    fn protect(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(fight.play("crab protect; gull slam crab").count("damaged"), 0);
        assert_near(odds(&mut fight, "crab protect").statuses[0].chance, 0.333_333);
        assert_eq!(fight.play("crab slam gull; gull slam crab").amounts(), [11, 12]);
        assert_near(odds(&mut fight, "crab protect").statuses[0].chance, 1.0);
    }

    fn fly_and_pivot(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(fight.play("falcon soar; wolf bite falcon").count("damaged"), 0);
        assert_eq!(fight.refuse("falcon pivot wolf").code(), "no_use_now");
        assert_eq!(fight.play("falcon dive wolf; wolf bite falcon").amounts(), [18, 11]);
        assert_eq!(fight.play("falcon pivot wolf; wolf bite falcon").amounts(), [8]);
        assert_eq!(fight.play("falcon swap badger").words("damaged", "target"), "badger");
    }

    fn press_turn(recipe) {
        assert_eq!(recipe.fight().play("medium cut frost_imp#1").turns(), "frost_imp#1");
        let log = recipe.fight().play("medium ember frost_imp#1; medium ember frost_imp#1");
        assert_eq!((log.amounts(), &*log.turns()), (vec![12, 12], "medium frost_imp#1"));
    }

    fn dual_tech(recipe) {
        let log = recipe.fight().play("knight flame_blade ogre");
        assert_eq!((log.amounts(), &*log.turns()), (vec![30], "ogre"));
        let mut late = recipe.set("actors.mage.stats.initiative=9").fight();
        assert_eq!(late.wait_for("knight").refuse("knight flame_blade ogre").code(), "no_use_now");
    }

    fn bonus_action(recipe) {
        let mut fight = recipe.fight();
        assert_eq!(fight.play("rogue move 1,0; rogue dagger thug; rogue move 2,0; rogue slash thug").amounts(), [4, 8]);
        assert_eq!(["rogue shove thug", "rogue move 0,1"].map(|line| fight.refuse(line).code()), ["cannot_afford", "too_far"]);
        assert_eq!(fight.play("rogue move 0,0").turns(), "thug");
    }

    fn intents(recipe) {
        let mut fight = recipe.set("actors.wanderer.stats.max_hp=900").fight();
        for _ in 0..40 {
            fight.play("brute auto");
            let shown = fight.actor("brute").intent().unwrap().skill.unwrap().id.to_owned();
            assert_eq!(fight.play("wanderer pass").skills(), shown);
        }
        let all = fight.log.skills();
        assert!(all.contains("maul maul strike") && !all.contains("maul maul maul") && !all.contains("strike strike strike"));
    }

    fn turn_meter(recipe) {
        let gauges = |command| {
            let mut fight = recipe.fight();
            fight.play(command);
            ["squire", "troll"].map(|id| fight.actor(id).gauge().unwrap())
        };
        // The captain is up again 5 ticks later, by when they would have had 80 and 100.
        assert_eq!(gauges("captain trip troll"), [80, 70]);
        assert_eq!(recipe.fight().play("captain rally").numbers("turn_shifted", "amount"), [25, 25]);
    }

    fn ultimate(recipe) {
        let mut fight = recipe.fight();
        fight.act("stargazer strike shade#1");
        assert_eq!(fight.refuse("stargazer nova").code(), "cannot_afford");
        fight.act("stargazer strike shade#1");
        assert_eq!((&*fight.play("stargazer nova").amounts(), fight.waiting()), (&[15, 15][..], "shade#1"));
    }

    fn ranks(recipe) {
        let mut fight = recipe.fight();
        let line = |fight: &Fight| ["ghoul#1", "ghoul#2", "bowman"].map(|id| fight.actor(id).rank().unwrap());
        assert_eq!(fight.refuse("hunter snipe ghoul#1").code(), "invalid_target");
        fight.play("hunter hook bowman");
        assert_eq!(line(&fight), [2, 3, 1]);
        fight.play("crusader ram bowman");
        assert_eq!(line(&fight), [1, 2, 3]);
        fight.act("crusader trade hunter");
        assert_eq!(fight.wait_for("hunter").refuse("hunter snipe bowman").code(), "no_use_now");
    }

    fn opportunity_attack(recipe) {
        assert_eq!(recipe.fight().play("poacher#1 move 2,0").count("damaged"), 0);
        let log = recipe.fight().play("poacher#1 move 5,1; poacher#1 pass; poacher#2 move 0,2");
        assert_eq!(log.words("damaged moved", "event"), "damaged moved moved");
    }

    fn overwatch(recipe) {
        let mut fight = recipe.fight();
        fight.play("sentry overwatch");
        assert_eq!(fight.clone().play("raider#1 move 6,2").count("damaged"), 0);
        let log = fight.play("raider#1 move 3,0; raider#1 pass; raider#2 move 4,0");
        assert_eq!((&*log.words("damaged", "target"), log.amounts()), ("raider#1", vec![13]));
    }

    fn zone_of_control(recipe) {
        let mut fight = recipe.fight();
        fight.play("rider move 1,1");
        assert_eq!(fight.at("rider"), [3.0, 1.0]);
        let mut in_parts = recipe.fight();
        in_parts.play("rider move 3,1; rider move 1,1");
        assert_eq!(in_parts.at("rider"), [3.0, 1.0]);
        fight.pass(1);
        fight.act("rider move 1,1");
        assert_eq!(fight.at("rider"), [1.0, 1.0]);
    }

    fn terrain(recipe) {
        let mut fight = recipe.fight();
        fight.play("soldier move 2,1; soldier pass");
        let odds = odds(&mut fight, "cavalier lance soldier");
        assert_near(odds.hit_chance, 0.8);
        assert_eq!(odds.damage.unwrap().max, 6);
        // 3 for each forest on a horse, and 1 on the wing.
        assert_eq!(["cavalier move 2,0", "cavalier move 5,1"].map(|line| fight.refuse(line).code()), ["too_far", "cannot_stand_there"]);
        fight.act("griffin move 2,0");
    }

    fn facing(recipe) {
        let from = |tile: &str| recipe.fight().play(&format!("thief move {tile}; thief blade sentinel")).amounts()[0];
        assert_eq!(recipe.fight().play("thief blade sentinel").amounts(), [8]);
        assert_eq!(["2,0", "3,1"].map(from), [10, 12]);
        assert_eq!(recipe.fight().play("thief auto").amounts(), [12]);
    }

    fn height(recipe) {
        let mut fight = recipe.set("actors.archer.movement=1").fight();
        assert_eq!(fight.refuse("archer move 0,0").code(), "too_far");
        assert_eq!(recipe.fight().play("archer move 1,0; archer bow raider").amounts(), [11]);
        assert_eq!(recipe.fight().play("archer move 2,1").count("moved"), 1);
        fight.play("archer move 1,1");
        assert_eq!(fight.refuse("archer bow raider").code(), "out_of_reach");
    }

    fn cover_and_flank(recipe) {
        let mut fight = recipe.set("actors.ranger.movement=5").rolling();
        let shot = |fight: &mut Fight| Some(odds(fight, "ranger rifle trooper")).map(|odds| (odds.hit_chance, odds.crit_chance));
        assert_eq!(shot(&mut fight), Some((0.4, 0.0)));
        fight.play("ranger move 5,0");
        assert_eq!(shot(&mut fight), Some((0.8, 0.5)));
    }

    fn aura(recipe) {
        let mut fight = recipe.fight();
        let defence_after = |command| {
            fight.play(command);
            fight.actor("squire").stat("def")
        };
        let moves = ["squire move 2,0", "squire move 3,0", "squire pass; paladin move 1,0", "host leave paladin"];
        assert_eq!(moves.map(defence_after), [3, 0, 3, 0]);
    }
}
