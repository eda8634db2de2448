//! One part of a JSON Schema as text for people: its keys or its choices, each with what it means.

use affray::internal::one_of;
use serde_json::Value;

/// `name` is a definition, or a key of a pack that holds one.
pub fn explain(schema: &Value, name: &str) -> Result<String, String> {
    let definitions = || entries(&schema["definitions"]).map(|(own, _)| own.as_str());
    let found = match &schema["properties"][name] {
        Value::Null => definitions().find(|own| own.eq_ignore_ascii_case(name)),
        section => definition_in(section),
    };
    let (title, part) = match (found, &schema["properties"][name]) {
        (Some(found), _) => (found, &schema["definitions"][found]),
        (None, Value::Null) if name.eq_ignore_ascii_case("pack") => ("Pack", schema),
        (None, Value::Null) => {
            let sections = entries(&schema["properties"]).map(|(own, _)| own.as_str());
            let known = Vec::from_iter(sections.chain(definitions()));
            return Err(format!("the schema has no `{name}`{}", one_of(name, known)));
        }
        (None, plain) => (name, plain),
    };
    let mut text = String::new();
    add_entry(&mut text, "", title, part);
    add_parts(&mut text, "", part);
    Ok(text)
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

fn choices(part: &Value) -> impl Iterator<Item = &Value> {
    let lists = ["oneOf", "anyOf"].map(|word| part[word].as_array());
    lists.into_iter().flatten().flatten()
}

/// The first that it refers to, alone or in a list or a table.
fn definition_in(part: &Value) -> Option<&str> {
    let within = ["items", "additionalProperties"].map(|word| part.get(word));
    let mut parts = choices(part).chain(within.into_iter().flatten());
    (part["$ref"]
        .as_str()
        .and_then(|path| path.rsplit('/').next()))
    .or_else(|| parts.find_map(definition_in))
}

/// What it holds, in a designer's words.
fn shapes(part: &Value) -> Vec<String> {
    let of = |word: &str| {
        part.get(word)
            .map(shapes)
            .filter(|all| !all.is_empty())
            .map(|all| format!(" of {}", all.join(" or ")))
            .unwrap_or_default()
    };
    let types = part["type"]
        .as_array()
        .map_or(std::slice::from_ref(&part["type"]), Vec::as_slice);
    let plain = types.iter().filter_map(|own| {
        Some(match own.as_str()? {
            "null" => return None,
            "string" => "text".into(),
            "integer" => "whole number".into(),
            "boolean" => "true or false".into(),
            "array" => format!("list{}", of("items")),
            "object" => format!("table{}", of("additionalProperties")),
            other => other.into(),
        })
    });
    let named = part.get("$ref").and_then(|_| definition_in(part));
    let wrapped = part["allOf"].as_array().into_iter().flatten();
    let mut all = Vec::from_iter(
        named
            .map(String::from)
            .into_iter()
            .chain(plain)
            .chain(choices(part).chain(wrapped).flat_map(shapes)),
    );
    all.dedup();
    all
}

fn add_entry(text: &mut String, indent: &str, name: &str, part: &Value) {
    let shapes = shapes(part).join(" or ");
    *text += &match shapes.is_empty() || part.get("const").is_some() {
        true => format!("{indent}{name}\n"),
        false => format!("{indent}{name} ({shapes})\n"),
    };
    for line in part["description"].as_str().unwrap_or_default().lines() {
        *text += format!("{indent}    {line}").trim_end();
        text.push('\n');
    }
}

fn add_parts(text: &mut String, indent: &str, part: &Value) {
    for (key, value) in entries(&part["properties"]).filter(|own| own.1.get("const").is_none()) {
        add_entry(text, indent, key, value);
    }
    for value in part["enum"].as_array().into_iter().flatten() {
        *text += &format!("{indent}{value}\n");
    }
    for choice in choices(part) {
        // A command, an event or a request is named by one of its keys.
        let tag = || entries(&choice["properties"]).find_map(|(_, value)| value.get("const"));
        match choice.get("const").or_else(tag) {
            Some(value) => {
                let about = serde_json::json!({ "description": choice["description"] });
                add_entry(text, indent, &value.to_string(), &about);
                add_parts(text, "      ", choice);
            }
            None => add_parts(text, indent, choice),
        }
    }
}
