//! `affray serve`: starts the server of the workbench, the arena and the chore game, and says where to find it.

use std::env;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use affray::printable;
use affray_web::{Options, ServeError};
use clap::Args;

use crate::failure::Failure;
use crate::{load, signals, terminal};

/// How the server starts the process of one arena fight. The parser does not know of it, since completions list
/// even its hidden flags.
const HOST_FIGHT: [&str; 2] = ["serve", "--host-fight"];

#[derive(Args)]
pub struct ServeArgs {
    /// Pack files or folders to offer in the arena and the workbench, besides the built-in packs; saving one reloads it
    #[arg(value_name = "PACK", conflicts_with = "reset_pin")]
    packs: Vec<PathBuf>,
    /// The port to listen on; with 0, any that is free
    #[arg(long, value_name = "P", default_value_t = affray_web::USUAL_PORT)]
    port: u16,
    /// The folder for the household's file [default: `affray` in your user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Also let in phones on the home network, once the Game Master has paired them
    #[arg(long)]
    network: bool,
    /// The name or address that those phones reach this computer by, such as den.local [default: its address]
    #[arg(long, value_name = "NAME", requires = "network", value_parser = hostname)]
    hostname: Option<String>,
    /// Print a new PIN for the Game Master, and serve nothing
    #[arg(long, conflicts_with = "network")]
    reset_pin: bool,
}

fn hostname(text: &str) -> Result<String, &'static str> {
    let is_plain = !text.is_empty()
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b".-".contains(&byte));
    is_plain
        .then(|| text.into())
        .ok_or("give the name alone, with no `http://` and no port")
}

pub fn is_fight_host() -> bool {
    env::args_os().skip(1).eq(HOST_FIGHT)
}

pub fn host_fight() -> Result<(), Failure> {
    Ok(affray_web::host_fight()?)
}

pub fn serve(args: &ServeArgs) -> Result<(), Failure> {
    let data = args.data.clone().or_else(affray_web::usual_data_folder);
    let data = data.ok_or_else(|| {
        Failure::Input("this user has no data folder; name one with --data".into())
    })?;
    let mut out = terminal::stdout();
    if args.reset_pin {
        let pin = affray_web::reset_pin(&data).map_err(failure)?;
        writeln!(
            out,
            "The Game Master's PIN is now {pin}. Change it on the Game Master's page."
        )?;
        return Ok(out.flush()?);
    }
    let mut options = Options::new(&data)
        .port(args.port)
        .fights_in(env::current_exe()?, HOST_FIGHT);
    let mut arena = String::from("/arena");
    for (position, pack) in args.packs.iter().enumerate() {
        if pack.try_exists().unwrap_or(true) {
            // What is wrong with it is shown in the page, where it can be mended with no restart.
            options = options.pack(pack);
        } else {
            load::source(pack)?;
            if position == 0 {
                arena += &format!("?pack={}", pack.display());
            }
        }
    }
    if args.network {
        options = options.on_network(args.hostname.as_deref());
    }
    let server = options.bind().map_err(failure)?;
    // Until the household is whole in its one file.
    let should_stop = signals::hold()?;

    writeln!(out, "Open {} on this computer.", server.url())?;
    writeln!(out, "The arena is at {}{arena}", server.url())?;
    writeln!(out, "The workbench is at {}/workbench", server.url())?;
    match server.network_url() {
        Some(url) => writeln!(
            out,
            "Phones on the home network use {url}, once paired on the Game Master's page."
        ),
        None if args.network => writeln!(out, "This computer is on no network yet."),
        None => writeln!(out, "To play on phones too, add --network."),
    }?;
    writeln!(
        out,
        "The household is kept in {}. Ctrl-C stops the game.",
        printable(&data.display().to_string())
    )?;
    out.flush()?;
    server.run_until(should_stop).map_err(failure)?;
    signals::release()
}

fn failure(error: ServeError) -> Failure {
    Failure::Input(match &error {
        ServeError::Listen { cause, .. } if cause.kind() == ErrorKind::AddrInUse => {
            format!("{error}; another program has it. Choose another with --port")
        }
        ServeError::Running { .. } => format!("{error}; use that one, or stop it first"),
        ServeError::Listen { .. } => format!("{error}; choose another with --port"),
        _ => error.to_string(),
    })
}
