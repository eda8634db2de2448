//! `affray session`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

#[test]
fn each_line_is_answered_at_once_and_a_bad_one_ends_nothing() {
    let mut session = Command::new(env!("CARGO_BIN_EXE_affray"))
        .arg("session")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut replies) = (
        session.stdin.take().unwrap(),
        BufReader::new(session.stdout.take().unwrap()).lines(),
    );
    let mut ask = |line: &[u8]| -> Value {
        input.write_all(line).unwrap();
        serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap()
    };
    assert_eq!(
        ask("\u{feff}{\"op\":\"load_pack\",\"built_in\":\"classic\"}\r\n".as_bytes())["ok"],
        true
    );
    assert_eq!(ask(b"\n\xff\xfe\n")["error"]["code"], "invalid_request");
    let started = ask(b"{\"id\":2,\"op\":\"start\",\"encounter\":\"dragon\",\"seed\":1}\n");
    assert_eq!((&started["id"], &started["ok"]), (&2.into(), &true.into()));
    drop(input);
    assert!(session.wait().unwrap().success());
}
