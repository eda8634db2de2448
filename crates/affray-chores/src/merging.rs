//! Saving a form over a record that may have changed since the form was opened.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::error::{self, Error, Result};

/// Lays the keys in which `edited` differs from `was` over `current`. One that was also changed in `current`, to
/// something else, is refused. With no `was`, `edited` replaces everything.
pub(crate) fn merge<T: Serialize + DeserializeOwned>(
    edited: T,
    was: Option<T>,
    current: &T,
) -> Result<T> {
    let Some(was) = was else {
        return Ok(edited);
    };
    let (edited, was, mut merged) = (json!(edited), json!(was), json!(current));
    let keys = edited.as_object().into_iter().flatten();
    for (key, own) in keys.filter(|(key, own)| *key != "id" && was[key] != **own) {
        let theirs = std::mem::replace(&mut merged[key], own.clone());
        if theirs != was[key] && theirs != *own {
            return Err(Error::edited_meanwhile(key, theirs));
        }
    }
    error::decode(merged, 0)
}
