//! Good inputs for the fuzzer to start from.

use std::io::Cursor;
use std::path::Path;

use image::{ImageFormat, Rgb, RgbImage};

use super::folder::{exported, ledger_of, now};
use crate::report::export::{Format, Subject};
use crate::text::csv::Separator;

pub(super) const JOURNALS: [&str; 4] = [
    "format-3/journal/desktop.jsonl",
    "format-2/journal/desktop.jsonl",
    "format-1/every-event/journal/desktop.jsonl",
    "format-1/plain/journal/desktop.jsonl",
];
pub(super) const RATES: &str =
    "1/10,000|0,5 %|1 in 3k|Rare (1/128)|1/3,000 = 0.03%|2 × 1/512; 1/64|~1:1.000|1e-4|1/100-1/200|one in a million|?";
pub(super) const COUNTS_AND_TIMES: &str = "1,234|1 234|1.5k|12'000|1e3|2026-03-04 20:15|2026-03-04T20:15:00+01:00";
pub(super) const DICE: &str =
    "4d6kh3|(2d6+3)*2|d20+5 adv|4d6 drop lowest|2d6ro<=2|3d6!|5d10>=8|4dF-d%|8d6min2/2|4d6-L|2d8rr1max7";
pub(super) const CHARACTERS: &str = "Name,Realm\nMain-Far Realm, Paladin, EU\nAlt (Mage)\t\"Aggra (Português)\";us\n";

/// From `tests/fixtures`.
pub(super) fn files(names: &[&str]) -> Vec<Vec<u8>> {
    let root = Path::new(option_env!("LOOTLUCK_CHECKOUT").unwrap_or(env!("CARGO_MANIFEST_DIR")));
    names.iter().map(|name| std::fs::read(root.join("tests/fixtures").join(name)).unwrap()).collect()
}

pub(super) fn texts(list: &str) -> Vec<Vec<u8>> {
    list.split('|').map(Vec::from).collect()
}

pub(super) fn tables() -> Vec<Vec<u8>> {
    let typed = texts(
        "target,item,rate,kills,drops,hours\nFoxes,Kit,1/1000,\"1,200\",1,2:30\n\
         |sep=;\nDate;Mob;Kills;Drop\n04.03.2026 20:15;Foxes;3;Kit\n13/03/2026;Foxes;1;\n",
    );
    let ledger = ledger_of(&files(&JOURNALS)[0]);
    let exports = [Format::Csv(Separator::Tab), Format::Json].map(|format| exported(&ledger, Subject::Kills, format));
    [typed, exports.to_vec()].concat()
}

pub(super) fn wiki_tables() -> Vec<Vec<u8>> {
    let pasted = "\tItem\tQuantity\tRarity\tPrice\n\tClaw\t1\t2 × 1/512[1]\t1,200\n\tBones\t1–3\tAlways\t90\n";
    [files(&["tables/wiki-drops.csv"]), texts(pasted)].concat()
}

pub(super) fn combat_logs() -> Vec<Vec<u8>> {
    let old = "12/31 23:59:58.250  PARTY_KILL,0x01,\"Main\",0x511,0xF13000BA3C000001,\"Fox\",0xa48\n\
               1/1 00:00:01.000  SWING_DAMAGE,0x01,\"Main\",0x511,0xF13000BA3C000002,\"Fox\",0xa48,1\n\
               1/1 00:00:02.000  UNIT_DIED,0x00,nil,0x80000000,0xF13000BA3C000002,\"Fox\",0xa48\n";
    [files(&["encounters.txt"]), texts(old)].concat()
}

pub(super) fn saves() -> Vec<Vec<u8>> {
    files(&[
        "rarity-2013/Rarity.lua",
        "AllTheThings.lua",
        "SavedInstances.lua",
        "bunnyhunter/1.6.lua",
        "bunnyhunter/later.lua",
        "bunnyhunter/normal.lua",
    ])
}

pub(super) fn exports() -> Vec<Vec<u8>> {
    files(&JOURNALS).iter().map(|journal| exported(&ledger_of(journal), Subject::All, Format::Json)).collect()
}

pub(super) fn caches() -> Vec<Vec<u8>> {
    let short = files(&JOURNALS).into_iter().filter_map(|journal| ledger_of(&journal).shortened(now()));
    let cache = |history| serde_json::json!({"program": env!("CARGO_PKG_VERSION"), "cursors": {}, "history": history});
    short.map(|history| cache(history).to_string().into_bytes()).collect()
}

pub(super) fn pictures() -> Vec<Vec<u8>> {
    let picture = RgbImage::from_fn(12, 9, |x, y| Rgb([20 * x as u8, 25 * y as u8, 0]));
    let encoded = |format| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif].map(encoded).to_vec()
}
