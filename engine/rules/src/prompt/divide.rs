//! Dividing an amount: damage or counters among targets, or combat damage (CR 510.1).

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::{Refusal, require};
use crate::Entity;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Divide {
    pub total: u32,
    /// The least that each must get.
    pub least: u32,
    pub shares: Vec<Share>,
    /// The last share may get some only if all the others get their `lethal` (CR 702.19b).
    pub trample: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub to: Entity,
    /// The damage that would kill it.
    pub lethal: u32,
}

impl Divide {
    pub fn check(&self, parts: &[u32]) -> Result<(), Refusal> {
        require(parts.len() == self.shares.len(), Refusal::WrongShape)?;
        let sum: u64 = parts.iter().copied().map(u64::from).sum();
        require(sum == u64::from(self.total), Refusal::WrongTotal(self.total))?;
        require(parts.iter().all(|part| *part >= self.least), Refusal::ShareTooSmall(self.least))?;
        match parts.split_last() {
            Some((1.., blockers)) if self.trample => {
                require(blockers.iter().zip(&self.shares).all(|(part, to)| *part >= to.lethal), Refusal::NotLethal)
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn spare(&self) -> u32 {
        self.total.saturating_sub(self.least.saturating_mul(self.shares.len() as u32))
    }

    /// Lethal damage to as many as possible, and the rest to the last.
    pub(crate) fn default_parts(&self) -> Vec<u32> {
        let mut parts = vec![self.least; self.shares.len()];
        let mut order: Vec<usize> = (0..parts.len().saturating_sub(self.trample.into())).collect();
        order.sort_by_key(|place| self.shares[*place].lethal);
        let mut left = self.spare();
        for place in order {
            let more = self.shares[place].lethal.saturating_sub(self.least).min(left);
            parts[place] += more;
            left -= more;
        }
        if let Some(last) = parts.last_mut() {
            *last += left;
        }
        parts
    }

    pub(super) fn random_parts(&self, rng: &mut impl Rng) -> Vec<u32> {
        let mut cuts: Vec<u32> = (1..self.shares.len()).map(|_| rng.random_range(0..=self.spare())).collect();
        cuts.extend([0, self.spare()]);
        cuts.sort_unstable();
        let parts: Vec<u32> = cuts.windows(2).map(|pair| self.least + pair[1] - pair[0]).collect();
        if self.check(&parts).is_ok() { parts } else { self.default_parts() }
    }
}
