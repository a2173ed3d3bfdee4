//! Choosing how an item looks.

use super::rig::Pc;

#[test]
fn an_icon_a_colour_and_a_picture_are_saved_and_a_broken_picture_is_refused() {
    let pc = Pc::farming("Murloc", "1%", 0);
    std::fs::write(pc.path("broken.png"), "no picture").unwrap();
    image::RgbImage::new(400, 300).save(pc.path("murloc.jpg")).unwrap();
    let mut window = pc.open();
    for name in ["Icon and colour…", "frog", "Legendary", "A picture of your own…"] {
        window.click(name);
    }
    window.fill("Path", pc.path("broken.png").to_str().unwrap());
    window.click("Open");
    window.shows(&["broken.png is not a PNG, JPEG, WebP or GIF picture"]);
    window.fill("Path", pc.path("murloc.jpg").to_str().unwrap());
    window.click("Open");
    window.click("Save");

    let look = pc.saved("Murloc").items[0].spec.look.clone();
    assert_eq!((look.icon.as_deref(), look.quality.as_deref()), (Some("frog"), Some("legendary")));
    assert!(pc.path("data/pictures").join(look.picture.unwrap()).is_file());

    for name in ["Icon and colour…", "Use the usual look", "Save"] {
        window.click(name);
    }
    assert_eq!(pc.saved("Murloc").items[0].spec.look, Default::default());
}

#[test]
fn the_app_id_has_a_dot_and_names_the_menu_entry() {
    let id: &str = crate::gui::APP_ID;
    let entry = std::fs::read_to_string(format!("{}/assets/{id}.desktop", env!("CARGO_MANIFEST_DIR"))).unwrap();
    assert!(id.contains('.') && entry.lines().any(|line| line == format!("StartupWMClass={id}")));
}
