//! One actor in a row or two: its name, its bars, its statuses, and what the move being aimed would do to it.

use affray::campaign::MemberView;
use affray::pack::Pack;
use affray::{ActiveStatus, ActorView, Place, ResourceView, View};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};

use super::ACCENT;
use super::legend::AURA;
use crate::play::app::App;
use crate::play::text::{self, span};
use crate::play::words;
use crate::wording;

const POOL_BAR: usize = 5;

#[derive(Default)]
pub struct Card {
    pub id: String,
    pub is_acting: bool,
    /// With its letter on the field, and its level where levels differ.
    name: String,
    hp: i64,
    max_hp: i64,
    /// The HP that the move being aimed would add or take, on average.
    change: i64,
    odds: Vec<String>,
    is_out: bool,
    /// Where it is, unless it is fighting; its shield and statuses.
    tags: Vec<Span<'static>>,
    pools: Vec<Pool>,
}

struct Pool {
    name: String,
    amount: i64,
    max: i64,
}

/// The widths that the cards of one panel share.
pub struct Columns {
    name: usize,
    bar: usize,
    numbers: usize,
    /// What is left for the second row's content, where cards have only one.
    rest: usize,
}

impl Columns {
    pub fn of<'a>(cards: impl Iterator<Item = &'a Card>, width: usize, is_roomy: bool) -> Self {
        let (mut name, mut numbers, mut rest) = (0, 0, 0);
        for card in cards {
            name = name.max(span(&card.name).width());
            numbers = numbers.max(card.numbers().len());
            rest = rest.max(card.summary().width());
        }
        let room = width.saturating_sub(numbers + 4);
        let rest = if is_roomy {
            0
        } else {
            rest.min(room / 3)
                .min(room.saturating_sub(name + 4).max(room / 5))
                .max(room.saturating_sub(name + 12))
        };
        let name = name.min((room - rest).saturating_sub(4)).min(room * 2 / 3);
        Self {
            name,
            bar: (room - rest - name).min(24),
            numbers,
            rest,
        }
    }
}

impl Card {
    pub fn of_actor(app: &App, actor: ActorView, battle: View) -> Self {
        let letter = (app.game.as_ref().filter(|_| actor.at().is_some()))
            .map(|game| format!("{} ", game.letters.of(actor)));
        let letter = letter.or(actor.rank().map(|rank| format!("{rank}. ")));
        let level = (actor.level() != 1).then(|| format!(" L{}", actor.level()));
        let place = match actor.place() {
            Place::Standing => None,
            Place::Benched if actor.hp() > 0 => Some(span("bench").dim()),
            Place::Benched | Place::Downed => Some(span("down").red()),
            Place::Captured => Some(span("captured").green()),
            Place::Fled => Some(span("fled")),
            _ => Some(span("gone")),
        };
        let due = (actor
            .due_at()
            .zip(app.clock())
            .filter(|_| battle.waiting_for().is_some()))
        .map(|(due, now)| span(format!("in {}", words::time(due - now))).bold());
        let shield =
            (actor.shield() > 0).then(|| span(format!("shield {}", actor.shield())).cyan());
        let tags = [place, choice(app, actor, battle), due, shield]
            .into_iter()
            .flatten();
        let auras = (actor.auras().into_iter())
            .map(|it| span(format!("{AURA}{}", it.status.name)).magenta());
        let odds = app
            .forecast
            .targets
            .iter()
            .find(|it| it.target == actor.id());
        let mean = |spread: Option<affray::Spread>| spread.map_or(0, |it| it.mean.round() as i64);
        let is_awaited = app.actor().is_some_and(|it| it.handle() == actor.handle());
        Self {
            id: actor.id().into(),
            is_acting: is_awaited && !app.menu.is_activation && !battle.is_waiting_for_time(),
            name: letter.unwrap_or_default() + actor.name() + &level.unwrap_or_default(),
            hp: actor.hp().into(),
            max_hp: actor.max_hp().into(),
            change: odds.map_or(0, |odds| mean(odds.healing) - mean(odds.damage)),
            odds: odds
                .map(|it| words::odds(it, app.rules.pack()))
                .unwrap_or_default(),
            is_out: !actor.is_standing(),
            tags: tags
                .chain(actor.statuses().map(status))
                .chain(auras)
                .collect(),
            pools: actor
                .resources()
                .filter(|_| actor.is_standing())
                .map(|it| pool(it, app.rules.pack()))
                .collect(),
        }
    }

    pub fn of_member(member: MemberView, pack: &Pack) -> Self {
        let place = [
            (member.hp() <= 0).then(|| span("down").red()),
            (!member.is_active()).then(|| span("reserve").dim()),
        ];
        let xp = member.xp_needed().map(|max| Pool {
            name: "XP".into(),
            amount: member.xp(),
            max,
        });
        Self {
            id: member.id().into(),
            name: format!("{} L{}", member.name(), member.level()),
            hp: member.hp().into(),
            max_hp: member.max_hp().into(),
            tags: (place
                .into_iter()
                .flatten()
                .chain(member.statuses().map(status)))
            .collect(),
            pools: xp
                .into_iter()
                .chain(member.resources().map(|it| pool(it, pack)))
                .collect(),
            ..Self::default()
        }
    }

    fn numbers(&self) -> String {
        format!("{}/{}", self.hp, self.max_hp)
    }

