//! A JSON list of requests, or else lines of them, for a session that reads no files and runs no simulations.
#![no_main]

use affray_fuzz::json;
use affray_session::Session;
use serde_json::{Value, json};

fn ask(session: &mut Session, request: Value) -> Value {
    session.answer(request.to_string())
}

fn run(bytes: &[u8]) {
    let session = &mut Session::new().confined();
    let Ok(requests) = serde_json::from_slice::<Vec<Value>>(bytes) else {
        return bytes
            .split(|&byte| byte == b'\n')
            .for_each(|line| drop(session.answer(line)));
    };
    for mut request in requests {
        json::seal(&mut request);
        if request["op"] == "ai" {
            // Ten thousand steps are allowed, and would pass for a hang.
            request["most"] = request["most"].as_u64().unwrap_or(12).min(12).into();
        }
        let mut before = session.clone();
        if ask(session, request)["ok"] == false {
            let save = json!({ "op": "save" });
            assert!(
                ask(&mut before, save.clone()) == ask(session, save),
                "a refusal changed the game"
            );
        }
    }
    let (hash, saved) = (
        ask(session, json!({ "op": "hash" })),
        ask(session, json!({ "op": "save", "what": "replay" })),
    );
    if saved["ok"] == true {
        let loaded = ask(
            session,
            json!({ "op": "load", "save": saved["result"]["save"] }),
        );
        assert!(loaded["ok"] == true, "{loaded}");
        assert_eq!(loaded["result"]["divergence"], Value::Null);
        assert_eq!(ask(session, json!({ "op": "hash" })), hash);
    }
}

affray_fuzz::json_target!(run);
