//! A pack as JSON.
#![no_main]

use affray::Ruleset;
use affray_fuzz::play;

affray_fuzz::json_target!(|bytes| play::pack(Ruleset::from_json(bytes), &mut play::dice(bytes)));
