//! `affray schema` and `affray completions`: what editors, designers and shells need to know.

mod lookup;

use std::io::Write;

use clap::{Args, Command};

use crate::failure::Failure;
use crate::terminal;

#[derive(Args)]
pub struct SchemaArgs {
    /// Explain one part of it in words, such as `skills`, `Trigger` or `Occasion`
    name: Option<String>,
    /// Print that of the session protocol instead
    #[arg(long)]
    session: bool,
}

#[derive(Args)]
pub struct CompletionsArgs {
    /// Which shell
    shell: clap_complete::Shell,
}

pub fn schema(args: &SchemaArgs) -> Result<(), Failure> {
    let schema = if args.session {
        affray_session::schema()
    } else {
        affray::pack::schema()
    };
    let text = match &args.name {
        Some(name) => lookup::explain(&schema, name).map_err(Failure::Input)?,
        None => format!("{schema:#}\n"),
    };
    print(text.as_bytes())
}

pub fn completions(args: &CompletionsArgs, mut command: Command) -> Result<(), Failure> {
    // Into memory first, since the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "affray", &mut script);
    print(&script)
}

fn print(text: &[u8]) -> Result<(), Failure> {
    let mut out = terminal::stdout();
    out.write_all(text)?;
    Ok(out.flush()?)
}
