//! Lua tables, parsed and never run.

mod tokens;
mod value;

pub(super) use value::{Table, Value};

use self::tokens::{Token, Tokens};
use crate::import::ImportError;

const MAX_DEPTH: usize = 64;
const MAX_VALUES: usize = 2_000_000;

pub(in crate::import) fn is_saved_variables(head: &[u8]) -> bool {
    let mut tokens = Tokens::new(head);
    matches!(
        [(); 3].map(|()| tokens.next().ok()),
        [Some(Token::Name(_)), Some(Token::Symbol(b'=')), Some(Token::Symbol(b'{') | Token::Name(b"nil"))]
    )
}

/// The globals that a SavedVariables file assigns.
pub(super) fn saved_variables(source: &[u8]) -> Result<Table, ImportError> {
    let mut parser = Parser::new(source, false)?;
    let mut globals = Table::default();
    while parser.token != Token::End {
        let Token::Name(name) = parser.token else { return Err(parser.expected("a name")) };
        parser.advance()?;
        parser.require(b'=')?;
        globals.0.push((name_value(name), parser.value(0)?));
        parser.accept(b';')?;
    }
    Ok(globals)
}

/// The table of each `local name = { … }` in a source file.
pub(super) fn local_tables(source: &[u8]) -> Result<Vec<Table>, ImportError> {
    let mut parser = Parser::new(source, true)?;
    let mut tables = Vec::new();
    while parser.token != Token::End {
        if parser.advance()? == Token::Name(b"local")
            && matches!(parser.advance()?, Token::Name(_))
            && parser.accept(b'=')?
            && parser.accept(b'{')?
        {
            tables.push(parser.table(1)?);
        }
    }
    Ok(tables)
}

/// The first table that a source file assigns to `name` or to a field of that name, at any depth of code.
pub(super) fn assigned_table(source: &[u8], name: &str) -> Result<Option<Table>, ImportError> {
    let mut parser = Parser::new(source, true)?;
    while parser.token != Token::End {
        if parser.advance()? == Token::Name(name.as_bytes()) && parser.accept(b'=')? && parser.accept(b'{')? {
            return parser.table(1).map(Some);
        }
    }
    Ok(None)
}

fn name_value(name: &[u8]) -> Value {
    Value::Text(String::from_utf8_lossy(name).into_owned())
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    token: Token<'a>,
    allows_code: bool,
    values: usize,
}

impl<'a> Parser<'a> {
    fn new(source: &'a [u8], allows_code: bool) -> Result<Self, ImportError> {
        let mut tokens = Tokens::new(source);
        Ok(Self { token: tokens.next()?, tokens, allows_code, values: 0 })
    }

    /// Returns the token that it moved past.
    fn advance(&mut self) -> Result<Token<'a>, ImportError> {
        Ok(std::mem::replace(&mut self.token, self.tokens.next()?))
    }

    fn accept(&mut self, symbol: u8) -> Result<bool, ImportError> {
        if self.token == Token::Symbol(symbol) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn require(&mut self, symbol: u8) -> Result<(), ImportError> {
        if self.accept(symbol)? { Ok(()) } else { Err(self.expected(&format!("\"{}\"", char::from(symbol)))) }
    }

    fn expected(&self, what: &str) -> ImportError {
        if self.tokens.is_finished() { self.tokens.cut_off() } else { self.tokens.error(&format!("expected {what}")) }
    }

    fn value(&mut self, depth: usize) -> Result<Value, ImportError> {
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(ImportError::too_many("values", MAX_VALUES));
        }
        let sign = if self.accept(b'-')? { -1.0 } else { 1.0 };
        let value = match &mut self.token {
            Token::Number(number) => Value::Number(sign * *number),
            Token::Text(text) => Value::Text(std::mem::take(text)),
            Token::Name(b"nil") => Value::Nil,
            Token::Name(b"true") => Value::Bool(true),
            Token::Name(b"false") => Value::Bool(false),
            Token::Name(b"inf" | b"nan") => Value::Number(f64::NAN),
            Token::Symbol(b'{') => {
                self.advance()?;
                return self.table(depth + 1).map(Value::Table);
            }
            _ if self.allows_code => return self.skip_code(),
            _ => return Err(self.expected("a number, a string, a table, true, false or nil")),
        };
        self.advance()?;
        if self.allows_code && !self.is_past_value() { self.skip_code() } else { Ok(value) }
    }

    fn is_past_value(&self) -> bool {
        matches!(self.token, Token::Symbol(b',' | b';' | b'}' | b']'))
    }

    fn skip_code(&mut self) -> Result<Value, ImportError> {
        let (mut open, mut last_name): (usize, &[u8]) = (0, b"");
        while open > 0 || !self.is_past_value() {
            match self.advance()? {
                Token::End => return Err(self.tokens.cut_off()),
                Token::Symbol(b'(' | b'[' | b'{') | Token::Name(b"function" | b"if" | b"do") => open += 1,
                Token::Symbol(b')' | b']' | b'}') | Token::Name(b"end") => open = open.saturating_sub(1),
                Token::Name(name) => last_name = name,
                _ => {}
            }
        }
        Ok(Value::Code(String::from_utf8_lossy(last_name).into_owned()))
    }

    /// The rest of a table whose brace is open.
    fn table(&mut self, depth: usize) -> Result<Table, ImportError> {
        if depth > MAX_DEPTH {
            return Err(self.tokens.error(&format!("tables are nested deeper than the limit of {MAX_DEPTH}")));
        }
        let (mut entries, mut position) = (Vec::new(), 0.0);
        while !self.accept(b'}')? {
            let key = self.key(depth)?.unwrap_or_else(|| {
                position += 1.0;
                Value::Number(position)
            });
            entries.push((key, self.value(depth)?));
            if !self.accept(b',')? && !self.accept(b';')? && self.token != Token::Symbol(b'}') {
                return Err(self.expected("\",\" or \"}\""));
            }
        }
        entries.shrink_to_fit();
        Ok(Table(entries))
    }

    /// Takes `[key] =` or `key =`, if the entry starts so.
    fn key(&mut self, depth: usize) -> Result<Option<Value>, ImportError> {
        let key = match self.token {
            Token::Symbol(b'[') => {
                self.advance()?;
                let key = self.value(depth)?;
                self.require(b']')?;
                key
            }
            Token::Name(name) if self.tokens.clone().next()? == Token::Symbol(b'=') => {
                self.advance()?;
                name_value(name)
            }
            _ => return Ok(None),
        };
        self.require(b'=').map(|()| Some(key))
    }
}
