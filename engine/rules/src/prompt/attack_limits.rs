//! Restrictions and requirements that tie one attacker to the others (CR 508.1c-d).

use serde::{Deserialize, Serialize};

use super::{Attackers, Refusal, require};
use crate::{Entity, ObjectId};

type Attack = (ObjectId, Entity);

/// The most work that the search does, in attacks looked at. Past it the best attack so far stands.
const WORK_LIMIT: usize = 200_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AttackLimits {
    /// The most creatures that can attack each of these.
    pub at_most_on: Vec<(Entity, usize)>,
    /// These can attack only if nothing else does.
    pub only_alone: Vec<ObjectId>,
    /// Each creature can attack only if so many of those do.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only_with: Vec<(ObjectId, Vec<ObjectId>, usize)>,
    /// If one of these attacks, each of those is required to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub if_one_attacks: Vec<(Vec<ObjectId>, Vec<ObjectId>)>,
    /// How many requirements on its own creature each attack obeys, in order.
    pub requirements: Vec<(Attack, u32)>,
    /// Each is a requirement that one of these creatures attack one of those.
    pub wanted: Vec<(Vec<ObjectId>, Vec<Entity>)>,
    /// An attack that obeys as many requirements as can be. Any answer must obey as many.
    pub default: Vec<Attack>,
}

impl AttackLimits {
    fn obeyed_by(&self, attack: Attack) -> u32 {
        self.requirements.binary_search_by_key(&attack, |(it, _)| *it).map_or(0, |place| self.requirements[place].1)
    }

    fn wanted_obeyed(&self, attacks: &[Attack]) -> u32 {
        let is_obeyed = |(creatures, defenders): &&(Vec<ObjectId>, Vec<Entity>)| {
            attacks.iter().any(|(creature, whom)| defenders.contains(whom) && creatures.contains(creature))
        };
        self.wanted.iter().filter(is_obeyed).count() as u32
    }

    fn obeyed(&self, attacks: &[Attack]) -> u32 {
        attacks.iter().map(|attack| self.obeyed_by(*attack)).sum::<u32>() + self.wanted_obeyed(attacks)
    }

    fn check_restrictions(&self, attacks: &[Attack]) -> Result<(), Refusal> {
        for (defender, most) in &self.at_most_on {
            require(
                attacks.iter().filter(|(_, whom)| whom == defender).count() <= *most,
                Refusal::TooManyOnOne(*most),
            )?;
        }
        require(attacks.len() < 2 || attacks.iter().all(|(it, _)| !self.only_alone.contains(it)), Refusal::NotAlone)
    }

    /// One of the attackers that lacks the others which it needs.
    fn without_company(&self, attacks: &[Attack]) -> Option<ObjectId> {
        let is_attacking = |it: &&ObjectId| attacks.iter().any(|(creature, _)| creature == *it);
        let mut needs = self.only_with.iter().filter(|(creature, ..)| is_attacking(&creature));
        needs.find(|(_, others, least)| others.iter().filter(is_attacking).count() < *least).map(|(it, ..)| *it)
    }

    pub(super) fn check(&self, attacks: &[Attack]) -> Result<(), Refusal> {
        self.check_restrictions(attacks)?;
        require(self.without_company(attacks).is_none(), Refusal::LacksCompany)?;
        require(self.obeyed(attacks) >= self.obeyed(&self.default), Refusal::MustAttack)
    }

    /// Those of the attacks that break no restriction, the required ones first.
    pub(super) fn trim(&self, mut wanted: Vec<Attack>) -> Vec<Attack> {
        wanted.sort_by_key(|attack| std::cmp::Reverse(self.obeyed_by(*attack)));
        let mut kept = Vec::new();
        for attack in wanted {
            kept.push(attack);
            if self.check_restrictions(&kept).is_err() {
                kept.pop();
            }
        }
        while let Some(alone) = self.without_company(&kept) {
            kept.retain(|(creature, _)| *creature != alone);
        }
        kept
    }
}

