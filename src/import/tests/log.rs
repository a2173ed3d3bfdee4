use super::*;
use crate::commands::KillPick;

fn line(second: u32, event: &str, source: &str, fox: u32) -> String {
    let victim = format!("Creature-0-1-1-1-47676-{fox:010X},\"Fox, the \"Sly\"\",0xa48,0x0");
    format!("3/4/2026 20:{:02}:{:02}.2501  {event},{source},{victim},0\n", second / 60, second % 60)
}

pub(crate) fn party_kill(second: u32, fox: u32) -> String {
    line(second, "PARTY_KILL", "Player-1-1,\"Main\",0x511,0x0", fox)
}

pub(crate) fn damage(second: u32, fox: u32, flags: &str) -> String {
    line(second, "SWING_DAMAGE", &format!("Player-1-1,\"Main\",{flags},0x0"), fox)
}

pub(crate) fn death(second: u32, fox: u32) -> String {
    line(second, "UNIT_DIED", "0000000000000000,nil,0x80000000,0x80000000", fox)
}

/// 0xBA3C is 47676.
fn old_kill(stamp: &str, fox: u32) -> String {
    format!("{stamp}  PARTY_KILL,0x0300000000000002,\"Main\",0x511,0xF130BA3C{fox:08X},\"Fox\",0xa48\n")
}

fn local_times(player: &Player) -> Vec<String> {
    player.target("Foxes").dated_kills().map(|(_, kill)| local::exact(kill.at)).collect()
}

#[test]
fn a_kill_is_ours_and_counts_once() {
    let log = [
        party_kill(1, 1) + &death(1, 1),
        damage(2, 2, "0x10514") + &death(3, 2) + &death(4, 2),
        damage(5, 3, "0x548") + &death(6, 3),
        damage(7, 4, "0x1111") + &death(8, 4).replace(",0\n", ",1\n") + &death(9, 4),
        "3/4/2026 20:00:10.0001  EMOTE,Creature-0,\"Fox\",0,nil,It says \"UNIT_DIED, [(\n".to_owned(),
        party_kill(11, 5).replace("47676", "99").replace("Creature", "Vehicle"),
    ];
    let mut player = Player::with_foxes(0);
    let plan = player.import("log", log.concat());
    assert_eq!(player.kill_times("Foxes"), [1, 3, 9].map(|second| format!("2026-03-04T19:00:0{second}.250Z")));
    assert_eq!(plan.unmatched, [Creature { id: Some(99), name: "Fox, the \"Sly\"".to_owned(), kills: 1 }]);
    assert_eq!(plan.remarks.skipped_count, 0);
}

#[test]
fn an_offset_follows_three_digits_of_fraction() {
    for (end, utc) in
        [("3078", "12:00:00.307"), ("30710", "10:00:00.307"), ("528-4", "00:00:00.528"), ("0005.5", "14:30:00")]
    {
        let mut player = Player::with_foxes(0);
        player.import("log", party_kill(0, 1).replace(".2501", &format!(".{end}")));
        assert!(player.kill_times("Foxes")[0].ends_with(&format!("T{utc}Z")), "{end}");
    }
}

#[test]
fn a_log_with_no_year_takes_it_from_its_name_its_date_or_the_player() {
    let stamps = ["12/31 23:59:58.000", "1/1 00:00:01.000", "12/31 23:59:59.000", "1/1 00:00:02.000"];
    let log: String = (1..).zip(stamps).map(|(fox, stamp)| old_kill(stamp, fox)).collect();
    for (name, typed, year) in
        [("WoWCombatLog-123121_230000.txt", None, 2021), ("log", None, 2025), ("log", Some(2011), 2011)]
    {
        let mut player = Player::with_foxes(0);
        player.options.year = typed;
        player.import(name, &log);
        let days: Vec<String> = local_times(&player).iter().map(|time| time[..10].to_owned()).collect();
        let (old, new) = (format!("{year}-12-31"), format!("{}-01-01", year + 1));
        assert_eq!(days, [&*old, &old, &new, &new]);
    }
    for (stamp, day) in [("9/1 12:00:00.000", "2025-09-01"), ("2/29 12:00:00.000", "2024-02-29")] {
        let mut player = Player::with_foxes(0);
        player.import("log", old_kill(stamp, 1));
        assert_eq!(local_times(&player), [format!("{day} 12:00:00")]);
    }
}

