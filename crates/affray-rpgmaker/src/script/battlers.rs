//! What a script may ask of `a`, `b`, `v`, `Math` and the game.

use super::Reader;
use super::syntax::Node;
use super::value::Value;
use crate::formula::Formula;
use crate::stats::{ADDED_RATES, MULTIPLIED_RATES, PARAMS};

/// Methods that change the battle. A formula that calls one still has its value.
const SIDE_EFFECTS: [&str; 14] = [
    "addState",
    "removeState",
    "addBuff",
    "addDebuff",
    "removeBuff",
    "gainHp",
    "gainMp",
    "gainTp",
    "setHp",
    "setMp",
    "setTp",
    "die",
    "forceAction",
    "setValue",
];

/// As it is written, but for what is in brackets: `a.friendsUnit().size()`.
fn spelling(node: &Node) -> String {
    match node {
        Node::Name(name) => (*name).into(),
        Node::Member(owner, name) => format!("{}.{name}", spelling(owner)),
        Node::Call(callee, _) => format!("{}()", spelling(callee)),
        Node::Index(parts) => format!("{}[]", spelling(&parts[0])),
        _ => "(…)".into(),
    }
}

impl Reader<'_, '_> {
    pub(super) fn read(&mut self, node: &Node) -> Result<Value, String> {
        let written = spelling(node);
        let (callee, arguments) = match node {
            Node::Call(callee, arguments) => (&**callee, &arguments[..]),
            Node::Index(parts) => (node, &parts[1..]),
            _ => (node, &[][..]),
        };
        if let Node::Member(_, method) = callee
            && SIDE_EFFECTS.contains(method)
        {
            self.side_effect.get_or_insert(written);
            return Ok(Value::missing());
        }
        let mut arguments = arguments
            .iter()
            .map(|own| self.value(own))
            .collect::<Result<Vec<_>, _>>()?;
        if let (Node::Member(owner, "clamp"), 2) = (callee, arguments.len()) {
            arguments.insert(0, self.value(owner)?);
            return Ok(Value::of(arguments, |all| Formula::call("clamp", all)));
        }
        let id = arguments
            .first()
            .and_then(Value::as_number)
            .map(|id| id as i64);
        let (owner, rest) = written.split_once('.').unwrap_or((&written, ""));
        let value = match owner {
            _ if self.variables.contains_key(owner) => None,
            "Math" => math(rest, arguments),
            "a" => self.of_battler("user", rest, id),
            "b" => self.of_battler("target", rest, id),
            _ => self.of_game(&written, id),
        };
        let verb = if written.ends_with(')') {
            "calls"
        } else {
            "reads"
        };
        value.ok_or_else(|| format!("it {verb} `{written}`"))
    }

    fn of_game(&mut self, written: &str, id: Option<i64>) -> Option<Value> {
        Some(
            match written {
                "v[]" => {
                    let (value, is_set) = self.importer.variable_in_formula(id?);
                    return Some(Value::unless(
                        Formula::test(is_set).not(),
                        Formula::atom(value),
                    ));
                }
                "$gameVariables.value()" => Formula::atom(self.importer.variable_in_formula(id?).0),
                "$gameSwitches.value()" => Formula::test(self.importer.switch(id?)),
                "$gameTroop.turnCount()" => Formula::atom("troop_turn"),
                "$gameParty.highestLevel()" => Formula::atom("party_level"),
                "$gameParty.size()"
                | "$gameParty.members().length"
                | "$gameParty.battleMembers().length" => {
                    Formula::atom("count(all, not each.is(enemy))")
                }
                "$gameParty.aliveMembers().length" => {
                    Formula::atom("count(everyone, not each.is(enemy))")
                }
                "$gameTroop.aliveMembers().length" => {
                    Formula::atom("count(everyone, each.is(enemy))")
                }
                _ => return None,
            }
            .into(),
        )
    }

