//! `affray check`: loads a pack, and says what it holds.

use std::io::Write;

use crate::args::PackArgs;
use crate::failure::Failure;
use crate::load;
use crate::terminal::{self, GOOD, STRONG, paint};
use crate::wording::counted;

pub fn check(args: &PackArgs) -> Result<(), Failure> {
    let rules = load::ruleset(args)?;
    let pack = rules.pack();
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
    ];
    let present = optional.into_iter().filter(|&(count, _)| count > 0);
    contents.extend(present.map(|(count, noun)| counted(count, noun)));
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
