use calamine::{Reader, Xlsx};

use super::rig::Pc;

#[test]
fn one_workbook_holds_the_four_tables_for_a_range_of_dates() {
    let pc = Pc::farming("Foxes", "1/100", 0);
    pc.kill("Foxes", 3);
    pc.pass(10 * 86_400);
    pc.kill("Foxes", 5);
    let mut window = pc.open();
    ["History", "Export…", "All four", "Dates"].into_iter().for_each(|name| window.click(name));
    window.fill("First day", "March");
    window.shows(&["First day: \"March\" is not a date"]);
    ["Last 7 days", "Save as…"].into_iter().for_each(|name| window.click(name));
    window.fill("Path", pc.path("week.xlsx").to_str().unwrap());
    window.click("Save");

    let mut book: Xlsx<_> = calamine::open_workbook(pc.path("week.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["Sessions", "Drops", "Kills", "Days"]);
    let kills = book.worksheet_range("Kills").unwrap();
    assert_eq!(Vec::from_iter(kills.rows().map(|row| row[3].to_string())), ["count", "5"]);
}
