use crate::player::Player;

#[test]
fn each_verb_is_one_undo_that_says_what_it_took_back() {
    let player = Player::new();
    let status = || player.json("status --at 2026-03-05T00:00:00Z");
    for (line, named) in [
        ("add Onyxia --rate 1% --lockout weekly", "adding Onyxia"),
        ("character add Main", "adding the character Main"),
        ("drop Onyxia --at 2026-02-04T20:00:00Z", "the drop of Onyxia"),
        ("kill Onyxia --at 2026-03-04T20:00:00Z", "1 kill of Onyxia"),
        ("add Onyxia --item Bag --rate 5% --idle 20", "adding Bag to Onyxia"),
    ] {
        let before = status();
        player.run(line);
        let after = status();
        assert_ne!(after, before, "{line}");
        assert!(player.run("undo").starts_with(&format!("Undid {named}")), "{line}");
        assert_eq!(status(), before, "{line}");
        assert!(player.run("redo").starts_with(&format!("Redid {named}")), "{line}");
        assert_eq!(status(), after, "{line}");
    }
}

#[test]
fn a_new_action_clears_redo() {
    let player = Player::farming();
    for line in ["kill Foxes --count 5", "undo", "kill Foxes"] {
        player.run(line);
    }
    player.is_refused("redo", "nothing to redo");
    player.run("undo");
    player.run("undo");
    player.is_refused("undo", "nothing to undo");
}
