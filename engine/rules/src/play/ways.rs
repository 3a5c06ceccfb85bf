//! The ways in which a card may be cast: from where, and for what (CR 601.3, 118.9).

use std::sync::Arc;

use rummage_model::{
    AbilityKind, Body, CardType, Casting, Choice, Clause, Continuous, Cost, Effect, Keyword, Layout, Permission, Price,
    Rule, Target, Word, Zone,
};

use super::costs::Charge;
use super::targets::Aim;
use crate::mana::{Spend, Wallet};
use crate::query::InForce;
use crate::state::{CastRecord, Context, ExileAfter, Key, Object, Scope};
use crate::{Game, ObjectId, PlayerId};

/// An X beyond this is not tried when looking for one that gives a spell a target.
const X_TRIED: u32 = 20;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Way {
    /// The alternative cost's name.
    pub name: Option<Word>,
    pub cost: Vec<Cost>,
    pub body: Option<Body>,
    pub exile: ExileAfter,
    pub any_mana: bool,
    /// The permission that this uses up for the turn.
    pub uses: Option<Key>,
    /// A table tool set the cost, so nothing is added to it.
    pub by_hand: bool,
}

pub(super) fn casting_abilities(spell: &Object) -> impl Iterator<Item = &Casting> {
    spell.now.abilities().filter_map(|ability| match &ability.kind {
        AbilityKind::Casting(casting) => Some(&**casting),
        _ => None,
    })
}

/// What the spell will do. An Aura only targets (CR 303.4a).
pub(super) fn bodies(spell: &Object, way: &Way) -> Vec<Body> {
    if let Some(body) = &way.body {
        return vec![body.clone()];
    }
    let enchant = spell.now.enchants().take(usize::from(spell.now.is_aura())).map(|host| {
        let targets = vec![Target { choice: Choice::one(host.clone()), divided: None }];
        Body::Plain(Arc::new(Clause { targets, effect: Effect::NOTHING }))
    });
    let spells = spell.now.abilities().filter_map(|ability| match &ability.kind {
        AbilityKind::Spell(body) => Some(body.clone()),
        _ => None,
    });
    enchant.chain(spells).collect()
}

/// Which faces of the card can be played: the front, and perhaps the back.
pub(super) fn playable_faces(card: &Object) -> &'static [bool] {
    let two = matches!(card.layout(), Layout::Split | Layout::Adventure | Layout::ModalDoubleFaced);
    // CR 715.3d
    if two && card.on_adventure.is_none() { &[false, true] } else { &[false] }
}

impl Game {
    /// One face of the card, as the spell that it would be. It keeps the card's id.
    pub(super) fn prospective(&self, player: PlayerId, card: &Object, back: bool) -> Object {
        let mut spell = Object { id: card.id, ..card.successor(Zone::Stack) };
        if back || card.layout() == Layout::Split {
            spell.show_face(back);
        }
        spell.set_controller(player);
        spell.cast = Some(Arc::new(CastRecord { from: Some(card.zone), ..CastRecord::default() }));
        self.grant_spell_keywords(&mut spell);
        spell
    }

    /// "Spells you cast have convoke" matters before the spell is there for the layers to find.
    fn grant_spell_keywords(&self, spell: &mut Object) {
        for entry in &self.index().spell_modifiers {
            let scope = Scope::of(self.object(entry.source));
            for effect in entry.ability.effects.iter().filter(|_| self.allows(&entry.ability.condition, scope)) {
                if let Continuous::Modify(group, changes) = effect
                    && self.describes(group, spell, scope)
                {
                    changes
                        .iter()
                        .filter_map(|change| self.modification(change, scope))
                        .for_each(|it| it.apply(&mut spell.now));
                }
            }
        }
    }

