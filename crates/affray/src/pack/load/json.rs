//! Parses JSON into the tree. Comments and trailing commas are accepted, as people type them.

use std::collections::BTreeMap;

use jsonc_parser::common::{Range, Ranged};
use jsonc_parser::{CollectOptions, ParseOptions, ast, parse_to_ast};

use super::pasted;
use super::tree::{Node, Parsed, Span, Value, check_depth};

pub(super) fn parse(text: &str, file: usize) -> Parsed {
    // A missing comma is more often a typo that changes the meaning, as in `[1 000]`.
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_hexadecimal_numbers: false,
        ..ParseOptions::default()
    };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| {
        let Range { start, end } = error.range();
        let (bytes, message) =
            pasted::culprit(text, start).unwrap_or((start..end, error.kind().to_string()));
        vec![(Span::new(file, bytes), format!("invalid JSON: {message}"))]
    })?;
    match parsed.value {
        Some(value @ ast::Value::Object(_)) => convert(value, file, 0),
        _ => Err(vec![(
            Span::new(file, 0..1),
            "expected one JSON object: { … }".into(),
        )]),
    }
}

fn span(file: usize, range: Range) -> Span {
    Span::new(file, range.start..range.end)
}

fn convert(value: ast::Value, file: usize, depth: usize) -> Parsed {
    let whole = span(file, value.range());
    check_depth(depth, whole)?;
    let value = match value {
        ast::Value::NullKeyword(_) => Value::Null,
        ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
        ast::Value::StringLit(text) => Value::Text(text.value.into_owned()),
        ast::Value::NumberLit(number) => (number.value.parse().map(Value::Integer))
            .or_else(|_| number.value.parse().map(Value::Huge))
            .or_else(|_| number.value.parse().map(Value::Float))
            .map_err(|_| vec![(whole, "invalid JSON: this is not a number".into())])?,
        ast::Value::Array(array) => Value::List(
            (array.elements.into_iter())
                .map(|item| convert(item, file, depth + 1))
                .collect::<Result<_, _>>()?,
        ),
        ast::Value::Object(object) => {
            let mut entries = BTreeMap::new();
            for property in object.properties {
                let key_span = span(file, property.name.range());
                let key = property.name.into_string();
                if entries.contains_key(&key) {
                    return Err(vec![(key_span, format!("duplicate key `{key}`"))]);
                }
                let node = convert(property.value, file, depth + 1)?;
                entries.insert(key, Node { key_span, ..node });
            }
            Value::Table(entries)
        }
    };
    Ok(Node::new(value, whole))
}
