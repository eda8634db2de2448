//! `affray check`: loads a pack, and says what it holds.

use std::io::Write;
use std::path::Path;

use affray::{Ruleset, printable};

use crate::args::PackArgs;
use crate::failure::Failure;
use crate::load;
use crate::terminal::{self, GOOD, STRONG, paint};
use crate::wording::counted;

pub fn check(args: &PackArgs) -> Result<(), Failure> {
    let mut out = terminal::stdout();
    describe(&load::ruleset(args)?, &args.pack, &mut out)?;
    Ok(out.flush()?)
}

/// Its caveats, and then what it holds.
pub fn describe(rules: &Ruleset, path: &Path, out: &mut impl Write) -> Result<(), Failure> {
    let pack = rules.pack();
    for caveat in pack.caveats.values() {
        let kind = if caveat.spoils == Some(true) {
            "not understood"
        } else {
            "left out"
        };
        writeln!(
            out,
            "{}: {}",
            paint(STRONG, kind),
            printable(caveat.message.as_deref().unwrap_or_default())
        )?;
    }
    let mut contents = vec![
        counted(pack.actors.len(), "actor"),
        counted(pack.skills.len(), "skill"),
        counted(pack.statuses.len(), "status"),
        counted(pack.encounters.len(), "encounter"),
    ];
    let optional = [
        (pack.stats.len(), "stat rule"),
        (pack.abilities.len(), "ability"),
        (pack.items.len(), "item"),
        (pack.equipment.len(), "equipment piece"),
        (pack.regions.len(), "region"),
        (pack.caveats.len(), "caveat"),
    ];
    let present = optional.into_iter().filter(|&(count, _)| count > 0);
    contents.extend(present.map(|(count, noun)| counted(count, noun)));
    writeln!(
        out,
        "{} is {}: {}; {}.",
        paint(STRONG, path.display()),
        paint(GOOD, "valid"),
        contents.join(", "),
        counted(rules.warnings().len(), "warning"),
    )?;
    Ok(())
}