#[test]
fn a_log_saved_again_gives_the_same_kills() {
    let log = party_kill(1, 1) + &damage(2, 2, "0x511") + &death(3, 2);
    let forms = [
        format!("\u{feff}{}", log.replace('\n', "\r\n")).into_bytes(),
        log.replace('\n', "\r").into_bytes(),
        log.trim_end().into(),
        utf16(&format!("\u{feff}{log}"), u16::to_le_bytes),
    ];
    for form in forms {
        let plan = Player::with_foxes(0).import("log", form);
        assert_eq!(plan.summary(&Choices::default()), "Kills: 2 new, 0 already there");
    }
}

#[test]
fn a_cut_off_line_is_listed_and_a_huge_one_refused() {
    let mut player = Player::with_foxes(0);
    let plan = player.import("log", party_kill(1, 1) + &party_kill(2, 2)[..90]);
    assert_eq!(skipped(&plan), ["line 2: it is cut off, or no combat-log line"]);
    player.is_refused(party_kill(3, 3) + &"x".repeat(1_100_000), "line 2: it is longer than the limit of 1 MB");
    assert_eq!(player.target("Foxes").kills, 1);
}

#[test]
fn kills_logged_by_hand_give_way_to_the_log() {
    let mut player = Player::with_foxes(0);
    player.kill("Foxes", 1, time("2026-03-04T19:02:03Z"));
    player.kill("Foxes", 2, time("2026-03-04T19:04:00Z"));
    let log: String = [0, 120, 180, 240, 300].map(|second| party_kill(second, second)).concat();
    assert_eq!(player.summary_of("log", &log), "Kills: 2 new, 3 already there");
    assert_eq!((player.target("Foxes").kills, player.target("Foxes").farm_millis), (5, 300_000));
    assert_eq!(player.summary_of("log", &log), "Kills: 0 new, 5 already there");
}

#[test]
fn a_deleted_kill_stays_deleted() {
    let mut player = Player::with_foxes(0);
    player.import("log", party_kill(1, 1));
    let (kill, _) = player.target("Foxes").dated_kills().next().unwrap();
    player.run(Command::DeleteKills { target: player.target("Foxes").id(), pick: KillPick::One(kill) });
    player.import("log", party_kill(1, 1) + &party_kill(2, 2));
    assert_eq!(player.kill_times("Foxes"), ["2026-03-04T19:00:02.250Z"]);
}

#[test]
fn an_old_guid_counts_again_on_another_day_but_not_across_midnight() {
    let stamps = ["3/4 23:59:59.900", "3/5 00:00:00.100", "3/12 20:00:00.000", "3/12 20:00:01.000"];
    let mut player = Player::with_foxes(0);
    player.import("log", stamps.map(|stamp| old_kill(stamp, 1)).concat());
    assert_eq!(local_times(&player), ["2026-03-04 23:59:59", "2026-03-12 20:00:00"]);
}

#[test]
fn an_old_fight_is_remembered_from_one_hour_to_the_next() {
    let blow = old_kill("3/4 19:59:59.000", 1).replace("PARTY_KILL", "SWING_DAMAGE");
    let mut player = Player::with_foxes(0);
    player.import("log", blow + &old_kill("3/4 20:00:01.000", 1).replace("PARTY_KILL", "UNIT_DIED"));
    assert_eq!(local_times(&player), ["2026-03-04 20:00:01"]);
}

#[test]
fn a_creature_that_respawns_with_its_old_guid_counts_each_time() {
    let reused = |lines: String| lines.replace("Creature-0-1-1-1-47676-0000000001", "0xF130BA3C00000001");
    let lives =
        [party_kill(0, 1) + &death(0, 1), damage(300, 1, "0x511") + &death(305, 1), party_kill(900, 1)].map(reused);
    // Somebody else kills it the fourth time.
    let log: String = lives.concat() + &reused(death(1200, 1));
    let mut player = Player::with_foxes(0);
    player.import("a part", &lives[1]);
    for _ in 0..2 {
        player.import("log", &log);
        assert_eq!(player.target("Foxes").kills, 3);
    }
}

#[test]
fn a_death_that_an_earlier_format_stored_by_its_day_is_not_added_again() {
    use crate::journal::{Event, Kill, Witness};
    let mut player = Player::with_foxes(0);
    // 4 March is day 63. The log was read an hour off then.
    let origin = Some(crate::import::record::creature_origin(b"0xF130BA3C00000001", 63));
    let old = Kill::new(player.target("Foxes").id(), time("2026-03-04T18:00:00Z").plus(250), 1);
    let old = Event::Kill(Kill { witness: Witness::Creature, origin, settled: true, ..old });
    player.save(Decision::labelled("an old import".to_owned(), vec![old]));
    player.import("log", old_kill("3/4/2026 20:00:00.2501", 1) + &old_kill("3/4/2026 20:15:00.2501", 1));
    assert_eq!(player.target("Foxes").kills, 2);
}
