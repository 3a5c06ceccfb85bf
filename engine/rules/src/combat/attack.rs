//! Declaring attackers (CR 508).

use std::sync::Arc;

use rummage_model::{AbilityKind, CardType, Effect, Keyword, Rule};

use super::costs::Declared;
use super::teams::Attacks;
use crate::gate::Proposal;
use crate::query::{ObjectOrPlayer, subject};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Event, EventKind, Object};
use crate::{AttackOption, Attackers, Entity, Game, Item, LogKind, ObjectId, Pick, PickRule, PlayerId, Purpose};

/// Whether there is any attack to make.
pub(super) fn can_attack(attackers: &Attackers) -> bool {
    attackers.options.len() > 1 || attackers.options.iter().any(|option| !option.not_alone)
}

impl Game {
    /// CR 506.2, 802.2
    pub(crate) fn defenders_against(&self, player: PlayerId) -> Vec<Entity> {
        let opponents = self.turn_order().filter(|other| self.may_attack(player, *other)).map(Entity::from);
        let permanents = self
            .permanents()
            .filter(|it| self.defender_of(it.id.into()).is_some_and(|other| self.may_attack(player, other)));
        opponents.chain(permanents.map(|it| it.id.into())).collect()
    }

    /// Who defends it, if it can be attacked (CR 506.2, 310.9).
    pub(crate) fn defender_of(&self, whom: Entity) -> Option<PlayerId> {
        match self.object_or_player(whom) {
            ObjectOrPlayer::Player(player) => Some(player),
            ObjectOrPlayer::Object(it) if it.now.is(CardType::Battle) => it.chosen.player,
            ObjectOrPlayer::Object(it) => it.now.is(CardType::Planeswalker).then(|| it.controller()),
        }
    }

    /// The least of the limits that rules of one kind put on how many creatures fight.
    pub(super) fn combat_limit(&self, team: &[PlayerId], limit: impl Fn(&Rule) -> Option<&u8>) -> Option<usize> {
        let reaches = |scope| team.iter().any(|player| self.reaches(scope, ObjectOrPlayer::Player(*player)));
        self.rules(&[], |rule, scope| limit(rule).is_some() && reaches(scope))
            .iter()
            .filter_map(|rule| limit(rule.effect))
            .min()
            .map(|most| usize::from(*most))
    }

    pub(crate) fn set_attacking(&mut self, creature: ObjectId, whom: Entity) {
        let defending_player = self.defender_of(whom);
        self.edit(creature, |it| (it.combat.attacking, it.combat.defending_player) = (Some(whom), defending_player));
        self.turn.attack_made = true;
    }

    /// `None` if nothing can attack.
    fn attackers_of(&self, team: &[PlayerId]) -> Option<Attackers> {
        let mut options = self.attack_options(team, None);
        options.first()?;
        let mut limits = self.attack_limits(team, &options);
        if let Some(limits) = &mut limits {
            options = self.attack_options(team, Some(limits));
        }
        let is_taxed = options.iter().flat_map(|option| &option.defenders).any(|(_, cost)| *cost > 0);
        let at_most = self.combat_limit(team, subject!(Rule::AttackersAtMost));
        let budget = if is_taxed { self.budget_of(team) } else { 0 };
        let mut attackers = Attackers { options, at_most, budget, limits: None };
        if let Some(limits) = limits {
            attackers.limit(limits);
        }
        Some(attackers).filter(can_attack)
    }

    fn attack_options(&self, team: &[PlayerId], mut limits: Option<&mut crate::AttackLimits>) -> Vec<AttackOption> {
        let mut options = Vec::new();
        for player in team {
            let defenders = self.defenders_against(*player);
            for permanent in self.permanents_of(*player) {
                options.extend(self.attack_option(permanent, &defenders, limits.as_deref_mut()));
            }
        }
        options.sort_by_key(|option| option.creature);
        options
    }

