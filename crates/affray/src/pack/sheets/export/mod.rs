//! Writes a pack as sheets. Each cell is read back as it is made, and what would not come back the
//! same goes in a TOML file, so nothing is lost.

mod cells;
mod files;
mod inline;
mod tables;

use serde_json::Value;

use super::shape::Shape;
use crate::pack::{Pack, PackError, Problems, Source};

/// The kind of file that [`Pack::to_sheets`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SheetFormat {
    /// A file for each table.
    Csv,
    /// One workbook, with a tab for each table.
    Xlsx,
}

impl Pack {
    /// The names and bytes of the files of a folder that loads as this very pack: its tables as
    /// sheets, and `pack.toml` for the rest.
    ///
    /// ```
    /// use affray::{Ruleset, pack::SheetFormat};
    ///
    /// let rules = Ruleset::from_toml("actors.rat.stats = { max_hp = 12, atk = 3 }")?;
    /// let files = rules.pack().to_sheets(SheetFormat::Csv)?;
    /// assert_eq!(files[0].0, "actors.csv");
    /// assert!(files[0].1.ends_with(b"id,stats.atk,stats.max_hp\r\nrat,3,12\r\n"));
    /// # Ok::<(), affray::PackError>(())
    /// ```
    ///
    /// # Errors
    /// When the files would be past one of the [`limits`](crate::limits).
    pub fn to_sheets(&self, format: SheetFormat) -> Result<Vec<(String, Vec<u8>)>, PackError> {
        let refuse = |cause: String| PackError::general(format!("cannot export the pack: {cause}"));
        let schema = crate::pack::schema();
        let mut rest = serde_json::to_value(self).map_err(|error| refuse(error.to_string()))?;
        let sheets = tables::take_from(&mut rest, &Shape::of_pack(&schema), format);
        let mut files = match format {
            SheetFormat::Csv => files::csv(&sheets).map_err(|error| refuse(error.to_string()))?,
            SheetFormat::Xlsx => files::xlsx(&sheets).map_err(|error| refuse(error.to_string()))?,
        };
        if rest != Value::Object(Default::default()) || files.is_empty() {
            // TOML has no `null`, which `meta` may hold.
            files.push(match inline::document(&rest) {
                Some(text) => ("pack.toml".into(), text.into()),
                None => ("pack.json".into(), format!("{rest:#}\n").into()),
            });
        }
        let source =
            (files.iter()).try_fold(Source::new(), |all, (name, bytes)| all.file(name, bytes))?;
        let mut problems = Problems::default();
        let loaded = source.decode(&mut problems).map(|(pack, _)| pack);
        problems.finish()?;
        match loaded.as_ref() == Some(self) {
            true => Ok(files),
            false => Err(refuse("it would not load as the same pack".into())),
        }
    }
}
