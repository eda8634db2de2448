//! Which form of a word goes with a number, by the rules of Unicode's CLDR.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

pub(crate) const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];
pub(crate) const ENGLISH: &str = "en";

/// Those of the language in its region, or else anywhere.
pub(crate) fn rules_of(language: &str) -> Option<PluralRules> {
    let tag: LanguageIdentifier = language.parse().ok()?;
    [tag.region, None].into_iter().find_map(|region| {
        let tag = LanguageIdentifier::from_parts(tag.language, None, region, &[]);
        PluralRules::create(tag, PluralRuleType::CARDINAL).ok()
    })
}

/// One of [`FORMS`]. What is no number takes `other`.
pub(crate) fn form_of(number: &str, language: &str) -> &'static str {
    match rules_of(language).and_then(|rules| rules.select(number).ok()) {
        Some(PluralCategory::ZERO) => "zero",
        Some(PluralCategory::ONE) => "one",
        Some(PluralCategory::TWO) => "two",
        Some(PluralCategory::FEW) => "few",
        Some(PluralCategory::MANY) => "many",
        Some(PluralCategory::OTHER) | None => "other",
    }
}
