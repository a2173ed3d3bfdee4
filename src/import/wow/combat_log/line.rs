//! The few events of a combat log that tell of a kill. The hot path: it allocates nothing.

use std::collections::HashSet;

use memchr::memchr;

use crate::catalogue::difficulty;
use crate::journal::Difficulty;

const MINE: u32 = 0x1;
/// Mine, party or raid.
const OUR_SIDE: u32 = MINE | 0x2 | 0x4;
const PLAYER: u32 = 0x400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    OurDamage,
    PartyKill,
    Death,
}

/// Damage to a creature, or its death.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hit<'a> {
    pub kind: Kind,
    pub guid: &'a [u8],
    pub name: &'a [u8],
}

pub(super) struct Malformed;

/// Splits a line into its timestamp and the rest.
pub(super) fn split(line: &[u8]) -> Option<(&[u8], &[u8])> {
    const SHORTEST: usize = "1/1 0:00:00.000".len();
    let gap = SHORTEST + line.get(SHORTEST..)?.iter().take(24).position(|byte| byte.is_ascii_uppercase())?;
    let (stamp, event) = line.split_at(gap);
    (stamp[0].is_ascii_digit() && stamp[gap - 1].is_ascii_whitespace()).then(|| (stamp.trim_ascii_end(), event))
}

/// `None` for the events, and the victims, that don't matter.
pub(super) fn hit(event: &[u8]) -> Result<Option<Hit<'_>>, Malformed> {
    // The commonest lines that never matter.
    if event.starts_with(b"SPELL_AURA_") || event.starts_with(b"SPELL_CAST_") {
        return Ok(None);
    }
    let mut fields = Fields(event);
    let kind = match fields.next()? {
        b"PARTY_KILL" => Kind::PartyKill,
        b"UNIT_DIED" => Kind::Death,
        name if name.windows(7).any(|part| part == b"_DAMAGE") => Kind::OurDamage,
        _ => return Ok(None),
    };
    fields.next()?;
    fields.name()?;
    let source_flags = hex(fields.next()?)?;
    if kind == Kind::OurDamage && source_flags & OUR_SIDE == 0 {
        return Ok(None);
    }
    let mut guid = fields.next()?;
    let has_raid_flags = is_raid_flags(guid);
    if has_raid_flags {
        guid = fields.next()?;
    }
    let name = fields.name()?;
    if kind != Kind::OurDamage {
        hex(fields.next()?)?;
        if has_raid_flags {
            hex(fields.next()?)?;
        }
        let is_unconscious = fields.0 == b"1";
        if is_unconscious {
            return Ok(None);
        }
    }
    Ok(Some(Hit { kind, guid, name }))
}

/// The boss and the difficulty, if the fight was won. `fields` follow `ENCOUNTER_END,`.
pub(super) fn victory(fields: &[u8]) -> Result<Option<(u32, Option<Difficulty>)>, Malformed> {
    let mut fields = Fields(fields);
    let encounter = decimal(fields.next()?)?;
    // Only numbers follow the name.
    let name = fields.0.strip_prefix(b"\"").ok_or(Malformed)?;
    fields.0 = name[memchr::memrchr(b'"', name).ok_or(Malformed)?..].strip_prefix(b"\",").ok_or(Malformed)?;
    let difficulty = difficulty::logged(decimal(fields.next()?)?);
    let _size = fields.next()?;
    match fields.next()? {
        b"1" => Ok(Some((encounter, difficulty))),
        b"0" => Ok(None),
        _ => Err(Malformed),
    }
}

/// The instance's map and the difficulty, from the fields of `ENCOUNTER_START`. Old logs name no map.
pub(super) fn fight(fields: &[u8]) -> Option<(u32, Difficulty)> {
    let mut fields = Fields(fields[memchr::memrchr(b'"', fields)?..].strip_prefix(b"\",")?);
    let difficulty = difficulty::logged(decimal(fields.next().ok()?).ok()?)?;
    let _size = fields.next().ok()?;
    Some((decimal(fields.next().ok()?).ok()?, difficulty))
}

/// The GUID and the name of the log's own player, if they are the event's source or destination.
pub(super) fn own_player(event: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut fields = Fields(event);
    fields.next().ok()?;
    for _ in ["source", "destination"] {
        let guid = fields.next().ok()?;
        let guid = if is_raid_flags(guid) { fields.next().ok()? } else { guid };
        let (name, flags) = (fields.name().ok()?, hex(fields.next().ok()?).ok()?);
        // A pet is flagged as mine too.
        if flags & MINE != 0 && (flags & PLAYER != 0 || guid.starts_with(b"Player-")) && name != b"nil" {
            return Some((guid, name));
        }
    }
    None
}

/// The oldest logs have no raid flags, and their GUIDs are longer than any flags.
fn is_raid_flags(field: &[u8]) -> bool {
    field.starts_with(b"0x") && field.len() <= 10
}

/// The creature id in a GUID. Players and their pets have none.
pub(super) fn npc(guid: &[u8], wanted: &HashSet<u32>) -> Option<u32> {
    let guid = str::from_utf8(guid).ok()?;
    if guid.starts_with("Creature-") || guid.starts_with("Vehicle-") {
        return guid.split('-').nth(5)?.parse().ok();
    }
    let kind = u8::from_str_radix(guid.strip_prefix("0x").filter(|digits| digits.len() == 16)?.get(2..3)?, 16).ok()?;
    if !matches!(kind & 7, 3 | 5) {
        return None;
    }
    let of_2011: u32 = u32::from_str_radix(guid.get(5..10)?, 16).ok()?;
    let of_wrath: u32 = u32::from_str_radix(guid.get(6..12)?, 16).ok()?;
    // The 3.3.5 client has the id two digits later, and nothing in a line says which client wrote it. Its ids have
    // at most four digits, and the last two stand where a GUID of 2011 nearly always has zeros.
    let looks_like_wrath: bool = of_2011 <= 0xff && of_wrath & 0xff != 0;
    let (likely, other) = if looks_like_wrath { (of_wrath, of_2011) } else { (of_2011, of_wrath) };
    Some(if wanted.contains(&other) && !wanted.contains(&likely) { other } else { likely })
}

fn decimal<N: std::str::FromStr>(field: &[u8]) -> Result<N, Malformed> {
    str::from_utf8(field).ok().and_then(|digits| digits.parse().ok()).ok_or(Malformed)
}

fn hex(field: &[u8]) -> Result<u32, Malformed> {
    let digits = field.strip_prefix(b"0x").filter(|digits| (1..=8).contains(&digits.len())).ok_or(Malformed)?;
    digits.iter().try_fold(0, |value, digit| Some(value << 4 | char::from(*digit).to_digit(16)?)).ok_or(Malformed)
}

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn next(&mut self) -> Result<&'a [u8], Malformed> {
        let end = memchr(b',', self.0).unwrap_or(self.0.len());
        let field = &self.0[..end];
        self.0 = self.0.get(end + 1..).unwrap_or_default();
        if field.is_empty() { Err(Malformed) } else { Ok(field) }
    }

    /// A name can hold commas and quotes, so it ends only where the flags begin.
    fn name(&mut self) -> Result<&'a [u8], Malformed> {
        let Some(quoted) = self.0.strip_prefix(b"\"") else { return self.next() };
        let end = memchr::memchr_iter(b'"', quoted).find(|at| quoted[*at..].starts_with(b"\",0x")).ok_or(Malformed)?;
        self.0 = &quoted[end + 2..];
        Ok(&quoted[..end])
    }
}
