//! What the pack wants at one key, read off its JSON Schema.

use serde_json::{Map, Value};

/// Every form that a value may take there.
#[derive(Clone, Default)]
pub(super) struct Shape<'a> {
    definitions: Option<&'a Value>,
    /// The name of its type, such as `Modifier`.
    pub name: &'a str,
    /// Free-form data.
    pub is_any: bool,
    pub is_text: bool,
    pub is_flag: bool,
    pub is_whole: bool,
    pub is_decimal: bool,
    /// Whether `35%` is 35 here.
    pub is_percent: bool,
    pub words: Vec<&'a str>,
    /// For a list.
    pub item: Option<Box<Shape<'a>>>,
    keys: Option<&'a Map<String, Value>>,
    /// For a table whose keys are names of the pack's own.
    named: Option<&'a Value>,
}

impl<'a> Shape<'a> {
    pub fn of_pack(schema: &'a Value) -> Self {
        let root = Self {
            definitions: schema.get("definitions"),
            ..Self::default()
        };
        root.of(schema)
    }

    fn of(&self, schema: &'a Value) -> Self {
        let mut shape = Self {
            definitions: self.definitions,
            ..Self::default()
        };
        shape.add(schema);
        if shape.name == "Percent" {
            (shape.is_percent, shape.is_text) = (true, false);
        } else if shape.name == "Rate" {
            // It is nearly always whole, so a comma in it parts thousands.
            (shape.is_percent, shape.is_whole, shape.is_decimal) = (true, true, false);
        }
        shape
    }

    fn add(&mut self, schema: &'a Value) {
        self.is_any |= *schema == Value::Bool(true);
        let all = |key: &str| match schema.get(key) {
            Some(Value::Array(values)) => &values[..],
            other => other.map_or(&[][..], std::slice::from_ref),
        };
        if let Some((_, name)) = schema["$ref"].as_str().and_then(|to| to.rsplit_once('/')) {
            if self.name.is_empty() {
                self.name = name;
            }
            if let Some(defined) = self.definitions.and_then(|all| all.get(name)) {
                self.add(defined);
            }
        }
        for form in ["anyOf", "oneOf", "allOf"].into_iter().flat_map(all) {
            self.add(form);
        }
        let words = ["const", "enum"].into_iter().flat_map(all);
        let known = self.words.len();
        self.words.extend(words.filter_map(Value::as_str));
        for kind in all("type").iter().filter_map(Value::as_str) {
            match kind {
                "string" => self.is_text |= self.words.len() == known,
                "boolean" => self.is_flag = true,
                "integer" => self.is_whole = true,
                "number" => self.is_decimal = true,
                "array" => self.item = Some(Box::new(self.of(&schema["items"]))),
                "object" => {
                    self.keys = schema["properties"].as_object();
                    let named = schema.get("additionalProperties");
                    self.named = named.filter(|named| **named != Value::Bool(false));
                }
                _ => {}
            }
        }
    }

    pub fn is_table(&self) -> bool {
        self.is_any || self.keys.is_some() || self.named.is_some()
    }

    pub fn is_number(&self) -> bool {
        self.is_whole || self.is_decimal
    }

    /// In the order that the pack's types give them.
    pub fn keys(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.keys.into_iter().flatten().map(|(key, _)| key.as_str())
    }

    pub fn key(&self, key: &str) -> Option<Self> {
        let mut shape = self.of(self.keys?.get(key)?);
        // `percent_per_level` and a balance test's bounds have decimals, and yet are no fractions.
        shape.is_percent |=
            shape.is_decimal && (key.starts_with("percent") || self.name == "Between");
        Some(shape)
    }

    /// What stands under any name that is not one of its keys.
    pub fn named(&self) -> Option<Self> {
        match self.is_any {
            true => Some(self.clone()),
            false => self.named.map(|schema| self.of(schema)),
        }
    }

    /// For a message.
    pub fn expected(&self) -> String {
        let forms = [
            (self.is_percent, "a percent"),
            (self.is_whole && !self.is_percent, "a whole number"),
            (self.is_decimal && !self.is_percent, "a number"),
            (self.is_flag, "yes or no"),
            (self.is_table(), "a table in { }"),
        ];
        let forms = forms.into_iter().filter(|form| form.0);
        let words = self.words.iter().map(|word| format!("`{word}`"));
        Vec::from_iter(forms.map(|form| form.1.to_owned()).chain(words)).join(" or ")
    }
}
