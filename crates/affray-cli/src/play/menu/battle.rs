//! The menus of a battle, from its legal actions.

use affray::{ActorView, Command, CommandError, Decision, LegalActions, SkillOption, View};

use super::{Choice, Entry, Menu, Page, Situation, Usage, moving};
use crate::play::words::{self, name_in};

/// With more targets than this, odds are worked out only for the one under the cursor.
const MOST_FORECASTS: usize = 12;

pub fn menu(now: &Situation, battle: View) -> Menu {
    if let Some(actor) = now.ai_actor {
        return Menu::new(actor.name(), []);
    }
    let actor = now
        .focus
        .map_or(battle.waiting_for(), |it| battle.actor(it));
    let Some((actor, legal)) =
        actor.and_then(|it| Some((it, battle.legal_actions_of(it.handle())?)))
    else {
        return ending(now, battle);
    };
    let is_out_of_turn = now.focus.is_some() && legal.decision != Decision::Turn;
    let is_activation =
        !is_out_of_turn && matches!(legal.decision, Decision::Activation | Decision::Time);
    let mut menu = match (now.page, legal.decision) {
        (_, Decision::Replacement) if actor.is_standing() => swaps(
            format!("Who comes in for {}?", actor.name()),
            &legal,
            battle,
        ),
        (_, Decision::Replacement) => {
            swaps(format!("Who replaces {}?", actor.name()), &legal, battle)
        }
        _ if is_activation => activations(now, &legal, battle),
        (Page::Items, _) => items(actor, &legal),
        (Page::Swaps, _) => swaps("Who comes in?".into(), &legal, battle),
        (Page::Captures, _) => captures(&legal, battle),
        (Page::Targets(usage), _) => targets(usage, &legal, battle),
        (&Page::Move(spot), _) => {
            let entries = now.battle.map(|it| moving::entry(it, &legal, spot));
            Menu::new("Move where?", entries)
        }
        _ if is_out_of_turn => out_of_turn(now, actor, &legal, battle),
        _ => turn(actor, &legal, battle),
    };
    if *now.page == Page::Top && !battle.is_declaring() {
        let others = now.others.iter().filter(|&&other| now.focus != Some(other));
        let others = others.filter_map(|&other| battle.actor(other));
        menu.entries.extend(others.map(|other| {
            let entry = Entry::new(other.name(), Choice::Focus(Some(other.handle())));
            (entry.note("out of turn").subject(other.id()))
                .about("Has something to use at any time.")
        }));
    }
    menu.is_activation = is_activation;
    menu.auto = (!is_out_of_turn).then(|| Command::auto(actor.id()));
    (menu.tiles, menu.movement) = (legal.tiles, legal.movement_left);
    menu
}

fn skills(actor: ActorView, legal: &LegalActions, battle: View) -> Vec<Entry> {
    let skills = legal.skills.iter().filter_map(|option| {
        let known = actor.skill(&option.skill)?;
        let entry = usable(known.skill, false, option, actor.id());
        Some(entry.note(words::price_at(
            known,
            &option.cost,
            battle.ruleset().pack(),
        )))
    });
    skills.collect()
}

fn out_of_turn(now: &Situation, actor: ActorView, legal: &LegalActions, battle: View) -> Menu {
    let mut entries = skills(actor, legal, battle);
    let items = Entry::new("Items", Choice::Open(Page::Items));
    entries.extend((!legal.items.is_empty()).then_some(items));
    match battle.waiting_for().filter(|_| now.is_offer) {
        // First, so that an Enter that was meant to hurry the AI spends nothing.
        Some(enemy) => {
            let entry = Entry::new(format!("Let {} act", enemy.name()), Choice::Waive);
            entries.insert(0, entry.key('e').about("Use nothing before this turn."));
        }
        None => entries.push(Entry::new("Back", Choice::Focus(None))),
    }
    Menu::new(format!("{}, out of turn", actor.name()), entries)
}

