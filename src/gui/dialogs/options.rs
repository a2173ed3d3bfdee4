//! The groups of fields that adding and editing share: a drop rule, and a target's options.

use egui::{Color32, Response, Ui};

use super::{FormError, typed};
use crate::gui::widgets::{field, field_note};
use crate::gui::{theme, widgets};
use crate::journal::Lockout;
use crate::odds::{Curve, DropRule, Ramp, Rate, TypedRate, describe, parse_decimal};
use crate::text::format;

const RATE: &str = "Drop rate";
const RATE_EXAMPLES: &str = "1/10000, 0.01% or unknown";

#[derive(Clone, Default, PartialEq)]
pub(in crate::gui) struct RuleFields {
    pub rate: String,
    step: String,
    step_from: String,
    pity: String,
}

impl RuleFields {
    pub(in crate::gui) fn of(rule: Option<DropRule>) -> Self {
        let Some(rule) = rule else { return Self { rate: "unknown".to_owned(), ..Self::default() } };
        Self {
            rate: describe::rate_to_edit(rule.rate.get()),
            step: rule.ramp.map(|ramp| describe::rate_to_edit(ramp.step.get())).unwrap_or_default(),
            step_from: rule.ramp.map(|ramp| ramp.from.to_string()).unwrap_or_default(),
            pity: rule.pity.map(|pity| pity.to_string()).unwrap_or_default(),
        }
    }

    pub(super) fn is_plain(&self) -> bool {
        self.step.is_empty() && self.pity.is_empty()
    }

    /// For a page. Says how the rate was read as it is typed, at whatever length.
    pub(in crate::gui) fn rate_field(&mut self, ui: &mut Ui) -> Response {
        let response = field(ui, RATE, &mut self.rate, RATE_EXAMPLES);
        if let Some((reading, colour)) = self.reading() {
            field_note(ui, &reading, colour);
        }
        self.doubts(ui);
        response
    }

    /// For a dialog, whose fields must not move. It shows the [`doubts`](Self::doubts) under its last field.
    pub(super) fn steady_rate_field(&mut self, ui: &mut Ui) {
        field(ui, RATE, &mut self.rate, RATE_EXAMPLES);
        let hint = ("The chance that one kill drops it.".to_owned(), theme::MUTED);
        let (reading, colour) = self.reading().unwrap_or(hint);
        widgets::steady_note(ui, &reading, colour);
    }

    fn reading(&self) -> Option<(String, Color32)> {
        if self.rate.trim().is_empty() {
            return None;
        }
        Some(match TypedRate::read(&self.rate, None) {
            Ok(None) => ("Unknown: you will see your own rate instead.".to_owned(), theme::LUCKY),
            Ok(Some(TypedRate { rate, .. })) => {
                let rule = self.read().ok().flatten().unwrap_or(DropRule::fixed(rate));
                let (one_in, percent) = (describe::one_in(rate.get()), describe::percent(rate.get()));
                let median = format::count(Curve::new(rule).median());
                (format!("Read as {one_in} = {percent}. Half have it by kill {median}."), theme::LUCKY)
            }
            Err(error) => (format::sentence(&error.to_string()), theme::UNLUCKY),
        })
    }

    /// Points out a number that can be read in two ways.
    pub(super) fn doubts(&self, ui: &mut Ui) {
        for text in [&self.rate, &self.step] {
            if let Ok(TypedRate { doubt: Some(doubt), .. }) = text.parse() {
                field_note(ui, &format::sentence(&doubt), theme::UNLUCKY);
            }
        }
    }

    pub(in crate::gui) fn further_fields(&mut self, ui: &mut Ui) {
        field(ui, "Rises per kill by", &mut self.step, "6%, if the rate rises");
        field(ui, "Rises from kill", &mut self.step_from, "2");
        field(ui, "Certain on kill", &mut self.pity, "90, if there is a pity");
    }

    pub(in crate::gui) fn read(&self) -> Result<Option<DropRule>, FormError> {
        let rate = Rate::parse_or_unknown(&self.rate).map_err(|error| FormError::at(RATE, error).on_save())?;
        let pity = typed::optional_count("Certain on kill", &self.pity)?;
        let ramp = match self.step.trim() {
            "" => None,
            step => Some(Ramp {
                step: step.parse().map_err(|error| FormError::at("Rises per kill by", error))?,
                from: typed::optional_count("Rises from kill", &self.step_from)?.unwrap_or(Ramp::DEFAULT_FROM),
            }),
        };
        match rate {
            Some(rate) => DropRule { rate, ramp, pity }.checked().map(Some).map_err(FormError::new),
            None if ramp.is_none() && pity.is_none() => Ok(None),
            None => Err(FormError::new("a rising rate or a pity needs a known drop rate")),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Period {
    #[default]
    None,
    Daily,
    Weekly,
    /// Any length, from a reset of its own.
    Other,
}

#[derive(Clone, Default)]
pub(super) struct TargetFields {
    idle_minutes: String,
    npcs: String,
    pub period: Period,
}

impl TargetFields {
    pub(super) fn of(idle_seconds: Option<u32>, npcs: &[u32], lockout: Option<&Lockout>) -> Self {
        Self {
            idle_minutes: idle_seconds.map(|seconds| (f64::from(seconds) / 60.0).to_string()).unwrap_or_default(),
            npcs: typed::ids_text(npcs),
            period: match lockout.map(|lockout| (lockout.days, lockout.reset)) {
                None => Period::None,
                Some((1, None)) => Period::Daily,
                Some((7, None)) => Period::Weekly,
                Some(_) => Period::Other,
            },
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, offers_other_period: bool) {
        field(ui, "Idle cutoff", &mut self.idle_minutes, "5 minutes: longer is a break");
        field(ui, "Creature ids", &mut self.npcs, "from the combat log: 47676");
        let periods =
            [(Period::None, "None"), (Period::Daily, "Daily"), (Period::Weekly, "Weekly"), (Period::Other, "Other")];
        let offered = &periods[..3 + usize::from(offers_other_period)];
        widgets::choice_field(ui, "Lockout", &mut self.period, offered);
    }

    pub(super) fn idle_seconds(&self) -> Result<Option<u32>, FormError> {
        let minutes = self.idle_minutes.trim().trim_end_matches("minutes").trim_end_matches("min");
        let read = || parse_decimal(minutes, 0).ok_or_else(|| FormError::at("Idle cutoff", "type a number of minutes"));
        (!minutes.is_empty()).then(|| read().map(|minutes| (minutes * 60.0).round() as u32)).transpose()
    }

    pub(super) fn npcs(&self) -> Result<Vec<u32>, FormError> {
        typed::ids("Creature ids", &self.npcs)
    }

    /// A lockout with everything but its period at the default.
    pub(super) fn lockout(&self) -> Option<Lockout> {
        match self.period {
            Period::None => None,
            Period::Daily => Some(Lockout::daily()),
            Period::Weekly | Period::Other => Some(Lockout::weekly()),
        }
    }
}
