use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Workbook};

use super::*;

/// One workbook, as LibreOffice 7.4 saved it in each format.
const SAVED: [(&str, &[u8]); 3] = [
    ("xlsx", include_bytes!("../../../tests/fixtures/tables/mounts.xlsx")),
    ("xls", include_bytes!("../../../tests/fixtures/tables/mounts.xls")),
    ("ods", include_bytes!("../../../tests/fixtures/tables/mounts.ods")),
];

/// Cells are split at `|`. What reads as a number is one.
fn xlsx(sheets: &[(&str, &[&str])]) -> Vec<u8> {
    let mut book = Workbook::new();
    for (name, rows) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, cells) in (0..).zip(*rows) {
            for (column, cell) in (0..).zip(cells.split('|')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number),
                    Err(_) => sheet.write(row, column, cell),
                }
                .unwrap();
            }
        }
    }
    book.save_to_buffer().unwrap()
}

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn percentages_durations_formulas_and_merged_cells_read_alike_in_every_format() {
    for (format, bytes) in SAVED {
        let mut player = Player::new();
        let plan = player.import("mounts", bytes);
        let figures = |name: &str| {
            (player.rate(name).unwrap(), player.target(name).kills, player.target(name).farm_millis / 1000)
        };
        assert_eq!(
            ["Onyxia", "Anzu", "Malygos", "Rukhmar"].map(figures),
            [(0.015, 1204, 131_400), (0.005, 37, 4050), (0.01, 57, 45_000), (0.0005, 0, 0)],
            "{format}"
        );
        let second = &player.target("Malygos").items[1];
        assert_eq!((second.name(), second.rule().unwrap().rate.get(), second.streak), ("Blue Drake", 0.04, 57));
        let [date, error] = &skipped(&plan)[..] else { panic!("{format}: {:?}", skipped(&plan)) };
        assert!(date.starts_with("row 8: the spreadsheet has turned its rate into a date, 20 Jan 2026"), "{date}");
        assert!(error.starts_with("row 9: the formula under \"Attempts\" gives #"), "{error}");
        assert_eq!(
            (player.item("Onyxia").name(), &plan.remarks.other_sheets[..]),
            ("Drache für mich", &["Log".to_owned()][..])
        );

        player.options.sheet = Some("log".to_owned());
        player.import("mounts", bytes);
        assert_eq!(player.kill_times("Onyxia"), ["2026-03-04T19:15:29Z", "2026-03-05T22:59:59Z"], "{format}");
        player.options.sheet = Some("Pets".to_owned());
        player.is_refused(bytes, "no sheet named \"Pets\", only Notes, Old, Mounts, Log");
    }
}

#[test]
fn a_rate_whose_unit_is_text_in_its_format_counts_as_it_shows() {
    let cells = [("A", 0.5, "0.0\"%\""), ("B", 0.5, "0.0\\%"), ("C", 200.0, "\"1 in \"0"), ("D", 200.0, "\\1\\/#,##0")];
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["Boss", "Chance"]).unwrap();
    for (row, (name, number, code)) in (1..).zip(cells) {
        sheet.write(row, 0, name).unwrap();
        sheet.write_with_format(row, 1, number, &Format::new().set_num_format(code)).unwrap();
    }
    let mut player = Player::new();
    player.import("list.xlsx", book.save_to_buffer().unwrap());
    assert_eq!(cells.map(|(name, ..)| player.rate(name)), [Some(0.005); 4]);
}

#[test]
fn a_plain_number_is_never_taken_for_thousands_or_silently_for_a_rate() {
    let mut player = Player::new();
    let plan = player.import("a", xlsx(&[("A", &["Mount|1 in|Kills", "Drake|5.333|7", "Horse|100|1.204"])]));
    assert_eq!(player.rate("Drake"), Some(1.0 / 5.333));
    assert_eq!(skipped(&plan), ["row 3: \"1.204\" is not a whole number of kills"]);

    let plan = player.import("b", xlsx(&[("A", &["Mount|Odds", "Raven|0.01"])]));
    assert_eq!(
        (player.rate("Raven"), plan.remarks.notes[0].starts_with("Row 2: 0.01 was read as 1%")),
        (Some(0.01), true)
    );
    player.is_refused(xlsx(&[("A", &["Mount|Odds", "Fox|0.5", "Hawk|2"])]), "\"0.5\" alone is ambiguous");
}

#[test]
fn a_formula_with_no_result_is_not_read_as_empty() {
    // The same workbook, as openpyxl wrote it.
    let plan = Player::new().import("mounts", include_bytes!("../../../tests/fixtures/tables/uncalculated.xlsx"));
    assert!(skipped(&plan)[0].starts_with("row 4: the formula under \"Attempts\" has no stored result"));
}

