//! How an item is drawn: what the player chose, or else what its kind and name suggest.

mod icon;
mod quality;

pub(crate) use icon::{ICON_CREDIT, Icon};
pub(crate) use quality::Quality;

use crate::catalogue::{self, Entry, Kind};
use crate::journal::ItemSpec;
use crate::model::Item;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct ItemLook {
    pub icon: Icon,
    pub quality: Quality,
    /// A file among the data folder's pictures. The icon stands in if it can't be read.
    pub picture: Option<String>,
}

impl ItemLook {
    pub(crate) fn of(item: &Item) -> Self {
        Self::of_spec(&item.spec)
    }

    /// A choice that this version doesn't know, such as a later one's icon, is passed over.
    pub(crate) fn of_spec(spec: &ItemSpec) -> Self {
        let sources = spec.catalogue_id.map(catalogue::sources_of).or_else(|| catalogue::item_named(&spec.name));
        let kind = sources.and_then(<[Entry]>::first).map(|entry| entry.kind);
        let suggested = Self::suggested(&spec.name, kind, spec.rule.map(|rule| rule.rate.get()));
        Self {
            icon: spec.look.icon.as_deref().and_then(Icon::named).unwrap_or(suggested.icon),
            quality: spec.look.quality.as_deref().and_then(Quality::named).unwrap_or(suggested.quality),
            picture: spec.look.picture.clone(),
        }
    }

    /// For an item of the catalogue that the player doesn't hunt.
    pub(crate) fn of_entry(entry: &Entry) -> Self {
        Self::suggested(&entry.item_name, Some(entry.kind), None)
    }

    /// The rate gives the colour only where the kind is unknown.
    fn suggested(name: &str, kind: Option<Kind>, rate: Option<f64>) -> Self {
        let (icon, quality) = match kind {
            Some(Kind::Mount) => (Icon::HORSE, Quality::Epic),
            Some(Kind::Pet) => (Icon::PAW, Quality::Rare),
            Some(Kind::Toy) => (Icon::TOY, Quality::Rare),
            None => (Icon::BAG, Quality::of_rate(rate)),
        };
        Self { icon: Icon::suggested_by(name).unwrap_or(icon), quality, picture: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::journal::{Id, Look};

    fn look_of(name: &str, look: Look) -> (&'static str, Quality) {
        let look =
            ItemLook::of_spec(&ItemSpec { look, ..ItemSpec::new(Id::random(), Id::random(), name.to_owned(), None) });
        (look.icon.name, look.quality)
    }

    #[test]
    fn mounts_are_epic_and_pets_and_toys_rare() {
        assert_eq!(look_of("Marrowfang", Look::default()), ("horse", Quality::Epic));
        assert_eq!(look_of("Fox Kit", Look::default()), ("fox", Quality::Rare));
        assert_eq!(look_of("The Pigskin", Look::default()), ("toy", Quality::Rare));
    }

    #[test]
    fn the_player_has_the_last_word_unless_it_is_unknown() {
        let chosen =
            |icon: &str, quality: &str| Look { icon: Some(icon.into()), quality: Some(quality.into()), picture: None };
        assert_eq!(look_of("Fox Kit", chosen("wolf", "Legendary")), ("wolf", Quality::Legendary));
        assert_eq!(look_of("Fox Kit", chosen("unicorn", "mythic")), ("fox", Quality::Rare));
    }
}
