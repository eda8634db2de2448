//! The map or the open plane, with who stands where, where the actor can go, and what its skill reaches.
//!
//! A cell is two columns wide, which makes it about square. A map scrolls; a plane is scaled to fit.

use std::collections::BTreeSet;

use affray::pack::Point;
use affray::{ActorView, Reach, View, Zone};
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::legend::{self, AURA};
use super::{ACCENT, caption, panel, write_rows};
use crate::ground;
use crate::play::app::App;
use crate::play::menu::{self, Entry, Page, distance};
use crate::play::text::{self, span};
use crate::play::words;
use crate::wording::place;

/// The rows that a plane asks for, whatever it measures.
const PLANE_ROWS: f64 = 16.0;
/// So that rounding leaves out no cell on an edge.
const SLACK: f64 = 0.0002;

/// The corners of all that there is to see.
fn extent(battle: View) -> Option<(Point, Point)> {
    battle.bounds().or_else(|| {
        let places = || battle.actors().filter_map(ActorView::at);
        let corner = |pick: fn(f64, f64) -> f64, margin: f64| {
            let far = places().reduce(|a, b| [pick(a.x, b.x), pick(a.y, b.y)].into())?;
            Some(Point::from([
                far.x.round() + margin,
                far.y.round() + margin,
            ]))
        };
        corner(f64::min, -3.0).zip(corner(f64::max, 3.0))
    })
}

/// The size of its panel, or `None` for a battle without positions.
pub fn wanted(battle: View) -> Option<Size> {
    let (min, max) = extent(battle)?;
    let (columns, rows) = (max.x - min.x + 1.0, max.y - min.y + 1.0);
    let (columns, rows) = match battle.terrain() {
        Some(_) => (columns, rows),
        // Without bounds the extent changes at each step, and the panel should not.
        None if battle.bounds().is_none() => (1.5 * PLANE_ROWS, PLANE_ROWS),
        None => (columns * (PLANE_ROWS / rows).min(1.0), rows.min(PLANE_ROWS)),
    };
    let width = (2.0 * columns + 4.0).max(24.0) as u16;
    let legend = legend::rows(battle, width - 4).len() as f64;
    Some(Size::new(width, (rows + legend + 2.0).max(7.0) as u16))
}

/// Which part of the field is on show, and how large.
struct Lens {
    area: Rect,
    /// The position of the top left cell.
    origin: Point,
    /// The distance from one cell to the next.
    unit: f64,
}

impl Lens {
    fn new(area: Rect, (min, max): (Point, Point), unit: f64, focus: Point) -> Self {
        let start = |min: f64, max: f64, focus: f64, cells: u16| {
            let (shown, all) = (f64::from(cells - 1), ((max - min) / unit).ceil());
            let centred = ((focus - min) / unit - shown / 2.0).round();
            let skipped = match all > shown {
                true => centred.clamp(0.0, all - shown),
                false => ((all - shown) / 2.0).ceil(),
            };
            min + skipped * unit
        };
        let x = start(min.x, max.x, focus.x, area.width / 2);
        let origin = [x, start(min.y, max.y, focus.y, area.height)].into();
        Self { area, origin, unit }
    }

    fn cells(&self) -> impl Iterator<Item = ((u16, u16), Point)> {
        let along = |from: f64, cells: u16| from + f64::from(cells) * self.unit;
        (0..self.area.height).flat_map(move |row| {
            (0..self.area.width / 2).map(move |column| {
                let at = [along(self.origin.x, column), along(self.origin.y, row)];
                ((self.area.x + 2 * column, self.area.y + row), at.into())
            })
        })
    }

    /// The cell of a position, or the place on the panel's frame that lies towards it.
    fn locate(&self, at: Point) -> (u16, u16) {
        let cell = |along: f64, cells: u16| (along / self.unit).round().clamp(-1.0, cells.into());
        let column = cell(at.x - self.origin.x, self.area.width / 2);
        let row = cell(at.y - self.origin.y, self.area.height);
        let x = (f64::from(self.area.x) + 2.0 * column) as u16;
        (x, (f64::from(self.area.y) + row) as u16)
    }
}

