//! Reads one cell as whatever the pack wants at its key.

use super::book::{Cell, Kind};
use super::naming::squashed;
use super::number::{self, Marks, Number};
use super::shape::Shape;
use crate::pack::load::tree::{Node, Room, Span, Value};
use crate::pack::load::{pasted, toml as parser};

/// What parts the items of a list.
pub(super) const LIST_MARKS: [char; 4] = [',', ';', '|', '\n'];
/// A spreadsheet takes a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Whether a spreadsheet could run this text, or it would be mistaken for guarded text.
pub(super) fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}

/// A cell's text, without the `'` that guards it or the `="…"` that keeps the zeros of `007`.
pub(super) fn text(cell: &Cell) -> Result<&str, String> {
    if let Kind::Unreadable(cause) = &cell.kind {
        return Err(cause.to_string());
    }
    let text = cell.text.as_str();
    let guarded = text.strip_prefix('\'').filter(|rest| needs_guard(rest));
    let kept = (text
        .strip_prefix("=\"")
        .and_then(|rest| rest.strip_suffix('"')))
    .filter(|inner| !inner.contains('"'));
    Ok(guarded.or(kept).unwrap_or(text))
}

pub(super) fn read(
    cell: &Cell,
    shape: &Shape,
    is_comma_separated: bool,
    span: Span,
    room: &mut Room,
) -> Result<Node, String> {
    let mut reading = Reading {
        is_comma_separated,
        is_number: cell.kind == Kind::Number,
        span,
        room,
    };
    reading.node(text(cell)?, shape)
}

struct Reading<'a> {
    is_comma_separated: bool,
    is_number: bool,
    span: Span,
    room: &'a mut Room,
}

impl Reading<'_> {
    fn node(&mut self, text: &str, shape: &Shape) -> Result<Node, String> {
        if text.starts_with(['[', '{']) && (shape.is_table() || shape.item.is_some()) {
            match self.toml(text, shape) {
                Err(_) if (shape.is_text || shape.is_any) && !self.room.is_overfull() => {}
                outcome => return outcome,
            }
        }
        self.room.take(1)?;
        Ok(Node::new(self.value(text, shape)?, self.span))
    }

    fn value(&mut self, text: &str, shape: &Shape) -> Result<Value, String> {
        if shape.is_any {
            return Ok(free_form(text));
        }
        if let Some(word) = (shape.words.iter()).find(|word| squashed(word) == squashed(text)) {
            return Ok(Value::Text((*word).into()));
        }
        if shape.is_flag
            && let Some(flag) = flag(text)
        {
            return Ok(Value::Bool(flag));
        }
        if shape.is_number()
            && let Some(number) = number::parse(text, self.marks(shape))?
        {
            if shape.item.is_some() && text.contains(',') {
                let (pair, plain) = (text.replace(',', ", "), number.plain);
                return Err(format!(
                    "`{text}` could be one number or two; write {plain} or [{pair}]"
                ));
            }
            return numeric(number, shape);
        }
        if let Some(item) = &shape.item {
            let items = items(text, item).map(|text| self.node(text, item));
            let mut items = items.collect::<Result<Vec<_>, _>>()?;
            items.shrink_to_fit();
            return Ok(Value::List(items));
        }
        match text {
            "\"\"" if shape.is_text => Ok(Value::Text(String::new())),
            _ if text.starts_with('=') && (shape.is_number() || !shape.is_text) => Err(format!(
                "`{text:.60}` is a spreadsheet's formula as text, with no value; save the sheet with values, or drop the `=`"
            )),
            // Decoding says which word was probably meant.
            _ if shape.is_text || !shape.words.is_empty() && !shape.is_number() => {
                Ok(Value::Text(text.into()))
            }
            _ => {
                let first_key = shape.keys().next().filter(|_| !shape.is_number());
                let hint = first_key.map(|key| {
                    format!("; or give each key a column, with a header that ends as in `.{key}`")
                });
                let (expected, hint) = (shape.expected(), hint.unwrap_or_default());
                Err(format!("expected {expected}, found `{text:.60}`{hint}"))
            }
        }
    }

    fn marks(&self, shape: &Shape) -> Marks {
        match self.is_comma_separated {
            true if !shape.is_decimal => Marks::ThousandsComma,
            // It may have decimals, but is mostly an amount.
            true if shape.name == "Formula" => Marks::Unknown,
            false if !self.is_number => Marks::Unknown,
            _ => Marks::DecimalPoint,
        }
    }

    fn toml(&mut self, text: &str, shape: &Shape) -> Result<Node, String> {
        let is_bare_list = text.starts_with('{') && !shape.is_table();
        let text = if is_bare_list {
            &format!("[{text}]")
        } else {
            text
        };
        parser::parse_value(text, 0, self.span, self.room).map_err(|error| {
            if !error.is_syntax {
                return error.cause;
            }
            let cause =
                pasted::culprit(text, error.bytes.start).map_or(error.cause, |(_, cause)| cause);
            format!("a cell that starts with [ or {{ is TOML, and this is not: {cause}")
        })
    }
}