fn turn(actor: ActorView, legal: &LegalActions, battle: View) -> Menu {
    let mut entries = skills(actor, legal, battle);
    let can_move = legal.movement_left > 0.0;
    if let Some(here) = actor.at().filter(|_| can_move) {
        let entry = Entry::new("Move", Choice::Open(Page::Move(here))).key('m');
        let left = words::decimal(legal.movement_left);
        entries.push(
            entry
                .note(format!("{left} left"))
                .about("Pick a place on the field."),
        );
    }
    let pages = [
        (
            "Items",
            Page::Items,
            legal.items.len(),
            "Use one of the team's items.",
        ),
        (
            "Swap",
            Page::Swaps,
            legal.swaps.len(),
            "Trade places with someone on the bench. It takes the turn.",
        ),
        (
            "Capture",
            Page::Captures,
            legal.captures.len(),
            "Try to catch an enemy. It takes the turn either way.",
        ),
    ];
    for (label, page, count, about) in pages {
        entries.extend((count > 0).then(|| Entry::new(label, Choice::Open(page)).about(about)));
    }
    let is_begun = legal.time_left < 1.0;
    let label = if !battle.is_declaring() && (is_begun || actor.at().is_some()) {
        "End turn"
    } else {
        "Pass"
    };
    let pass = Entry::new(label, Choice::give(Command::pass(actor.id())));
    entries.push(pass.key('e').about("Do nothing more this turn."));
    let mut title = match (battle.is_declaring(), actor.has_chosen()) {
        (true, true) => format!("Choose again for {}", actor.name()),
        (true, false) => format!("Choose for {}", actor.name()),
        (false, _) => format!("{}'s turn", actor.name()),
    };
    title.extend(is_begun.then(|| format!(", {} left", words::percent(legal.time_left))));
    Menu::new(title, entries)
}

fn usable(what: affray::Entry, is_item: bool, option: &SkillOption, actor: &str) -> Entry {
    let usage = Usage {
        actor: actor.into(),
        id: what.id.into(),
        name: what.name.into(),
        is_item,
    };
    let choice = match option.needs_target {
        true => Choice::Open(Page::Targets(usage.clone())),
        false => Choice::give(usage.on(&[""; 0])),
    };
    let mut about = vec![what.description.to_owned()];
    about.extend(option.range.map(|range| match range.map(words::decimal) {
        [_, most] if range[0] == 0.0 => format!("Range {most}."),
        [least, most] => format!("Range {least} to {most}."),
    }));
    about.extend(
        option
            .charges
            .then(|| "Using it now only charges it.".into()),
    );
    let refusal = option.refusal_text.clone();
    let mut entry = Entry::new(what.name, choice).about(about.join(" ").trim());
    entry.usage = Some(usage);
    entry.refused(refusal)
}

fn items(actor: ActorView, legal: &LegalActions) -> Menu {
    let entries = actor.team().items().filter_map(|(item, count)| {
        let option = legal.items.iter().find(|it| it.usage.skill == item.id)?;
        Some(usable(item, true, &option.usage, &legal.actor).note(format!("×{count}")))
    });
    Menu::new("Items", entries)
}

/// The valid targets, and after them those whom only distance, sight or a taunt rules out.
fn targets(usage: &Usage, legal: &LegalActions, battle: View) -> Menu {
    let pack = battle.ruleset().pack();
    let (options, table): (Vec<_>, _) = match usage.is_item {
        true => (
            legal.items.iter().map(|it| &it.usage).collect(),
            &pack.items,
        ),
        false => (legal.skills.iter().collect(), &pack.skills),
    };
    let Some(option) = options.iter().find(|option| option.skill == usage.id) else {
        return Menu::default();
    };
    let aimed = battle.actors().filter_map(|target| {
        let command = usage.on(&[target.id()]);
        let (note, refusal) = match battle.check(&command) {
            Ok(()) if option.targets.len() > MOST_FORECASTS => (String::new(), None),
            Ok(()) => (brief_odds(battle, &command, target.id()), None),
            Err(it @ CommandError::OutOfReach { .. }) => ("out of reach".into(), Some(it)),
            Err(it @ CommandError::Taunted { .. }) => ("taunted".into(), Some(it)),
            Err(_) => return None,
        };
        let mut entry = actor_entry(target, command).note(note);
        entry.usage = Some(usage.clone());
        Some(entry.refused(refusal.map(|refusal| battle.tell_refusal(&refusal))))
    });
    let mut menu = Menu::new(format!("{} on whom?", name_in!(table, &usage.id)), aimed);
    menu.entries.sort_by_key(|entry| entry.refusal.is_some());
    if option.max_targets > 1 {
        menu.most_marks = option.max_targets;
    }
    menu
}

