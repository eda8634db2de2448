//! What an unknown word was probably meant to be.

/// The known word that `word` is most likely a slip for.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest_among(word, &mut known.into_iter())
}

fn closest_among<'a>(word: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_COMPARED: usize = 100;
    if word.len() > LONGEST_COMPARED {
        return None;
    }
    let word = word.trim().to_lowercase();
    let slips = (word.chars().count() / 3).clamp(1, 3);
    let distance = |known: &str| match known.strip_prefix("max_") {
        // `mhp` is nearer to `hp` in its letters, which would load and be wrong.
        Some(of) if word.strip_prefix('m') == Some(of) => Some(0),
        _ => (known.len().abs_diff(word.len()) <= slips * 2)
            .then(|| strsim::osa_distance(&word, &known.to_lowercase())),
    };
    known
        .filter_map(|known| Some((distance(known)?, known)))
        .filter(|&(distance, _)| distance <= slips)
        .min()
        .map(|(_, known)| known)
}

/// "; did you mean `poison`?", or nothing.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(word, known).map_or_else(String::new, |known| format!("; did you mean `{known}`?"))
}

/// The end of a message about an unknown word: the closest choice or, when none is close, the first few.
pub fn one_of<'a>(word: &str, known: impl IntoIterator<Item = &'a str> + Clone) -> String {
    or_first_few(did_you_mean(word, known.clone()), &mut known.into_iter())
}

fn or_first_few(suggestion: String, known: &mut dyn Iterator<Item = &str>) -> String {
    const MOST_LISTED: usize = 40;
    let mut known = known.peekable();
    if !suggestion.is_empty() || known.peek().is_none() {
        return suggestion;
    }
    let listed: Vec<_> = known.by_ref().take(MOST_LISTED).collect();
    let rest = if known.next().is_some() { ", …" } else { "" };
    format!("; expected one of `{}`{rest}", listed.join("`, `"))
}
