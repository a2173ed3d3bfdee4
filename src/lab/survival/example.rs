//! Made-up games, for the window to show until the player opens a file.

use rand::RngExt;
use rand_distr::{Exp1, StandardNormal};

use super::games::{Fate, Games, Tally};
use crate::lab::random::generator;

/// Most players are lost early, and the seasoned ones mostly last until they ascend.
pub(crate) fn example_games() -> Games {
    let (mut random, mut tally) = (generator(1, 0), Tally::default());
    for _ in 0..3000 {
        let typical_life = if random.random_bool(0.12) { 70_000.0 } else { 3500.0 };
        let life = typical_life * random.sample::<f64, _>(Exp1);
        let ascension = 45_000.0 * (0.3 * random.sample::<f64, _>(StandardNormal)).exp();
        let fate = match random.random_range(0..100) {
            _ if ascension < life => Fate::Ascended,
            0..3 => Fate::Escaped,
            3..15 => Fate::Quit,
            _ => Fate::Died,
        };
        tally.add(life.min(ascension) as u64 + 1, fate);
    }
    tally.finish()
}
