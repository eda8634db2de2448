//! No key is meant to cause a panic, so the test runs itself on a terminal and causes one there.

#[path = "../../../tests/cli/pty.rs"]
mod pty;

use std::env;
use std::io::Read;
use std::process::Command;

use crate::play::tty;

const IS_ON_TERMINAL: &str = "AFFRAY_TEST_IS_ON_TERMINAL";

#[test]
fn a_panic_restores_the_terminal_before_it_is_told() {
    if env::var_os(IS_ON_TERMINAL).is_some() {
        let ending = tty::restoring(|| tty::take_over().map(|_| panic!("out of cheese")));
        return drop(ending.conclude());
    }
    let (mut outer, inner) = pty::open();
    let mut itself = Command::new(env::current_exe().unwrap());
    itself.args(["a_panic_restores_the_terminal", "--nocapture"]);
    itself.env(IS_ON_TERMINAL, "1").env("RUST_BACKTRACE", "0");
    let status = pty::spawn(&mut itself, &inner).wait().unwrap();
    assert_eq!(status.code(), Some(101));
    assert!(pty::echoes(&inner));

    let mut heard = Vec::new();
    // It ends with `WouldBlock`, and keeps what came before.
    let _ = outer.read_to_end(&mut heard);
    let heard = String::from_utf8_lossy(&heard);
    let (_, after) = heard.split_once(pty::RESTORED).expect(&heard);
    assert!(after.contains("out of cheese"), "{heard}");
}
