//! Parses TOML into the tree.

use std::collections::BTreeMap;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::pasted;
use super::tree::{Node, Parsed, Span, Value, check_depth};

pub(crate) fn parse(text: &str, file: usize) -> Parsed {
    let (table, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return convert(
            Spanned::new(0..0, DeValue::Table(table.into_inner())),
            file,
            0,
        );
    }
    let mut errors: Vec<_> = (errors.iter())
        .map(|error| (error.span().unwrap_or_default(), error.message()))
        .collect();
    // One slip often trips the parser several times on its line; the first says it best.
    errors.sort_by_key(|(bytes, _)| bytes.start);
    errors.dedup_by(|(later, _), (first, _)| {
        let between = text.get(first.start..later.start);
        between.is_some_and(|between| !between.contains('\n'))
    });
    Err((errors.into_iter())
        .map(|(bytes, message)| {
            let (bytes, message) =
                pasted::culprit(text, bytes.start).unwrap_or((bytes, message.to_owned()));
            (Span::new(file, bytes), format!("invalid TOML: {message}"))
        })
        .collect())
}

pub(crate) fn convert(value: Spanned<DeValue>, file: usize, depth: usize) -> Parsed {
    let span = Span::new(file, value.span());
    check_depth(depth, span)?;
    let too_large = || vec![(span, "this number is too large".to_owned())];
    let value = match value.into_inner() {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Boolean(flag) => Value::Bool(flag),
        DeValue::Datetime(moment) => Value::Text(moment.to_string()),
        DeValue::Integer(number) => Value::Integer(
            i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| too_large())?,
        ),
        DeValue::Float(number) => Value::Float(number.as_str().parse().map_err(|_| too_large())?),
        DeValue::Array(items) => Value::List(
            (items.into_iter())
                .map(|item| convert(item, file, depth + 1))
                .collect::<Result<_, _>>()?,
        ),
        DeValue::Table(entries) => {
            let mut table = BTreeMap::new();
            for (key, value) in entries {
                let mut node = convert(value, file, depth + 1)?;
                node.key_span = Span::new(file, key.span());
                table.insert(key.into_inner().into_owned(), node);
            }
            Value::Table(table)
        }
    };
    Ok(Node::new(value, span))
}