    /// Odds do not count, or the cards would jump about while one is aiming.
    pub fn needs_a_row(&self) -> bool {
        !(self.tags.is_empty() && self.pools.is_empty())
    }

    pub fn first_row(&self, columns: &Columns, colour: Style, is_pointed: bool) -> Line<'static> {
        let (marker, name) = match (is_pointed, self.is_acting) {
            (true, _) => ("» ", colour.bold().reversed()),
            (_, true) => ("▸ ", colour.bold()),
            _ => ("  ", colour),
        };
        let health = match self.hp * 4 {
            left if left <= self.max_hp => Color::Red,
            left if left <= self.max_hp * 2 => Color::Yellow,
            _ => Color::Green,
        };
        let mut spans = text::fit(span(&self.name).style(name), columns.name);
        spans.push(span(" "));
        spans.extend(bar(self.hp, self.change, self.max_hp, columns.bar, health));
        spans.push(span(format!(" {:>1$}", self.numbers(), columns.numbers)));
        if self.is_out {
            spans = spans.into_iter().map(Stylize::dim).collect();
        }
        spans.insert(0, span(marker).fg(ACCENT).bold());
        spans.extend(text::fit(self.summary(), columns.rest));
        spans.into()
    }

    /// The second row, for the end of the first.
    fn summary(&self) -> Line<'static> {
        let pools = (self.pools.iter()).map(|it| span(format!("{} {}", it.name, it.amount)).blue());
        let parts = self.tags.iter().cloned().chain(pools);
        parts.flat_map(|part| [span(" "), part]).collect()
    }

    pub fn second_row(&self, columns: &Columns) -> Line<'static> {
        let mut line = Line::from("    ");
        if !self.odds.is_empty() {
            line.extend(text::dotted(
                self.odds.iter().map(|it| span(it).fg(ACCENT).bold()),
            ));
            return line;
        }
        let tags: Line = self
            .tags
            .iter()
            .flat_map(|it| [it.clone(), span(" ")])
            .collect();
        let pools = |width: usize| -> Line {
            let pool = |pool: &Pool| {
                let mut spans = vec![span(format!("{} ", pool.name)).dim()];
                spans.extend(bar(pool.amount, 0, pool.max, width, Color::Blue));
                let gap = if width > 0 { " " } else { "" };
                spans.push(span(format!("{gap}{}/{}  ", pool.amount, pool.max)).dim());
                spans
            };
            self.pools.iter().flat_map(pool).collect()
        };
        // Statuses matter more than the bars of resources, whose numbers say as much.
        let room = columns.name + columns.bar + columns.numbers + 1;
        let fits = pools(POOL_BAR).width() + tags.width() <= room;
        line.extend(pools(if fits { POOL_BAR } else { 0 }));
        line.extend(tags);
        while line
            .spans
            .last()
            .is_some_and(|last| last.content.trim().is_empty())
        {
            line.spans.pop();
        }
        line
    }
}

/// In a declared round, that it has chosen; and what, if its team shows that or is the only one at the keyboard.
fn choice(app: &App, actor: ActorView, battle: View) -> Option<Span<'static>> {
    if let Some(intent) = actor.intent().filter(|_| actor.is_standing()) {
        return Some(
            span(format!("! {}", words::intent(battle, intent)))
                .light_red()
                .bold(),
        );
    }
    let is_alone = battle.teams().filter(|&it| app.is_players(it)).count() == 1;
    let own = app
        .game
        .as_ref()?
        .choices
        .get(&actor.handle())
        .filter(|_| is_alone);
    let text = format!("✓ {}", own.map_or("chosen", String::as_str));
    (battle.is_declaring() && actor.has_chosen()).then(|| span(text).green())
}

fn status(active: ActiveStatus) -> Span<'static> {
    span(wording::status(active)).yellow()
}

/// What a team or the field holds, in the colours that a card gives them.
pub fn shared<'a>(
    resources: impl Iterator<Item = ResourceView<'a>>,
    statuses: impl Iterator<Item = ActiveStatus<'a>>,
    pack: &Pack,
) -> Vec<Span<'static>> {
    let pools = resources.map(|it| span(wording::resource(it, pack)).blue());
    pools.chain(statuses.map(status)).collect()
}

fn pool(resource: ResourceView, pack: &Pack) -> Pool {
    Pool {
        name: wording::resource_name(resource.name, pack),
        amount: resource.amount.into(),
        max: resource.max.into(),
    }
}

/// Each part has a sign of its own, so that it reads without colour. Any amount or change gets a cell.
fn bar(amount: i64, change: i64, max: i64, width: usize, colour: Color) -> [Span<'static>; 3] {
    let cells = |amount: i64| {
        let share = amount.clamp(0, max.max(0)) as u128 * width as u128;
        ((share / max.max(1) as u128) as usize).max(usize::from(share > 0))
    };
    let (now, then) = (cells(amount), cells(amount.saturating_add(change)));
    let then = match change.signum() {
        -1 => then.min(now.saturating_sub(1)),
        1 => then.max(now + 1).min(width),
        _ => now,
    };
    let changing = if change < 0 {
        Color::LightRed
    } else {
        Color::LightCyan
    };
    [
        span("■".repeat(now.min(then))).fg(colour),
        span("□".repeat(now.abs_diff(then))).fg(changing),
        span("·".repeat(width - now.max(then))).dim(),
    ]
}