fn brief_odds(battle: View, command: &Command, target: &str) -> String {
    let touched = battle.forecast(command).unwrap_or_default().targets;
    let odds = touched.iter().find(|odds| odds.target == target);
    let parts = odds.map(|odds| words::odds(odds, battle.ruleset().pack()));
    parts.into_iter().flatten().next().unwrap_or_default()
}

fn actor_entry(actor: ActorView, command: Command) -> Entry {
    let entry = Entry::new(actor.name(), Choice::give(command)).subject(actor.id());
    entry.note(format!("{}/{} HP", actor.hp(), actor.max_hp()))
}

fn swaps(title: String, legal: &LegalActions, battle: View) -> Menu {
    let reserves = legal.swaps.iter().filter_map(|id| battle.actor(id));
    let entry = |with: ActorView| {
        actor_entry(with, Command::swap(&legal.actor, with.id())).about(with.description())
    };
    Menu::new(title, reserves.map(entry))
}

fn captures(legal: &LegalActions, battle: View) -> Menu {
    let mut options = Vec::from_iter(&legal.captures);
    options.sort_by_key(|option| battle.actor(&option.target).map(ActorView::handle));
    let entries = options.into_iter().filter_map(|option| {
        let command = Command::capture(&legal.actor, &option.target, 100);
        let entry = actor_entry(battle.actor(&option.target)?, command);
        Some(entry.note(format!("{}%", option.chance)))
    });
    Menu::new("Capture whom?", entries)
}

fn activations(now: &Situation, legal: &LegalActions, battle: View) -> Menu {
    let mut ready = Vec::from_iter(legal.ready.iter().filter_map(|id| battle.actor(id)));
    // As in the teams. By turn, ties go by id, and `rat#10` comes before `rat#2`.
    ready.sort_by_key(|actor| actor.handle());
    let entries = (ready
        .into_iter()
        .filter(|actor| (now.is_players)(actor.team())))
    .map(|actor| actor_entry(actor, Command::activate(actor.id())).about(actor.description()));
    let wait = legal.next_due.map(|due| {
        let entry = Entry::new("Wait", Choice::give(Command::advance_clock(due)));
        entry.about("Skip ahead to the next turn that falls due.")
    });
    let title = if legal.ready.is_empty() {
        "Nobody is due yet"
    } else {
        "Who goes next?"
    };
    Menu::new(title, entries.chain(wait))
}

fn ending(now: &Situation, battle: View) -> Menu {
    let outcome = now.battle.and_then(|battle| battle.outcome());
    let title = match outcome.and_then(|outcome| battle.team(outcome.winner?)) {
        None => "A draw".into(),
        Some(team) if (now.is_players)(team) && battle.teams().any(|it| !(now.is_players)(it)) => {
            "Victory!".into()
        }
        Some(team) => format!("Victory for {}", team.name()),
    };
    let mut entries = Vec::new();
    if now.campaign.is_some() {
        let entry = Entry::new("Make camp", Choice::MakeCamp);
        entries.push(entry.about("See to the party before going on."));
    } else {
        if now.rules.pack().encounters.len() > 1 {
            entries.push(Entry::new("Pick another encounter", Choice::Pick));
        }
        let entry = Entry::new("Play it again", Choice::Rematch(battle.id().into()));
        entries.push(entry.about("The same encounter, with the next seed."));
    }
    entries.push(Entry::new("Undo", Choice::Undo).about("Go back to the last decision."));
    entries.push(Entry::new("Quit", Choice::Quit));
    Menu::new(title, entries)
}
