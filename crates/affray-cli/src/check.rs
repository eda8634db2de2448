//! `affray check`: loads a pack, and says what it holds.

use std::io::Write;

use crate::args::PackArgs;
use crate::failure::Failure;
use crate::load;
use crate::terminal::{self, GOOD, STRONG, counted, paint};

pub fn check(args: &PackArgs) -> Result<(), Failure> {
    let rules = load::ruleset(args)?;
    let pack = rules.pack();
    let contents = [
        counted(pack.actors.len(), "actor"),
        counted(pack.skills.len(), "skill"),
        counted(pack.statuses.len(), "status"),
        counted(pack.encounters.len(), "encounter"),
    ];
    let mut out = terminal::stdout();
    writeln!(
        out,
        "{} is {}: {}; {}.",
        paint(STRONG, args.pack.display()),
        paint(GOOD, "valid"),
        contents.join(", "),
        counted(rules.warnings().len(), "warning"),
    )?;
    Ok(out.flush()?)
}
