//! Numbers as people in different countries type them.

/// What a lone mark before three digits, as in `1,200` or `1.200`, can be taken for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marks {
    /// Nothing says.
    Unknown,
    /// A point begins decimals.
    DecimalPoint,
    /// A comma parts thousands. So may a point, since some programs part cells by commas in any language.
    ThousandsComma,
}

pub(super) struct Number {
    /// With its sign as typed, a point, and no other marks.
    pub plain: String,
    pub is_percent: bool,
}

/// A workbook's number to the 15 digits that spreadsheets show, so that 0.1 × 3 × 10 is whole.
pub(super) fn stored(number: f64) -> String {
    let rounded = format!("{number:.14e}").parse().unwrap_or(number);
    rounded.to_string()
}

/// `None` for what is no number, and an error for what is one of two.
pub(super) fn parse(text: &str, marks: Marks) -> Result<Option<Number>, String> {
    let (body, is_percent) = match text.strip_suffix('%') {
        Some(body) => (body.trim_end(), true),
        None => (text, false),
    };
    let (sign, body) = match body.strip_prefix(['-', '−', '–']) {
        Some(body) => ("-", body),
        None => body
            .strip_prefix('+')
            .map_or(("", body), |body| ("+", body)),
    };
    let (body, exponent) = body.split_at(body.find(['e', 'E']).unwrap_or(body.len()));
    let (whole, decimals) = match body.rfind(['.', ',']) {
        // A mark that occurs twice parts thousands.
        Some(at) if !body[..at].contains(&body[at..=at]) => {
            let (before, after) = (&body[..at], &body[at + 1..]);
            let may_group = exponent.is_empty() && before.len() <= 3 && ungrouped(body).is_some();
            match (may_group, &body[at..=at], marks) {
                (true, ",", Marks::ThousandsComma) => (body, None),
                (true, ",", _) | (true, _, Marks::Unknown | Marks::ThousandsComma) => {
                    let small = format!("{before}.{}", after.trim_end_matches('0'));
                    let pad = if small.len() == body.len() { "0" } else { "" };
                    return Err(format!(
                        "`{text}` could mean {sign}{before}{after} or {sign}{}{pad}; write one of those",
                        small.trim_end_matches('.')
                    ));
                }
                _ => (before, Some(after)),
            }
        }
        _ => (body, None),
    };
    let whole = match is_digits(whole) {
        true => Some(whole.to_owned()),
        false => ungrouped(whole),
    };
    let plain = whole.map(|whole| match decimals {
        Some(decimals) => format!("{sign}{whole}.{decimals}{exponent}"),
        None => format!("{sign}{whole}{exponent}"),
    });
    let plain = plain.filter(|plain| plain.parse().is_ok_and(f64::is_finite));
    Ok(plain.map(|plain| Number { plain, is_percent }))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of `1 200 000`, when one mark parts them in threes.
fn ungrouped(text: &str) -> Option<String> {
    let is_mark = |c: &char| ",. '’\u{a0}\u{202f}\u{2009}".contains(*c);
    let mark = text.chars().find(is_mark)?;
    let (first, rest) = text.split_once(mark)?;
    let is_sound = (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && (rest.split(mark)).all(|group| group.len() == 3 && is_digits(group));
    is_sound.then(|| text.replace(mark, ""))
}
