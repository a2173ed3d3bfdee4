use clap::{Args, ValueEnum};

use super::failure::tell;
use super::values::{self, RuleFlags};
use super::{Console, Failure};
use crate::catalogue;
use crate::commands::{Command, NewHunt};
use crate::journal::{Difficulty, Lockout, clean_name, loose_key};
use crate::odds::{DropRule, Rate};

#[derive(Args)]
pub(super) struct Add {
    /// What you farm: a camp, a boss, a chest, a banner
    target: String,
    /// The drop rate: 1/10000, "1 in 10k", 0.01%, or unknown [default: from the catalogue]
    #[arg(long, allow_hyphen_values = true)]
    rate: Option<String>,
    /// What you want from it [default: the target's name]
    #[arg(long, value_name = "NAME")]
    item: Option<String>,
    /// The kills that you have made so far
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::count, allow_negative_numbers = true)]
    kills: u64,
    /// A longer gap between two kills is a break [default: 5]
    #[arg(long, value_name = "MINUTES", value_parser = values::above_zero, allow_negative_numbers = true)]
    idle: Option<f64>,
    #[command(flatten)]
    rule: RuleFlags,
    /// A creature id that counts as this target in a combat log; repeat it for more
    #[arg(long, value_name = "ID")]
    npc: Vec<u32>,
    /// How often each character can loot it
    #[arg(long, value_enum, ignore_case = true)]
    lockout: Option<Period>,
    /// Each difficulty has a lockout of its own
    #[arg(long)]
    per_difficulty: bool,
    /// A boss fight's id that counts as this target in a combat log; repeat it for more
    #[arg(long, value_name = "ID")]
    encounter: Vec<u32>,
    /// The game's id of a difficulty that the item drops on; repeat it for more [default: all]
    #[arg(long, value_name = "ID")]
    difficulty: Vec<Difficulty>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Period {
    Daily,
    Weekly,
}

impl Add {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let typed = |rate: Option<Rate>| NewHunt {
            target: self.target.clone(),
            item: self.item.clone(),
            rule: rate.map(DropRule::fixed),
            ..NewHunt::default()
        };
        let known = match &self.rate {
            Some(rate) => vec![typed(values::rate_or_unknown(rate)?)],
            None => self.catalogue_hunts()?,
        };
        let hunts: Vec<NewHunt> = known.into_iter().map(|known| self.with_flags(known)).collect::<Result<_, _>>()?;
        if self.per_difficulty && hunts[0].lockout.is_none() {
            return Err(Failure::bad_input("--per-difficulty needs a --lockout"));
        }
        let note = match catalogue::item_named(hunts[0].item.as_ref().unwrap_or(&self.target)) {
            Some([entry, ..]) if self.rate.is_some() => Some(format!(
                "The catalogue knows {}. `lootluck link` adds its boss and lockout, and keeps your rate.",
                entry.item_name
            )),
            Some([entry, ..]) if entry.rate_is_guess => {
                Some(format!("{} This one is only a guess.", catalogue::CREDIT))
            }
            _ => self.rate.is_none().then(|| catalogue::CREDIT.to_owned()),
        };
        let mut opened = console.open();
        let collected = opened.app.settings().collects;
        console.submit(&mut opened, Command::AddAll(hunts))?;
        // Adding an item has switched its kind on. The hunt is saved, so a failure here is only a warning.
        if opened.app.settings().collects != collected
            && let Err(error) = opened.app.change_settings(|_| ())
        {
            tell("warning", &error.to_string());
        }
        if let Some(note) = note.filter(|_| !console.json) {
            tell("note", &note);
        }
        Ok(())
    }

    /// What the flags say comes before what is known.
    fn with_flags(&self, known: NewHunt) -> Result<NewHunt, Failure> {
        fn given<T: Clone>(flag: &[T], known: Vec<T>) -> Vec<T> {
            if flag.is_empty() { known } else { flag.to_vec() }
        }
        if known.rule.is_none() && self.rule.are_given() {
            return Err(Failure::bad_input("--step and --pity need a known --rate"));
        }
        let lockout = self.lockout.map(|period| match period {
            Period::Daily => Lockout::daily(),
            Period::Weekly => Lockout::weekly(),
        });
        let lockout = lockout.or(known.lockout);
        Ok(NewHunt {
            rule: known.rule.map(|rule| self.rule.rule(rule.rate)).transpose()?,
            kills: self.kills,
            idle_seconds: self.idle.map(|minutes| (minutes * 60.0).round() as u32),
            npcs: given(&self.npc, known.npcs),
            encounters: given(&self.encounter, known.encounters),
            difficulties: given(&self.difficulty, known.difficulties),
            lockout: lockout
                .map(|lockout| Lockout { per_difficulty: lockout.per_difficulty || self.per_difficulty, ..lockout }),
            ..known
        })
    }

    /// One hunt, with a target for each of its sources. A name typed beside --item is the target's own.
    fn catalogue_hunts(&self) -> Result<Vec<NewHunt>, Failure> {
        let found = self.look_up()?;
        let named = found.sources.iter().find(|source| loose_key(&source.source_name) == loose_key(&self.target));
        let mut hunts: Vec<NewHunt> =
            named.map_or(found.sources, std::slice::from_ref).iter().map(catalogue::Entry::hunt).collect();
        let typed = clean_name("target", &self.target)?;
        match &mut hunts[..] {
            [only] if self.item.is_some() => only.target = typed,
            // A part of a name, such as `ash`, makes no alias.
            [first, ..]
                if (found.is_whole_name || self.item.is_some()) && loose_key(&first.target) != loose_key(&typed) =>
            {
                first.aliases.push(typed)
            }
            _ => {}
        }
        Ok(hunts)
    }

    fn look_up(&self) -> Result<catalogue::Found, Failure> {
        const MOST_LISTED: usize = 12;
        let name = clean_name("item", self.item.as_ref().unwrap_or(&self.target))?;
        let mut found = catalogue::look_up(&name);
        let items: Vec<&str> =
            found.iter().take(MOST_LISTED).map(|found| found.sources[0].item_name.as_str()).collect();
        let more = if found.len() > MOST_LISTED { "; and more, which `lootluck catalogue` finds" } else { "" };
        match items.len() {
            0 => Err(Failure::BadInput(format!(
                "\"{name}\" is not in the catalogue: give its --rate, such as 1/100, or --rate unknown"
            ))),
            1 => Ok(found.remove(0)),
            _ => {
                Err(Failure::BadInput(format!("give a --rate, or one of these as --item: {}{more}", items.join("; "))))
            }
        }
    }
}
