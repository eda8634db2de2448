//! `affray serve`: starts the chore game's server, and says where to find it.

use std::io::{ErrorKind, Write};

use affray::printable;
use affray_web::{Options, ServeError};

use crate::args::ServeArgs;
use crate::failure::Failure;
use crate::terminal;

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
    let options = Options::new(&data).port(args.port);
    let server = if args.network {
        options.on_network(args.hostname.as_deref())
    } else {
        options
    }
    .bind()
    .map_err(failure)?;

    writeln!(out, "Open {} on this computer.", server.url())?;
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
