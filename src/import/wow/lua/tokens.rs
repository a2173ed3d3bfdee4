//! Lua's words, numbers, strings and symbols.

use crate::import::ImportError;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a [u8]),
    Number(f64),
    Text(String),
    Symbol(u8),
    End,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    source: &'a [u8],
    rest: &'a [u8],
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a [u8]) -> Self {
        Self { source, rest: source }
    }

    /// An error at the present place.
    pub(super) fn error(&self, cause: &str) -> ImportError {
        let read = &self.source[..self.source.len() - self.rest.len()];
        let count = |end: u8| memchr::memchr_iter(end, read.trim_ascii_end()).count() as u64;
        ImportError::at(count(b'\n').max(count(b'\r')) + 1, cause)
    }

    pub(super) fn cut_off(&self) -> ImportError {
        self.error("the file is cut off here")
    }

    pub(super) fn is_finished(&self) -> bool {
        self.rest.trim_ascii().is_empty()
    }

    pub(super) fn next(&mut self) -> Result<Token<'a>, ImportError> {
        self.skip_blanks()?;
        if let Some(text) = self.long_bracket()? {
            return Ok(Token::Text(String::from_utf8_lossy(text).into_owned()));
        }
        Ok(match *self.rest {
            [] => Token::End,
            [quote @ (b'"' | b'\''), ..] => Token::Text(self.quoted(quote)?),
            [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => Token::Number(self.number()),
            [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                Token::Name(self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
            }
            [symbol, ..] => {
                self.take(1);
                Token::Symbol(symbol)
            }
        })
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, mut is_wanted: impl FnMut(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take_while(|byte| is_wanted(**byte)).count())
    }

    fn skip_blanks(&mut self) -> Result<(), ImportError> {
        loop {
            self.rest = self.rest.trim_ascii_start();
            let Some(comment) = self.rest.strip_prefix(b"--") else { return Ok(()) };
            self.rest = comment;
            if self.long_bracket()?.is_none() {
                self.take_while(|byte| !matches!(byte, b'\n' | b'\r'));
            }
        }
    }

    /// The inside of `[[ … ]]` or `[==[ … ]==]`.
    fn long_bracket(&mut self) -> Result<Option<&'a [u8]>, ImportError> {
        let [b'[', after @ ..] = self.rest else { return Ok(None) };
        let level = after.iter().take_while(|byte| **byte == b'=').count();
        if after.get(level) != Some(&b'[') {
            return Ok(None);
        }
        self.take(level + 2);
        let close = format!("]{}]", "=".repeat(level));
        let length = memchr::memmem::find(self.rest, close.as_bytes()).ok_or_else(|| self.cut_off())?;
        Ok(Some(&self.take(length + close.len())[..length]))
    }

    /// Windows writes what is no number as `1.#INF` or `-1.#IND`. That gives NaN, which no field accepts.
    fn number(&mut self) -> f64 {
        let mut previous = 0;
        let digits = self.take_while(|byte| {
            let is_exponent_sign = matches!((previous, byte), (b'e' | b'E', b'+' | b'-'));
            previous = byte;
            byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'#') || is_exponent_sign
        });
        let digits = String::from_utf8_lossy(digits);
        match digits.strip_prefix("0x") {
            Some(hex) => u64::from_str_radix(hex, 16).map_or(f64::NAN, |number| number as f64),
            None => digits.parse().unwrap_or(f64::NAN),
        }
    }

    fn quoted(&mut self, quote: u8) -> Result<String, ImportError> {
        self.take(1);
        let mut bytes = Vec::new();
        loop {
            bytes.extend(self.take_while(|byte| !matches!(byte, b'\\' | b'\n') && byte != quote));
            match self.take(1) {
                b"\\" => bytes.push(self.escape()?),
                [byte] if *byte == quote => return Ok(String::from_utf8_lossy(&bytes).into_owned()),
                _ if self.is_finished() => return Err(self.cut_off()),
                _ => return Err(self.error("a string has no closing quote")),
            }
        }
    }

    fn escape(&mut self) -> Result<u8, ImportError> {
        let digits = self.rest.iter().take(3).take_while(|byte| byte.is_ascii_digit()).count();
        if digits > 0 {
            return String::from_utf8_lossy(self.take(digits))
                .parse()
                .map_err(|_| self.error("an escape is above \\255"));
        }
        self.rest = self.rest.strip_prefix(b"\r").filter(|rest| rest.starts_with(b"\n")).unwrap_or(self.rest);
        Ok(match *self.take(1) {
            [b'a'] => 7,
            [b'b'] => 8,
            [b't'] => b'\t',
            [b'n'] => b'\n',
            [b'v'] => 11,
            [b'f'] => 12,
            [b'r'] => b'\r',
            [other] => other,
            _ => return Err(self.cut_off()),
        })
    }
}
