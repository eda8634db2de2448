//! Parses JSON into the tree. Comments and trailing commas are accepted, as people type them.
//!
//! It reads the library's tokens, since the library's own tree takes twice the memory of this one.

use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::pasted;
use super::tree::{Node, Parsed, Room, Span, Table, Value, check_depth};

type Errors = Vec<(Span, String)>;

pub(super) fn parse(text: &str, file: usize, room: &mut Room) -> Parsed {
    let options = ScannerOptions {
        allow_hexadecimal_numbers: false,
        ..ScannerOptions::default()
    };
    let scanner = Scanner::new(text, &options);
    let mut parser = Parser {
        scanner,
        file,
        room,
    };
    let root = (parser.next()?.map(|first| parser.value(first, 0))).transpose()?;
    if parser.next()?.is_some() {
        return Err(parser.invalid_here("Text cannot contain more than one JSON value"));
    }
    root.filter(|root| root.entries().is_some()).ok_or_else(|| {
        vec![(
            Span::new(file, 0..1),
            "expected one JSON object: { … }".into(),
        )]
    })
}

struct Parser<'a> {
    scanner: Scanner<'a>,
    file: usize,
    room: &'a mut Room,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Result<Option<Token<'a>>, Errors> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(error) => {
                    let bytes = error.range().start..error.range().end;
                    return Err(self.invalid(bytes, &error.kind().to_string()));
                }
            }
        }
    }

    /// The bytes of the latest token.
    fn here(&self) -> Range<usize> {
        self.scanner.token_start()..self.scanner.token_end()
    }

    fn invalid(&self, bytes: Range<usize>, cause: &str) -> Errors {
        let pasted = pasted::culprit(self.scanner.file_text(), bytes.start);
        let (bytes, cause) = pasted.unwrap_or((bytes, cause.into()));
        vec![(
            Span::new(self.file, bytes),
            format!("invalid JSON: {cause}"),
        )]
    }

    fn invalid_here(&self, cause: &str) -> Errors {
        self.invalid(self.here(), cause)
    }

    fn value(&mut self, first: Token<'a>, depth: usize) -> Parsed {
        let (start, span) = (self.here().start, Span::new(self.file, self.here()));
        check_depth(depth, span)?;
        self.room.take(1).map_err(|cause| vec![(span, cause)])?;
        let value = match first {
            Token::Null => Value::Null,
            Token::Boolean(flag) => Value::Bool(flag),
            Token::String(text) => Value::Text(text.into_owned()),
            Token::Number(number) => (number.parse().map(Value::Integer))
                .or_else(|_| number.parse().map(Value::Huge))
                .or_else(|_| number.parse().map(Value::Float))
                .map_err(|_| self.invalid_here("this is not a number"))?,
            Token::OpenBracket => Value::List(self.list(depth + 1)?),
            Token::OpenBrace => Value::Table(self.table(depth + 1)?),
            Token::CloseBracket => return Err(self.invalid_here("Unexpected close bracket")),
            Token::CloseBrace => return Err(self.invalid_here("Unexpected close brace")),
            Token::Comma => return Err(self.invalid_here("Unexpected comma")),
            Token::Colon => return Err(self.invalid_here("Unexpected colon")),
            _ => return Err(self.invalid_here("Unexpected word")),
        };
        Ok(Node::new(
            value,
            Span::new(self.file, start..self.here().end),
        ))
    }

    /// The token that follows a value and its comma.
    fn after_value(&mut self) -> Result<Option<Token<'a>>, Errors> {
        let end = self.here().end;
        match self.next()? {
            Some(Token::Comma) => self.next(),
            last @ (None | Some(Token::CloseBracket | Token::CloseBrace | Token::Colon)) => {
                Ok(last)
            }
            // A missing comma is more often a typo that changes the meaning, as in `[1 000]`.
            Some(_) => Err(self.invalid(end..end, "Expected comma")),
        }
    }

    fn list(&mut self, depth: usize) -> Result<Vec<Node>, Errors> {
        let (start, mut items) = (self.here().start, Vec::new());
        let mut token = self.next()?;
        while token != Some(Token::CloseBracket) {
            let first =
                token.ok_or_else(|| self.invalid(start..self.here().end, "Unterminated array"))?;
            items.push(self.value(first, depth)?);
            token = self.after_value()?;
        }
        items.shrink_to_fit();
        Ok(items)
    }

    fn table(&mut self, depth: usize) -> Result<Table, Errors> {
        let (start, mut entries) = (self.here().start, Table::default());
        let mut token = self.next()?;
        loop {
            let key = match token {
                Some(Token::CloseBrace) => return Ok(entries),
                Some(Token::String(key)) => key.into_owned(),
                Some(Token::Word(_) | Token::Number(_) | Token::Boolean(_) | Token::Null) => {
                    self.scanner.file_text()[self.here()].to_owned()
                }
                Some(_) => return Err(self.invalid_here("Unexpected token in object")),
                None => return Err(self.invalid(start..self.here().end, "Unterminated object")),
            };
            let key_span = Span::new(self.file, self.here());
            if self.next()? != Some(Token::Colon) {
                return Err(
                    self.invalid_here("Expected colon after the string or word in object property")
                );
            }
            let first = (self.next()?).ok_or_else(|| {
                self.invalid_here("Expected value after colon in object property")
            })?;
            if entries.get(&key).is_some() {
                return Err(vec![(key_span, format!("duplicate key `{key}`"))]);
            }
            let node = self.value(first, depth)?;
            entries.insert(key, Node { key_span, ..node });
            token = self.after_value()?;
        }
    }
}
