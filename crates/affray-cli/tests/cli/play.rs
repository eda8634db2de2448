//! `affray play` as a process. What its keys do is tested beside its source.

use crate::support::{Folder, assert_has};

#[test]
fn it_needs_a_terminal() {
    let printed = Folder::new().exits(1, "play classic dragon");
    assert_has(&printed.err, "`play` needs a terminal");
    assert_eq!(printed.out, "");
}

#[cfg(unix)]
mod on_a_terminal {
    use std::fs::File;
    use std::io::{Read, Write};
    use std::process::Child;
    use std::time::{Duration, Instant};

    use rustix::process::{Pid, Signal, kill_process};

    use super::{Folder, assert_has};
    use crate::pty;

    const DUEL: &str = r#"
        skills.jab = { effect = "physical", power = 5 }
        actors.hero = { stats = { max_hp = 40, initiative = 5 }, skills = ["jab"] }
        actors.post.stats.max_hp = 10
        encounters.duel.teams = [{ id = "you", control = "player", members = ["hero"] }, { id = "it", members = ["post"] }]
    "#;

    struct Sitting {
        folder: Folder,
        child: Child,
        /// The user's end of the terminal, and the program's.
        outer: Option<File>,
        inner: File,
        heard: Vec<u8>,
    }

    fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
        let start = Instant::now();
        while !is_so() {
            assert!(start.elapsed() < Duration::from_secs(60), "never {what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    impl Sitting {
        /// With one move made.
        fn new(variables: &[(&str, &str)]) -> Self {
            let (outer, inner) = pty::open();
            let folder = Folder::new().with("duel.toml", DUEL);
            let mut command = folder.command("play duel.toml");
            let child = pty::spawn(command.envs(variables.iter().copied()), &inner);
            let mut sitting = Self {
                folder,
                child,
                outer: Some(outer),
                inner,
                heard: Vec::new(),
            };
            sitting.sees("jab");
            assert!(!pty::echoes(&sitting.inner));
            sitting.types("\r\r").sees("takes");
            sitting
        }

        fn types(&mut self, keys: &str) -> &mut Self {
            self.outer
                .as_ref()
                .unwrap()
                .write_all(keys.as_bytes())
                .unwrap();
            self
        }

        fn output(&mut self) -> String {
            // It ends with `WouldBlock`, and keeps what came before.
            let _ = self
                .outer
                .as_mut()
                .map(|outer| outer.read_to_end(&mut self.heard));
            String::from_utf8_lossy(&self.heard).into()
        }

        fn sees(&mut self, text: &str) {
            eventually(text, || self.output().contains(text));
        }

        fn signal(&mut self, signal: Signal) -> &mut Self {
            kill_process(Pid::from_child(&self.child), signal).unwrap();
            self
        }

        fn status(&mut self) -> Option<i32> {
            eventually("ended", || {
                self.output();
                self.child.try_wait().unwrap().is_some()
            });
            self.child.wait().unwrap().code()
        }

        #[track_caller]
        fn ends_restored(&mut self, status: i32) {
            assert_eq!(self.status(), Some(status));
            assert!(pty::echoes(&self.inner));
            assert_has(&self.output(), pty::RESTORED);
        }
    }

    impl Drop for Sitting {
        fn drop(&mut self) {
            let _ = self.child.kill().and(self.child.wait());
        }
    }

    #[test]
    fn quitting_restores_it() {
        let mut sitting = Sitting::new(&[]);
        sitting.types("qd").ends_restored(0);
        assert_has(&sitting.output(), "38;5;");
        assert!(!sitting.folder.path("duel.save").exists());
    }

    #[test]
    fn ctrl_c_and_signals_restore_it_and_keep_the_game() {
        for (signal, status) in [
            (None, 130),
            (Some(Signal::TERM), 143),
            (Some(Signal::HUP), 129),
        ] {
            let mut sitting = Sitting::new(&[]);
            match signal {
                Some(signal) => sitting.signal(signal),
                None => sitting.types("\x03"),
            }
            .ends_restored(status);
            assert_has(
                &sitting.output(),
                "affray play duel.toml --resume=duel.save",
            );
            affray::Save::read(sitting.folder.path("duel.save")).unwrap();
        }
    }

    #[test]
    fn a_closed_window_ends_the_program_and_keeps_the_game() {
        let mut sitting = Sitting::new(&[]);
        sitting.outer = None;
        // By the signal, or by a frame that could not be written just before it.
        assert!(matches!(
            sitting.signal(Signal::HUP).status(),
            Some(129 | 1)
        ));
        affray::Save::read(sitting.folder.path("duel.save")).unwrap();
    }

    #[test]
    fn no_color_leaves_out_colours_and_keeps_reverse() {
        let output = Sitting::new(&[("NO_COLOR", "1")]).output();
        assert!(!output.contains("38;5;") && !output.contains("\x1b[;m"));
        assert_has(&output, "\x1b[7m");
    }
}
