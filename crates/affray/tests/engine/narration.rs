//! Battles told from templates.

use affray::campaign::{Campaign, CampaignEvent, PartyCommand};
use affray::narration::{Line, Narrator, Tone, usual_templates};
use affray::pack::Pack;
use affray::{Battle, Event, Ruleset, View};

const BRAWL: &str = "
    skills.bite = { name = 'Bite', effect = 'physical', power = 1 }
    actors.cat = { name = 'Cat', stats.max_hp = 9, skills = ['bite'] }
    actors.rat = { name = '{target} [bad:Rat]', stats.max_hp = 1 }
    encounters.brawl.teams = [{ id = 'left', members = ['cat'] }, { id = 'right', members = ['rat'] }]
";

fn lines(pack: &str) -> Vec<Line> {
    let (mut narrator, mut lines) = (Narrator::new(), Vec::new());
    let mut sink = |event: Event, battle: View| lines.extend(narrator.tell(&event, battle));
    Battle::start(&Ruleset::from_toml(pack).unwrap(), "brawl", 1, &mut sink)
        .unwrap()
        .play_out(&mut sink);
    lines
}

fn told(text: &str) -> Vec<String> {
    lines(&format!("{BRAWL}\n{text}"))
        .iter()
        .map(Line::to_string)
        .collect()
}

fn refusal(text: &str) -> String {
    Ruleset::from_toml(format!("{BRAWL}\n{text}"))
        .unwrap_err()
        .diagnostics()[0]
        .message
        .clone()
}

#[test]
fn a_name_is_never_read_as_a_template() {
    assert_eq!(told("")[2], "{target} [bad:Rat] takes 1 damage (0/1 HP).");
}

#[test]
fn a_line_stands_under_what_brought_it_about_and_keeps_its_looks() {
    let lines = lines(BRAWL);
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| line.depth)),
        [0, 1, 2, 2, 0]
    );
    let looks = lines[2].spans.iter().map(|span| (span.tone, span.team));
    let plain = (Tone::Plain, None);
    assert_eq!(
        Vec::from_iter(looks),
        [
            (Tone::Plain, Some(1)),
            plain,
            (Tone::Bad, None),
            plain,
            (Tone::Faint, None),
            plain
        ]
    );
}

#[test]
fn a_pack_translates_a_sentence_with_its_plural_and_its_parts() {
    let text = "text.health = 'reste {hp}'\ntext.damaged = '{actor}, {skill} : {amount} {amount|dégât|dégâts}, {health} {{ouf}} [sic]'";
    assert_eq!(told(text)[2], "Cat, Bite : 1 dégât, reste 0 {ouf} [sic]");
}

#[test]
fn an_empty_template_says_nothing() {
    assert_eq!(told("text.round_started = ''")[0], "Cat uses Bite.");
}

#[test]
fn a_skill_may_have_a_sentence_of_its_own() {
    let pack = BRAWL.replace("name = 'Bite'", "text = '{actor} bares its teeth!'");
    assert_eq!(lines(&pack)[1].to_string(), "Cat bares its teeth!");
}

#[test]
fn a_faulty_template_is_refused_with_its_place() {
    assert_eq!(
        refusal("text.damagd = ''"),
        "unknown text `damagd`; did you mean `damaged`?"
    );
    assert_eq!(
        refusal("text.passed = 'Oh, {actr}'"),
        "at character 5 of the template: `passed` has no value `actr`; did you mean `actor`?"
    );
    assert!(refusal("text.passed = '{actor'").contains("is not closed"));
    assert!(refusal("text.passed = '[bad:{actor}'").contains("is not closed with `]`"));
    assert!(
        refusal("text.draw = '{rounds|one}'").contains("the word for one and the word for many")
    );
    assert!(refusal(&format!("text.passed = '{}'", "a".repeat(1001))).contains("1000 characters"));
}