#[test]
fn kills_go_on_in_the_further_sheets_of_an_export() {
    let mut player = Player::with_foxes(0);
    let sheet = |time| ["target|time", time];
    let [first, second, copy] =
        ["Foxes|2026-03-04 20:15", "Foxes|2026-03-04 20:16", "Foxes|2026-03-04 20:17"].map(sheet);
    let plan = player.import("a", xlsx(&[("Kills", &first), ("Kills 2", &second), ("Kills (old)", &copy)]));
    assert_eq!((player.target("Foxes").kills, plan.remarks.other_sheets), (2, vec!["Kills (old)".to_owned()]));
}

#[test]
fn each_sheet_is_a_counter_of_its_own_wherever_it_is_moved() {
    let mut player = Player::new();
    let [mira, tolv] = [["Boss|Kills", "Foxes|30"], ["Boss|Kills", "Foxes|10"]];
    player.import("a", xlsx(&[("Mira", &mira), ("Tolv", &tolv)]));
    let turned: Vec<u8> = xlsx(&[("Tolv", &tolv), ("Mira", &mira)]);
    player.options.source = Some(unknown_source(player.import("a", &turned)).unwrap().1);
    player.import("a", &turned);
    player.options.source = None;
    player.import("a", xlsx(&[("Renamed", &["Boss|Kills", "Foxes|35"]), ("Tolv", &tolv)]));
    assert_eq!(player.target("Foxes").kills, 45);
}

#[test]
fn what_is_no_usable_workbook_is_refused_with_the_cause() {
    let mut player = Player::new();
    player.is_refused(xlsx(&[("A", &["Dear diary"])]), "no sheet has a table");
    player.is_refused(xlsx(&[("A", &["Boss|Hours", "Onyxia|5"])]), "line 1: the header has no column for the kills");
    player.is_refused(zip(&[("Rarity.lua", "")]), "it is an archive");
    for (_, bytes) in SAVED {
        player.is_refused(&bytes[..bytes.len() / 2], "damaged or cut off");
    }
    let mut encrypted = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    encrypted.create_stream("EncryptedPackage").unwrap();
    player.is_refused(encrypted.into_inner().into_inner(), "has a password");
}

#[test]
fn a_row_that_ends_before_it_starts_is_refused_as_damage() {
    let mut xls = SAVED[1].1.to_vec();
    // The record of two numbers in row 2, up to its first column.
    let record = xls.windows(8).position(|head| head == [0xBD, 0, 18, 0, 1, 0, 3, 0]).unwrap();
    xls[record + 7] = 0xFF;
    Player::new().is_refused(xls, "damaged or cut off");
}

#[test]
fn a_small_file_that_stands_for_a_huge_workbook_is_refused() {
    let mut player = Player::new();
    let mut book = Workbook::new();
    book.add_worksheet().write(1_048_575, 16_383, "stray").unwrap();
    player.is_refused(book.save_to_buffer().unwrap(), "\"Sheet1\" has 1,048,576 rows of 16,384");

    let ods = |rows: u32, columns: u32, text: &str| {
        let content = format!(
            "<table:table table:name='A'><table:table-row table:number-rows-repeated='{rows}'>\
             <table:table-cell table:number-columns-repeated='{columns}' office:value-type='string'>\
             <text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"
        );
        zip(&[("content.xml", &content)])
    };
    player.is_refused(ods(1_000_000, 90, "x"), "limit of 10,000,000 cells");
    player.is_refused(ods(1000, 100, &"x".repeat(30_000)), "limit of 256 MB");

    // The size that a part unpacks to stands 24 bytes into its entry in the archive's directory.
    let mut swollen = zip(&[("[Content_Types].xml", "<Types/>")]);
    let entry = swollen.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    swollen[entry + 24..entry + 28].copy_from_slice(&(257_u32 << 20).to_le_bytes());
    player.is_refused(swollen, "unpacks to more than the limit of 256 MB");
}

#[test]
fn an_ods_cell_counts_as_the_percentage_that_it_shows() {
    let text =
        |text: &str| format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>");
    let mut rows = format!("<table:table-row>{}{}</table:table-row>", text("Boss"), text("Chance"));
    let cells = [
        ("A", "float", 0.5, "0.5%"),
        ("B", "percentage", 0.5, "0,5 %"),
        ("C", "percentage", 0.005, "1%"),
        ("D", "float", 200.0, "1 in 200"),
    ];
    for (name, kind, value, shown) in cells {
        let rate =
            format!("<table:table-cell office:value-type='{kind}' office:value='{value}'><text:p>{shown}</text:p>");
        rows += &format!("<table:table-row>{}{rate}</table:table-cell></table:table-row>", text(name));
    }
    let content = format!("<table:table table:name='A'>{rows}</table:table>");
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    let mut player = Player::new();
    player.import("a.ods", zip(&[("mimetype", kind), ("META-INF/manifest.xml", "<a/>"), ("content.xml", &content)]));
    assert_eq!(cells.map(|(name, ..)| player.rate(name)), [Some(0.005); 4]);
}