    /// The permissions to play cards from elsewhere that the player has and has not used up.
    pub(super) fn permissions(&self, player: PlayerId) -> Vec<InForce<'_, Rule>> {
        let mut found =
            self.rules(&[], |rule, scope| matches!(rule, Rule::MayPlay(it) if self.includes(&it.who, player, scope)));
        found.retain(|rule| !self.turn.used.contains(&rule.key));
        found
    }

    /// Those that cover this face of a card where it is, each with its key if it can be used only once a turn.
    pub(super) fn permissions_for<'a>(
        &self,
        card: &Object,
        face: &Object,
        permissions: &[InForce<'a, Rule>],
    ) -> Vec<(&'a Permission, Option<Key>)> {
        if permissions.is_empty() {
            return Vec::new();
        }
        let in_place = Object {
            zone: card.zone,
            now: crate::state::Characteristics { controller: card.owner, ..face.now.clone() },
            ..face.clone()
        };
        let covering = permissions.iter().filter_map(|rule| match rule.effect {
            Rule::MayPlay(it) if self.describes(&it.cards, &in_place, rule.scope) => {
                Some((&**it, it.once_each_turn.then_some(rule.key)))
            }
            _ => None,
        });
        covering.collect()
    }

    /// Whether the rules themselves let the player play the card from where it is.
    pub(super) fn is_at_hand(&self, player: PlayerId, card: &Object) -> bool {
        match card.zone {
            Zone::Hand => card.owner == player,
            // CR 903.8
            Zone::Command => card.owner == player && card.commander.is_some(),
            Zone::Exile => card.on_adventure == Some(player),
            Zone::Library | Zone::Battlefield | Zone::Graveyard | Zone::Stack => false,
        }
    }

    /// Every way that something allows, whether or not it can be paid for.
    pub(super) fn ways_to_cast(&self, card: &Object, spell: &Object, permissions: &[InForce<Rule>]) -> Vec<Way> {
        let player = spell.controller();
        let mut ways = Vec::new();
        if self.is_at_hand(player, card) {
            ways.extend(self.ways_given(spell, Way::default(), false));
        }
        for (permission, uses) in self.permissions_for(card, spell, permissions).into_iter().filter(|(it, _)| it.spells)
        {
            let exile = if permission.exile_after { ExileAfter::InsteadOfGraveyard } else { ExileAfter::Never };
            ways.extend(self.ways_given(
                spell,
                Way { exile, any_mana: permission.any_mana, uses, ..Way::default() },
                permission.free,
            ));
        }
        if card.owner == player {
            ways.extend(self.alternatives(spell, Some(card.zone), &Way::default()));
        }
        let mut different: Vec<Way> = Vec::new();
        ways.sort_by_key(|way| way.uses.is_some());
        for way in ways {
            if !different.iter().any(|other| Way { uses: other.uses, ..way.clone() } == *other) {
                different.push(way);
            }
        }
        different
    }

    /// The ways that follow from being allowed to cast it. Only one alternative cost applies (CR 118.9a).
    pub(super) fn ways_given(&self, spell: &Object, base: Way, free: bool) -> Vec<Way> {
        if free {
            return vec![base];
        }
        // CR 118.6: no mana cost can't be paid.
        let usual = spell.now.face.cost.iter().map(|cost| Way { cost: vec![Cost::Mana(cost.clone())], ..base.clone() });
        usual.chain(self.alternatives(spell, None, &base)).collect()
    }

    fn alternatives(&self, spell: &Object, from: Option<Zone>, base: &Way) -> Vec<Way> {
        let alternatives = casting_abilities(spell).filter_map(|casting| match casting {
            Casting::Alternative(it) if it.from == from && self.allows(&it.condition, Scope::of(spell)) => Some(it),
            _ => None,
        });
        let way = |it: &rummage_model::Alternative| Way {
            name: Some(it.name),
            cost: it.cost.clone(),
            body: it.body.clone(),
            exile: if it.exile_after { ExileAfter::Always } else { base.exile },
            ..base.clone()
        };
        alternatives.map(|it| way(it)).collect()
    }

    /// CR 117.1a, 702.8
    pub(super) fn has_timing(&self, spell: &Object) -> bool {
        let player = spell.controller();
        spell.now.is(CardType::Instant)
            || spell.now.has(Keyword::Flash)
            || self.is_sorcery_time(player)
            || self.any_rule(&[spell], |rule, scope| {
                matches!(rule, Rule::Flash { who, spells } if self.includes(who, player, scope) && self.describes(spells, spell, scope))
            })
    }

    /// CR 307.1
    pub(super) fn is_sorcery_time(&self, player: PlayerId) -> bool {
        self.is_active(player) && self.turn.step.is_main() && self.stack.is_empty()
    }

    /// CR 702.61
    pub(super) fn is_split_second(&self) -> bool {
        self.stack.iter().any(|id| self.object(*id).now.has(Keyword::SplitSecond))
    }

    /// CR 601.3
    pub(super) fn is_forbidden(&self, spell: &Object) -> bool {
        let unmet =
            |casting: &Casting| matches!(casting, Casting::Only(condition) if !self.holds(condition, Scope::of(spell)));
        spell.now.is(CardType::Land)
            || casting_abilities(spell).any(unmet)
            || self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::CantCast { who, spells }
                    if self.includes(who, spell.controller(), scope) && self.describes(spells, spell, scope))
            })
    }

    /// CR 601.2f, with the optional costs already chosen.
    pub(super) fn charge_for<'a>(&self, spell: &'a Object, way: &Way, optional: &[Cost]) -> Charge<'a> {
        let costs = [&way.cost, optional].concat();
        let mut charge =
            Charge { any_mana: way.any_mana, ..Charge::new(spell.controller(), costs, Spend::Cast(spell)) };
        if way.by_hand {
            return charge;
        }
        for casting in casting_abilities(spell) {
            if let Casting::Additional(cost) = casting {
                charge.costs.extend(cost.iter().cloned());
            }
        }
        // CR 903.8
        let from_command = spell.cast.as_ref().is_some_and(|cast| cast.from == Some(Zone::Command));
        if let Some(commander) = spell.commander.filter(|_| from_command) {
            let tax = self.commanders[usize::from(commander.0)].tax();
            charge.costs.push(Cost::Mana(rummage_model::ManaCost::generic(tax)));
        }
        let rules = self
            .rules(&[spell], |rule, scope| matches!(rule, Rule::SpellsCost(it, _) if self.describes(it, spell, scope)));
        charge.prices = rules.iter().filter_map(|rule| self.price_of(rule, spell.id, spell.controller())).collect();
        charge
    }

    pub(super) fn price_of(&self, rule: &InForce<Rule>, subject: ObjectId, payer: PlayerId) -> Option<(Price, u32)> {
        let (Rule::SpellsCost(_, price) | Rule::AbilitiesCost { price, .. }) = rule.effect else { return None };
        let (Price::More(_, times) | Price::Less(_, times)) = price;
        Some((price.clone(), self.quantity(times, rule.scope.acting(payer).receiving(subject))))
    }

    /// The least and the largest X for which the charge can be paid and the targets chosen; 0 if it has no X.
    pub(super) fn workable_x(
        &self,
        charge: &Charge,
        bodies: &[Body],
        aim: Aim,
        cx: &Context,
        wallet: &Wallet,
    ) -> Option<(u32, u32)> {
        let has_targets = |cx: &Context| bodies.iter().all(|body| self.can_choose_for(body, aim, cx));
        if !charge.has_x() {
            return (self.can_pay(charge, cx.scope(), wallet) && has_targets(cx)).then_some((0, 0));
        }
        let most = self.largest_x(charge, cx.scope(), wallet)?;
        let works = |x: &u32| has_targets(&Context { x: Some(*x as i32), ..cx.clone() });
        let least = (0..=most.min(X_TRIED)).find(works)?;
        Some((least, std::iter::once(most).chain((least..=most.min(X_TRIED)).rev()).find(works)?))
    }

    pub(super) fn can_complete(&self, spell: &Object, way: &Way, optional: &[Cost], wallet: &Wallet) -> bool {
        let aim = Aim { source: spell, itself: Some(spell.id) };
        let cx = Context::new(spell.id, spell.controller());
        self.workable_x(&self.charge_for(spell, way, optional), &bodies(spell, way), aim, &cx, wallet).is_some()
    }

    /// The faces and ways in which an effect lets the player cast the card at once, whatever its timing (CR 608.2g).
    pub(crate) fn faces_to_cast_now(
        &self,
        player: PlayerId,
        card: ObjectId,
        free: bool,
        exile_after: bool,
    ) -> Vec<(bool, Way)> {
        let (card, wallet) = (self.object(card), self.wallet(player));
        if !card.present || matches!(card.zone, Zone::Battlefield | Zone::Stack) || self.is_split_second() {
            return Vec::new();
        }
        let exile = if exile_after { ExileAfter::InsteadOfGraveyard } else { ExileAfter::Never };
        let mut found = Vec::new();
        for back in playable_faces(card) {
            let spell = self.prospective(player, card, *back);
            let ways = self.ways_given(&spell, Way { exile, ..Way::default() }, free).into_iter();
            found.extend(
                ways.filter(|way| !self.is_forbidden(&spell) && self.can_complete(&spell, way, &[], &wallet))
                    .map(|way| (*back, way)),
            );
        }
        found
    }
}
