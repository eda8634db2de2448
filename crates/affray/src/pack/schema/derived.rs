//! Derives the schema of packs from their types, to check or renew the stored one.

use std::path::Path;

use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::pack::Pack;

fn schema() -> Value {
    let mut schema = SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<Pack>()
        .to_value();
    schema["title"] = "An Affray pack".into();
    schema["properties"]["$schema"] =
        json!({ "type": "string", "description": "Where this schema is." });
    for table in ["Actor", "Member"] {
        let keys = format!(
            "/definitions/{table}{}/properties",
            if table == "Member" { "/anyOf/0" } else { "" }
        );
        if let Some(keys) = schema.pointer_mut(&keys) {
            keys["icon_slug"] = keys["icon"].clone();
        }
    }
    schema
}

#[test]
fn the_stored_schema_is_current() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/pack/schema/pack.schema.json");
    let derived = format!("{:#}\n", schema());
    if std::env::var_os("AFFRAY_REGENERATE").is_some() {
        std::fs::write(&file, &derived).unwrap();
    }
    assert!(
        std::fs::read_to_string(file)
            .unwrap()
            .lines()
            .eq(derived.lines()),
        "run `AFFRAY_REGENERATE=1 cargo test --workspace --lib stored_schema`"
    );
}
