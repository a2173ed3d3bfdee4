//! Numbers as people in different countries type them.

use super::MAX_KILLS;

const GROUP_MARKS: [char; 8] = [',', '.', ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// A whole number, perhaps in groups of three: `1204`, `1,204`, `1.204`, `1 204`.
pub(crate) fn parse_count(text: &str) -> Option<u64> {
    ungroup(text.trim())?.parse().ok().filter(|count| *count <= MAX_KILLS)
}

/// A number in which a comma or point is always the decimal mark, times `10^exponent`.
///
/// The scaling is done on the digits, so `0.01` at -2 is exactly the float `0.0001`.
pub(crate) fn parse_decimal(text: &str, exponent: i32) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    let (digits, own_exponent) = match text.split_once(['e', 'E']) {
        Some((digits, exponent)) => (digits, exponent.parse::<i16>().ok()?),
        None => (text.as_str(), 0),
    };
    if !digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
        return None;
    }
    let value: f64 = format!("{digits}e{}", i32::from(own_exponent) + exponent).parse().ok()?;
    value.is_finite().then_some(value)
}

/// One side of a ratio: `10,000`, `25.6`, `1,234.5`, `10k`. Three digits after a mark are a group.
pub(super) fn parse_amount(text: &str) -> Option<f64> {
    let text = text.trim();
    for (suffix, exponent) in [("k", 3), ("million", 6), ("m", 6)] {
        if let Some(digits) = text.strip_suffix(suffix) {
            return parse_decimal(digits, exponent);
        }
    }
    if let Some(digits) = ungroup(text) {
        return digits.parse().ok();
    }
    parse_decimal(text, 0).or_else(|| {
        let mark = text.rfind([',', '.'])?;
        let (whole, fraction) = text.split_at(mark);
        let mark_is_not_a_group = !whole.contains(&fraction[..1]);
        mark_is_not_a_group.then(|| parse_decimal(&(ungroup(whole)? + fraction), 0))?
    })
}

/// The bare digits of a whole number that is grouped in threes by one mark, or not at all.
fn ungroup(text: &str) -> Option<String> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let Some(mark) = text.chars().find(|character| GROUP_MARKS.contains(character)) else {
        return is_digits(text).then(|| text.to_owned());
    };
    let mut groups = text.split(mark);
    let first = groups.next()?;
    let well_formed = is_digits(first)
        && first.len() <= 3
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group));
    well_formed.then(|| text.replace(mark, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_in_any_grouping() {
        for text in ["1204", "1,204", "1.204", " 1 204 ", "1\u{202f}204", "1'204"] {
            assert_eq!(parse_count(text), Some(1204), "{text}");
        }
    }

    #[test]
    fn a_fraction_or_a_sign_is_no_count() {
        for text in ["", "1.5", "12,04", "0.204", "-3", "1,204.000", "1e3", "99999999999999999"] {
            assert_eq!(parse_count(text), None, "{text}");
        }
    }
}
