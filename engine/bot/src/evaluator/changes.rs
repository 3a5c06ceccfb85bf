//! What continuous effects are worth to me.

use std::collections::BTreeMap;

use rummage_model::{AbilityKind, CardType, Change, Continuous, Duration, Group, Keyword, Keywords, Rule, Step, Zone};
use rummage_rules::{Entity, SeenObject};

use super::worth::{keyword_worth, size_worth};
use super::{CARD, Evaluator, Scope, Thing, is_creature, life_loss};
use crate::combat::{Boost, outlook};

impl<'a> Evaluator<'a> {
    pub(super) fn continuous(&self, effect: &Continuous, duration: &Duration, scope: &mut Scope<'a>) -> f32 {
        let span = match duration {
            Duration::Forever | Duration::While(_) | Duration::WhileThisRemains => 1.0,
            Duration::UntilYourNextTurn | Duration::UntilEndOfYourNextTurn | Duration::DuringNextTurnOf(_) => 0.3,
            Duration::DuringThatCombat | Duration::DuringThatTurn => 0.1,
            Duration::DuringNextCombatOf(_) => 0.1,
            Duration::Until(_) => 0.3,
            Duration::UntilPaid(_) => 1.0,
            Duration::UntilEndOfYourNext(_) | Duration::UntilEndOfNextTurnOf(_) | Duration::FromNextTurn => 0.3,
            Duration::EndOfTurn | Duration::EndOfCombat | Duration::UntilThisTurn(_) => 0.0,
        };
        match effect {
            Continuous::Modify(group, changes) => self.modifying(&self.objects(group, scope), changes, span, scope),
            Continuous::Rule(rule) => self.rule(rule, span, scope),
            Continuous::Replace(replacement) => self.replacement(replacement, span, scope),
        }
    }

    /// What it is worth that an Aura or Equipment is on this, and not where it is.
    pub fn attaching(&self, what: SeenObject<'a>, to: Thing<'a>) -> f32 {
        let now = what.attached_to().and_then(|wearer| self.thing(wearer));
        self.wearing(what, to) - now.map_or(0.0, |wearer| self.wearing(what, wearer))
    }

    pub(super) fn wearing(&self, what: SeenObject<'a>, wearer: Thing<'a>) -> f32 {
        let you = if what.zone() == Zone::Battlefield { what.controller() } else { self.me };
        let scope = &mut Scope { attached: Some(wearer), ..Scope::new(you, Some(what)) };
        let mut value = 0.0;
        let mut other_abilities = 0.0;
        for ability in what.abilities().filter(|ability| ability.keyword.is_none()) {
            match &ability.kind {
                AbilityKind::Static(ability) => {
                    value +=
                        ability.effects.iter().map(|it| self.continuous(it, &Duration::Forever, scope)).sum::<f32>();
                }
                AbilityKind::Triggered(_) | AbilityKind::Activated(_) => other_abilities = 1.5,
                _ => {}
            }
        }
        match wearer {
            _ if value.abs() > 0.3 => value,
            // What enchants a player is a curse.
            Thing::Player(player) => -self.side(player) * 2.0 * CARD,
            _ => self.side(wearer.controller()) * other_abilities * wearer.object().map_or(1.0, |it| self.carrier(it)),
        }
    }

