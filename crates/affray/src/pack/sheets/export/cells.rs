//! Turns one value into headers and cells, but only if they read back as that value.

use serde::Deserialize;
use serde_json::Value;

use super::{SheetFormat, inline};
use crate::pack::diagnostic::path::Step;
use crate::pack::load::tree::{Room, Span};
use crate::pack::schema::short_form;
use crate::pack::sheets::book::{Cell, Kind};
use crate::pack::sheets::shape::Shape;
use crate::pack::sheets::spelling::{Spelling, folded};
use crate::pack::sheets::{cell, header, naming, number};

/// A longer list of tables goes in one cell.
const MOST_NUMBERED: usize = 8;
/// What Excel's cells hold, in UTF-16 units.
const LONGEST_CELL: usize = 32_767;

#[derive(Clone, Default)]
pub(super) struct Written {
    pub text: String,
    pub is_number: bool,
}

/// A header, ordered as the pack's types order their keys.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Header(Vec<(usize, String)>);

impl Header {
    pub fn text(&self) -> String {
        Vec::from_iter(self.0.iter().map(|(_, part)| part.as_str())).join(".")
    }
}

pub(super) struct Writer<'a> {
    pub root: &'a Shape<'a>,
    pub format: SheetFormat,
}

/// A value on its way down from the root.
#[derive(Clone)]
struct Place<'a> {
    header: Header,
    steps: Vec<Step>,
    shape: Shape<'a>,
}

impl Place<'_> {
    fn key(&self, key: &str) -> Option<Self> {
        let rank = self.shape.keys().position(|known| known == key);
        let shape = self.shape.key(key).or_else(|| self.shape.named())?;
        let part = (rank.unwrap_or(usize::MAX), quoted_if_needed(key));
        Some(self.down(part, Step::Key(key.into()), shape))
    }

    fn down<'a>(&self, part: (usize, String), step: Step, shape: Shape<'a>) -> Place<'a> {
        Place {
            header: Header([&self.header.0[..], &[part]].concat()),
            steps: [&self.steps[..], &[step]].concat(),
            shape,
        }
    }
}

pub(super) fn quoted_if_needed(name: &str) -> String {
    let is_plain = name
        .chars()
        .all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    match is_plain && folded(name) == name && !naming::is_aside(name) && !name.starts_with('-') {
        true => name.to_owned(),
        false => format!("\"{name}\""),
    }
}

