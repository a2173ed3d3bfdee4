use calamine::{Reader, Xlsx};
use egui::Key;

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
    window.shows(&["Exported", "Open the file"]);

    let mut book: Xlsx<_> = calamine::open_workbook(pc.path("week.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["Sessions", "Drops", "Kills", "Days"]);
    let kills = book.worksheet_range("Kills").unwrap();
    assert_eq!(Vec::from_iter(kills.rows().map(|row| row[3].to_string())), ["count", "5"]);
}

#[test]
fn enter_exports_the_days_and_never_replaces_a_file() {
    let pc = Pc::farming("Foxes", "1/100", 0);
    pc.kill("Foxes", 3);
    let mut window = pc.open();
    ["History", "Export…"].into_iter().for_each(|name| window.click(name));
    window.fill("File", pc.path("played").to_str().unwrap());
    window.click("Days");
    window.harness.ctx.memory_mut(|memory| memory.stop_text_input());
    window.press(Key::Enter);
    window.shows(&["played.csv", "Open the file"]);
    let days = std::fs::read_to_string(pc.path("played.csv")).unwrap();
    assert!(days.contains("date,kills,farm_seconds,targets,characters,drops"), "{days}");

    ["Close", "Export…"].into_iter().for_each(|name| window.click(name));
    window.fill("File", pc.path("played.csv").to_str().unwrap());
    window.press(Key::Enter);
    window.shows(&["Replace the file"]);
    assert_eq!(std::fs::read_to_string(pc.path("played.csv")).unwrap(), days);

    window.fill("File", pc.path("data/journal/played.csv").to_str().unwrap());
    window.press(Key::Enter);
    window.shows(&["that folder holds your history"]);
}
