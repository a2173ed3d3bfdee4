//! `lab`: the chance questions around a hunt. One file per tool.

mod dice;
mod hp;
mod list;
mod odds;
mod output;
mod simulate;
mod survival;
mod table;

use clap::{Args, Subcommand};

use self::output::Output;
use super::{Console, Failure};

const EXAMPLES: &str = "\
Examples:
  lootluck lab odds --rate 1% --kills 100 --confidence 90%
  lootluck lab simulate --rate 1/10000 --trials 1,000,000
  lootluck lab table --weights 50,30,20 --prevent repick --picks 100000
  lootluck lab dice 4d6kh3 --against 2d6+6
  lootluck lab hp --die 8 --level 20
  lootluck lab survival xlogfile --turns 1000,20000";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Lab {
    /// Print the tool's table as CSV
    #[arg(long, global = true, display_order = 99)]
    csv: bool,
    #[command(subcommand)]
    tool: Tool,
}

#[derive(Subcommand)]
enum Tool {
    /// The chance after N kills, the kills for a confidence, the K-th copy
    Odds(odds::Odds),
    /// Simulate players who each farm until the drop
    Simulate(simulate::Simulate),
    /// Pick from a loot table, and see what preventing repeats does to its shares
    Table(table::Table),
    /// The exact distribution of a dice expression
    Dice(dice::Dice),
    /// The four ways to gain hit points in D&D 5e
    Hp(hp::Hp),
    /// The chance to ascend by turns survived, from a NetHack xlogfile
    Survival(survival::Survival),
}

impl Lab {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        if self.csv && console.json {
            return Err(Failure::bad_input("--json and --csv both claim standard output: leave one out"));
        }
        let output = Output { console, csv: self.csv };
        match self.tool {
            Tool::Odds(odds) => odds.run(&output),
            Tool::Simulate(simulate) => simulate.run(&output),
            Tool::Table(table) => table.run(&output),
            Tool::Dice(dice) => dice.run(&output),
            Tool::Hp(hp) => hp.run(&output),
            Tool::Survival(survival) => survival.run(&output),
        }
    }
}
