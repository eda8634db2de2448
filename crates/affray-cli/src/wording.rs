//! Small pieces of wording that several commands share.

use std::path::MAIN_SEPARATOR;

use affray::pack::Point;
use affray::printable;

/// "1 turn" or "1,200 turns".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", indicatif::HumanCount(count))
}

/// A position as a script writes it, to two decimals at most.
pub fn place(point: Point) -> String {
    // Adding 0 turns -0 into 0.
    let [x, y] = [point.x, point.y].map(|number| (number * 100.0).round() / 100.0 + 0.0);
    format!("[{x}, {y}]")
}

/// The `affray` command with these arguments, as it has to be typed.
pub fn command_line(arguments: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quoted = arguments.into_iter().map(|it| quoted(it.as_ref()));
    quoted.fold("affray".into(), |line, word| format!("{line} {word}"))
}

/// In double quotes where those will do, since Windows knows no others.
fn quoted(word: &str) -> String {
    let word = printable(word);
    let is_plain = |sign: char| sign.is_alphanumeric() || "_-./:+,@=".contains(sign);
    let is_expanded = |sign: char| "\"$`!\\".contains(sign) && sign != MAIN_SEPARATOR;
    if !word.is_empty()
        && word
            .chars()
            .all(|sign| is_plain(sign) || sign == MAIN_SEPARATOR)
    {
        word.into_owned()
    } else if word.contains(is_expanded) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}

#[cfg(all(test, unix))]
mod tests {
    #[test]
    fn each_argument_reaches_the_command_whole() {
        let line = super::command_line(["a.b=1", "", "my game", "it's $5", r"back\"]);
        assert_eq!(line, r#"affray a.b=1 "" "my game" 'it'\''s $5' 'back\'"#);
    }
}
