//! Reads the tally out of what `affray sim --json` printed.

use std::fs;
use std::path::Path;

use affray::internal::holds_at_most;
use affray::limits;
use affray_lab::Tally;
use serde::Deserialize;

use crate::failure::Failure;

const NOT_UTF8: &str = "this is not UTF-8 (`>` in Windows PowerShell writes UTF-16); save it as UTF-8, or let the lab write its own file, with `affray sim … --json --output FILE`";

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Printed {
    tally: Tally,
}

pub fn read_tally(file: &Path) -> Result<Tally, Failure> {
    let refuse = |cause: String| Failure::Input(format!("{}: {cause}", file.display()));
    if fs::metadata(file).is_ok_and(|own| own.len() > limits::SAVE_BYTES as u64) {
        return Err(refuse(format!(
            "a result may hold {} MiB",
            limits::SAVE_BYTES >> 20
        )));
    }
    let bytes = fs::read(file).map_err(|error| refuse(error.to_string()))?;
    if !holds_at_most(&bytes, limits::VALUES) {
        return Err(refuse(format!(
            "too many values: a result may hold {}",
            limits::VALUES
        )));
    }
    let text = String::from_utf8(bytes).map_err(|_| refuse(NOT_UTF8.into()))?;
    let printed = serde_json::from_str::<Printed>(text.trim_start_matches('\u{feff}'));
    printed.map(|printed| printed.tally).map_err(|error| {
        refuse(format!(
            "this is not what `affray sim --json` prints: {error}"
        ))
    })
}
