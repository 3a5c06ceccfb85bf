//! A quick look at what a player has to play with. It settles most offers without planning a payment, and leaves
//! the rest to the long way.

use rummage_model::{
    Activated, Amount, Casting, Continuous, Cost, CostModifier, Face, Filter, Group, ManaCost, ManaSymbol, Rule,
    Timing, Zone,
};

use super::options::playable_faces;
use crate::mana::{ManaDue, MaxMana};
use crate::state::{AbilityCategory, AbilitySummary, Object, Scope, eases_casting, may_lower};
use crate::{Game, PlayerId};

pub(super) struct CastingBounds {
    /// A spell that is slow by itself might be castable now.
    any_time: bool,
    /// The most generic mana that effects take off a spell. `None` if they may do more than that.
    discount: Option<u32>,
    /// No effect forbids an ability or changes its cost.
    abilities_as_printed: bool,
    max_mana: MaxMana,
    /// How many of their permanents can certainly be tapped for mana.
    plain_sources: u32,
}

fn is_plain_source(source: &Object) -> bool {
    source.is_permanent() && !source.ready_mana().is_empty()
}

/// How much it is, if it is all generic.
fn generic(cost: &ManaCost) -> Option<u32> {
    cost.symbols().all(|symbol| matches!(symbol, ManaSymbol::Generic(_))).then(|| cost.mana_value())
}

/// The most generic mana that it takes off, if that is all that it does for the payer.
fn discount(cost_modifier: &CostModifier) -> Option<u32> {
    match cost_modifier {
        CostModifier::More(..) | CostModifier::AtLeast(_) => Some(0),
        CostModifier::Extra(costs) => (!costs.iter().any(may_lower)).then_some(0),
        CostModifier::Less(mana, Amount::Is(times)) => Some(generic(mana)?.saturating_mul(times.unsigned_abs())),
        CostModifier::Less(..) | CostModifier::LessToOne(..) | CostModifier::LessColored(..) => None,
    }
}

/// Whether the group could hold a spell of the player's, or the card that it is cast from.
fn may_be_of(group: &Group, player: PlayerId, scope: Scope) -> bool {
    match group {
        Group::Permanents(_) => false,
        Group::Spells(filters) => scope.you == player || !filters.contains(&Filter::ControlledBy(Group::You)),
        Group::Among(group, _) => may_be_of(group, player, scope),
        Group::Union(groups) => groups.iter().any(|group| may_be_of(group, player, scope)),
        _ => true,
    }
}

impl CastingBounds {
    /// Settles nothing.
    pub const UNKNOWN: CastingBounds = CastingBounds {
        any_time: true,
        discount: None,
        abilities_as_printed: false,
        max_mana: MaxMana::UNKNOWN,
        plain_sources: 0,
    };

    /// `sources` are the objects whose abilities the player might activate.
    pub fn of(game: &Game, player: PlayerId, sources: &[&Object]) -> CastingBounds {
        let mut casting_bounds = CastingBounds {
            any_time: game.is_sorcery_time(player),
            discount: Some(0),
            abilities_as_printed: true,
            max_mana: game.max_mana_of_pool(player),
            plain_sources: 0,
        };
        for source in sources {
            casting_bounds.max_mana = casting_bounds.max_mana.and(MaxMana::of_object(source));
            casting_bounds.plain_sources += u32::from(source.controller() == player && is_plain_source(source));
        }
        game.each_rule(|rule, scope| casting_bounds.allow_for(rule, scope, game, player));
        for entry in &game.index().modifiers {
            let eases = |effect: &Continuous| {
                matches!(effect, Continuous::Modify(group, changes)
                    if may_be_of(group, player, Scope::of(game.object(entry.source))) && changes.iter().any(eases_casting))
            };
            if entry.ability.effects.iter().any(eases) {
                (casting_bounds.any_time, casting_bounds.discount) = (true, None);
            }
        }
        if game.has_mana_bonuses() {
            casting_bounds.max_mana = MaxMana::UNKNOWN;
        }
        casting_bounds
    }

