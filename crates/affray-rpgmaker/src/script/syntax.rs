//! Parses as much of JavaScript as damage formulas are written in.

/// Deeper scripts are refused, which also bounds the recursion of whoever reads the tree.
const DEEPEST: usize = 40;
const MOST_TOKENS: usize = 1_000;

pub(super) enum Node<'a> {
    Number(f64),
    Name(&'a str),
    Member(Box<Self>, &'a str),
    Index(Box<[Self; 2]>),
    Call(Box<Self>, Vec<Self>),
    Unary(&'a str, Box<Self>),
    Binary(&'a str, Box<[Self; 2]>),
    /// `if`, or `? :`.
    Choice(Box<[Self; 3]>),
    Assign(&'a str, Box<Self>),
    /// An assignment that is no value of its own.
    Declare(&'a str, Box<Self>),
    Block(Vec<Self>),
}

/// The longest first.
const SIGNS: [&str; 34] = [
    "===", "!==", "**=", "**", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "%=",
    "+", "-", "*", "/", "%", "<", ">", "!", "=", "?", ":", "(", ")", "[", "]", "{", "}", ",", ";",
];

pub(super) fn parse(text: &str) -> Result<Node<'_>, String> {
    let mut parser = Parser {
        tokens: tokenize(text)?,
        next: 0,
        depth: 0,
    };
    parser.block("")
}

fn tokenize(mut text: &str) -> Result<Vec<&str>, String> {
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else {
            return Ok(tokens);
        };
        let run =
            |is_part: fn(char) -> bool| text.find(|sign| !is_part(sign)).unwrap_or(text.len());
        let length = if let Some((opening, end)) = [("//", "\n"), ("/*", "*/")]
            .into_iter()
            .find(|own| text.starts_with(own.0))
        {
            text = text[opening.len()..]
                .split_once(end)
                .map_or("", |parts| parts.1);
            continue;
        } else if text
            .trim_start_matches('.')
            .starts_with(|sign: char| sign.is_ascii_digit())
        {
            let length = run(|sign| sign.is_ascii_alphanumeric() || sign == '.');
            match text[length..]
                .strip_prefix(['+', '-'])
                .filter(|_| text[..length].ends_with(['e', 'E']))
            {
                Some(exponent) => {
                    text.len()
                        - exponent
                            .trim_start_matches(|sign: char| sign.is_ascii_digit())
                            .len()
                }
                None => length,
            }
        } else if is_of_name(first) {
            run(is_of_name)
        } else if text.starts_with("++") || text.starts_with("--") {
            return Err(format!("it uses `{}`", &text[..2]));
        } else {
            let sign = SIGNS
                .into_iter()
                .chain(["."])
                .find(|sign| text.starts_with(sign));
            sign.ok_or_else(|| format!("it uses `{first}`"))?.len()
        };
        if tokens.len() == MOST_TOKENS {
            return Err("it is too long".into());
        }
        tokens.push(&text[..length]);
        text = &text[length..];
    }
}

fn is_of_name(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '_' || sign == '$'
}

fn binding(sign: &str) -> Option<u8> {
    Some(match sign {
        "||" => 1,
        "&&" => 2,
        "==" | "!=" | "===" | "!==" => 3,
        "<" | "<=" | ">" | ">=" => 4,
        "+" | "-" => 5,
        "*" | "/" | "%" => 6,
        "**" => 7,
        _ => return None,
    })
}

struct Parser<'a> {
    tokens: Vec<&'a str>,
    next: usize,
    depth: usize,
}

type Parsed<'a> = Result<Node<'a>, String>;

impl<'a> Parser<'a> {
    /// Empty at the end.
    fn peek(&self) -> &'a str {
        self.tokens.get(self.next).copied().unwrap_or_default()
    }

    fn take(&mut self) -> &'a str {
        let token = self.peek();
        self.next += 1;
        token
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        self.eat(token)
            .then_some(())
            .ok_or_else(|| self.unexpected())
    }

    fn unexpected(&self) -> String {
        match self.peek() {
            "" => "it ends too soon".into(),
            token => format!("`{token}` is out of place"),
        }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        if self.depth == DEEPEST {
            return Err("it nests too deeply".into());
        }
        self.depth += 1;
        let node = parse(self);
        self.depth -= 1;
        node
    }

    fn block(&mut self, end: &str) -> Parsed<'a> {
        let mut statements = Vec::new();
        while !self.eat(end) {
            statements.push(self.nested(Self::statement)?);
        }
        Ok(Node::Block(statements))
    }

    fn statement(&mut self) -> Parsed<'a> {
        if self.eat(";") {
            return Ok(Node::Block(Vec::new()));
        }
        if self.eat("{") {
            return self.block("}");
        }
        if self.eat("if") {
            self.expect("(")?;
            let test = self.sequence()?;
            self.expect(")")?;
            let yes = self.nested(Self::statement)?;
            let no = match self.eat("else") {
                true => self.nested(Self::statement)?,
                false => Node::Block(Vec::new()),
            };
            return Ok(Node::Choice([test, yes, no].into()));
        }
        let node = match self.peek() {
            "var" | "let" | "const" => self.declarations()?,
            word @ ("for" | "while" | "do" | "switch" | "function" | "try" | "return" | "new") => {
                return Err(format!("it uses `{word}`"));
            }
            _ => self.sequence()?,
        };
        // The editor's field is one line, so nothing but these can end a statement.
        if !(self.eat(";") || matches!(self.peek(), "" | "}")) {
            return Err(self.unexpected());
        }
        Ok(node)
    }

    fn declarations(&mut self) -> Parsed<'a> {
        let mut all = Vec::new();
        self.take();
        while all.is_empty() || self.eat(",") {
            let name = self.take();
            let value = if self.eat("=") {
                self.expression()?
            } else {
                Node::Name("undefined")
            };
            all.push(Node::Declare(name, value.into()));
        }
        Ok(Node::Block(all))
    }

    fn sequence(&mut self) -> Parsed<'a> {
        let mut all = vec![self.expression()?];
        while self.eat(",") {
            all.push(self.expression()?);
        }
        Ok(if all.len() == 1 {
            all.remove(0)
        } else {
            Node::Block(all)
        })
    }

    fn expression(&mut self) -> Parsed<'a> {
        self.nested(|parser| {
            let left = parser.binary(0)?;
            if parser.eat("?") {
                let yes = parser.expression()?;
                parser.expect(":")?;
                return Ok(Node::Choice([left, yes, parser.expression()?].into()));
            }
            let Some(sign) = parser.peek().strip_suffix('=') else {
                return Ok(left);
            };
            let Node::Name(name) = left else {
                return Err("it changes a battler or a variable".into());
            };
            parser.take();
            let value = parser.expression()?;
            Ok(Node::Assign(
                name,
                if sign.is_empty() {
                    value
                } else {
                    Node::Binary(sign, [left, value].into())
                }
                .into(),
            ))
        })
    }

    /// Takes the operators that bind more tightly than `floor`.
    fn binary(&mut self, floor: u8) -> Parsed<'a> {
        let mut left = self.unary()?;
        while let Some(own) = binding(self.peek()).filter(|&own| own > floor) {
            let sign = self.take();
            let right = self.nested(|parser| parser.binary(own - u8::from(sign == "**")))?;
            left = Node::Binary(sign, [left, right].into());
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<'a> {
        if matches!(self.peek(), "-" | "+" | "!") {
            return Ok(Node::Unary(self.take(), self.nested(Self::unary)?.into()));
        }
        let mut node = self.atom()?;
        loop {
            node = if self.eat(".") {
                Node::Member(node.into(), self.take())
            } else if self.eat("[") {
                let index = self.sequence()?;
                self.expect("]")?;
                Node::Index([node, index].into())
            } else if self.eat("(") {
                let mut arguments = Vec::new();
                while !self.eat(")") {
                    arguments.push(self.expression()?);
                    if self.peek() != ")" {
                        self.expect(",")?;
                    }
                }
                Node::Call(node.into(), arguments)
            } else {
                return Ok(node);
            };
        }
    }

    fn atom(&mut self) -> Parsed<'a> {
        if self.eat("(") {
            let inner = self.sequence()?;
            return self.expect(")").map(|()| inner);
        }
        let token = self.peek();
        let node = match token.chars().next() {
            Some('0'..='9' | '.') => Node::Number(token.parse().map_err(|_| self.unexpected())?),
            Some(first) if is_of_name(first) => Node::Name(token),
            _ => return Err(self.unexpected()),
        };
        self.take();
        Ok(node)
    }
}
