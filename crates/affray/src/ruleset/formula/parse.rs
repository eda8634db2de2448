//! Parses a formula by precedence climbing. Each error names the bytes that caused it.

use std::ops::{Range, RangeInclusive};

use super::named::NamedFormula;

use super::names::{self, Argument, Names, Scope, Surroundings};
use super::tokens::{Fault, Token, tokenize};
use super::{Crowd, Expr, Fact, Function, Ratio, Summary, Term};
use crate::limits;
use crate::pack::one_of;
use crate::ruleset::Rules;

/// With the fewest and the most arguments that each takes.
const FUNCTIONS: [(&str, Function, usize, usize); 13] = [
    ("pow", Function::Pow, 2, 2),
    ("dice", Function::Dice, 2, 2),
    ("chance", Function::Chance, 1, 1),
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

const SUMMARIES: [(&str, Summary); 4] = [
    ("count", Summary::Count),
    ("sum", Summary::Sum),
    ("highest", Summary::Highest),
    ("lowest", Summary::Lowest),
];

const CROWDS: [(&str, Crowd); 6] = [
    ("all", Crowd::All),
    ("allies", Crowd::Allies),
    ("enemies", Crowd::Enemies),
    ("everyone", Crowd::Everyone),
    ("bench", Crowd::Bench),
    ("fallen", Crowd::Fallen),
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
    names: Names<'a>,
    /// Those of the named formula that this is, each with what stands for it.
    parameters: Vec<(&'a str, Expr)>,
    /// The named formulas that it stands within.
    callers: Vec<&'a str>,
    /// How many more characters of named formulas may be called.
    room: usize,
    /// How many have been numbered.
    locals: u32,
    /// Once a call has failed: the innermost named formula, and what is at fault in it.
    culprit: Option<(&'a str, Fault)>,
}

/// Why a formula is refused.
pub(super) struct Refusal {
    pub fault: Fault,
    /// The same fault, as it stands in the named formula that it comes from.
    pub in_named: Option<(String, Fault)>,
}

pub(super) fn parse(
    text: &str,
    scope: Scope,
    surroundings: &Surroundings,
    rules: &Rules,
    called_length: &mut usize,
) -> Result<Expr, Refusal> {
    let room = limits::CALLED_LENGTH.min(limits::ALL_CALLED_LENGTH - *called_length);
    let mut parser = Parser {
        text,
        tokens: tokenize(text).map_err(|fault| Refusal {
            fault,
            in_named: None,
        })?,
        next: 0,
        depth: 0,
        names: Names {
            scope,
            surroundings,
            rules,
            is_in_crowd: false,
        },
        parameters: Vec::new(),
        callers: Vec::new(),
        room,
        locals: 0,
        culprit: None,
    };
    let expr = parser.whole();
    *called_length += room - parser.room;
    let in_named = parser.culprit.map(|(name, fault)| (name.into(), fault));
    expr.map_err(|fault| Refusal { fault, in_named })
}

/// Whether `hp_percent` is held against a fraction, as `50%` is in a formula.
fn is_share_of_hp(read: &Expr, against: &Expr) -> bool {
    matches!(
        read,
        Expr::Term(Term::Of(_, Fact::HpPercent | Fact::RestingHpPercent))
    ) && matches!(against, Expr::Number(share) if share.floor() == 0 && share.is_true())
}

impl<'a> Parser<'a> {
    fn whole(&mut self) -> Result<Expr, Fault> {
        let expr = self.conditional()?;
        match self.peek() {
            Token::End => Ok(expr),
            _ => Err(self.unexpected("an operator such as `+`")),
        }
    }

    fn check_dice(&self, bytes: Range<usize>) -> Result<(), Fault> {
        match self.names.scope {
            _ if self.names.is_in_crowd => {
                Err((bytes, "dice cannot be thrown for each of a group".into()))
            }
            Scope::Amount | Scope::Reward => Ok(()),
            _ => Err((
                bytes,
                "dice can only be thrown for an amount; for a condition, use `chance`".into(),
            )),
        }
    }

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
        Ok(Expr::call(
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
                    "an exponent is a whole number; for `x ^ 1.5` write `pow(x, 1.5)`".into(),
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
            left = Expr::call(function, [left, right]);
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
        Ok(Expr::call(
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
            Token::Dice { count, sides } => {
                self.check_dice(bytes).map(|()| Expr::Dice { count, sides })
            }
            Token::Word(word @ ("true" | "false")) => Ok(Expr::Number(Ratio::from(word == "true"))),
            Token::Word(word)
                if self.peek() != Token::Sign(".")
                    && let Some((_, argument)) =
                        self.parameters.iter().find(|own| own.0 == word) =>
            {
                Ok(argument.clone())
            }
            Token::Word(word)
                if self.peek() != Token::Sign(".")
                    && let Some(named) = self.names.rules.formulas.get(word) =>
            {
                self.call(word, named, bytes)
            }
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
        if let Some(&(_, summary)) = SUMMARIES.iter().find(|known| known.0 == name) {
            return self.aggregate(summary, bytes);
        }
        let tables = &self.names.rules.tables;
        let built_in = FUNCTIONS.iter().find(|known| known.0 == name).copied();
        let table = tables.get(name).filter(|_| built_in.is_none());
        let Some((_, function, fewest, most)) =
            built_in.or(table.map(|_| ("", Function::LookUp, 1, 1)))
        else {
            let known =
                (FUNCTIONS.iter().map(|known| known.0)).chain(SUMMARIES.map(|known| known.0));
            let known = known.chain(
                tables
                    .keys()
                    .chain(self.names.rules.formulas.keys())
                    .map(String::as_str),
            );
            return Err((
                bytes,
                format!("unknown function `{name}`{}", one_of(name, known)),
            ));
        };
        if function.is_random() {
            self.check_dice(bytes.clone())?;
        }
        let mut arguments = self.arguments(name, fewest..=most, bytes)?;
        arguments.extend(table.cloned().map(Expr::Table));
        Ok(Expr::call(function, arguments))
    }

    fn arguments(
        &mut self,
        name: &str,
        wanted: RangeInclusive<usize>,
        bytes: Range<usize>,
    ) -> Result<Vec<Expr>, Fault> {
        let mut arguments = Vec::new();
        if self.eat("(") {
            while arguments.is_empty() || self.eat(",") {
                arguments.push(self.nested(Self::conditional)?);
            }
            self.expect(")")?;
        }
        if wanted.contains(&arguments.len()) {
            return Ok(arguments);
        }
        let (fewest, or_more) = (
            *wanted.start(),
            if wanted.end() > wanted.start() {
                " or more"
            } else {
                ""
            },
        );
        Err((
            bytes,
            format!(
                "`{name}` takes {fewest}{or_more} argument{}, not {}",
                crate::text::plural(fewest as u64),
                arguments.len()
            ),
        ))
    }

    /// Parses a named formula as if it stood here.
    fn call(
        &mut self,
        name: &'a str,
        named: &'a NamedFormula,
        bytes: Range<usize>,
    ) -> Result<Expr, Fault> {
        let count = named.parameters.len();
        let arguments = self.arguments(name, count..=count, bytes.clone())?;
        if self.callers.contains(&name) {
            return Err((bytes, format!("`{name}` calls itself")));
        }
        let too_long = || {
            format!(
                "named formulas may come to {} characters in one formula, and to {} in a pack",
                limits::CALLED_LENGTH,
                limits::ALL_CALLED_LENGTH
            )
        };
        self.room = self
            .room
            .checked_sub(named.text.len())
            .ok_or_else(|| (bytes.clone(), too_long()))?;
        let (mut parameters, mut bound) = (Vec::new(), Vec::new());
        for (parameter, argument) in named.parameters.iter().zip(arguments) {
            let is_cheap = matches!(argument, Expr::Number(_) | Expr::Local(_));
            self.locals += 1;
            let number = self.locals;
            parameters.push((
                parameter.as_str(),
                if is_cheap {
                    argument
                } else {
                    bound.push((number, argument));
                    Expr::Local(number)
                },
            ));
        }
        let mut inner = Parser {
            text: &named.text,
            tokens: tokenize(&named.text)?,
            next: 0,
            depth: self.depth,
            names: self.names,
            parameters,
            callers: [&self.callers[..], &[name]].concat(),
            room: self.room,
            locals: self.locals,
            culprit: None,
        };
        let body = inner.nested(Parser::whole);
        (self.room, self.locals) = (inner.room, inner.locals);
        let body = body.map_err(|fault| {
            let cause = format!("in `{name}`: {}", fault.1);
            self.culprit = inner.culprit.or(Some((name, fault)));
            (bytes, cause)
        })?;
        Ok(bound
            .into_iter()
            .rfold(body, |body, (number, argument)| match body {
                Expr::Local(only) if only == number => argument,
                body => Expr::Bind(number, [argument, body].into()),
            }))
    }

    /// `count(allies)`, or `sum(enemies, each.hp)`.
    fn aggregate(&mut self, summary: Summary, bytes: Range<usize>) -> Result<Expr, Fault> {
        if self.names.is_in_crowd || !self.names.scope.is_in_battle() {
            return Err((
                bytes,
                "a group can be counted only in a battle, and not within another".into(),
            ));
        }
        self.expect("(")?;
        let (name, bytes) = self.word("a group such as `allies`")?;
        let Some(&(_, crowd)) = CROWDS.iter().find(|known| known.0 == name) else {
            return Err((
                bytes,
                format!(
                    "unknown group `{name}`{}",
                    one_of(name, CROWDS.map(|known| known.0))
                ),
            ));
        };
        let mut each = 1.into();
        if summary != Summary::Count || self.peek() != Token::Sign(")") {
            self.expect(",")?;
            self.names.is_in_crowd = true;
            each = self.nested(Self::conditional)?;
            self.names.is_in_crowd = false;
        }
        self.expect(")")?;
        Ok(Expr::Aggregate(summary, crowd, each.into()))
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
            let (id, mut bytes) = self.word("an id")?;
            argument = Some(match self.eat(".") {
                true => {
                    let (part, more) = self.word("`type`")?;
                    bytes.end = more.end;
                    if (name.0, id, part) != ("is", "hit", "type") {
                        return Err((bytes, "an id with a dot needs quotes".into()));
                    }
                    Argument::HitType(bytes)
                }
                false => Argument::Id((id, bytes)),
            });
            self.expect(")")?;
        }
        self.names.resolve(owner, name, argument).map(Expr::Term)
    }
}

/// Whether a formula could not call a table by this name.
pub(crate) fn is_function(name: &str) -> bool {
    FUNCTIONS.iter().any(|known| known.0 == name)
        || SUMMARIES.iter().any(|known| known.0 == name)
        || names::takes_argument(name)
}
