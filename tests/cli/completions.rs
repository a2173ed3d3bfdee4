use crate::player::Player;

#[test]
fn every_shell_gets_a_script_that_knows_the_flags() {
    let player = Player::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(player.run(&format!("completions {shell}")).contains("step-from"), "{shell}");
    }
    player.is_refused("completions cmd", "possible values");
}
