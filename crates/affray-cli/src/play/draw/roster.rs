//! The teams, or in camp the party and its bag, as panels of cards.

use affray::campaign::Campaign;
use affray::{TeamView, View};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::card::{self, Card, Columns};
use super::{caption, panel, window, write_rows};
use crate::play::app::App;
use crate::play::text::{self, span};
use crate::play::words::{self, name_in};
use crate::wording::in_rank_order;

pub const LEAST_WIDTH: u16 = 24;
/// What a team needs for a panel of its own.
const TEAM_WIDTH: u16 = 34;

pub struct Roster(Vec<Group>);

struct Group {
    title: String,
    colour: Style,
    cards: Vec<Card>,
    /// Under the cards.
    notes: Vec<Line<'static>>,
}

impl Roster {
    pub fn of(app: &App) -> Self {
        let teams = app.on_stage(|battle| battle.teams().map(|it| team(app, it, battle)).collect());
        Self(teams.unwrap_or_else(|| app.campaign().into_iter().flat_map(camp).collect()))
    }

    fn is_side_by_side(&self, width: u16) -> bool {
        self.0.len() <= usize::from(width / TEAM_WIDTH).max(1)
    }

    /// What it would like: two rows a card, or where the teams share a panel, a second for one card in four.
    pub fn height(&self, width: u16) -> u16 {
        let rows = |quarters| {
            (self.0.iter()).map(move |it| it.cards.len() * quarters / 4 + it.notes.len())
        };
        let height = match self.is_side_by_side(width) {
            true => rows(8).max().unwrap_or(0) + 2,
            false => rows(5).sum::<usize>() + self.0.len() + 1,
        };
        height.try_into().unwrap_or(u16::MAX)
    }

    pub fn draw(&self, app: &App, area: Rect, buffer: &mut Buffer) {
        if !self.is_side_by_side(area.width) {
            return draw_panel(&self.0, app, area, buffer);
        }
        let places = Layout::horizontal(self.0.iter().map(|_| Constraint::Fill(1))).split(area);
        for (group, &place) in self.0.chunks(1).zip(places.iter()) {
            draw_panel(group, app, place, buffer);
        }
    }
}

fn team(app: &App, team: TeamView, battle: View) -> Group {
    let goals = (team.objectives().iter()).map(|goal| {
        span(format!("Goal: {}", words::objective(goal, battle)))
            .yellow()
            .into()
    });
    let shared = card::shared(team.resources(), team.statuses(), app.rules.pack());
    let shared = (!shared.is_empty()).then(|| {
        let mut line = text::dotted(shared);
        line.spans.insert(0, span("Shared: ").dim());
        line
    });
    let whose = match app.players.iter().find(|(id, _)| *id == team.id()) {
        Some((_, player)) => format!(" ({player} AI)"),
        None if app.is_players(team) => " (you)".into(),
        None => String::new(),
    };
    Group {
        title: format!("{}{whose}", team.name()),
        colour: text::team(team.handle()),
        cards: (in_rank_order(team)
            .into_iter()
            .map(|it| Card::of_actor(app, it, battle)))
        .collect(),
        notes: shared.into_iter().chain(goals).collect(),
    }
}

fn camp(campaign: &Campaign) -> [Group; 2] {
    let (pack, goods) = (campaign.ruleset().pack(), campaign.goods());
    let currencies = (goods.currencies.iter()).map(|(id, n)| (name_in!(pack.currencies, id), n));
    let items = (goods.items.iter()).map(|(id, n)| (name_in!(pack.items, id), n));
    let gear = (goods.equipment.iter()).map(|(id, n)| (name_in!(pack.equipment, id), n));
    let mut notes: Vec<Line> = (currencies.chain(items).chain(gear))
        .map(|(name, count)| vec![span(format!("{count:>4} ")).bold(), span(name)].into())
        .collect();
    notes.extend(notes.is_empty().then(|| span("Nothing").dim().into()));
    let party = Group {
        title: "Party".into(),
        colour: Style::new().cyan(),
        cards: campaign
            .members()
            .map(|it| Card::of_member(it, pack))
            .collect(),
        notes: Vec::new(),
    };
    let bag = Group {
        title: "Bag".into(),
        colour: Style::new(),
        cards: Vec::new(),
        notes,
    };
    [party, bag]
}

/// It scrolls to the card that the menu points at, or else to that of the actor who is up.
fn draw_panel(groups: &[Group], app: &App, area: Rect, buffer: &mut Buffer) {
    let Some(first) = groups.first().filter(|_| !area.is_empty()) else {
        return;
    };
    let inside = panel(&first.title, first.colour, area, buffer);
    let cards = || groups.iter().flat_map(|group| &group.cards);
    let other_rows = groups.iter().map(|it| it.notes.len() + 1).sum::<usize>() - 1;
    let room = usize::from(inside.height).saturating_sub(other_rows);
    let has_gaps = 2 * cards().count() <= room;
    let is_roomy = cards().count() + cards().filter(|it| it.needs_a_row()).count() <= room;
    let columns = Columns::of(cards(), inside.width.into(), is_roomy);
    let pointed = app.menu.entries.get(app.cursor()).map(|it| &it.subject);
    let (mut rows, mut at_pointed, mut at_acting) = (Vec::new(), None, None);
    for (position, group) in groups.iter().enumerate() {
        if position > 0 {
            let title = span(format!("{} ", group.title)).style(group.colour.bold());
            let rule = "─".repeat(usize::from(inside.width).saturating_sub(title.width()));
            rows.push(vec![title, span(rule).style(group.colour.dim())].into());
        }
        for card in &group.cards {
            let is_pointed = pointed == Some(&card.id);
            at_pointed = at_pointed.or(is_pointed.then_some(rows.len()));
            at_acting = at_acting.or(card.is_acting.then_some(rows.len()));
            rows.push(card.first_row(&columns, group.colour, is_pointed));
            if has_gaps || (is_roomy && card.needs_a_row()) {
                rows.push(card.second_row(&columns));
            }
        }
        rows.extend(group.notes.iter().cloned());
    }
    let focus = at_pointed.or(at_acting).unwrap_or(0);
    let (first, hidden) = window(rows.len(), focus, inside.height);
    write_rows(rows.into_iter().skip(first), inside, buffer);
    caption(&hidden, area, buffer);
}
