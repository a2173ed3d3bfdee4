//! Numbers in a comma-separated list.

/// Refuses an entry that can only be the end of a number such as `10,000`.
pub(super) fn entry<'a>(text: &'a str, what: &str) -> Result<&'a str, String> {
    if text.len() == 3 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("commas separate the {what} here: write 10000, not 10,000"));
    }
    Ok(text)
}
