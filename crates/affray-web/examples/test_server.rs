//! The real server on a clock that a test moves: `test_server DATA_DIR [--network] [PACK]...`.
//!
//! It prints its address. Then each line of input is a number of milliseconds to move the clock by, and is
//! answered with `ok`. It stops when the input ends.

use std::sync::atomic::{AtomicI64, Ordering};
use std::{env, io, thread};

use affray_web::Options;
use jiff::Timestamp;

/// 2026-03-10T15:00:00Z.
static NOW_MS: AtomicI64 = AtomicI64::new(1_773_154_800_000);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if env::args().any(|argument| argument == "--host-fight") {
        return Ok(affray_web::host_fight()?);
    }
    let mut options = Options::new(env::args().nth(1).ok_or("name the data folder")?)
        .fights_in(env::current_exe()?, ["--host-fight"])
        .port(0)
        .clock(|| {
            Timestamp::from_millisecond(NOW_MS.load(Ordering::SeqCst))
                .expect("the clock stays within range")
        });
    for argument in env::args().skip(2) {
        options = match &*argument {
            // It leads to this computer too, and the server takes it for another device.
            "--network" => options.on_network(Some("phone.localhost")),
            pack => options.pack(pack),
        };
    }
    let server = options.bind()?;
    println!("{}", server.url());
    thread::spawn(|| server.run());
    for line in io::stdin().lines() {
        NOW_MS.fetch_add(line?.trim().parse()?, Ordering::SeqCst);
        println!("ok");
    }
    Ok(())
}
