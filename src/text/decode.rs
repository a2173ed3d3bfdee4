//! Where the bytes of other programs' files become text.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// A file, given as its first bytes and the rest, with no byte-order mark. UTF-16 that has one becomes UTF-8.
pub(crate) fn stream(head: &[u8], rest: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(head.chain(rest))
}

/// A whole file that a person saved, and its likeliest encoding.
pub(crate) fn text(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The bytes may be only a file's start, and end inside a character.
    detector.feed(bytes, false);
    // A few names are little to go by, so a Western domain makes it lean to Windows-1252.
    let (text, encoding, _) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}
