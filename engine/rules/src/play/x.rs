//! The values of X for which a spell or ability can be completed: paid for, aimed, and legal (CR 107.3, 601.2b).

use std::borrow::Cow;
use std::collections::BTreeSet;

use rummage_model::{Body, Cost};

use super::costs::picks_by_x;
use super::options::CastingOption;
use super::targets::TargetingSource;
use super::total_cost::TotalCost;
use crate::mana::ManaSources;
use crate::state::{Context, Object};
use crate::{Game, ObjectId};

/// Each X up to this is tried. Past it, those that some object in the game has as a number of its own.
pub(super) const SMALL_X: u32 = 20;

/// How a spell is being cast.
#[derive(Clone, Copy)]
pub(super) struct Cast<'a> {
    pub card: ObjectId,
    pub option: &'a CastingOption,
    /// The optional costs that have been chosen.
    pub optional: &'a [Cost],
}

/// A spell or an ability, before its X and its targets are chosen.
#[derive(Clone, Copy)]
pub(super) struct Attempt<'a> {
    pub total_cost: &'a TotalCost<'a>,
    pub bodies: &'a [Body],
    pub aim: TargetingSource<'a>,
    pub cx: &'a Context,
    pub mana_sources: &'a ManaSources,
    pub cast: Option<Cast<'a>>,
}

impl Attempt<'_> {
    fn context(&self, x: Option<u32>) -> Cow<'_, Context> {
        x.map_or(Cow::Borrowed(self.cx), |x| Cow::Owned(Context { x: Some(x as i32), ..self.cx.clone() }))
    }

    /// Where X picks what is paid with, a smaller one need not be easier to pay.
    fn is_uneven(&self) -> bool {
        self.total_cost.costs.iter().any(picks_by_x)
    }
}

impl Game {
    pub(super) fn can_pay_with_x(&self, attempt: Attempt, x: Option<u32>) -> bool {
        // The mana value goes by X, and costs and the terms of mana may go by that.
        let spell = attempt.cast.zip(x).map(|(cast, x)| (cast, attempt.aim.source.with_x(x)));
        // Only where targets matter does a spell have any before they are chosen.
        let aimed = attempt.cast.filter(|_| attempt.aim.source.stacked.is_some()).and_then(|cast| {
            let spell = spell.as_ref().map_or(attempt.aim.source, |(_, spell)| spell);
            Some((cast, self.with_most_targets(spell, attempt.bodies, x)?))
        });
        let spell = aimed.or(spell);
        let mut total_cost = match &spell {
            Some((cast, spell)) => Cow::Owned(self.total_cost_for(spell, cast.option, cast.optional)),
            None => Cow::Borrowed(attempt.total_cost),
        };
        let cx = attempt.context(x);
        for cheapest in attempt.bodies.iter().filter_map(|body| self.cost_of_one_mode(body, attempt.aim, &cx)) {
            total_cost.to_mut().costs.push(cheapest);
        }
        self.can_pay(&total_cost, cx.scope(), attempt.mana_sources)
    }

    pub(super) fn is_allowed_with_x(&self, attempt: Attempt, x: Option<u32>) -> bool {
        let spell = attempt.aim.source;
        let is_legal = |cast: Cast| match x {
            None if spell.id == cast.card => self.is_legal_spell(spell, cast.option),
            _ => self.is_legal_spell(&Object { id: cast.card, ..spell.with_x(x.unwrap_or(0)) }, cast.option),
        };
        attempt.cast.is_none_or(is_legal)
            && attempt.bodies.iter().all(|body| self.can_choose_for(body, attempt.aim, &attempt.context(x)))
    }

    /// The numbers that "with mana value X" and the like could be asking for.
    fn large_numbers(&self) -> BTreeSet<u32> {
        let objects = self.all_present().map(|id| self.object(id));
        let numbers = objects.flat_map(|it| [it.mana_value(), it.now.power, it.now.toughness]);
        numbers.filter_map(|it| u32::try_from(it).ok()).filter(|it| *it > SMALL_X).collect()
    }

    /// 0 if it has no X, and `None` if it can't be completed.
    pub(super) fn least_x(&self, attempt: Attempt) -> Option<u32> {
        if !attempt.total_cost.has_x() {
            return (self.is_allowed_with_x(attempt, None) && self.can_pay_with_x(attempt, None)).then_some(0);
        }
        let (is_uneven, pays) = (attempt.is_uneven(), |x: u32| self.can_pay_with_x(attempt, Some(x)));
        let large = std::iter::once(()).filter(|()| is_uneven || pays(SMALL_X + 1)).flat_map(|()| self.large_numbers());
        let all = (u32::from(attempt.total_cost.costs.contains(&Cost::NonzeroX))..=SMALL_X).chain(large);
        let mut allowed = all.filter(|x| self.is_allowed_with_x(attempt, Some(*x)));
        if is_uneven { allowed.find(|x| pays(*x)) } else { allowed.next().filter(|x| pays(*x)) }
    }

    /// The least and the largest. One in between may still be illegal.
    pub(super) fn range_of_x(&self, attempt: Attempt) -> Option<(u32, u32)> {
        let least = self.least_x(attempt)?;
        let pays = |x: u32| self.can_pay_with_x(attempt, Some(x));
        let works = |x: &u32| self.is_allowed_with_x(attempt, Some(*x)) && pays(*x);
        let top = if attempt.is_uneven() { None } else { largest(|x| x <= least || pays(x)) };
        // The one below is for a rule about odd and even.
        if let Some(most) = top.into_iter().flat_map(|top| [top, top.saturating_sub(1).max(least)]).find(works) {
            return Some((least, most));
        }
        let known = (least..=SMALL_X).chain(self.large_numbers()).rev().find(works).unwrap_or(least);
        // "X target creatures" goes on for as long as there are more.
        Some((least, largest(|x| x <= known || works(&x))?))
    }
}

/// The largest number that is affordable, if even 0 is.
pub(crate) fn largest(mut affordable: impl FnMut(u32) -> bool) -> Option<u32> {
    let (mut good, mut step) = (affordable(0).then_some(0u32)?, 1u32);
    // Strides out, then narrows in.
    while step > 0 {
        if i32::try_from(good.saturating_add(step)).is_ok() && affordable(good + step) {
            good += step;
            step = step.saturating_mul(2);
        } else {
            step /= 2;
        }
    }
    Some(good)
}
