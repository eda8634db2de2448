//! Parses a formula by precedence climbing. Each error names the bytes that caused it.

use std::ops::Range;

use super::names::{self, Scope};
use super::tokens::{Fault, Token, tokenize};
use super::{Expr, Fact, Function, Ratio, Term};
use crate::limits;
use crate::pack::one_of;
use crate::ruleset::Rules;

/// With the fewest and the most arguments that each takes.
const FUNCTIONS: [(&str, Function, usize, usize); 10] = [
    ("min", Function::Min, 2, usize::MAX),
    ("max", Function::Max, 2, usize::MAX),
    ("clamp", Function::Clamp, 3, 3),
    ("abs", Function::Abs, 1, 1),
    ("floor", Function::Floor, 1, 1),
    ("ceil", Function::Ceil, 1, 1),
    ("round", Function::Round, 1, 1),
    ("sqrt", Function::Sqrt, 1, 1),
    ("mod", Function::Mod, 2, 2),
    ("if", Function::If, 3, 3),
];

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const NEGATION: u8 = 7;

/// With how tightly it binds.
fn operator(token: Token) -> Option<(Function, u8)> {
    let (Token::Sign(text) | Token::Word(text)) = token else {
        return None;
    };
    Some(match text {
        "or" | "||" => (Function::Or, 1),
        "and" | "&&" => (Function::And, 2),
        "<" => (Function::Less, COMPARISON),
        "<=" => (Function::AtMost, COMPARISON),
        ">" => (Function::Greater, COMPARISON),
        ">=" => (Function::AtLeast, COMPARISON),
        "==" | "=" => (Function::Equal, COMPARISON),
        "!=" => (Function::Unequal, COMPARISON),
        "+" => (Function::Add, 5),
        "-" => (Function::Subtract, 5),
        "*" => (Function::Multiply, 6),
        "/" => (Function::Divide, 6),
        "^" => (Function::Power, 8),
        _ => return None,
    })
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<(Token<'a>, Range<usize>)>,
    next: usize,
    depth: usize,
    scope: Scope,
    rules: &'a Rules,
}

pub(super) fn parse(text: &str, scope: Scope, rules: &Rules) -> Result<Expr, Fault> {
    if text.chars().count() > limits::FORMULA_LENGTH {
        return Err((
            0..0,
            format!("a formula may have {} characters", limits::FORMULA_LENGTH),
        ));
    }
    let mut parser = Parser {
        text,
        tokens: tokenize(text)?,
        next: 0,
        depth: 0,
        scope,
        rules,
    };
    let expr = parser.conditional()?;
    match parser.peek() {
        Token::End => Ok(expr),
        _ => Err(parser.unexpected("an operator such as `+`")),
    }
}

/// Works out at once what reads nothing, and asks about several types in one go.
fn call(function: Function, arguments: impl Into<Box<[Expr]>>) -> Expr {
    let arguments = arguments.into();
    if let (
        Function::Or,
        [
            Expr::Term(Term::Of(who, Fact::IsAnyOf(some))),
            Expr::Term(Term::Of(same, Fact::IsAnyOf(more))),
        ],
    ) = (function, &*arguments)
        && who == same
    {
        return Expr::Term(Term::Of(*who, Fact::IsAnyOf(some | more)));
    }
    let is_constant = arguments
        .iter()
        .all(|argument| matches!(argument, Expr::Number(_)));
    let expr = Expr::Call(function, arguments);
    if is_constant {
        Expr::Number(super::Formula::new(expr).value(&mut |_| 0))
    } else {
        expr
    }
}

/// Whether `hp_percent` is held against a fraction, as `50%` is in a formula.
fn is_share_of_hp(read: &Expr, against: &Expr) -> bool {
    matches!(read, Expr::Term(Term::Of(_, Fact::HpPercent)))
        && matches!(against, Expr::Number(share) if share.floor() == 0 && share.is_true())
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next].0
    }

    fn here(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    fn eat(&mut self, sign: &str) -> bool {
        let is_next = matches!(self.peek(), Token::Sign(next) | Token::Word(next) if next == sign);
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, sign: &str) -> Result<(), Fault> {
        if self.eat(sign) {
            Ok(())
        } else {
            Err(self.unexpected(&format!("`{sign}`")))
        }
    }

    fn unexpected(&self, expected: &str) -> Fault {
        let found = match self.peek() {
            Token::End => "the end of the formula".into(),
            _ => format!("`{}`", &self.text[self.here()]),
        };
        (self.here(), format!("expected {expected}, found {found}"))
    }

    fn nested(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Expr, Fault>,
    ) -> Result<Expr, Fault> {
        if self.depth == limits::FORMULA_DEPTH {
            return Err((
                self.here(),
                format!("a formula may nest {} deep", limits::FORMULA_DEPTH),
            ));
        }
        self.depth += 1;
        let expr = parse(self);
        self.depth -= 1;
        expr
    }

    fn conditional(&mut self) -> Result<Expr, Fault> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let when_true = self.nested(Self::conditional)?;
        self.expect(":")?;
        Ok(call(
            Function::If,
            [condition, when_true, self.nested(Self::conditional)?],
        ))
    }

    /// Takes the operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Result<Expr, Fault> {
        let (mut left, mut has_compared) = (self.unary()?, false);
        while let Some((function, binding)) =
            operator(self.peek()).filter(|&(_, binding)| binding > floor)
        {
            if binding == COMPARISON && has_compared {
                return Err((
                    self.here(),
                    "comparisons do not chain; write `a < b and b < c`".into(),
                ));
            }
            has_compared = binding == COMPARISON;
            let sign = self.here();
            self.next += 1;
            let right = match function {
                Function::Power => self.nested(|parser| parser.binary(binding - 1))?,
                _ => self.binary(binding)?,
            };
            if function == Function::Power
                && matches!(right, Expr::Number(exponent) if !exponent.is_whole())
            {
                return Err((
                    sign,
                    "an exponent is a whole number; for `x ^ 1.5` write `x * sqrt(x)`".into(),
                ));
            }
            if binding == COMPARISON
                && (is_share_of_hp(&left, &right) || is_share_of_hp(&right, &left))
            {
                return Err((
                    sign,
                    "`hp_percent` runs to 100; for half, write 50 with no `%`".into(),
                ));
            }
            left = call(function, [left, right]);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr, Fault> {
        let (function, binding) = if self.eat("-") {
            (Function::Negate, NEGATION)
        } else if self.eat("not") || self.eat("!") {
            (Function::Not, NOT)
        } else {
            self.eat("+");
            return self.atom();
        };
        Ok(call(
            function,
            [self.nested(|parser| parser.binary(binding))?],
        ))
    }

    fn atom(&mut self) -> Result<Expr, Fault> {
        let (token, bytes) = (self.peek(), self.here());
        if !matches!(
            token,
            Token::Number(_) | Token::Dice { .. } | Token::Word(_) | Token::Sign("(")
        ) {
            return Err(self.unexpected("a number, a name or `(`"));
        }
        self.next += 1;
        match token {
            Token::Number(value) => Ok(Expr::Number(value)),
            Token::Dice { .. } if !matches!(self.scope, Scope::Amount | Scope::Reward) => Err((
                bytes,
                "dice can only be thrown for an amount; for a condition, use `chance`".into(),
            )),
            Token::Dice { count, sides } => Ok(Expr::Dice { count, sides }),
            Token::Word(word @ ("true" | "false")) => Ok(Expr::Number(Ratio::from(word == "true"))),
            Token::Word(word)
                if self.peek() == Token::Sign("(") && !names::takes_argument(word) =>
            {
                self.function(word, bytes)
            }
            Token::Word(word) => self.name(word, bytes),
            _ => {
                let inner = self.nested(Self::conditional)?;
                self.expect(")").map(|()| inner)
            }
        }
    }

    fn function(&mut self, name: &str, bytes: Range<usize>) -> Result<Expr, Fault> {
        let Some(&(_, function, fewest, most)) = FUNCTIONS.iter().find(|known| known.0 == name)
        else {
            return Err((
                bytes,
                format!(
                    "unknown function `{name}`{}",
                    one_of(name, FUNCTIONS.map(|known| known.0))
                ),
            ));
        };
        self.expect("(")?;
        let mut arguments = vec![self.nested(Self::conditional)?];
        while self.eat(",") {
            arguments.push(self.nested(Self::conditional)?);
        }
        self.expect(")")?;
        if !(fewest..=most).contains(&arguments.len()) {
            let or_more = if most > fewest { " or more" } else { "" };
            return Err((
                bytes,
                format!(
                    "`{name}` takes {fewest}{or_more} argument{}, not {}",
                    crate::text::plural(fewest as u64),
                    arguments.len()
                ),
            ));
        }
        Ok(call(function, arguments))
    }

    fn word(&mut self, expected: &str) -> Result<names::Word<'a>, Fault> {
        let (Token::Word(word) | Token::Quoted(word)) = self.peek() else {
            return Err(self.unexpected(expected));
        };
        self.next += 1;
        Ok((word, self.tokens[self.next - 1].1.clone()))
    }

    /// `atk`, `target.def` or `target.has('poison')`.
    fn name(&mut self, first: &'a str, bytes: Range<usize>) -> Result<Expr, Fault> {
        let (owner, name) = match self.eat(".") {
            true => (Some((first, bytes)), self.word("a name")?),
            false => (None, (first, bytes)),
        };
        let mut argument = None;
        if names::takes_argument(name.0) && self.eat("(") {
            argument = Some(self.word("an id")?);
            self.expect(")")?;
        }
        names::resolve(owner, name, argument, self.scope, self.rules).map(Expr::Term)
    }
}
