//! Walker's alias method: a weighted pick from one random number, with no search and no branch.
//!
//! `rand_distr` has one too, but it draws two numbers and branches on them.

use super::Pick;

pub(super) struct Alias {
    columns: Vec<Column>,
}

/// An equal slice of the probability, which its own item shares with at most one other.
#[derive(Clone, Copy)]
struct Column {
    own_below: u64,
    other: Pick,
}

impl Alias {
    /// An item whose share is 0 is never picked.
    pub(super) fn new(shares: &[f64]) -> Self {
        let mut heights: Vec<f64> = shares.iter().map(|share| share * shares.len() as f64).collect();
        let mut columns: Vec<_> = (0..shares.len()).map(|item| Column { own_below: 0, other: item as Pick }).collect();
        let (mut short, mut tall): (Vec<_>, Vec<_>) = (0..shares.len()).partition(|item| heights[*item] < 1.0);
        while let (Some(item), Some(&donor)) = (short.pop(), tall.last()) {
            columns[item] = Column { own_below: (heights[item] * u64::MAX as f64) as u64, other: donor as Pick };
            heights[donor] -= 1.0 - heights[item];
            if heights[donor] < 1.0 {
                short.extend(tall.pop());
            }
        }
        Self { columns }
    }

    #[inline]
    pub(super) fn pick(&self, random: u64) -> Pick {
        let scaled = u128::from(random) * self.columns.len() as u128;
        let item = (scaled >> 64) as usize;
        let column = self.columns[item];
        std::hint::select_unpredictable((scaled as u64) < column.own_below, item as Pick, column.other)
    }
}
