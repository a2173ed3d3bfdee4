//! The icons that lootluck ships, and which of them an item's name suggests.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

pub(crate) const ICON_CREDIT: &str =
    "Icons made by Lorc, Delapouite and others at game-icons.net, used under CC BY 3.0.";

/// A shorter word must stand alone: "warhorse" is a horse, but "program" is no ram.
const SHORTEST_ENDING: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Icon {
    pub name: &'static str,
    /// A square drawing in `currentColor`.
    pub svg: &'static str,
    /// The words of a name that suggest it.
    words: &'static str,
}

macro_rules! icon {
    ($name:literal, $words:literal) => {
        Icon { name: $name, svg: include_str!(concat!("../../../assets/icons/", $name, ".svg")), words: $words }
    };
}

impl Icon {
    pub(crate) const BAG: Self = icon!("bag", "");
    pub(crate) const CHEST: Self = icon!("chest", "");
    pub(crate) const COG: Self = icon!("cog", "");
    pub(crate) const DICE: Self = icon!("dice", "");
    pub(crate) const HORSE: Self = icon!("horse", "");
    pub(crate) const HOURGLASS: Self = icon!("hourglass", "");
    pub(crate) const PAW: Self = icon!("paw", "");
    pub(crate) const PIN: Self = icon!("pin", "");
    pub(crate) const REDO: Self = icon!("redo", "");
    pub(crate) const SCROLL: Self = icon!("scroll", "");
    pub(crate) const SWORDS: Self = icon!("swords", "");
    pub(crate) const TOY: Self = icon!("toy", "");
    pub(crate) const UNDO: Self = icon!("undo", "");

    /// The icons that an item can have.
    pub(crate) fn all() -> &'static [Self] {
        ITEM_ICONS
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        ITEM_ICONS.iter().copied().find(|icon| icon.name.eq_ignore_ascii_case(name.trim()))
    }

    /// Each name is searched once: that tries hundreds of words, and views ask on every frame.
    pub(super) fn suggested_by(item_name: &str) -> Option<Self> {
        static CHOSEN: LazyLock<Mutex<FxHashMap<String, Option<Icon>>>> = LazyLock::new(Mutex::default);
        let chosen = || CHOSEN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(icon) = chosen().get(item_name) {
            return *icon;
        }
        let icon: Option<Self> = Self::search(item_name);
        chosen().insert(item_name.to_owned(), icon);
        icon
    }

    fn search(item_name: &str) -> Option<Self> {
        let name = item_name.to_lowercase().replace("'s ", " ").replace(['\'', '’', '.'], "");
        // "Proto-Drake" is tried whole and in parts.
        let joined = name.replace('-', "");
        let words: Vec<&str> = name.split([' ', '-', ',', ':']).chain(joined.split(' ')).collect();
        let is_used = |known: &str| {
            words.iter().any(|word| if known.len() < SHORTEST_ENDING { *word == known } else { word.ends_with(known) })
        };
        ITEM_ICONS.iter().copied().find(|icon| icon.words.split(' ').any(is_used))
    }
}