    /// CR 508.1a, 508.1c-d. Each attacks wherever it obeys the most requirements.
    /// Under `limits` it may have to go elsewhere, so those are told what each attack obeys.
    fn attack_option(
        &self,
        creature: &Object,
        defenders: &[Entity],
        limits: Option<&mut crate::AttackLimits>,
    ) -> Option<AttackOption> {
        let held_back =
            creature.now.has(Keyword::Defender) && !self.is_ruled(creature, subject!(Rule::AttacksDespiteDefender));
        let is_free = |defender: Option<Entity>| {
            (!held_back || self.attacks_as_though(creature, Keyword::Defender, defender))
                && (!creature.is_summoning_sick() || self.attacks_as_though(creature, Keyword::Haste, defender))
        };
        if !creature.is_creature() || creature.now.is(CardType::Battle) || creature.tapped || !is_free(None) {
            return None;
        }
        let rules = self.rules(&[creature], |rule, scope| match rule {
            Rule::CantAttack { attacker, .. }
            | Rule::MustAttack { attacker, .. }
            | Rule::AttackCostsLife { attacker, .. }
            | Rule::AttackCostsSymbols { attacker, .. }
            | Rule::AttackCosts { attacker, .. } => self.describes(attacker, creature, scope),
            _ => false,
        });
        let other_costs = self.other_costs_to_attack(creature.id);
        if !self.could_pay_each(&other_costs) {
            return None;
        }
        let goaders = self.goaders_of(creature);
        let weigh = |defender: &Entity| {
            // CR 701.15b: each goading is a requirement to attack, and one to attack another player.
            let obeys = |goader| 1 + u32::from(defender.player().is_some_and(|player| player != goader));
            let (mut cost, mut obeyed) = (0u32, goaders.iter().map(obeys).sum::<u32>());
            for rule in &rules {
                let scope = rule.scope.acting(creature.id).receiving(*defender);
                let covers = |whom: Option<&_>| whom.is_none_or(|whom| self.includes(whom, *defender, scope));
                match rule.effect {
                    Rule::CantAttack { whom, .. } if covers(whom.as_ref()) => return None,
                    Rule::MustAttack { whom, .. } if covers(whom.as_ref()) => obeyed += 1,
                    Rule::AttackCostsLife { whom, life, .. } if covers(Some(whom)) => {
                        cost = cost.saturating_add(self.quantity(life, scope))
                    }
                    Rule::AttackCostsSymbols { whom, mana, .. } if covers(Some(whom)) => {
                        cost = cost.saturating_add(mana.mana_value())
                    }
                    Rule::AttackCosts { whom, mana, .. } if covers(Some(whom)) => {
                        cost = cost.saturating_add(self.quantity(mana, scope))
                    }
                    _ => {}
                }
            }
            is_free(Some(*defender)).then_some((*defender, cost, if other_costs.is_empty() { obeyed } else { 0 }))
        };
        let allowed: Vec<(Entity, u32, u32)> = defenders.iter().filter_map(weigh).collect();
        // CR 508.1d: nobody has to pay a cost to obey a requirement.
        let required = allowed.iter().filter(|(_, cost, _)| *cost == 0).map(|(.., obeyed)| *obeyed).max().unwrap_or(0);
        let least = if limits.is_some() { 0 } else { required };
        if let Some(limits) = limits {
            limits.requirements.extend(allowed.iter().map(|(whom, _, obeyed)| ((creature.id, *whom), *obeyed)));
        }
        let defenders: Vec<_> =
            allowed.into_iter().filter(|(.., obeyed)| *obeyed >= least).map(|(it, cost, _)| (it, cost)).collect();
        let not_alone = self.is_ruled(creature, subject!(Rule::CantAttackAlone));
        (!defenders.is_empty()).then_some(AttackOption {
            creature: creature.id,
            must: required > 0,
            not_alone,
            defenders,
        })
    }
}

