use std::path::PathBuf;

use clap::{Args, Subcommand};
use serde::Serialize;

use super::values::{self, OrNone, YesNo};
use super::{Console, Failure, names, remarks};
use crate::app::Pictures;
use crate::catalogue::difficulty;
use crate::commands::{Command, RateEdit};
use crate::journal::{Difficulty, ItemSpec, Refusal};
use crate::model;
use crate::model::{State, Target};
use crate::odds::{DropRule, Ramp, Rate};
use crate::report::look::{Icon, ItemLook, Quality};
use crate::report::outcome;

#[derive(Subcommand)]
pub(super) enum Item {
    /// Show your items, and how each is set up
    List {
        /// [default: every target]
        target: Option<String>,
    },
    /// Rename an item, or change its rate, its difficulties or its look
    Edit(Box<Edit>),
    /// Delete an item, with its streak and drops. Its target keeps its kills
    Delete(Which),
}

#[derive(Args)]
pub(super) struct Which {
    item: String,
    /// Needed if several targets have an item of that name
    #[arg(long)]
    target: Option<String>,
}

#[derive(Args)]
pub(super) struct Edit {
    #[command(flatten)]
    which: Which,
    /// A new name
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    rule: RuleFlags,
    /// The new rate holds for the kills to come, and earlier kills keep the old one
    #[arg(long, requires = "RuleFlags")]
    from_now: bool,
    /// The new rate holds for every kill [default, unless the rate has changed before]
    #[arg(long, requires = "RuleFlags", conflicts_with = "from_now")]
    always: bool,
    /// You have it, so stop farming it
    #[arg(long, value_name = "yes|no", num_args = 0..=1, default_missing_value = "yes")]
    collected: Option<YesNo>,
    /// Its starting count, for an item that was added to a target later
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    start: Option<u64>,
    /// The difficulties that it drops on; repeat it for more, or give none for all
    #[arg(long, value_name = "ID")]
    difficulty: Vec<OrNone<Difficulty>>,
    /// End its link to the catalogue. It keeps what the link filled in
    #[arg(long)]
    unlink: bool,
    /// The name of a built-in icon, or none to go by its name
    #[arg(long, value_name = "NAME", value_parser = values::or_none(icon))]
    icon: Option<OrNone<String>>,
    /// poor, common, uncommon, rare, epic, legendary, or none to go by its kind and rate
    #[arg(long, alias = "color", value_parser = values::or_none(colour))]
    colour: Option<OrNone<String>>,
    /// A PNG, JPEG, WebP or GIF file to show in place of the icon, or none
    #[arg(long, value_name = "FILE")]
    picture: Option<OrNone<PathBuf>>,
}

#[derive(Args, Default, PartialEq)]
struct RuleFlags {
    /// The drop rate: 1/10000, "1 in 10k", 0.01%, or unknown
    #[arg(long, allow_hyphen_values = true)]
    rate: Option<String>,
    /// What the rate rises by with each kill, or none
    #[arg(long, value_name = "RATE", value_parser = values::or_none(values::rate))]
    step: Option<OrNone<Rate>>,
    /// The first kill that has the step added
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    step_from: Option<u64>,
    /// The kill on which the drop is guaranteed, or none
    #[arg(long, value_name = "N", value_parser = values::or_none(values::count), allow_negative_numbers = true)]
    pity: Option<OrNone<u64>>,
}

fn icon(text: &str) -> Result<String, String> {
    let all = || Icon::all().iter().map(|icon| icon.name).collect::<Vec<&str>>().join(", ");
    Icon::named(text).map(|icon| icon.name.to_owned()).ok_or_else(|| format!("expected none, or one of {}", all()))
}

fn colour(text: &str) -> Result<String, String> {
    let all = || Quality::ALL.map(Quality::name).join(", ");
    Quality::named(text)
        .map(|quality| quality.name().to_owned())
        .ok_or_else(|| format!("expected none, or one of {}", all()))
}

impl Item {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::List { target } => list(console, target.as_deref()),
            Self::Edit(edit) => console.change(|state| edit.command(state, &Pictures::new(&console.folder))),
            Self::Delete(which) => console.change(|state| {
                Ok(Command::EditItem(ItemSpec { deleted: true, ..which.find(state)?.spec.clone() }, RateEdit::Keep))
            }),
        }
    }
}

impl Which {
    fn find<'a>(&self, state: &'a State) -> Result<&'a model::Item, Failure> {
        if let Some(target) = &self.target {
            return Ok(state.target_named(target)?.item_named(&self.item)?);
        }
        let mut named = names::items_named(state.targets(), &self.item);
        named.retain(|(_, item)| item.is_first_listing());
        match named[..] {
            [] => Err(state.unknown_item(&self.item).into()),
            [(_, item)] => Ok(item),
            ref several => {
                let targets = names::some_of(several.iter().map(|(target, _)| target.name()));
                Err(Failure::BadInput(format!("several targets have that item, so give one as --target: {targets}")))
            }
        }
    }
}

