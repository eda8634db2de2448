//! Cuts a formula into tokens.

use std::ops::Range;

use super::Ratio;
use crate::limits;

/// The bytes of the formula that are at fault, and why.
pub(super) type Fault = (Range<usize>, String);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Number(Ratio),
    Dice { count: u32, sides: u32 },
    Word(&'a str),
    Quoted(&'a str),
    Sign(&'a str),
    End,
}

const SIGNS: [&str; 21] = [
    "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "^", "<", ">", "!", "?", ":", "(", ")",
    ",", ".", "=",
];

pub(super) fn tokenize(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Fault> {
    if text.chars().count() > limits::FORMULA_LENGTH {
        return Err((
            0..0,
            format!("a formula may have {} characters", limits::FORMULA_LENGTH),
        ));
    }
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let run =
            |is_part: fn(char) -> bool| &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
        let (token, length) = if first.is_ascii_digit()
            || first == '.' && rest[1..].starts_with(|c: char| c.is_ascii_digit())
        {
            let digits = run(|c| c.is_alphanumeric() || matches!(c, '.' | '_' | '%'));
            (
                number(digits).map_err(|cause| (start..start + digits.len(), cause))?,
                digits.len(),
            )
        } else if first.is_alphabetic() || first == '_' {
            let word = run(|c| c.is_alphanumeric() || c == '_');
            let one_die = word
                .strip_prefix('d')
                .filter(|sides| sides.parse::<u64>().is_ok())
                .map(|_| number(word));
            (
                one_die
                    .unwrap_or(Ok(Token::Word(word)))
                    .map_err(|cause| (start..start + word.len(), cause))?,
                word.len(),
            )
        } else if matches!(first, '"' | '\'') {
            let end = rest[1..]
                .find(first)
                .ok_or((start..start + 1, "this quote is never closed".into()))?;
            (Token::Quoted(&rest[1..=end]), end + 2)
        } else {
            let sign = SIGNS.into_iter().find(|sign| rest.starts_with(sign));
            let sign = sign.ok_or_else(|| (start..start + first.len_utf8(), stray(first)))?;
            (Token::Sign(sign), sign.len())
        };
        tokens.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, text.len()..text.len()));
    Ok(tokens)
}

fn stray(sign: char) -> String {
    match sign {
        '%' => "for a remainder write `mod(a, b)`; a percent has no space, as in `50%`".into(),
        '×' | '·' => "to multiply write `*`".into(),
        '÷' => "to divide write `/`".into(),
        '−' | '–' => "to subtract write a plain `-`".into(),
        _ => format!("`{sign}` has no meaning in a formula"),
    }
}

fn number(text: &str) -> Result<Token<'static>, String> {
    let no_number = || format!("`{text}` is neither a number nor dice such as `2d6`");
    if let Some((count, sides)) = text.split_once(['d', 'D']) {
        let count = if count.is_empty() {
            Ok(1)
        } else {
            count.parse::<u64>()
        };
        let (count, sides) = count
            .ok()
            .zip(sides.parse::<u64>().ok())
            .ok_or_else(no_number)?;
        let (most, largest) = (limits::DICE, limits::DIE_SIDES);
        return match (1..=most.into()).contains(&count) && (1..=largest.into()).contains(&sides) {
            true => Ok(Token::Dice {
                count: count as u32,
                sides: sides as u32,
            }),
            false => Err(format!("throw 1 to {most} dice, of 1 to {largest} sides")),
        };
    }
    decimal(text).map(Token::Number).ok_or_else(no_number)
}

/// Such as `12`, `1_000`, `1.5` or `25%`.
pub(crate) fn decimal(text: &str) -> Option<Ratio> {
    let (digits, scale) = text
        .strip_suffix('%')
        .map_or((text, 1), |digits| (digits, 100));
    let digits = digits.replace('_', "");
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let numerator = format!("{whole}{fraction}")
        .parse()
        .ok()
        .filter(|_| digits.len() <= 30)?;
    Some(Ratio::new(
        numerator,
        scale * 10_i128.pow(fraction.len() as u32),
    ))
}

/// The same, perhaps after a `+` or a `-`.
pub(crate) fn signed_decimal(text: &str) -> Option<Ratio> {
    match text.strip_prefix('-') {
        Some(digits) => decimal(digits).map(|size| -size),
        None => decimal(text.strip_prefix('+').unwrap_or(text)),
    }
}