#[test]
fn the_usual_templates_are_a_sound_text_table_and_are_all_in_the_manual() {
    Ruleset::new(Pack::new().text(usual_templates())).unwrap();
    let manual = include_str!("../../../../docs/text.md");
    for (key, template) in usual_templates() {
        assert!(
            manual.contains(&format!("\n{key} = \"{template}\"")),
            "{key}"
        );
    }
}

#[test]
fn a_campaign_without_narration_has_the_same_events_and_no_lines_for_its_battle() {
    let rules = affray::Ruleset::load("examples/cellar.toml").unwrap();
    let start = |mut campaign: Campaign| {
        campaign
            .apply(PartyCommand::add_member("dog", true))
            .unwrap();
        let events = campaign
            .apply(PartyCommand::start_battle("cellar"))
            .unwrap();
        let of_battle = events
            .iter()
            .filter(|event| matches!(event, CampaignEvent::Battle(_)));
        let lines = of_battle.filter_map(|event| campaign.tell(event)).count();
        (events, lines)
    };
    let (events, lines) = start(Campaign::new(&rules, 7));
    assert!(lines > 0);
    assert_eq!(
        start(Campaign::new(&rules, 7).without_narration()),
        (events, 0)
    );
}

/// What a skill that costs this much is refused with, by one who has none.
fn cost_refusal(text: &str, cost: u32) -> String {
    let rules = Ruleset::from_toml(format!(
        r#"{text}
        skills.zap = {{ name = "Zap", effect = "magical", power = 1, cost.mana = {cost} }}
        actors.imp = {{ stats.max_hp = 9, skills = ["zap"], resources.mana = {{ max = 99, start = 0 }} }}
        encounters.duel.teams = [{{ id = "a", members = ["imp"] }}, {{ id = "b", members = ["imp"] }}]"#
    ));
    let battle = affray::Battle::start(&rules.unwrap(), "duel", 1, &mut ()).unwrap();
    let option = battle.legal_actions().unwrap().skills.remove(0);
    let fields = serde_json::json!(option.refusal)["fields"].take();
    assert_eq!(
        (&fields["resource"], &fields["cost"]),
        (&"mana".into(), &cost.into())
    );
    option.refusal_text.unwrap()
}

#[test]
fn a_refusal_is_told_in_the_packs_words_with_its_languages_plurals() {
    let polish = r#"language = "pl"
        resource_names.mana = "many"
        text.refused_cannot_afford = "{skill}: {cost} {cost|one:punkt|few:punkty|other:punktów} {resource}""#;
    let told = [1, 3, 5, 12, 22].map(|cost| cost_refusal(polish, cost));
    let forms = [
        "1 punkt",
        "3 punkty",
        "5 punktów",
        "12 punktów",
        "22 punkty",
    ];
    assert_eq!(told, forms.map(|form| format!("Zap: {form} many")));

    let zero = |language: &str| {
        let text = "text.refused_cannot_afford = '{available} {available|ponto|pontos}'";
        cost_refusal(&format!("language = '{language}'\n{text}"), 1)
    };
    assert_eq!(
        ["pt-BR", "pt-PT", "en"].map(zero),
        ["0 ponto", "0 pontos", "0 pontos"]
    );
    assert_eq!(cost_refusal("", 2), "Zap costs 2 mana, and imp 1 has 0");
}

#[test]
fn an_unknown_language_or_resource_and_forms_without_other_are_refused() {
    for (pack, cause) in [
        ("language = 'polish'", "unknown language `polish`"),
        ("resource_names.mana = 'Mana'", "unknown resource `mana`"),
        ("text.draw = '{rounds|one:a|few:b}'", "add the form `other`"),
    ] {
        let error = Ruleset::from_toml(pack).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_onlooker_is_not_said_to_have_landed_the_hit() {
    let pack = BRAWL.replace(
        "stats.max_hp = 1 ",
        "stats.max_hp = 2, triggers = [{ on = 'hit_dealt', of = 'enemy', effect = 'guard' }] ",
    );
    assert_eq!(lines(&pack)[3].to_string(), "{target} [bad:Rat] reacts.");
}