impl Writer<'_> {
    /// The cells for one key of the root. With `is_whole` there is one, however much it holds.
    pub fn key(&self, key: &str, value: &Value, is_whole: bool) -> Option<Vec<(Header, Written)>> {
        let root = Place {
            header: Header::default(),
            steps: Vec::new(),
            shape: self.root.clone(),
        };
        let (place, mut cells) = (root.key(key)?, Vec::new());
        match is_whole {
            true => self.add_one(&place, value, &mut cells)?,
            false => self.add(&place, value, &mut cells)?,
        }
        Some(cells)
    }

    fn add(&self, place: &Place, value: &Value, cells: &mut Vec<(Header, Written)>) -> Option<()> {
        let is_in_list = (place.steps.iter()).any(|step| matches!(step, Step::Index(_)));
        let is_item = matches!(place.steps.last(), Some(Step::Index(_)));
        let is_short = !is_item && short_form(place.shape.name, value).is_some();
        match (value, &place.shape.item) {
            (Value::Object(entries), _) if !entries.is_empty() && !is_short => (entries.iter())
                .try_for_each(|(key, child)| self.add(&place.key(key)?, child, cells)),
            (Value::Array(items), Some(item))
                if item.is_table() && !is_in_list && (1..=MOST_NUMBERED).contains(&items.len()) =>
            {
                items.iter().enumerate().try_for_each(|(at, child)| {
                    let place = place.down((at, at.to_string()), Step::Index(at), (**item).clone());
                    self.add(&place, child, cells)
                })
            }
            _ => self.add_one(place, value, cells),
        }
    }

    fn add_one(
        &self,
        place: &Place,
        value: &Value,
        cells: &mut Vec<(Header, Written)>,
    ) -> Option<()> {
        let header = place.header.text();
        let target = header::resolve(&header, self.root, &Spelling::default()).ok()?;
        (target.steps == place.steps && self.label(&header).is_some()).then_some(())?;
        cells.push((place.header.clone(), self.value(value, &target.shape)?));
        Some(())
    }

    /// In the first of its spellings that reads back.
    pub fn value(&self, value: &Value, shape: &Shape) -> Option<Written> {
        let value = shortened(value, shape);
        let listed = value.as_array().and_then(|items| {
            let items: Option<Vec<_>> = items.iter().map(plain).collect();
            Some(items?.join(", "))
        });
        let is_comma_separated = self.format == SheetFormat::Csv;
        let spellings = [plain(&value), listed, inline::value(&value)];
        spellings.into_iter().flatten().find_map(|text| {
            let is_number = shape.is_number() || value.is_number();
            let is_number = is_number
                && text
                    .parse()
                    .is_ok_and(|n: f64| n.is_finite() && number::stored(n) == text);
            let (written, cell) = self.write(&text, is_number)?;
            let node = cell::read(
                &cell,
                shape,
                is_comma_separated,
                Span::default(),
                &mut Room::of_pack(),
            )
            .ok()?;
            is_same(&Value::deserialize(&node).ok()?, &value, shape).then_some(written)
        })
    }

    /// An id, a key or a header.
    pub fn label(&self, text: &str) -> Option<Written> {
        let (written, cell) = self.write(text, false)?;
        (cell::text(&cell) == Ok(text) && !text.starts_with('#')).then_some(written)
    }

    /// Also gives the cell that loading will find.
    fn write(&self, text: &str, is_number: bool) -> Option<(Written, Cell)> {
        // A workbook says of each cell whether it is a formula, so only a literal `'` needs a guard there.
        let may_run = self.format == SheetFormat::Csv || text.starts_with(['\'', '\t']);
        let guard = if !is_number && may_run && cell::needs_guard(text) {
            "'"
        } else {
            ""
        };
        let text = format!("{guard}{text}");
        let is_odd = |c: char| {
            c.is_control() && c != '\n' && c != '\t' || matches!(c, '\u{fffe}' | '\u{ffff}')
        };
        // `_x000D_` is how a workbook writes a control character.
        let is_escape = |rest: &str| {
            rest.get(..4)
                .is_some_and(|code| code.bytes().all(|digit| digit.is_ascii_hexdigit()))
        };
        if text.encode_utf16().count() > LONGEST_CELL
            || text.contains(is_odd)
            || text.split("_x").skip(1).any(is_escape)
        {
            return None;
        }
        let mut cell = Cell::typed(0, &text)?;
        if is_number && self.format == SheetFormat::Xlsx {
            cell.kind = Kind::Number;
        }
        Some((Written { text, is_number }, cell))
    }
}

fn plain(value: &Value) -> Option<String> {
    match value {
        Value::Bool(flag) => Some(flag.to_string().to_uppercase()),
        Value::Number(number) if number.is_f64() => Some(number.as_f64()?.to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) if text.is_empty() => Some("\"\"".into()),
        Value::String(text) => Some(text.clone()),
        _ => None,
    }
}

/// With `"slime"` for `{ actor = "slime" }`, and `3` for `3.0`, all the way down.
fn shortened(value: &Value, shape: &Shape) -> Value {
    if shape.is_any {
        return value.clone();
    }
    let short = short_form(shape.name, value);
    match (short.as_ref().unwrap_or(value), &shape.item) {
        (Value::Array(items), Some(item)) => {
            items.iter().map(|child| shortened(child, item)).collect()
        }
        (Value::Object(entries), _) => (entries.iter())
            .map(
                |(key, child)| match shape.key(key).or_else(|| shape.named()) {
                    Some(shape) => (key.clone(), shortened(child, &shape)),
                    None => (key.clone(), child.clone()),
                },
            )
            .collect(),
        (other, _) => match other.as_f64() {
            Some(number) if number.fract() == 0.0 && number.abs() < 1e15 => (number as i64).into(),
            _ => other.clone(),
        },
    }
}

/// A formula keeps a decimal number as its text.
fn is_same(read: &Value, value: &Value, shape: &Shape) -> bool {
    read == value || shape.name == "Formula" && plain(read).as_deref() == value.as_str()
}
