use super::*;
use crate::commands::NewHunt;
use crate::journal::{Event, Kill};

#[test]
fn a_journal_cut_at_any_byte_keeps_its_whole_lines_and_takes_new_ones() {
    let home = Home::with_kills(&[1, 2, 4]);
    let whole = home.bytes();
    let newlines: Vec<usize> = (0..whole.len()).filter(|index| whole[*index] == b'\n').collect();
    for cut in 0..=whole.len() {
        fs::write(home.journal(), &whole[..cut]).unwrap();
        // A line is whole even without its newline.
        let whole_lines = newlines.iter().filter(|newline| **newline <= cut).count();
        let is_torn = cut > 0 && !newlines.contains(&cut) && !newlines.contains(&(cut - 1));
        let torn_line = Vec::from_iter(is_torn.then_some(Some(whole_lines as u64 + 1)));
        let kept = [0, 0, 1, 3, 7][whole_lines];

        let mut app = home.open();
        assert_eq!(kills(&app.ledger()), kept, "cut at {cut}");
        assert_eq!(faults(&app), Vec::from_iter(torn_line.iter().map(|line| (*line, Fault::Torn))));

        app.store.journal.commit = Box::new(|file, bytes| file.write_all(bytes));
        app.execute(Command::Add(NewHunt { kills: 100, ..hunt("Whelps", "1%") })).unwrap();
        let restarted = home.open();
        assert_eq!(kills(&restarted.ledger()), kept + 100, "cut at {cut}");
        assert!(faults(&restarted).iter().map(|(line, _)| line).eq(&torn_line));
        assert_eq!(faults(&app), faults(&restarted));
        assert!(home.bytes().starts_with(&whole[..cut]));
    }
}

#[test]
fn a_bad_line_is_skipped_kept_and_reported_with_its_number() {
    let home = Home::with_kills(&[1, 2, 4]);
    let lines = home.lines();
    let altered = |from: &str, to: &str| str::from_utf8(&lines[2]).unwrap().trim().replace(from, to).into_bytes();
    for (bad, cause) in [
        (b"garbage".to_vec(), "not JSON"),
        (vec![0; 4096], "not JSON"),
        (b"{\"v\":1,\"pc\":\"\xff\xfe\"}".to_vec(), "not UTF-8"),
        (b"[1, 2]".to_vec(), "not an action"),
        (br#"{"v":1,"e":[{"merge":["#.repeat(10_000), "not JSON"),
        (br#"{"v":3,"brought":["#.repeat(10_000), "not JSON"),
        (altered("\"count\":2", "\"count\":0"), "a kill count must be from 1"),
        (altered("\"count\":2", "\"count\":-2"), "not an action"),
        (altered("\"at\":1", "\"at\":9991"), "not an action"),
        (altered("\"kill\"", "\"kiln\""), "not an action"),
        (altered("\"v\":3", "\"v\":0"), "format version"),
    ] {
        let damaged = [&lines[0][..], &lines[1], &bad, b"\n", &lines[3]].concat();
        fs::write(home.journal(), &damaged).unwrap();
        home.kill(8);
        let app = home.open();
        let [(Some(3), Fault::BadLine(told))] = &faults(&app)[..] else { panic!("{:?}", faults(&app)) };
        assert!(told.contains(cause), "{told} should say {cause}");
        assert_eq!(kills(&app.ledger()), 13);
        assert!(home.bytes().starts_with(&damaged));
    }
}

#[test]
fn a_flood_of_bad_lines_is_counted_rather_than_listed() {
    let home = Home::with_kills(&[1]);
    home.append(&b"?\n".repeat(1000));
    let faults = faults(&home.open());
    assert_eq!((faults.len(), &faults[20].1), (21, &Fault::MoreBadLines(980)));
}

#[test]
fn a_line_from_a_newer_version_is_kept_and_reported_but_not_misread() {
    let home = Home::with_kills(&[1]);
    let looks_familiar = String::from_utf8(without_checksum(&home.lines()[1])).unwrap().replace("\"v\":3", "\"v\":98");
    let content =
        [&home.lines()[0][..], looks_familiar.repeat(25).as_bytes(), b"{\"v\":99,\"e\":{\"teleport\":1}}\n"].concat();
    fs::write(home.journal(), &content).unwrap();
    home.kill(2);
    assert_eq!(
        faults(&home.open()),
        [(Some(2), Fault::Newer { version: 98 }), (Some(27), Fault::Newer { version: 99 })]
    );
    assert_eq!(home.saved_kills(), 2);
    assert!(home.bytes().starts_with(&content));
}

#[test]
fn a_journal_saved_by_notepad_reads_like_a_clean_one() {
    let home = Home::with_kills(&[1, 2]);
    let text = String::from_utf8(home.bytes()).unwrap().replace('\n', " \r\n\r\n");
    fs::write(home.journal(), format!("\u{feff}{}", text.trim_end())).unwrap();
    fs::write(home.path("journal/._desktop.jsonl"), [0, 5, 22, 7]).unwrap();
    home.kill(4);
    assert_eq!((home.saved_kills(), faults(&home.open())), (7, vec![]));
}

#[test]
fn a_journal_in_utf_16_is_left_alone() {
    let home = Home::with_kills(&[1]);
    let text = format!("\u{feff}{}", String::from_utf8(home.bytes()).unwrap());
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        fs::write(home.journal(), &wide).unwrap();
        let error = home.open().execute(Command::Add(hunt("Whelps", "1%"))).unwrap_err();
        assert!(error.to_string().ends_with("save it as UTF-8"), "{error}");
        assert_eq!(home.bytes(), wide);
    }
}

#[test]
fn dismissed_damage_stays_quiet_and_new_damage_does_not() {
    let home = Home::with_kills(&[1]);
    home.append(b"{\"v\":1,");
    let mut settings = Settings::default();
    home.open().store.dismiss_damage(&mut settings);
    home.kill(1);
    assert_eq!(home.open().store.damage(&settings), []);
    home.append(b"garbage\n");
    let told = || Vec::from_iter(home.open().store.damage(&settings).iter().map(|damage| damage.line.unwrap().number));
    assert_eq!(told(), [5]);
    fs::write(home.journal(), [&home.lines()[..2].concat()[..], b"{\"v\":1,\"id"].concat()).unwrap();
    assert_eq!(told(), [3], "other damage on the dismissed line");
}

#[test]
fn a_line_that_could_not_be_read_back_is_never_written() {
    let home = Home::with_kills(&[]);
    let (before, no_kills) = (home.bytes(), Kill::new(home.foxes, at(0), 0));
    let press = || crate::ledger::tests::action(crate::journal::ActionKind::Press, vec![Event::Kill(no_kills)]);
    let decide = |ledger: &Ledger| Ok(Some((ledger.next_transaction(press(), at(0)), ())));
    assert!(matches!(home.open().store.append(decide), Err(SubmitError::Refused(_))));
    assert_eq!(home.bytes(), before);
}
