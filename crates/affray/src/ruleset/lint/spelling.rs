//! Finds the name that another is one slip from, in a bounded time however many are asked about.

/// Names to compare with. Once its allowance of work is spent, it finds no more slips.
pub(super) struct Speller<'a> {
    /// Each name, after its lower-case form.
    known: Vec<(String, &'a str)>,
    known_bytes: usize,
    allowance: usize,
}

impl<'a> Speller<'a> {
    /// Pairs of characters: enough to compare 500 names of eight letters with 500 others.
    const ALLOWANCE: usize = 20_000_000;

    pub fn new(known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = (known.into_iter())
            .map(|name| (name.to_lowercase(), name))
            .collect();
        Self {
            known_bytes: known.iter().map(|(_, name)| name.len() + 1).sum(),
            known,
            allowance: Self::ALLOWANCE,
        }
    }

    /// The first known name that differs from `word` only in case, or else by one slip.
    pub fn meant(&mut self, word: &str) -> Option<&'a str> {
        let work = self.known_bytes.saturating_mul(word.len() + 1);
        self.allowance = self.allowance.checked_sub(work)?;
        let word = word.to_lowercase();
        let same = self.known.iter().find(|(known, _)| *known == word);
        same.or_else(|| self.known.iter().find(|(known, _)| is_slip(&word, known)))
            .map(|&(_, name)| name)
    }
}

fn is_slip(word: &str, known: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !c.is_ascii_digit())
    }
    let (length, known_length) = (word.chars().count(), known.chars().count());
    length.abs_diff(known_length) <= 1
        && length.min(known_length) >= 3
        // `tier1` and `tier2` are a series.
        && !letters(word).eq(letters(known))
        && strsim::osa_distance(word, known) == 1
}