impl Edit {
    fn command(self, state: &State, pictures: &Pictures) -> Result<Command, Failure> {
        let item = self.which.find(state)?;
        let rate_edit = match (self.from_now, self.always || item.rule() == item.spec.rule) {
            _ if self.rule == RuleFlags::default() => RateEdit::Keep,
            (true, _) => RateEdit::FromNow,
            (false, true) => RateEdit::Always,
            (false, false) => {
                return Err(Failure::bad_input("its rate has changed before, so say --from-now or --always"));
            }
        };
        let mut spec = ItemSpec { rule: self.rule.applied_to(item.rule())?, ..item.spec.clone() };
        if rate_edit == RateEdit::FromNow && spec.rule == item.rule() {
            return Err(Refusal::NoChange.into());
        }
        if self.start.is_some() && spec.start.is_none() {
            return Err(Failure::bad_input("it has all of its target's kills: use `target edit --start`"));
        }
        values::set(&mut spec.name, self.name);
        values::set(&mut spec.collected, self.collected);
        values::set(&mut spec.start, self.start);
        values::set_list(&mut spec.difficulties, self.difficulty);
        spec.catalogue_id.take_if(|_| self.unlink);
        values::set(&mut spec.look.icon, self.icon);
        values::set(&mut spec.look.quality, self.colour);
        if let Some(OrNone(file)) = self.picture {
            spec.look.picture = file.map(|file| pictures.import(&file)).transpose()?;
        }
        Ok(Command::EditItem(spec, rate_edit))
    }
}

impl RuleFlags {
    fn applied_to(self, old: Option<DropRule>) -> Result<Option<DropRule>, Failure> {
        let typed = self.rate.as_deref().map(values::rate_or_unknown).transpose()?;
        let Some(rate) = typed.unwrap_or(old.map(|old| old.rate)) else {
            let is_plain = Self { rate: None, ..self } == Self::default();
            return if is_plain { Ok(None) } else { Err(Failure::bad_input("--step and --pity need a known --rate")) };
        };
        let (ramp, mut pity) = old.map_or((None, None), |old| (old.ramp, old.pity));
        let mut step = ramp.map(|ramp| ramp.step);
        values::set(&mut step, self.step);
        values::set(&mut pity, self.pity);
        if step.is_none() && self.step_from.is_some() {
            return Err(Failure::bad_input("--step-from needs a --step"));
        }
        let from = self.step_from.or(ramp.map(|ramp| ramp.from)).unwrap_or(Ramp::DEFAULT_FROM);
        Ok(Some(DropRule { rate, ramp: step.map(|step| Ramp { step, from }), pity }))
    }
}

#[derive(Serialize)]
struct Document<'a> {
    items: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    target: &'a str,
    item_id: Option<u32>,
    rate: Option<Rate>,
    step: Option<Rate>,
    step_from: Option<u64>,
    pity: Option<u64>,
    start: Option<u64>,
    collected: bool,
    difficulties: &'a [Difficulty],
    icon: Icon,
    colour: Quality,
    picture: Option<String>,
}

fn list(console: &Console, target: Option<&str>) -> Result<(), Failure> {
    let app = console.open_readable()?.app;
    let ledger = app.ledger();
    let targets = names::one_or_all(ledger.state(), target)?;
    let hunts: Vec<(&Target, &model::Item)> =
        targets.iter().flat_map(|target| target.items.iter().map(move |item| (target, item))).collect();
    let rows = hunts.iter().map(|(target, item)| {
        let (rule, look) = (item.rule(), ItemLook::of(item));
        Row {
            name: item.name(),
            target: target.name(),
            item_id: item.spec.catalogue_id,
            rate: rule.map(|rule| rule.rate),
            step: rule.and_then(|rule| rule.ramp).map(|ramp| ramp.step),
            step_from: rule.and_then(|rule| rule.ramp).map(|ramp| ramp.from),
            pity: rule.and_then(|rule| rule.pity),
            start: item.spec.start,
            collected: item.spec.collected,
            difficulties: &item.spec.difficulties,
            icon: look.icon,
            colour: look.quality,
            picture: look.picture,
        }
    });
    console.print_list(&Document { items: rows.collect() }, &hunts, "No items yet.", |(target, item)| {
        let only_on = (!item.spec.difficulties.is_empty()).then(|| difficulty::names(&item.spec.difficulties));
        let details = [Some(remarks::rate(item)), only_on, item.spec.collected.then(|| "collected".to_owned())];
        let details: Vec<String> = details.into_iter().flatten().collect();
        format!("{}: {}", outcome::hunt_name(target, item), details.join(" · "))
    })
}
