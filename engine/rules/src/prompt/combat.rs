//! Declaring attackers (CR 508.1) and blockers (CR 509.1).

use std::collections::BTreeMap;

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::{Refusal, all_different, require};
use crate::{Entity, ObjectId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attackers {
    /// In order of id.
    pub options: Vec<AttackOption>,
    /// The most mana that the attacks may cost together.
    pub budget: u32,
    /// The most creatures that can attack.
    pub at_most: Option<usize>,
    /// With these, they say what is required, and an option's `must` only that the default has it attack.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limits: Option<Box<super::AttackLimits>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackOption {
    pub creature: ObjectId,
    /// If it must attack, one of its defenders costs nothing.
    pub must: bool,
    /// CR 506.5
    pub not_alone: bool,
    /// Whom it may attack, with the mana that this costs.
    pub defenders: Vec<(Entity, u32)>,
}

impl Attackers {
    pub fn option(&self, creature: ObjectId) -> Option<&AttackOption> {
        self.options.get(self.options.binary_search_by_key(&creature, |option| option.creature).ok()?)
    }

    pub fn cost(&self, attacks: &[(ObjectId, Entity)]) -> Result<u32, Refusal> {
        attacks.iter().try_fold(0u32, |total, (creature, whom)| {
            let defenders = self.option(*creature).map_or(&[][..], |option| &option.defenders);
            let (_, cost) = defenders.iter().find(|(defender, _)| defender == whom).ok_or(Refusal::NotOffered)?;
            Ok(total.saturating_add(*cost))
        })
    }

    pub fn check(&self, attacks: &[(ObjectId, Entity)]) -> Result<(), Refusal> {
        require(self.cost(attacks)? <= self.budget, Refusal::CantAffordAttack)?;
        all_different(attacks.iter().map(|(creature, _)| creature))?;
        require(attacks.len() <= self.most(), Refusal::TooMany(self.most()))?;
        require(!self.is_wrongly_alone(attacks), Refusal::Alone)?;
        if let Some(limits) = &self.limits {
            return self.once_attacking(limits, attacks).map_or_else(|| limits.check(attacks), |it| it.check(attacks));
        }
        let obeyed = |attacks: &[(ObjectId, Entity)]| {
            attacks.iter().filter(|(it, _)| self.option(*it).is_some_and(|option| option.must)).count()
        };
        require(obeyed(attacks) >= obeyed(&self.default_attacks()), Refusal::MustAttack)
    }

    pub(super) fn most(&self) -> usize {
        self.at_most.unwrap_or(usize::MAX)
    }

    pub(super) fn is_wrongly_alone(&self, attacks: &[(ObjectId, Entity)]) -> bool {
        matches!(attacks, [(creature, _)] if self.option(*creature).is_some_and(|option| option.not_alone))
    }

    /// The nearest legal attacks: as many of `wanted` as may attack, or else those that must.
    pub fn mend(&self, mut wanted: Vec<(ObjectId, Entity)>) -> Vec<(ObjectId, Entity)> {
        if let Some(limits) = &self.limits {
            wanted = limits.trim(wanted);
        }
        if wanted.len() > self.most() {
            wanted.sort_by_key(|(creature, _)| self.option(*creature).is_none_or(|option| !option.must));
            wanted.truncate(self.most());
        }
        if self.check(&wanted).is_ok() { wanted } else { self.default_attacks() }
    }

    pub(super) fn default_attacks(&self) -> Vec<(ObjectId, Entity)> {
        if let Some(limits) = &self.limits {
            return limits.default.clone();
        }
        let free =
            |option: &AttackOption| Some((option.creature, option.defenders.iter().find(|(_, cost)| *cost == 0)?.0));
        let can_go = self.options.iter().filter(|option| !option.not_alone || self.most() > 1);
        let mut attacks: Vec<_> =
            can_go.clone().filter(|option| option.must).filter_map(free).take(self.most()).collect();
        if self.is_wrongly_alone(&attacks) {
            // CR 508.1d: another must go along, if one can.
            match can_go.filter(|option| !option.must).find_map(free) {
                Some(companion) => attacks.push(companion),
                None => attacks.clear(),
            }
        }
        attacks
    }

    pub(super) fn random_attacks(&self, rng: &mut impl Rng) -> Vec<(ObjectId, Entity)> {
        let mut left = self.budget;
        let mut attack = |option: &AttackOption| {
            let mut affordable = option.defenders.iter().filter(|(_, cost)| *cost <= left);
            let choices = affordable.clone().count() + usize::from(!option.must);
            let (whom, cost) = *affordable.nth(rng.random_range(0..choices.max(1)))?;
            left -= cost;
            Some((option.creature, whom))
        };
        self.mend(self.options.iter().filter_map(&mut attack).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blockers {
    /// In order of id.
    pub options: Vec<BlockOption>,
    /// The creatures attacking this player or their permanents, in order of id.
    pub attackers: Vec<Attacker>,
    /// Blocks that obey as many requirements as can be. Any answer must obey as many (CR 509.1c).
    pub default: Vec<(ObjectId, ObjectId)>,
    /// The most mana that the blocks may cost together.
    pub budget: u32,
    /// The most creatures that can block.
    pub at_most: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub limits: Vec<BlockLimit>,
}

/// A restriction or a requirement that ties one blocker to others (CR 509.1b-c).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum BlockLimit {
    /// No more than so many of these can block.
    AtMostOf(Vec<ObjectId>, usize),
    /// The attacker can't be blocked unless all of these block it.
    OnlyByAll(ObjectId, Vec<ObjectId>),
    /// The creature can't block unless so many of these do.
    OnlyWith(ObjectId, Vec<ObjectId>, usize),
    /// A requirement that the attacker be blocked by from `least` to `most` of these.
    MustBeBlockedBy { attacker: ObjectId, among: Vec<ObjectId>, least: usize, most: usize },
}

impl BlockLimit {
    /// Whether the blocks obey it, if it is a requirement. Fails if they break it, and it is a restriction.
    fn is_obeyed(&self, blocks: &[(ObjectId, ObjectId)]) -> Result<bool, Refusal> {
        let blocking = |attacker: ObjectId, among: &[ObjectId]| {
            blocks.iter().filter(|(blocker, blocked)| *blocked == attacker && among.contains(blocker)).count()
        };
        match self {
            BlockLimit::AtMostOf(among, most) => {
                let count = among.iter().filter(|it| blocks.iter().any(|(blocker, _)| blocker == *it)).count();
                require(count <= *most, Refusal::TooMany(*most)).map(|()| false)
            }
            BlockLimit::OnlyWith(creature, others, least) => {
                let is_blocking = |it: &&ObjectId| blocks.iter().any(|(blocker, _)| blocker == *it);
                let has_company = others.iter().filter(is_blocking).count() >= *least;
                require(has_company || !is_blocking(&creature), Refusal::LacksCompany).map(|()| false)
            }
            BlockLimit::OnlyByAll(attacker, all) => {
                let is_unblocked = blocks.iter().all(|(_, blocked)| blocked != attacker);
                require(is_unblocked || blocking(*attacker, all) == all.len(), Refusal::NotAllBlock).map(|()| false)
            }
            BlockLimit::MustBeBlockedBy { attacker, among, least, most } => {
                Ok((*least..=*most).contains(&blocking(*attacker, among)))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockOption {
    pub creature: ObjectId,
    /// What it can block, in order of id, with the number of requirements that this obeys.
    pub attackers: Vec<(ObjectId, u32)>,
    /// How many of those requirements are only that it block, which its first block obeys (CR 509.1c).
    #[serde(default)]
    pub must_block: u32,
    /// How many more attackers than one it can block.
    pub extra: u32,
    pub not_alone: bool,
    /// The mana that its blocking costs.
    pub cost: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attacker {
    pub creature: ObjectId,
    /// If it is blocked at all, by how many.
    pub min_blockers: u32,
    pub max_blockers: u32,
    /// The number of requirements that it be blocked.
    pub must_be_blocked: u32,
}

impl Blockers {
    pub fn option(&self, creature: ObjectId) -> Option<&BlockOption> {
        self.options.get(self.options.binary_search_by_key(&creature, |option| option.creature).ok()?)
    }

    pub fn attacker(&self, creature: ObjectId) -> Option<&Attacker> {
        self.attackers.get(self.attackers.binary_search_by_key(&creature, |attacker| attacker.creature).ok()?)
    }

    pub fn check(&self, blocks: &[(ObjectId, ObjectId)]) -> Result<(), Refusal> {
        require(self.requirements_obeyed(blocks)? >= self.requirements_obeyed(&self.default)?, Refusal::MustBlock)
    }

    pub fn cost(&self, blocks: &[(ObjectId, ObjectId)]) -> u32 {
        let blockers = times_each(blocks.iter().map(|(blocker, _)| *blocker)).into_keys();
        blockers.filter_map(|blocker| self.option(blocker)).fold(0, |total, option| total.saturating_add(option.cost))
    }

    /// Fails if the blocks break a restriction.
    pub(crate) fn requirements_obeyed(&self, blocks: &[(ObjectId, ObjectId)]) -> Result<u32, Refusal> {
        all_different(blocks.iter())?;
        let blockers = times_each(blocks.iter().map(|(blocker, _)| *blocker));
        let most = self.at_most.unwrap_or(usize::MAX);
        require(blockers.len() <= most, Refusal::TooMany(most))?;
        for (blocker, count) in &blockers {
            let option = self.option(*blocker).ok_or(Refusal::NotOffered)?;
            require(*count - 1 <= option.extra, Refusal::BlocksTooMany)?;
            require(!option.not_alone || blockers.len() > 1, Refusal::Alone)?;
        }
        require(self.cost(blocks) <= self.budget, Refusal::CantAffordBlock)?;
        let (mut obeyed, mut counted) = (0, std::collections::BTreeSet::new());
        for (blocker, attacker) in blocks {
            let option = self.option(*blocker).ok_or(Refusal::NotOffered)?;
            let place = option.attackers.binary_search_by_key(attacker, |(id, _)| *id).or(Err(Refusal::NotOffered))?;
            let count = option.attackers[place].1;
            let is_first = count > 0 && counted.insert(*blocker);
            obeyed += if is_first { count } else { count.saturating_sub(option.must_block) };
        }
        for limit in &self.limits {
            obeyed += u32::from(limit.is_obeyed(blocks)?);
        }
        for (attacker, count) in blockers_on_each(blocks) {
            let attacker = self.attacker(attacker).ok_or(Refusal::NotOffered)?;
            require(count >= attacker.min_blockers, Refusal::TooFewBlockers(attacker.min_blockers))?;
            require(count <= attacker.max_blockers, Refusal::TooManyBlockers(attacker.max_blockers))?;
            obeyed += attacker.must_be_blocked;
        }
        Ok(obeyed)
    }

    /// The nearest legal blocks: those that are required, and those of `wanted` that still fit.
    pub fn mend(&self, wanted: &[(ObjectId, ObjectId)]) -> Vec<(ObjectId, ObjectId)> {
        if self.check(wanted).is_ok() {
            return wanted.to_vec();
        }
        let free = wanted.iter().filter(|(blocker, _)| self.default.iter().all(|(forced, _)| forced != blocker));
        let counts = blockers_on_each(&self.default.iter().chain(free.clone()).copied().collect::<Vec<_>>());
        let fits = |attacker: ObjectId| {
            let limits = self.attacker(attacker);
            limits.is_some_and(|limits| (limits.min_blockers..=limits.max_blockers).contains(&counts[&attacker]))
        };
        let mut blocks: Vec<_> =
            self.default.iter().chain(free.filter(|(_, attacker)| fits(*attacker))).copied().collect();
        while !self.limits.is_empty() && blocks.len() > self.default.len() && self.check(&blocks).is_err() {
            blocks.pop();
        }
        if self.check(&blocks).is_ok() { blocks } else { self.default.clone() }
    }

    pub(super) fn random_blocks(&self, rng: &mut impl Rng) -> Vec<(ObjectId, ObjectId)> {
        let mut block = |option: &BlockOption| {
            Some((option.creature, option.attackers.get(rng.random_range(0..=option.attackers.len()))?.0))
        };
        self.mend(&self.options.iter().filter_map(&mut block).collect::<Vec<_>>())
    }
}

fn blockers_on_each(blocks: &[(ObjectId, ObjectId)]) -> BTreeMap<ObjectId, u32> {
    times_each(blocks.iter().map(|(_, attacker)| *attacker))
}

fn times_each(creatures: impl Iterator<Item = ObjectId>) -> BTreeMap<ObjectId, u32> {
    let mut counts = BTreeMap::new();
    creatures.for_each(|creature| *counts.entry(creature).or_default() += 1);
    counts
}