impl Referee<'_> {
    pub fn declare_attackers(&mut self) -> Flow {
        let team: Vec<PlayerId> = self.active_players().collect();
        let Some(attackers) = self.attackers_of(&team) else { return Ok(()) };
        let compelled: Vec<ObjectId> = attackers.options.iter().filter(|it| it.must).map(|it| it.creature).collect();
        let attacks = self.choose_and_pay_for_attacks(&team, attackers)?;
        attacks.iter().for_each(|(creature, whom)| self.game.set_attacking(*creature, *whom));
        self.game.note_fighting(attacks.iter().map(|(creature, _)| *creature));
        for player in &team {
            let [_, latest] = &mut self.game.player_mut(*player).attacks;
            latest.extend(attacks.iter().filter_map(|(creature, whom)| Some((*creature, whom.player()?))));
        }
        self.form_bands(&attacks)?;
        self.form_bands_with_other(&attacks)?;
        let tapping = attacks.iter().filter(|(creature, _)| self.taps_to_attack(*creature));
        let mut proposals: Vec<Proposal> = tapping.map(|(creature, _)| Proposal::Tap(*creature)).collect();
        self.game.turn.is_declaring_attackers = true;
        let offers = self.optional_attack_costs(&attacks);
        if !offers.is_empty() {
            self.happen(std::mem::take(&mut proposals))?;
        }
        for (creature, effect) in offers {
            self.run(&effect, &mut Context::new(creature, self.object(creature).controller()))?;
        }
        let attacked = |(creature, whom): &(ObjectId, Entity)| {
            Event::about(
                EventKind::Attacked { alone: attacks.len() == 1 },
                self.object(*creature).controller(),
                *creature,
            )
            .and(*whom)
        };
        proposals.extend(attacks.iter().map(attacked).map(Proposal::Announce));
        for (creature, _) in attacks.iter().filter(|(creature, _)| compelled.contains(creature)) {
            let had_to = rummage_model::KeywordAction::Named(rummage_model::HAVE_TO_ATTACK.into());
            proposals.push(Proposal::Announce(Event::did(had_to, self.object(*creature).controller(), *creature)));
        }
        self.happen(proposals)?;
        self.game.turn.is_declaring_attackers = false;
        Ok(())
    }

    /// CR 508.1g
    fn optional_attack_costs(&self, attacks: &[(ObjectId, Entity)]) -> Vec<(ObjectId, Arc<Effect>)> {
        let abilities = attacks
            .iter()
            .flat_map(|(creature, _)| self.object(*creature).now.abilities().map(|ability| (*creature, &ability.kind)));
        abilities
            .filter_map(
                |(creature, kind)| {
                    if let AbilityKind::AsAttacks(effect) = kind { Some((creature, effect.clone())) } else { None }
                },
            )
            .collect()
    }

    /// CR 702.22c-d
    fn form_bands(&mut self, attacks: &[(ObjectId, Entity)]) -> Flow {
        let has_banding = |game: &Game, id| game.object(id).now.has(Keyword::Banding);
        for (leader, whom) in attacks {
            if !has_banding(self.game, *leader) || self.object(*leader).combat.band.is_some() {
                continue;
            }
            let is_free = |(it, other): &&(ObjectId, Entity)| {
                it != leader && other == whom && self.object(*it).combat.band.is_none()
            };
            let others: Vec<ObjectId> = attacks.iter().filter(is_free).map(|(creature, _)| *creature).collect();
            if others.is_empty() {
                continue;
            }
            let mut pick = Pick {
                rule: PickRule::Differ,
                ..Pick::new(others.iter().map(|it| Item::Entity((*it).into())), 0, others.len())
            };
            pick.candidates
                .iter_mut()
                .zip(&others)
                .for_each(|(candidate, it)| candidate.traits = (!has_banding(self.game, *it)).into());
            let player = self.object(*leader).controller();
            let places = self.ask_pick(Asking::new(player, *leader, Purpose::Band), pick)?;
            let band: Vec<ObjectId> =
                places.first().map(|_| *leader).into_iter().chain(places.iter().map(|place| others[*place])).collect();
            band.iter().for_each(|member| self.game.edit(*member, |member| member.combat.band = Some(*leader)));
            if !band.is_empty() {
                self.say(LogKind::Combat, |line| line.cards(&band).text(" form a band"));
            }
        }
        Ok(())
    }

    /// CR 508.1h-k
    fn choose_and_pay_for_attacks(&mut self, team: &[PlayerId], mut attackers: Attackers) -> Flow<Attacks> {
        let mut given_up = 0;
        loop {
            let mut attacks = self.choose_attacks(team, &attackers)?;
            let declared = |attack: &(ObjectId, Entity)| Declared {
                creature: attack.0,
                cost: attackers.cost(&[*attack]).unwrap_or(0),
                symbols: self.symbols_to_attack(attack.0, attack.1),
                life: self.life_to_attack(attack.0, attack.1),
                taps: self.taps_to_attack(attack.0),
            };
            let declared: Vec<Declared> = attacks.iter().map(declared).collect();
            let others: Vec<_> = attacks.iter().flat_map(|(it, _)| self.other_costs_to_attack(*it)).collect();
            let before = others.first().map(|_| self.game.clone());
            if !self.pay_for_declaration(team, &declared, &mut attackers.budget, &mut given_up)? {
                continue;
            }
            let Some(unpaid) = self.pay_other_costs(others, before)? else {
                attacks.retain(|(creature, _)| self.object(*creature).present);
                return Ok(attacks);
            };
            attackers.options.retain(|option| option.creature != unpaid.creature);
            if let Some(limits) = attackers.limits.take() {
                attackers.limit(*limits);
            }
            if !can_attack(&attackers) {
                return Ok(Attacks::new());
            }
        }
    }
}
