//! Which counter a file is.

use super::saves::rarity;
use super::*;

const FIRST_ACCOUNT: &str = "WTF/Account/1/SavedVariables/Rarity.lua";
const SECOND_ACCOUNT: &str = "WTF/Account/2/SavedVariables/Rarity.lua";

/// Attempts with no day, and those on each day of May 2026.
fn pet(undated: u64, days: &[(u32, u64)]) -> String {
    let attempts = undated + days.iter().map(|(_, attempts)| attempts).sum::<u64>();
    let dates: String =
        days.iter().map(|(day, attempts)| format!("[202605{day:02}] = {{ attempts = {attempts} }},")).collect();
    format!(r#"["Pet"] = {{ attempts = {attempts}, dates = {{ {dates} }} }},"#)
}

fn save(undated: u64, days: &[(u32, u64)]) -> String {
    rarity(&pet(undated, days))
}

/// The attempts after two files, or `None` if the second waits for an answer.
fn attempts_after([first, second]: [(&str, String); 2]) -> Option<u64> {
    let mut player = Player::new();
    player.import(first.0, first.1);
    let before = player.ledger.history().lines().len();
    if player.import(second.0, second.1).unsettled.is_some() {
        assert_eq!(player.ledger.history().lines().len(), before);
        return None;
    }
    Some(player.item("Pet").kills)
}

#[test]
fn a_later_copy_elsewhere_is_known_by_its_days_or_its_characters_and_else_is_a_question() {
    let by_days = [(FIRST_ACCOUNT, save(0, &[(1, 50)])), ("Desktop/Rarity.lua", save(0, &[(1, 50), (2, 10)]))];
    assert_eq!(attempts_after(by_days), Some(60));
    let of_main =
        |attempts| save(attempts, &[]).replacen('{', r#"{ profileKeys = { ["Main - Realm"] = "Default" },"#, 1);
    assert_eq!(attempts_after([(FIRST_ACCOUNT, of_main(50)), ("Desktop/Rarity.lua", of_main(60))]), Some(60));
    assert_eq!(attempts_after([(FIRST_ACCOUNT, save(50, &[])), ("Desktop/Rarity.lua", save(60, &[]))]), None);
}

#[test]
fn a_second_accounts_folder_adds_up_and_the_same_accounts_in_another_install_does_not() {
    let other_install = format!("Old/{FIRST_ACCOUNT}");
    for (path, attempts) in [(SECOND_ACCOUNT, 110), (&other_install, 60)] {
        assert_eq!(attempts_after([(FIRST_ACCOUNT, save(50, &[])), (path, save(60, &[]))]), Some(attempts));
    }
}

#[test]
fn two_accounts_that_were_played_on_the_same_days_add_up() {
    for days in [&[(1, 7)][..], &[(1, 60), (2, 3)]] {
        let own: u64 = days.iter().map(|(_, attempts)| attempts).sum();
        let files = [(FIRST_ACCOUNT, save(0, &[(1, 50)])), (SECOND_ACCOUNT, save(0, days))];
        assert_eq!(attempts_after(files), Some(50 + own));
    }
    let maybe_moved = [(FIRST_ACCOUNT, save(0, &[(1, 50)])), (SECOND_ACCOUNT, save(0, &[(1, 50), (2, 3)]))];
    assert_eq!(attempts_after(maybe_moved), None);
}

#[test]
fn a_wiped_save_adds_to_what_it_had_and_an_older_copy_adds_nothing() {
    let mut player = Player::new();
    for (days, attempts) in
        [(&[(1, 40), (2, 10)][..], 50), (&[(1, 40)], 50), (&[(9, 5)], 55), (&[(9, 5), (10, 70)], 125)]
    {
        player.import(FIRST_ACCOUNT, save(0, days));
        assert_eq!(player.item("Pet").kills, attempts, "{days:?}");
    }
}

#[test]
fn a_copied_profile_adds_only_what_it_has_counted_since() {
    let profiles = |copy: &[(u32, u64)]| {
        let [own, copy] =
            [pet(0, &[(1, 50)]), pet(0, copy)].map(|pet| format!("{{ groups = {{ pets = {{ {pet} }} }} }}"));
        format!("RarityDB = {{ profiles = {{ Default = {own}, Alts = {copy} }} }}")
    };
    let (copied, played) = (profiles(&[(1, 50)]), profiles(&[(1, 50), (2, 7)]));
    for (first, second, attempts) in
        [(save(0, &[(1, 50)]), &copied, 50), (copied.clone(), &played, 57), (save(0, &[(1, 50)]), &played, 57)]
    {
        assert_eq!(attempts_after([(FIRST_ACCOUNT, first), (FIRST_ACCOUNT, second.clone())]), Some(attempts));
    }
}

#[test]
fn a_sheet_and_a_save_of_one_hunt_wait_for_an_answer_which_then_holds() {
    let sheet = |kills: u64| format!("Mount,Odds,Kills\nPet,1%,{kills}\n");
    assert_eq!(attempts_after([("list.csv", sheet(40)), (FIRST_ACCOUNT, save(50, &[]))]), None);
    for (is_the_same_play, attempts) in [(true, [50, 60]), (false, [100, 110])] {
        let mut player = Player::new();
        player.import(FIRST_ACCOUNT, save(50, &[]));
        let (counters, own_name) = unknown_source(player.import("list.csv", sheet(50))).unwrap();
        player.options.source = Some(if is_the_same_play { counters[0].clone() } else { own_name });
        for (kills, attempts) in [50, 60].into_iter().zip(attempts) {
            player.import("list.csv", sheet(kills));
            assert_eq!(player.item("Pet").kills, attempts, "{is_the_same_play}");
            player.options.source = None;
        }
    }
}