    /// `span` is 1 for a change that lasts, and 0 for one that ends with the turn.
    fn modifying(&self, objects: &[SeenObject<'a>], changes: &[Change], span: f32, scope: &mut Scope<'a>) -> f32 {
        let mut value = 0.0;
        let mut boosts = BTreeMap::new();
        for object in objects.iter().copied() {
            scope.recipient.set(Some(Thing::Object(object)));
            let boost = self.boost(object, changes, scope);
            let toughness = scope.size_of(object).1.saturating_add(boost.toughness);
            if boost.toughness < 0 && is_creature(object) && toughness <= object.damage() {
                value += self.dying(object, scope);
                continue;
            }
            let total = scope.boosts.entry(object.id()).or_default();
            *total = (total.0.saturating_add(boost.power), total.1.saturating_add(boost.toughness));
            boosts.insert(object.id(), boost);
            let lasting = self.lasting_gain(object, boost, changes, scope);
            let side = self.side(object.controller());
            // Even what changes nothing now is better given to a friend.
            value += side * lasting * span.max(0.005) + self.theft(object, changes, span, scope);
            if span < 1.0 {
                value += side * self.gain_in_attack(object, boost, changes) + self.rescue(object, boost, changes);
            }
        }
        if span < 1.0 && self.seen.step() == Step::DeclareBlockers && !boosts.is_empty() {
            value += outlook(self, &boosts) - outlook(self, &BTreeMap::new());
        }
        value
    }

    fn boost(&self, object: SeenObject, changes: &[Change], scope: &Scope<'a>) -> Boost {
        let mut boost = Boost::default();
        for change in changes {
            match change {
                Change::Boost(power, toughness) => {
                    boost.power += self.amount(power, scope);
                    boost.toughness += self.amount(toughness, scope);
                }
                Change::SetPower(power) => boost.power += self.amount(power, scope).saturating_sub(object.power()),
                Change::SetToughness(size) => {
                    boost.toughness += self.amount(size, scope).saturating_sub(object.toughness())
                }
                Change::Gain(ability) => {
                    if let AbilityKind::Keyword(keyword) = ability.kind {
                        boost.keywords.insert(keyword);
                    }
                }
                _ => {}
            }
        }
        boost
    }

    /// To its controller.
    fn lasting_gain(&self, object: SeenObject, boost: Boost, changes: &[Change], scope: &Scope<'a>) -> f32 {
        // What it has from this very Aura or Equipment still counts.
        let worn = scope.this.and_then(SeenObject::attached_to) == Some(Entity::Object(object.id()));
        let new = if worn { boost.keywords } else { boost.keywords.difference(object.keywords()) };
        let keywords: f32 = new.iter().map(|keyword| keyword_worth(keyword, object.power())).sum();
        let size = size_worth(boost.power.max(-object.power().max(0)), boost.toughness) * self.carrier(object);
        let other = |change: &Change| match change {
            Change::Gain(ability) if !matches!(ability.kind, AbilityKind::Keyword(_)) => 1.5 * self.carrier(object),
            Change::Lose(keyword) if object.has(*keyword) => -keyword_worth(*keyword, object.power()),
            Change::GainReferring(_) | Change::GainNamedOf(..) => 1.5 * self.carrier(object),
            Change::GainActivatedOf(_) | Change::FullTextOf(..) => 1.5 * self.carrier(object),
            Change::LoseAbility(_) | Change::LoseProtection | Change::LoseExpanded(_) => -0.05 * self.worth(object),
            Change::RemoveTypes(types) if is_creature(object) && types.contains(CardType::Creature) => {
                -0.6 * self.worth(object)
            }
            Change::LoseAllAbilities => -0.3 * self.worth(object),
            Change::LoseNonmanaAbilities => -0.1 * self.worth(object),
            Change::SetTypes(types) if is_creature(object) && !types.contains(CardType::Creature) => {
                -0.6 * self.worth(object)
            }
            Change::CopyOf(original, _) => {
                self.objects(original, scope).first().map_or(0.0, |it| self.face_worth(it.face()) - self.worth(object))
            }
            _ => 0.0,
        };
        size + keywords + changes.iter().map(other).sum::<f32>()
    }

    fn theft(&self, object: SeenObject, changes: &[Change], span: f32, scope: &Scope<'a>) -> f32 {
        let gain = |change: &Change| {
            let Change::Controller(who) = change else { return None };
            let thief = *self.players(who, scope).first()?;
            let borrowed = if self.is_before_attack_of(thief) { 0.3 } else { 0.0 };
            Some((self.side(thief) - self.side(object.controller())) * self.worth(object) * span.max(borrowed))
        };
        changes.iter().filter_map(gain).sum()
    }

    /// To its controller, if their attack is still to come or to be blocked.
    fn gain_in_attack(&self, object: SeenObject, boost: Boost, changes: &[Change]) -> f32 {
        let animates = |change: &Change| matches!(change, Change::AddTypes(types) | Change::SetTypes(types) if types.contains(CardType::Creature));
        let animated = !is_creature(object) && changes.iter().any(animates);
        let unblocked_yet = object.attacking().is_some() && self.seen.step() == Step::DeclareAttackers;
        let ready = self.is_before_attack_of(object.controller()) && !object.is_tapped();
        let new = boost.keywords.difference(object.keywords());
        let sick = object.is_newly_controlled() && !object.has(Keyword::Haste);
        if !(unblocked_yet || ready) || !(animated || is_creature(object)) || (sick && !new.contains(Keyword::Haste)) {
            return 0.0;
        }
        let power = object.power().saturating_add(boost.power).max(0);
        let more = if sick || animated { power } else { power - object.power().max(0) };
        let evasive = new.difference(SHIELDS).iter().map(|keyword| keyword_worth(keyword, power)).sum::<f32>();
        0.4 * more as f32 + 0.5 * evasive
    }

    /// From what is on the stack.
    fn rescue(&self, object: SeenObject, boost: Boost, changes: &[Change]) -> f32 {
        let protection = |change: &Change| matches!(change, Change::Gain(ability) if matches!(ability.kind, AbilityKind::Protection(_)));
        let targeted = || self.seen.stack().any(|entry| entry.targets().any(|target| target == object.id().into()));
        let untouchable = boost.keywords.intersects(SHIELDS) || changes.iter().any(protection);
        if self.is_doomed(object) && (boost.keywords.contains(Keyword::Indestructible) || (untouchable && targeted())) {
            self.saving(object)
        } else {
            0.0
        }
    }

    fn rule(&self, rule: &Rule, span: f32, scope: &Scope<'a>) -> f32 {
        let share = |group: &Group, part: f32| -> f32 {
            let objects = self.objects(group, scope).into_iter();
            objects.map(|object| self.side(object.controller()) * part * self.worth(object)).sum()
        };
        let before_blocks = self.seen.is_active(scope.you) && self.seen.step() < Step::DeclareBlockers;
        let for_my_attack = span.max(if before_blocks { 0.4 } else { 0.005 });
        match rule {
            Rule::CantAttack { attacker, whom: Some(_) } => share(attacker, -0.6 * span.max(0.005)).max(0.0),
            Rule::CantAttack { attacker, whom: None } => share(attacker, -0.6 * span.max(0.005)),
            Rule::Goaded(attacker) => share(attacker, -0.3 * span.max(0.005)),
            Rule::MustAttack { attacker, .. } => share(attacker, -0.15 * span.max(0.005)),
            Rule::CantBlock { blocker: Group::Permanents(_), attacker }
                if !matches!(attacker, Group::Permanents(_)) =>
            {
                share(attacker, 0.35 * for_my_attack)
            }
            Rule::CantBlock { blocker, .. } => share(blocker, -0.3 * for_my_attack),
            Rule::DoesntUntap(what) => share(what, -0.75 * span.max(0.3)),
            Rule::CantActivate { source, .. } => share(source, -0.1 * span),
            Rule::Activating(which, rummage_model::ActivationChange::OneMore) => {
                let is_walker = |it: &&rummage_rules::SeenObject| it.counters(rummage_model::CounterKind::Loyalty) > 0;
                2.0 * self.side(scope.you) * self.objects(&which.source, scope).iter().filter(is_walker).count() as f32
            }
            Rule::MayPlay(permission) => {
                let cards = self.members(&permission.cards, scope).len().min(2) as f32;
                let is_timely = span > 0.0 || self.is_before_attack_of(scope.you);
                self.side(scope.you) * cards * if is_timely { 1.8 } else { 0.3 * f32::from(self.seen.step().is_main()) }
            }
            Rule::AssignsNoCombatDamage(what) => self.objects(what, scope).into_iter().map(|it| self.relief(it)).sum(),
            Rule::MayDamageAsUnblocked(what) => share(what, 0.3 * for_my_attack),
            Rule::Cant(what, rummage_model::Forbidden::BecomeUntapped) => share(what, -0.75 * span.max(0.3)),
            Rule::Combat(rummage_model::CombatRule::ChoosesBlockers { .. }) => {
                self.side(scope.you) * 6.0 * for_my_attack
            }
            Rule::DamageLeavesLife(who, _) if self.players(who, scope).contains(&self.me) => {
                let life = self.seen.life(self.me);
                let is_lethal = self.seen.step() == Step::DeclareBlockers && self.incoming >= life;
                if is_lethal { life_loss(life, self.incoming) - life_loss(life, life - 1) } else { 0.0 }
            }
            Rule::ControlsPlayer(who) => self.players(who, scope).iter().map(|player| -9.0 * self.side(*player)).sum(),
            Rule::PlayerProtection(who, _) if self.players(who, scope).contains(&self.me) => {
                life_loss(self.seen.life(self.me), self.incoming)
            }
            Rule::SpellsGet(..) | Rule::OtherCost(_) if self.is_before_attack_of(scope.you) => self.side(scope.you),
            Rule::ExtraLands(..) if self.supply.lands_in_hand > 0 && scope.you == self.me => 2.0,
            _ => self.rare_rule(rule, span, for_my_attack, scope),
        }
    }
}

const SHIELDS: Keywords = Keywords::only(Keyword::Hexproof).union(Keywords::only(Keyword::Shroud));