pub fn draw(app: &App, battle: View, area: Rect, buffer: &mut Buffer) {
    let Some(game) = &app.game else {
        return;
    };
    let Some((min, max)) = extent(battle).filter(|_| area.width >= 8 && area.height >= 3) else {
        return;
    };
    let title = if battle.terrain().is_some() {
        "Map"
    } else {
        "Field"
    };
    let mut inside = panel(title, Style::new(), area, buffer);
    // The legend gets only the rows that the map leaves.
    let legend = legend::rows(battle, inside.width);
    let spare = inside.height.saturating_sub((max.y - min.y + 1.0) as u16);
    let height = legend.len().min(spare.into()) as u16;
    inside.height -= height;
    write_rows(
        legend,
        Rect::new(inside.x, inside.bottom(), inside.width, height),
        buffer,
    );
    let entry = app.menu.entries.get(app.cursor());
    let pointed = entry.and_then(|entry| battle.actor(&entry.subject));
    let acting = app.actor().filter(|_| !app.menu.is_activation);
    let [aim, here] = [pointed, acting].map(|actor| actor.and_then(ActorView::at));
    let spot = match app.page() {
        &Page::Move(spot) => Some(spot),
        _ => None,
    };
    let across = |length: f64, cells: u16| length / f64::from(cells.max(2) - 1);
    let whole = across(max.x - min.x, inside.width / 2).max(across(max.y - min.y, inside.height));
    let unit = match (battle.terrain(), spot) {
        (Some(_), _) => 1.0,
        // Close enough that each key moves the cursor by a cell.
        (None, Some(_)) => menu::stride(battle, acting),
        (None, None) if whole <= 1.0 => whole.max(0.001).log2().ceil().exp2(),
        (None, None) => whole,
    };
    let focus = spot
        .or(aim)
        .or(here)
        .or_else(|| battle.actors().find_map(ActorView::at));
    let (near, far) = match spot.filter(|_| battle.bounds().is_none()) {
        Some(at) => (
            [min.x.min(at.x), min.y.min(at.y)].into(),
            [max.x.max(at.x), max.y.max(at.y)].into(),
        ),
        None => (min, max),
    };
    let lens = Lens::new(inside, (near, far), unit, focus.unwrap_or(min));
    let scale = battle
        .terrain()
        .is_none()
        .then(|| format!("cell {}", words::decimal(unit)));
    let told: Vec<_> = spot
        .or(aim)
        .or(here)
        .map(place)
        .into_iter()
        .chain(scale)
        .collect();

    let command = entry.and_then(|entry| entry.aim(&app.marked));
    let marks = Marks {
        here,
        reach: command
            .and_then(|it| battle.reach(&it, None).ok())
            .unwrap_or_default(),
        auras: legend::auras(battle),
        movement: spot.map(|_| app.menu.movement),
        tiles: (app.menu.tiles.iter().map(|at| (at.x as i64, at.y as i64))).collect(),
    };
    for ((x, y), at) in lens.cells() {
        buffer.set_span(x, y, &cell(battle, at, unit, &marks), 2);
    }
    // Whoever matters most is drawn last, since on a plane several may share a cell.
    let is = |one: Option<ActorView>, actor: ActorView| one.is_some_and(|it| it.id() == actor.id());
    let mut standing: Vec<_> = battle.actors().filter(|it| it.is_standing()).collect();
    standing.sort_by_key(|&actor| (is(pointed, actor), is(acting, actor)));
    let mut taken = BTreeSet::new();
    for (actor, at) in standing.into_iter().filter_map(|it| Some((it, it.at()?))) {
        let (x, y) = lens.locate(at);
        let is_hit = app
            .forecast
            .targets
            .iter()
            .any(|it| it.target == actor.id());
        let style = match text::team(actor.team().handle()).bold().not_dim() {
            style if is(pointed, actor) || is_hit => style.reversed(),
            style if is(acting, actor) => style.underlined(),
            style => style,
        };
        // One who is already there moves into the cell's second column.
        if !taken.insert((x, y)) && x + 1 < area.right() {
            buffer[(x + 1, y)] = buffer[(x, y)].clone();
        } else if let Some(facing) = actor
            .facing()
            .filter(|_| inside.contains((x + 1, y).into()))
        {
            buffer[(x + 1, y)].reset();
            buffer[(x + 1, y)]
                .set_char(ground::direction(facing).0)
                .set_style(text::team(actor.team().handle()));
        }
        buffer[(x, y)].reset();
        buffer[(x, y)]
            .set_char(game.letters.of(actor))
            .set_style(style);
    }
    // The lower edge is for those who are out of view, if there are any.
    if taken.iter().all(|&(_, y)| y < inside.bottom()) {
        caption(&told.join(" · "), area, buffer);
    }
    if let Some((x, y)) = entry.and_then(Entry::destination).map(|to| lens.locate(to)) {
        buffer[(x, y)]
            .set_char('◆')
            .set_style(Style::new().fg(ACCENT).bold().not_dim());
    }
    if let Some((x, y)) = spot.map(|spot| lens.locate(spot)) {
        let cursor = Rect::new(x, y, 2, 1).intersection(area);
        buffer.set_style(cursor, Style::new().fg(ACCENT).reversed().not_dim());
    }
}