    fn of_battler(&mut self, who: &str, asked: &str, id: Option<i64>) -> Option<Value> {
        let own = |fact: &str| Formula::atom(format!("{who}.{fact}"));
        let share = |fact: &str, whole: f64| own(fact).arithmetic("/", Formula::number(whole));
        let named =
            |all: &[(&str, &'static str)]| Some(all.iter().find(|known| known.0 == asked)?.1);
        let param = || Some(PARAMS.get(usize::try_from(id?).ok()?)?.1);
        let is_enemy = || Formula::test(format!("{who}.is(enemy)"));
        Some(
            match asked {
                "hp" | "mp" | "tp" => own(asked),
                "level" => return Some(Value::unless(is_enemy(), own("level"))),
                _ if let Some(stat) = named(&PARAMS) => own(stat),
                _ if let Some(stat) = named(&ADDED_RATES) => share(stat, 100.0),
                _ if let Some(stat) = named(&MULTIPLIED_RATES) => share(stat, 10_000.0),
                "param()" => own(param()?),
                "hpRate()" => own("hp").arithmetic("/", own("max_hp")),
                "mpRate()" => own("mp").arithmetic("/", own("max_mp")),
                "tpRate()" => share("tp", 100.0),
                "maxTp()" => Formula::number(100.0),
                "isEnemy()" => is_enemy(),
                "isActor()" => is_enemy().not(),
                "isAlive()" => Formula::test(format!("{who}.standing")),
                "isDead()" => Formula::test(format!("{who}.standing")).not(),
                "isDying()" => own("hp").compared("<", share("max_hp", 4.0)),
                "isGuard()" => own("cannot_move").not().and(own("guarding")),
                "canMove()" => own("cannot_move").not(),
                "isStateAffected()" => Formula::test(self.importer.has_state(who, id?)),
                "states().length" if self.importer.has_states() => own("stacks(state)"),
                "buff()" | "isBuffAffected()" | "isDebuffAffected()" => {
                    let [up, down] = self
                        .importer
                        .buffs(id?)?
                        .map(|status| own(&format!("stacks({status})")));
                    match asked {
                        "buff()" => up.arithmetic("-", down),
                        "isBuffAffected()" => up.compared(">", Formula::number(0.0)),
                        _ => down.compared(">", Formula::number(0.0)),
                    }
                }
                "elementRate()" => self
                    .importer
                    .element_rate(id?)
                    .map_or(Formula::number(1.0), |stat| share(&stat, 10_000.0)),
                "stateRate()" => self
                    .importer
                    .state_rate(id?)
                    .map_or(Formula::number(1.0), |stat| share(&stat, 10_000.0)),
                "actorId()" | "enemyId()" => own("database_id"),
                "friendsUnit().aliveMembers().length" => own("allies"),
                "opponentsUnit().aliveMembers().length" => own("enemies"),
                _ => return None,
            }
            .into(),
        )
    }
}

fn math(name: &str, arguments: Vec<Value>) -> Option<Value> {
    let call = |function: &'static str| move |all| Formula::call(function, all);
    let below = |sides| Formula::dice(sides).arithmetic("-", Formula::number(1.0));
    Some(match (name, arguments.len()) {
        ("PI", 0) => Formula::number(std::f64::consts::PI).into(),
        ("random()", 0) => below(Formula::number(10_000.0))
            .arithmetic("/", Formula::number(10_000.0))
            .into(),
        ("randomInt()", 1) => Value::of(arguments, |mut all| below(all.remove(0))),
        ("min()" | "max()", 1) => arguments.into_iter().next()?,
        ("min()", 2..) => Value::of(arguments, call("min")),
        ("max()", 2..) => Value::of(arguments, call("max")),
        ("pow()", 2) => Value::of(arguments, call("pow")),
        ("floor()", 1) => Value::of(arguments, call("floor")),
        ("ceil()", 1) => Value::of(arguments, call("ceil")),
        ("abs()", 1) => Value::of(arguments, call("abs")),
        ("sqrt()", 1) => Value::of(arguments, call("sqrt")),
        ("round()", 1) => Value::of(arguments, call("halves_up")),
        ("trunc()", 1) => Value::of(arguments, call("towards_zero")),
        _ => return None,
    })
}