fn items<'t>(text: &'t str, item: &Shape) -> impl Iterator<Item = &'t str> {
    // Among numbers, a comma only parts them where nothing plainer does: `1,5; 2` is two.
    let plainer = [";", "|", "\n", ", "]
        .into_iter()
        .find(|mark| text.contains(mark));
    let parts: Box<dyn Iterator<Item = &str>> = match plainer {
        Some(mark) if item.is_number() || item.item.is_some() => Box::new(text.split(mark)),
        _ => Box::new(text.split(LIST_MARKS)),
    };
    (parts.map(str::trim)).filter(|part| !part.is_empty())
}

fn numeric(Number { plain, is_percent }: Number, shape: &Shape) -> Result<Value, String> {
    let number: f64 = plain.parse().unwrap_or_default();
    if !is_percent {
        return Ok(plain.parse().map_or(Value::Float(number), Value::Integer));
    }
    match shape {
        Shape {
            is_percent: true,
            is_decimal: true,
            ..
        } => Ok(Value::Float(number)),
        Shape {
            is_percent: true, ..
        } if number.fract() == 0.0 => Ok(Value::Integer(number as i64)),
        Shape {
            is_percent: true,
            is_text: false,
            ..
        } => Err(format!("expected a whole percent, found {plain}%")),
        Shape {
            name: "Modifier", ..
        } if !plain.starts_with(['+', '-']) => Err(format!(
            "{plain}% needs its sign, which spreadsheets drop; type '+{plain}%, or end the header with `.add_percent`"
        )),
        Shape { is_text: true, .. } => Ok(Value::Text(format!("{plain}%"))),
        // Moving the point gives the very number that `0.35` would, which dividing need not.
        Shape {
            is_decimal: true, ..
        } if !shape.is_table() => Ok(Value::Float(
            format!("{plain}e-2").parse().unwrap_or(number / 100.0),
        )),
        _ => Err(format!(
            "expected {}, found the percent {plain}%",
            shape.expected()
        )),
    }
}

/// A spreadsheet saves TRUE and FALSE to CSV in its user's language.
fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "on" | "1" | "1.0" | "x" | "✓" | "✔" | "wahr" | "vrai"
        | "verdadero" | "verdadeiro" | "vero" | "waar" => Some(true),
        "false" | "no" | "n" | "off" | "0" | "0.0" | "falsch" | "faux" | "falso" | "onwaar" => {
            Some(false)
        }
        _ => None,
    }
}

/// Nothing says what is wanted, so only the plainest spelling of a number is one: `007` and `1.10` stay text.
fn free_form(text: &str) -> Value {
    let whole = text
        .parse()
        .ok()
        .filter(|whole: &i64| whole.to_string() == text);
    let decimal = (text.parse().ok()).filter(|decimal: &f64| {
        decimal.is_finite() && decimal.fract() != 0.0 && decimal.to_string() == text
    });
    match text {
        "true" | "TRUE" => Value::Bool(true),
        "false" | "FALSE" => Value::Bool(false),
        _ => (whole.map(Value::Integer).or(decimal.map(Value::Float)))
            .unwrap_or_else(|| Value::Text(text.into())),
    }
}
