//! `affray serve`: starts the server of the arena and the chore game, and says where to find it.

use std::io::{ErrorKind, Write};

use affray::printable;
use affray_web::{Options, ServeError};

use crate::args::ServeArgs;
use crate::failure::Failure;
use crate::{load, terminal};

pub fn serve(args: &ServeArgs) -> Result<(), Failure> {
    if args.host_fight {
        return Ok(affray_web::host_fight()?);
    }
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
        .fights_in(std::env::current_exe()?, ["serve", "--host-fight"]);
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
    let server = if args.network {
        options.on_network(args.hostname.as_deref())
    } else {
        options
    }
    .bind()
    .map_err(failure)?;

    writeln!(out, "Open {} on this computer.", server.url())?;
    writeln!(out, "The arena is at {}{arena}", server.url())?;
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
    server.run().map_err(failure)
}

fn failure(error: ServeError) -> Failure {
    Failure::Input(match &error {
        ServeError::Listen { cause, .. } if cause.kind() == ErrorKind::AddrInUse => {
            format!("{error}; is the game running already? Choose another with --port")
        }
        ServeError::Listen { .. } => format!("{error}; choose another with --port"),
        _ => error.to_string(),
    })
}
