//! A target's word for its attempts.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::text::format;

const LONGEST_WORD: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Unit {
    pub one: Cow<'static, str>,
    pub many: Cow<'static, str>,
}

impl Default for Unit {
    fn default() -> Self {
        Self::KILLS
    }
}

impl Unit {
    pub(crate) const KILLS: Self = Self::new("kill", "kills");
    pub(crate) const CASTS: Self = Self::new("cast", "casts");
    pub(crate) const BOXES: Self = Self::new("box", "boxes");

    const fn new(one: &'static str, many: &'static str) -> Self {
        Self { one: Cow::Borrowed(one), many: Cow::Borrowed(many) }
    }

    pub(crate) fn word(&self, number: u64) -> &str {
        if number == 1 { &self.one } else { &self.many }
    }

    /// `1,200 casts`
    pub(crate) fn counted(&self, number: u64) -> String {
        format!("{} {}", format::count(number), self.word(number))
    }

    /// Puts this word for "kill" in one of lootluck's own phrases. The phrase must hold no name of the player's.
    pub(crate) fn say(&self, phrase: &str) -> String {
        if *self == Self::KILLS {
            return phrase.to_owned();
        }
        let mut said: String = String::new();
        for piece in phrase.split_inclusive(|letter: char| !letter.is_alphabetic()) {
            let word: &str = piece.trim_end_matches(|letter: char| !letter.is_alphabetic());
            let own: String = match word {
                "kill" => self.one.to_string(),
                "kills" => self.many.to_string(),
                "Kill" => format::sentence(&self.one),
                "Kills" => format::sentence(&self.many),
                other => other.to_owned(),
            };
            if word == "kill" && own.starts_with(['a', 'e', 'i', 'o', 'u']) && (said == "a " || said.ends_with(" a ")) {
                said.insert(said.len() - 1, 'n');
            }
            said += &own;
            said += &piece[word.len()..];
        }
        said
    }

    /// What [`from_str`](std::str::FromStr::from_str) reads back.
    pub(crate) fn to_edit(&self) -> String {
        match self.many.parse::<Self>() {
            Ok(same) if same == *self => self.many.to_string(),
            _ => format!("{}/{}", self.one, self.many),
        }
    }
}

/// Takes `box`, `boxes`, or both forms for any other word: `fish/fish`.
impl std::str::FromStr for Unit {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (one, many): (String, String) = match typed.trim().split_once('/') {
            Some((one, many)) => (one.trim().to_owned(), many.trim().to_owned()),
            None => both_forms(typed.trim()),
        };
        let is_a_word = |word: &String| {
            word.starts_with(char::is_alphabetic)
                && word.chars().count() <= LONGEST_WORD
                && !word.contains(|letter: char| letter.is_control() || letter == '/')
        };
        if !is_a_word(&one) || !is_a_word(&many) {
            return Err(format!("expected a word of up to {LONGEST_WORD} letters, such as casts, or fish/fish"));
        }
        Ok(Self { one: one.into(), many: many.into() })
    }
}

fn both_forms(word: &str) -> (String, String) {
    const TAKE_ES: [&str; 4] = ["x", "ss", "tch", "sh"];
    if let Some(stem) = word.strip_suffix("ies") {
        return (format!("{stem}y"), word.to_owned());
    }
    if let Some(one) = word.strip_suffix("es").filter(|one| TAKE_ES.iter().any(|end| one.ends_with(end))) {
        return (one.to_owned(), word.to_owned());
    }
    if TAKE_ES.iter().any(|end| word.ends_with(end)) {
        return (word.to_owned(), format!("{word}es"));
    }
    if let Some(one) = word.strip_suffix('s') {
        return (one.to_owned(), word.to_owned());
    }
    match word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => (word.to_owned(), format!("{stem}ies")),
        None => (word.to_owned(), format!("{word}s")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_form_gives_both() {
        for (one, many) in [("run", "runs"), ("box", "boxes"), ("try", "tries"), ("cache", "caches"), ("key", "keys")] {
            assert_eq!([one.parse(), many.parse()], [Ok(Unit::new(one, many)), Ok(Unit::new(one, many))]);
        }
        assert_eq!("fish / fish".parse::<Unit>().unwrap().to_edit(), "fish/fish");
        for bad in ["", "/", "=1+1", "a/b/c", "abcdefghijklmnopqrstuvwxyz"] {
            assert!(bad.parse::<Unit>().is_err(), "{bad}");
        }
    }

    #[test]
    fn a_phrase_takes_the_word_with_its_capital_and_its_article() {
        let said = Unit::new("encounter", "encounters").say("Kill 3 of 9 kills, without a kill. No skill.");
        assert_eq!(said, "Encounter 3 of 9 encounters, without an encounter. No skill.");
    }
}