/// What is drawn over the ground.
struct Marks<'a> {
    here: Option<Point>,
    reach: Reach<'a>,
    /// The middle and the radius of each.
    auras: Vec<(Point, f64)>,
    /// How far the actor can go, while a place is being picked.
    movement: Option<f64>,
    tiles: BTreeSet<(i64, i64)>,
}

/// Each kind of mark has a sign of its own, so that it reads without colour.
fn cell(battle: View, at: Point, unit: f64, marks: &Marks) -> Span<'static> {
    let is_inside = battle.bounds().is_none_or(|(min, max)| {
        let within = |min: f64, at: f64, max: f64| (min - SLACK..max + unit / 2.0).contains(&at);
        within(min.x, at.x, max.x) && within(min.y, at.y, max.y)
    });
    let tile = (battle.terrain()).and_then(|map| map.tile(at.x as usize, at.y as usize));
    let symbol = tile.map_or('.', |tile| tile.symbol);
    let is_in = |zone: &Option<Zone>| zone.as_ref().is_some_and(|zone| zone.holds(at));
    let (sign, style) = match marks.movement {
        _ if !is_inside => return span("  "),
        _ if symbol == '#' => return span("██").dim(),
        _ if tile.is_some_and(|tile| tile.wall) => ('.', Style::new().bold()),
        Some(_) if tile.is_some() && marks.tiles.contains(&(at.x as i64, at.y as i64)) => {
            ('•', Style::new().green())
        }
        Some(left)
            if tile.is_none()
                && marks
                    .here
                    .is_some_and(|here| distance(here, at) <= left + SLACK) =>
        {
            ('•', Style::new().green())
        }
        None if is_in(&marks.reach.blast) => ('×', Style::new().red().bold()),
        None if is_in(&marks.reach.range) => ('∘', Style::new().fg(ACCENT)),
        _ if (marks.auras.iter()).any(|&(middle, far)| distance(middle, at) <= far + SLACK) => {
            (AURA, Style::new().magenta())
        }
        _ if tile.is_some_and(|tile| tile.height != 0) => ('.', Style::new()),
        _ if tile.is_some_and(|tile| tile.cost > 1.0) => ('.', Style::new().blue()),
        _ => ('.', Style::new().dim()),
    };
    let [own, second] = tile.map_or(['·', ' '], legend::signs);
    let first = if sign == '.' { own } else { sign };
    span(format!("{first}{second}")).style(style)
}
