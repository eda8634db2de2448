//! A small pack, and a client that holds all that it says and hears to the schema.

use std::sync::LazyLock;

use affray::Command;
use affray_session::Session;
use serde_json::{Value, json};

pub const DUEL: &str = r#"
    currencies.gold.name = "Gold"
    skills.bite = { name = "Bite", effect = "physical", power = 6, variance = 20 }
    actors.dog = { name = "Dog", stats = { max_hp = 40, initiative = 2 }, skills = ["bite"] }
    actors.rat = { name = "Rat", stats.max_hp = 14, skills = ["bite"], rewards = { xp = 25, currencies.gold = 3 } }
    party.members = ["dog"]
    encounters.cellar.teams = [{ id = "pets", control = "player", members = ["dog"] }, { id = "pests", members = ["rat"] }]
"#;

/// Whether a value fits one part of a schema.
pub fn fits(schema: Value, part: &str) -> impl Fn(&Value) -> Result<(), String> + use<> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:affray", schema).unwrap();
    let index = compiler
        .compile(&format!("urn:affray#{part}"), &mut schemas)
        .unwrap();
    move |value| {
        schemas
            .validate(value, index)
            .map_err(|fault| format!("{fault:#}"))
    }
}

pub type Fit = Box<dyn Fn(&Value) -> Result<(), String> + Send + Sync>;

pub static LINE: LazyLock<Fit> = LazyLock::new(|| Box::new(fits(affray_session::schema(), "")));
pub static RESULTS: LazyLock<Fit> =
    LazyLock::new(|| Box::new(fits(affray_session::schema(), "/definitions/Results")));

/// It holds every request that succeeds, and every reply, to the schema.
pub struct Client(pub Session);

impl Client {
    pub fn of(pack: Value) -> Self {
        let (mut client, mut request) = (Self(Session::new()), pack);
        request["op"] = json!("load_pack");
        client.ask(request);
        client
    }

    pub fn duel() -> Self {
        let mut client = Self::of(json!({ "files": { "duel.toml": DUEL } }));
        client.ask(json!({ "op": "start", "encounter": "cellar", "seed": 7 }));
        client
    }

    #[track_caller]
    pub fn ask(&mut self, request: Value) -> Value {
        let mut reply = self.0.answer(request.to_string());
        assert_eq!(reply["ok"], true, "{reply}");
        let result = json!({ request["op"].as_str().unwrap(): reply["result"] });
        assert_eq!(
            LINE(&request).and(LINE(&reply)).and(RESULTS(&result)),
            Ok(())
        );
        reply["result"].take()
    }

    /// As `code: message`, having checked that it changed nothing.
    #[track_caller]
    pub fn refuse(&mut self, request: impl ToString) -> String {
        let before = self.0.answer(r#"{"op":"hash"}"#);
        let reply = self.0.answer(request.to_string());
        assert_eq!(LINE(&reply), Ok(()));
        assert_eq!(
            (&reply["ok"], self.0.answer(r#"{"op":"hash"}"#)),
            (&json!(false), before),
            "{reply}"
        );
        format!(
            "{}: {}",
            reply["error"]["code"].as_str().unwrap(),
            reply["error"]["message"].as_str().unwrap()
        )
    }

    pub fn hash(&mut self) -> Value {
        self.ask(json!({ "op": "hash" }))["hash"].take()
    }

    pub fn bite(&mut self) -> Value {
        self.ask(json!({ "op": "command", "command": Command::use_skill_on("dog", "bite", "rat") }))
    }
}

pub fn each<'a>(progress: &'a Value, key: &'a str) -> impl Iterator<Item = &'a Value> {
    progress["steps"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(move |step| step[key].as_array().unwrap())
}

pub fn sentences(progress: &Value) -> Vec<String> {
    let text = |line: &Value| {
        line["spans"]
            .as_array()
            .unwrap()
            .iter()
            .map(|span| span["text"].as_str().unwrap())
            .collect()
    };
    each(progress, "lines").map(text).collect()
}
