//! The single lines around the panels: where the game stands, who is next, and the keys.

use affray::Battle;
use affray::campaign::Campaign;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::{ACCENT, card, write_rows};
use crate::play::app::{App, Notice, Overlay};
use crate::play::menu::Page;
use crate::play::route;
use crate::play::text::{self, span};
use crate::play::words::{self, name_in};

const MOST_COMING: usize = 24;

pub fn title(app: &App, area: Rect, buffer: &mut Buffer) {
    let pack = app.rules.pack().name.as_deref().unwrap_or("Affray");
    let name = match (app.battle(), &app.game) {
        (Some(battle), _) => battle.view().name(),
        _ => pack,
    };
    let round = (app.playback.as_ref().map(|it| it.round())).or(app.battle().map(Battle::round));
    let parts = [
        Some(span(format!(" {name} ")).fg(ACCENT).bold().reversed()),
        (app.pace.is_paused && app.is_on()).then(|| span("Paused").fg(ACCENT).bold()),
        round.map(|round| span(format!("Round {round}")).bold()),
        app.clock().map(|now| span(words::time(now))),
        (app.progress()).map(|(at, all)| span(format!("Fight {at} of {all}"))),
    ];
    let field =
        app.on_stage(|field| card::shared(field.resources(), field.statuses(), app.rules.pack()));
    let field = field.unwrap_or_default();
    let mut line = text::dotted(parts.into_iter().flatten().chain(field));
    let seed = span(format!(" seed {} ", app.seed)).dim();
    let room = usize::from(area.width).checked_sub(seed.width() + line.width());
    if let Some(gap) = room.filter(|_| !app.is_resumed) {
        line.extend([span(" ".repeat(gap)), seed]);
    }
    write_rows([line], area, buffer);
}

pub fn outlook(app: &App, area: Rect, buffer: &mut Buffer) {
    let mut line = match (app.battle(), app.campaign()) {
        _ if app.playback.is_some() => Line::default(),
        (Some(battle), _) if battle.view().is_declaring() => choosers(battle),
        (Some(battle), _) => turn_order(battle),
        (_, Some(campaign)) => road(campaign),
        _ => (span(app.rules.pack().description.as_deref().unwrap_or_default()).dim()).into(),
    };
    line.spans.insert(0, " ".into());
    write_rows([line], area, buffer);
}

/// A declared round has no order until all have chosen.
fn choosers(battle: &Battle) -> Line<'static> {
    let legal = battle.legal_actions();
    let asked = legal
        .iter()
        .flat_map(|it| [&it.actor].into_iter().chain(&it.others));
    let left = asked
        .filter_map(|id| battle.actor(id))
        .filter(|it| !it.has_chosen());
    let mut line =
        text::dotted(left.map(|it| span(it.name()).style(text::team(it.team().handle()))));
    line.spans.insert(0, span("Yet to choose: ").dim());
    line
}

fn turn_order(battle: &Battle) -> Line<'static> {
    let Some(awaited) = battle.waiting_for() else {
        return span("The battle is over.").dim().into();
    };
    let name =
        |actor: affray::ActorView| span(actor.name()).style(text::team(actor.team().handle()));
    let mut line = Line::default();
    let decision = battle.legal_actions().map(|legal| legal.decision);
    if decision == Some(affray::Decision::Turn) {
        line.extend([span("Now ").dim(), name(awaited).bold(), span("  ")]);
    }
    let (mut round, mut lead) = (battle.round(), Some("Next "));
    for turn in battle.coming_turns(MOST_COMING) {
        let is_new_round = std::mem::replace(&mut round, turn.round) != turn.round;
        let joint = match lead.take() {
            Some(lead) if !is_new_round => lead.into(),
            Some(_) => format!("Round {round}: "),
            None if is_new_round => format!(" │ Round {round}: "),
            None => " › ".into(),
        };
        line.push_span(span(joint).dim());
        line.extend(battle.actor(turn.actor).map(name));
    }
    line
}

/// The campaign's encounters, from a little before the next.
fn road(campaign: &Campaign) -> Line<'static> {
    let (encounters, won) = (&campaign.ruleset().pack().encounters, route::won(campaign));
    let stops = route::stops(campaign)
        .enumerate()
        .skip(won.saturating_sub(2));
    text::dotted(stops.map(|(position, id)| {
        let name = name_in!(encounters, id);
        match position.cmp(&won) {
            std::cmp::Ordering::Less => span(format!("✓ {name}")).green(),
            std::cmp::Ordering::Equal => span(format!("▸ {name}")).bold(),
            std::cmp::Ordering::Greater => span(name).dim(),
        }
    }))
}

pub fn footer(app: &App, area: Rect, buffer: &mut Buffer) {
    let line = match &app.notice {
        Some(Notice::News(news)) => span(format!(" {news}")).green().bold().into(),
        // A dialog shows its own.
        Some(Notice::Problem(problem)) if app.overlay.is_none() => {
            span(format!(" ✗ {problem}")).red().bold().into()
        }
        _ => hints(app, area.width.into()),
    };
    write_rows([line], area, buffer);
}

/// As many of the keys that matter now as fit, and always the one for help.
fn hints(app: &App, width: usize) -> Line<'static> {
    let pause = ("Space", if app.pace.is_paused { "go on" } else { "pause" });
    let (choose, back) = (("Enter", "choose"), ("Esc", "back"));
    let mut keys = match (&app.overlay, app.page()) {
        (Some(Overlay::Log), _) => vec![("↑↓ PgUp PgDn Home End", "scroll"), back],
        (Some(_), _) => vec![back],
        _ if app.game.is_none() && app.marked.is_empty() => {
            vec![("Enter", "play"), ("Space", "mark several for a campaign")]
        }
        _ if app.game.is_none() => vec![("Enter", "play the marked, in order"), ("Space", "mark")],
        (_, Page::Move(_)) => vec![("←↑↓→", "place"), ("Enter", "move"), ("Tab", "enemy"), back],
        (_, Page::Inspect) => vec![("↑↓", "actor"), back],
        _ if app.menu.most_marks > 0 => vec![choose, ("Space", "mark several"), back],
        (_, Page::Top) if app.is_busy() => {
            vec![
                ("Enter", "step"),
                pause,
                ("+ -", "speed"),
                ("u", "undo"),
                ("i", "inspect"),
            ]
        }
        (_, Page::Top) if app.menu.auto.is_some() => {
            let clock = app.clock().map(|_| pause);
            let turn = [("a", "auto"), ("t", "tip"), ("u", "undo"), ("i", "inspect")];
            [choose].into_iter().chain(clock).chain(turn).collect()
        }
        (_, Page::Top) => vec![choose, ("u", "undo"), ("L", "log")],
        _ => vec![choose, back],
    };
    let hint = |(key, does): (&str, &str)| -> [Span; 2] {
        [
            span(format!(" {key}")).fg(ACCENT).bold(),
            span(format!(" {does} ")).dim(),
        ]
    };
    let mut help = Line::default();
    if app.overlay.is_none() {
        if app.can_switch() && *app.page() == Page::Top {
            keys.insert(1, ("n p", "other actor"));
        }
        keys.extend(app.game.is_some().then_some(("s", "save")));
        keys.push(("q", "quit"));
        help.extend(hint(("?", "help")));
    }
    let mut line = Line::default();
    for spans in keys.into_iter().map(hint) {
        if line.width() + spans.iter().map(Span::width).sum::<usize>() + help.width() <= width {
            line.extend(spans);
        }
    }
    line.extend(help);
    line
}
