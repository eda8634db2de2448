//! A terminal of 80 by 24 to run a program on.

use std::fs::File;
use std::process::{Child, Command};

use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, LocalModes, Winsize};
use rustix::{io::FdFlags, pty};

/// Leaves the alternate screen, and shows the cursor.
pub const RESTORED: &str = "\x1b[?1049l\x1b[?25h";

/// The user's end, which never blocks, and the program's.
pub fn open() -> (File, File) {
    let outer = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&outer, FdFlags::CLOEXEC).unwrap();
    pty::grantpt(&outer).and(pty::unlockpt(&outer)).unwrap();
    let (name, flags) = (
        pty::ptsname(&outer, []).unwrap(),
        OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC,
    );
    let inner = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
    let size = Winsize {
        ws_row: 24,
        ws_col: 80,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    termios::tcsetwinsize(&inner, size).unwrap();
    rustix::fs::fcntl_setfl(&outer, OFlags::NONBLOCK).unwrap();
    (outer.into(), inner)
}

pub fn spawn(command: &mut Command, inner: &File) -> Child {
    let end = || inner.try_clone().unwrap();
    command
        .env("TERM", "xterm")
        .stdin(end())
        .stdout(end())
        .stderr(end())
        .spawn()
        .unwrap()
}

pub fn echoes(inner: &File) -> bool {
    let modes = termios::tcgetattr(inner).unwrap().local_modes;
    modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG)
}
