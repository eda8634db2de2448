//! The data files of an RPG Maker project, as one JSON object.
#![no_main]

use affray_fuzz::{play, project};

affray_fuzz::json_target!(|bytes| {
    if let Ok(files) = serde_json::from_slice(bytes) {
        project::play(&files, &mut play::dice(bytes));
    }
});