impl Attackers {
    /// Takes on the limits, and finds the attack that obeys the most requirements.
    pub(crate) fn limit(&mut self, mut limits: AttackLimits) {
        limits.requirements.sort_unstable();
        limits.default = self.most_obedient(&limits);
        for _ in 0..limits.if_one_attacks.len() {
            if let Some(more) = self.once_attacking(&limits, &limits.default) {
                limits.default = more.default;
            }
        }
        for option in &mut self.options {
            option.must &= limits.default.iter().any(|(creature, _)| *creature == option.creature);
        }
        self.limits = Some(Box::new(limits));
    }

    /// The limits with the requirements that these attacks bring about, if there are any.
    pub(super) fn once_attacking(&self, limits: &AttackLimits, attacks: &[Attack]) -> Option<AttackLimits> {
        let due = limits.if_one_attacks.iter().filter(|(first, _)| attacks.iter().any(|(it, _)| first.contains(it)));
        let due: Vec<&Vec<ObjectId>> = due.map(|(_, others)| others).collect();
        due.first()?;
        let mut more = limits.clone();
        for ((creature, _), count) in &mut more.requirements {
            *count += due.iter().filter(|others| others.contains(creature)).count() as u32;
        }
        more.default = self.most_obedient(&more);
        Some(more)
    }

    /// The same with only these creatures, which all must attack if that costs nothing.
    pub(crate) fn with_chosen(&self, chosen: &[Attack]) -> Attackers {
        let mut rest = self.clone();
        rest.options.retain(|option| chosen.iter().any(|(creature, _)| *creature == option.creature));
        rest.options.iter_mut().for_each(|option| option.must = option.defenders.iter().any(|(_, cost)| *cost == 0));
        if let Some(limits) = rest.limits.take() {
            let free = rest.options.iter().flat_map(|option| {
                option.defenders.iter().filter(|(_, cost)| *cost == 0).map(|(whom, _)| (option.creature, *whom))
            });
            let requirements = free.map(|attack| (attack, limits.obeyed_by(attack) + 1)).collect();
            rest.limit(AttackLimits { requirements, ..*limits });
        }
        rest
    }

    /// Depth first, with a list for a stack, as a board may be very wide. Nobody has to pay a cost (CR 508.1d).
    fn most_obedient(&self, limits: &AttackLimits) -> Vec<Attack> {
        let needs_company = !limits.only_with.is_empty() || self.options.iter().any(|option| option.not_alone);
        let mut slots: Vec<Vec<(Option<Attack>, u32)>> = Vec::new();
        for option in &self.options {
            let free = option.defenders.iter().filter(|(_, cost)| *cost == 0).map(|(whom, _)| (option.creature, *whom));
            let useful = free.filter(|attack| needs_company || limits.obeyed(&[*attack]) > 0);
            let mut choices = vec![(None, 0)];
            choices.extend(useful.map(|attack| (Some(attack), limits.obeyed_by(attack))));
            choices.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
            slots.extend((choices.len() > 1).then_some(choices));
        }
        slots.sort_by_key(|choices| std::cmp::Reverse(choices[0].1));
        // What each slot and those after it could obey at most.
        let mut most = vec![limits.wanted.len() as u32; slots.len() + 1];
        for (place, choices) in slots.iter().enumerate().rev() {
            most[place] = most[place + 1] + choices[0].1;
        }
        let mut best = (0, Vec::new());
        let (mut path, mut next, mut work): (Vec<usize>, usize, usize) = (Vec::new(), 0, 0);
        while work < WORK_LIMIT && best.0 < most[0] {
            work += path.len() + 1;
            let taken = || path.iter().zip(&slots).map(|(choice, choices)| choices[*choice]);
            let attacks: Vec<Attack> = taken().filter_map(|(attack, _)| attack).collect();
            let own: u32 = taken().map(|(_, count)| count).sum();
            let is_allowed = attacks.len() <= self.most() && limits.check_restrictions(&attacks).is_ok();
            let obeyed = own + limits.wanted_obeyed(&attacks);
            let has_company = || !self.is_wrongly_alone(&attacks) && limits.without_company(&attacks).is_none();
            if is_allowed && obeyed > best.0 && has_company() {
                best = (obeyed, attacks);
            }
            let is_open = is_allowed && own + most[path.len()] > best.0;
            if is_open && slots.get(path.len()).is_some_and(|choices| next < choices.len()) {
                path.push(std::mem::take(&mut next));
            } else if let Some(last) = path.pop() {
                next = last + 1;
            } else {
                break;
            }
        }
        best.1
    }
}
