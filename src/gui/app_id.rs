//! What a Linux desktop knows lootluck by.

/// The name of the menu entry too. GNOME refuses shortcuts to an id with no dot.
pub(super) const APP_ID: &str = "app.lootluck.lootluck";