impl PartialEq for Icon {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl serde::Serialize for Icon {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

/// The first that fits a name is taken, so creatures come before what they are made of.
static ITEM_ICONS: &[Icon] = &[
    icon!("whelp", "whelp whelpling whelpguard wyrm wyvern protodrake slyvern chimaera chimaeraling darter timereaver"),
    icon!("drake", "drake dragon handmaiden experiment wilderling hydra vengeance"),
    icon!("cloud-serpent", "serpent skyshard lasso etherwyrm"),
    icon!(
        "horse",
        "horse charger courser mustang mare pony steed stallion invincible midnight horseman runner skymane goldenmane zhevra mule donkey"
    ),
    icon!("raptor", "raptor dreamtalon zandalari saur lizard"),
    icon!("direhorn", "direhorn horridon kodo thunderscale krolusk galleon"),
    icon!("pterrordax", "pterrordax direwing razorwing shalewing screecher"),
    icon!("fox", "fox prowler vulpin"),
    icon!("wolf", "wolf garn direfang worg"),
    icon!("dog", "dog hound bakar woofington gargon arfus"),
    icon!("tiger", "tiger saber lynx lion larion phalynx"),
    icon!("panther", "panther prideling"),
    icon!("cat", "cat kitten tabby"),
    icon!("bear", "bear panda shardhide blackpaw"),
    icon!("mammoth", "mammoth elekk pearltusk icehoof"),
    icon!("boar", "boar piglet bloodtusk razorback coldsnout"),
    icon!("ram", "ram goat kid talbuk"),
    icon!("bull", "bull yak tauralus calf calfling ironhoof littlehoof"),
    icon!("stag", "stag deer reindeer elderhorn elk"),
    icon!("camel", "camel alpaca mollie"),
    icon!("rabbit", "rabbit hare bunny"),
    icon!("rat", "rat mawrat mole mouse porcupette"),
    icon!("bat", "bat felbat dredwing gravewing"),
    icon!("parrot", "parrot macaw squawks squawkling sharkbait"),
    icon!("strider", "strider crane chick chicken"),
    icon!("gryphon", "gryphon hippogryph aquilon stormwing"),
    icon!("hawk", "hawk eagle buzzard albatross alysrazor millagazor sharptalon roc deathroc plagueroc ohuna kaliri"),
    icon!("raven", "raven crow rook bird owl phoenix alar feather featherling jikun"),
    icon!("moth", "moth butterfly petalwing"),
    icon!("fly", "fly firefly corpsefly skitterfly buzzer stinger wasp drone flyer swarmite skyrazor"),
    icon!("beetle", "beetle scarab qiraji silithid aqir roach lapbug swarmling swarmer kunchong siphonmite gormling"),
    icon!("spider", "spider spiderling recluse webspinner arachnoid arachnid bloodfeaster"),
    icon!("scorpion", "scorpion scorpid juggernaut"),
    icon!("worm", "worm larva grubs inchshifter wriggler"),
    icon!("snake", "snake cobra adder moccasin eel elver"),
    icon!("frog", "frog froglet toad tadpole crawg"),
    icon!("turtle", "turtle softshell snapper snapling shell"),
    icon!("crab", "crab crawler pinchy lobstrok scuttle"),
    icon!("ray", "ray necroray stormray glider"),
    icon!("jellyfish", "jelly aurelid nettle"),
    icon!("octopus", "octopus octopode squid tentacle tendril inky"),
    icon!("fish", "fish frenzy skyfin shark"),
    icon!("monkey", "monkey hozen bonkers gorilla banana"),
    icon!(
        "robot",
        "robot bot mimiron mech mechsuit mechagon machine controller reaver blingtron tinytron gmod peacekeeper"
    ),
    icon!("rocket", "rocket firework bomber bombardier bombling grenade blaster raygun"),
    icon!("broom", "broom sweeper carpet"),
    icon!("slime", "slime ooze oozeling goop globule sludge wasteling fluid ichor"),
    icon!("demon", "demon imp fiend infernal felcrusher abyssal voidcaller urzul"),
    icon!("eye", "eye allseer watcher"),
    icon!("egg", "egg clutch hatchling"),
    icon!("flame", "flame fire blaze lava magma ember inferno scorchling kiln candle brazier"),
    icon!("water", "water droplet tide aqua waveling stream rain"),
    icon!("wind", "wind gale gust zephyr tornado breeze storm"),
    icon!("snow", "snow snowman frostling frostkin winter ice"),
    icon!("plant", "plant sprout sproutling lasher lashling treant seed bud spore holly botani tree"),
    icon!("ghost", "ghost spirit soul wisp spectral shade"),
    icon!("skull", "skull bone ghoul skeleton abomination"),
    icon!("hearthstone", "hearthstone rune sigil talisman stone idol totem"),
    icon!("golem", "golem rock geode anubisath stonekin"),
    icon!("gem", "gem jewel crystal shard diamond amber"),
    icon!("orb", "orb sphere globe ball"),
    icon!("horn", "horn whistle flute piccolo conch lyre drum gong bell vesper music jukebox"),
    icon!("scroll", "scroll tome book card recipe"),
    icon!("potion", "potion vial bottle brew flask flagon chalice salve tea"),
    icon!("hat", "hat cap helm mask disguise cloak shroud cape"),
    icon!("sword", "sword blade dagger daggers glaive scimitar weapon axe whip spear bow staff"),
    icon!("shield", "shield armor armour"),
    icon!("ring", "ring amulet necklace"),
    icon!("coins", "coin coins gold"),
    icon!("dice", "dice"),
    icon!("chest", "chest cache box"),
    icon!("bag", "bag sack satchel pouch"),
    icon!("paw", "paw pet pup cub"),
    icon!("toy", "toy"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_suggests_its_creature() {
        let cases = [
            ("Reins of the Azure Drake", Some("drake")),
            ("Reins of the Blue Proto-Drake", Some("whelp")),
            ("Fiery Warhorse's Reins", Some("horse")),
            ("Invincible's Reins", Some("horse")),
            ("Swift Albino Raptor", Some("raptor")),
            ("Fox Kit", Some("fox")),
            ("Hyacinth Macaw", Some("parrot")),
            ("Ashes of Al'ar", Some("raven")),
            ("Pureblood Fire Hawk", Some("hawk")),
            ("Swift White Hawkstrider", Some("strider")),
            ("Crimson Bat Pup", Some("bat")),
            ("A program", None),
            ("", None),
        ];
        for (name, icon) in cases {
            assert_eq!(Icon::suggested_by(name).map(|icon| icon.name), icon, "{name}");
        }
    }

    #[test]
    fn every_icon_is_credited() {
        let licence = include_str!("../../../assets/icons/LICENSE.txt");
        for icon in Icon::all() {
            assert!(licence.contains(&format!("\n{}.svg ", icon.name)), "{}", icon.name);
        }
    }
}