    fn allow_for(&mut self, rule: &Rule, scope: Scope, game: &Game, player: PlayerId) {
        let binds = |who: &Group| game.includes(who, player, scope);
        match rule {
            Rule::Flash { who, .. } if binds(who) => self.any_time = true,
            Rule::MayPlay(it) | Rule::OtherCost(it) if binds(&it.who) => {
                let terms = &it.terms;
                self.any_time |= terms.timing == Timing::AsInstant;
                if terms.cost.is_some()
                    || terms.any_mana
                    || terms.any_color
                    || terms.spends.is_some()
                    || terms.transformed
                    || terms.extra.iter().any(may_lower)
                {
                    self.discount = None;
                }
            }
            Rule::SpellsGet(spells, changes)
                if may_be_of(spells, player, scope) && changes.iter().any(eases_casting) =>
            {
                (self.any_time, self.discount) = (true, None);
            }
            Rule::SpellsCost(spells, cost_modifier) if may_be_of(spells, player, scope) => {
                self.discount = self.discount.zip(discount(cost_modifier)).map(|(all, more)| all.saturating_add(more));
            }
            Rule::PaysLifeFor(who, _) | Rule::SpendsAsAny { who, .. } | Rule::SpendsAsAnyColor { who, .. }
                if binds(who) =>
            {
                (self.discount, self.abilities_as_printed) = (None, false);
            }
            Rule::AbilitiesCost { who, cost_modifier, .. } if binds(who) => {
                self.abilities_as_printed = false;
                // A filter that costs nothing is a source without end.
                if matches!(cost_modifier, CostModifier::Less(..)) {
                    self.max_mana = MaxMana::UNKNOWN;
                }
            }
            Rule::CantActivate { .. } | Rule::Cant(_, rummage_model::Forbidden::BecomeTapped) => {
                self.abilities_as_printed = false
            }
            Rule::SpendsAs(who, _) if binds(who) => (self.discount, self.abilities_as_printed) = (None, false),
            Rule::Activating(which, change) if binds(&which.who) => {
                self.abilities_as_printed = false;
                if matches!(change, rummage_model::ActivationChange::Costs(CostModifier::Less(..))) {
                    self.max_mana = MaxMana::UNKNOWN;
                }
            }
            _ => {}
        }
    }

    fn could_pay<'a>(&self, costs: impl Iterator<Item = &'a ManaCost>, tax: u32, discount: u32) -> bool {
        let mut mana_due = ManaDue::default();
        mana_due.add_generic(tax);
        costs.for_each(|cost| mana_due.add(cost, 1, 0));
        mana_due.reduce_generic(discount);
        self.max_mana.may_cover(&mana_due)
    }

    /// If not, that face of the card certainly can't be cast now.
    pub fn could_cast(&self, game: &Game, card: &Object, face: &Face) -> bool {
        let has =
            |sort| card.now.may_have(sort) || (playable_faces(card).len() > 1 && AbilitySummary::of(face).has(sort));
        if !self.any_time && !has(AbilityCategory::Fast) {
            return false;
        }
        let Some(discount) = self.discount.filter(|_| !has(AbilityCategory::Cheaper)) else { return true };
        // An ability of its own may change how the tax is paid.
        let commander = card.commander.filter(|_| card.zone == Zone::Command && !has(AbilityCategory::Ruling));
        let tax = commander.map_or(0, |it| game.commanders[usize::from(it.0)].tax());
        let mut alternatives = face.abilities.iter().filter_map(|ability| match &ability.kind {
            rummage_model::AbilityKind::Casting(it) if let Casting::Alternative(it) = &**it => Some(&it.cost),
            _ => None,
        });
        self.could_pay(face.cost.iter(), tax, discount)
            || alternatives.any(|cost| self.could_pay(mana_of(cost), tax, discount))
    }

    /// Whether the ability can be activated, if a quick look tells.
    pub fn can_activate(&self, player: PlayerId, source: &Object, ability: &Activated) -> Option<bool> {
        self.abilities_as_printed.then_some(())?;
        let others = self.plain_sources.saturating_sub(is_plain_source(source).into());
        let is_paid = match &ability.cost[..] {
            [Cost::Tap] => true,
            [Cost::Mana(mana), Cost::Tap] if generic(mana).is_some_and(|mana| mana <= others) => true,
            costs if !costs.iter().any(may_lower) && !self.could_pay(mana_of(costs), 0, 0) => return Some(false),
            _ => false,
        };
        let is_ready = source.zone == ability.zone
            && source.controller() == player
            && !source.tapped
            && !source.is_summoning_sick();
        (is_paid && is_ready && ability.limits.is_empty() && ability.is_mana()).then_some(true)
    }
}

fn mana_of(costs: &[Cost]) -> impl Iterator<Item = &ManaCost> {
    costs.iter().filter_map(|cost| if let Cost::Mana(mana) = cost { Some(mana) } else { None })
}
