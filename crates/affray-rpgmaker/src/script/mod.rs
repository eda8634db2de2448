//! Translates a damage formula from JavaScript. Nothing is run: each branch is followed with formulas in place of values.

mod battlers;
mod syntax;
mod value;

use std::collections::BTreeMap;

use affray::limits::FORMULA_LENGTH;
use syntax::Node;
use value::Value;

use crate::formula::Formula;
use crate::importer::Importer;

/// What a formula may come to with its named parts put in, which leaves room for the rules around it.
const LONGEST: usize = 6_000;
const DEEPEST: usize = 20;

/// What a script comes to.
pub(crate) struct Translation {
    pub formula: String,
    /// The first call that it makes only for what that does, which is left out.
    pub side_effect: Option<String>,
}

/// The error says why it could not be read, as in "it calls `a.fury()`".
pub(crate) fn translate(script: &str, importer: &mut Importer) -> Result<Translation, String> {
    let mut reader = Reader {
        importer,
        variables: BTreeMap::new(),
        side_effect: None,
    };
    let value = reader
        .statement(&syntax::parse(script)?)?
        .unwrap_or_else(Value::missing);
    let formula = reader.checked(value.or_zero())?;
    Ok(Translation {
        formula: formula.into_text(),
        side_effect: reader.side_effect,
    })
}

struct Reader<'a, 'p> {
    importer: &'a mut Importer<'p>,
    /// `None` for a random number that has been read, since a formula would draw it again.
    variables: BTreeMap<String, Option<Value>>,
    side_effect: Option<String>,
}

impl Reader<'_, '_> {
    fn checked(&mut self, formula: Formula) -> Result<Formula, String> {
        // Its own text must fit too, since it is given a name as a whole.
        match formula.is_within(LONGEST, DEEPEST) && formula.text().len() <= FORMULA_LENGTH {
            true => Ok(self.importer.shortened(formula)),
            false => Err("it is too long".into()),
        }
    }

    fn checked_value(&mut self, value: Value) -> Result<Value, String> {
        value.try_map(|formula| self.checked(formula))
    }

    /// Its value, if it has one.
    fn statement(&mut self, node: &Node) -> Result<Option<Value>, String> {
        match node {
            Node::Block(all) => all
                .iter()
                .try_fold(None, |last, own| Ok(self.statement(own)?.or(last))),
            Node::Declare(name, value) => {
                let value = self.value(value)?;
                self.variables.insert((*name).into(), Some(value));
                Ok(None)
            }
            node => self.value(node).map(Some),
        }
    }

    fn value(&mut self, node: &Node) -> Result<Value, String> {
        let value = match node {
            Node::Number(number) => Formula::number(*number).into(),
            Node::Name(name) => self.variable(name)?,
            Node::Unary(sign, operand) => self.value(operand)?.unary(sign),
            Node::Binary(sign, operands) => {
                let left = self.value(&operands[0])?;
                let (before, right) = (self.variables.clone(), self.value(&operands[1])?);
                if matches!(*sign, "&&" | "||") {
                    let variables = std::mem::take(&mut self.variables);
                    let branches = if *sign == "&&" {
                        [variables, before]
                    } else {
                        [before, variables]
                    };
                    self.merge(&left.truth(), branches)?;
                }
                left.binary(sign, right)
            }
            Node::Choice(parts) => {
                let (test, before) = (self.value(&parts[0])?.truth(), self.variables.clone());
                let yes = self.statement(&parts[1])?.unwrap_or_else(Value::missing);
                let after_yes = std::mem::replace(&mut self.variables, before);
                let no = self.statement(&parts[2])?.unwrap_or_else(Value::missing);
                let after_no = std::mem::take(&mut self.variables);
                self.merge(&test, [after_yes, after_no])?;
                Value::choice(&test, yes, no)
            }
            Node::Assign(name, value) => {
                let value = self.value(value)?;
                self.variables.insert((*name).into(), Some(value.clone()));
                value
            }
            Node::Block(_) | Node::Declare(..) => {
                self.statement(node)?.unwrap_or_else(Value::missing)
            }
            Node::Member(..) | Node::Index(_) | Node::Call(..) => self.read(node)?,
        };
        self.checked_value(value)
    }

    fn variable(&mut self, name: &str) -> Result<Value, String> {
        match (self.variables.get_mut(name), name) {
            (Some(slot @ Some(_)), _) if slot.as_ref().is_some_and(Value::is_random) => {
                Ok(slot.take().unwrap_or_else(Value::missing))
            }
            (Some(slot), _) => slot
                .clone()
                .ok_or_else(|| format!("it reads the random number `{name}` twice")),
            (None, "true" | "false") => Ok(Formula::truth(name == "true").into()),
            (None, "null") => Ok(Formula::number(0.0).into()),
            (None, "undefined" | "NaN") => Ok(Value::missing()),
            (None, "Infinity") => Ok(Formula::number(f64::INFINITY).into()),
            (None, _) => Err(format!("it reads `{name}`")),
        }
    }

    /// Gives each variable the value of whichever branch was taken.
    fn merge(
        &mut self,
        test: &Formula,
        [yes, no]: [BTreeMap<String, Option<Value>>; 2],
    ) -> Result<(), String> {
        for name in yes.keys().chain(no.keys()) {
            let [one, other] =
                [&yes, &no].map(|all| all.get(name).cloned().unwrap_or(Some(Value::missing())));
            let merged = match one.zip(other) {
                Some((one, other)) if one == other => Some(one),
                Some((one, other)) => Some(self.checked_value(Value::choice(test, one, other))?),
                None => None,
            };
            self.variables.insert(name.clone(), merged);
        }
        Ok(())
    }
}
