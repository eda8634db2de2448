//! A refusal as a player reads it: in the pack's own words, with names in place of ids.

use serde_json::Value;

use super::line::{Sentence, Span};
use crate::pack::Map;
use crate::ruleset::text::wording;
use crate::{CommandError, Ruleset, View};

impl View<'_> {
    /// A refusal for a player to read, from the pack's `refused_…` templates. One that has none, which only a host can
    /// meet, gives its message.
    ///
    /// ```
    /// # let rules = affray::Ruleset::load("examples/cellar.toml")?;
    /// # let battle = affray::Battle::start(&rules, "cellar", 7, &mut ())?;
    /// let refusal = battle.check(&affray::Command::use_skill_on("dog", "bite", "dog")).unwrap_err();
    /// assert_eq!(refusal.fields()["reason"], "ally");
    /// assert_eq!(battle.view().tell_refusal(&refusal), "Dog cannot be the target: it is an ally");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tell_refusal(self, refusal: &CommandError) -> String {
        let name = |id: &str| Some(self.actor(id)?.name());
        tell_refusal(refusal.code(), refusal.fields(), self.ruleset(), &name)
            .unwrap_or_else(|| refusal.to_string())
    }
}

/// `None` when it has no template.
pub(crate) fn tell_refusal<'a>(
    code: &str,
    fields: Map<Value>,
    ruleset: &'a Ruleset,
    actor_name: &dyn Fn(&str) -> Option<&'a str>,
) -> Option<String> {
    let key = match fields.get("problem").and_then(Value::as_str) {
        Some(problem) => format!("refused_{code}_{problem}"),
        None => format!("refused_{code}"),
    };
    wording::is_key(&key).then_some(())?;
    let (pack, mut sentence) = (ruleset.pack(), Sentence::new(ruleset.pack()));
    let skill = |id: &str| pack.skills.get(id).map(|own| own.name.as_deref());
    let item = |id: &str| pack.items.get(id).map(|own| own.name.as_deref());
    let piece = |id: &str| pack.equipment.get(id).map(|own| own.name.as_deref());
    let currency = |id: &str| pack.currencies.get(id).map(|own| own.name.as_deref());
    let status = |id: &str| pack.statuses.get(id).map(|own| own.name.as_deref());
    let name = |field: &str, id: &str| match field {
        "actor" | "target" | "with" | "by" | "waiting_for" => actor_name(id),
        "skill" | "action" => skill(id).or(item(id))?,
        "item" => item(id)?,
        "equipment" => piece(id)?,
        "into" => pack.actors.get(id)?.name.as_deref(),
        "id" => (item(id).or(currency(id)).or(piece(id)).or(skill(id))).or(status(id))?,
        _ => None,
    };
    let rounded = |field: &str| Some(Span::decimal(fields.get(field)?.as_f64()?));
    // Two decimals could make a target look as if it were in range.
    let needs_all_decimals = rounded("distance").is_some_and(|own| Some(own) == rounded("range"));
    for (field, value) in &fields {
        let spans = match (field.as_str(), value) {
            ("reason", Value::String(key)) => sentence.spans(&format!("because_{key}")),
            ("resource", Value::String(id)) => vec![Span::plain(ruleset.resource_name(id))],
            (_, Value::String(id)) => vec![Span::plain(name(field, id).unwrap_or(id))],
            _ if needs_all_decimals => Vec::from_iter(value.as_f64().map(Span::plain)),
            _ => Vec::from_iter(rounded(field)),
        };
        sentence.set(field, spans);
    }
    Some(
        sentence
            .spans(&key)
            .into_iter()
            .map(|span| span.text)
            .collect(),
    )
}
