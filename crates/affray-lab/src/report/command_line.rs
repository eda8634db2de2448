//! A command line that can be pasted into a shell.

use std::path::MAIN_SEPARATOR;

use affray::printable;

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
