//! Declaring attackers (CR 508).

use rummage_model::{CardType, Keyword, Rule};

use crate::gate::Proposal;
use crate::mana::{Bill, Spend};
use crate::query::subject;
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Event, EventKind, Object};
use crate::{Answer, AttackOption, Attackers, Entity, Game, ObjectId, PlayerId, Purpose, Shape};

impl Game {
    /// CR 506.2, 802.2
    pub(crate) fn defenders_against(&self, player: PlayerId) -> Vec<Entity> {
        let opponents = self.turn_order().filter(|other| self.are_opponents(player, *other)).map(Entity::from);
        let planeswalkers = self
            .permanents()
            .filter(|it| it.now.is(CardType::Planeswalker) && self.are_opponents(player, it.controller()));
        opponents.chain(planeswalkers.map(|it| it.id.into())).collect()
    }

    pub(crate) fn set_attacking(&mut self, creature: ObjectId, whom: Entity) {
        let defending_player = Some(self.controller_of(whom));
        self.edit(creature, |it| (it.combat.attacking, it.combat.defending_player) = (Some(whom), defending_player));
        self.turn.attack_made = true;
    }

    /// CR 508.1a, 508.1c-d. No restriction ties one attacker to another, so each obeys the most that it can alone.
    fn attack_option(&self, creature: &Object, defenders: &[Entity]) -> Option<AttackOption> {
        let held_back =
            creature.now.has(Keyword::Defender) && !self.is_ruled(creature, subject!(Rule::AttacksDespiteDefender));
        if !creature.is_creature() || creature.tapped || creature.is_summoning_sick() || held_back {
            return None;
        }
        let rules = self.rules(&[creature], |rule, scope| match rule {
            Rule::CantAttack { attacker, .. }
            | Rule::MustAttack { attacker, .. }
            | Rule::AttackCosts { attacker, .. } => self.describes(attacker, creature, scope),
            _ => false,
        });
        let weigh = |defender: &Entity| {
            let (mut cost, mut obeyed) = (0u32, 0);
            for rule in &rules {
                let scope = rule.scope.acting(creature.id).receiving(*defender);
                let covers = |whom: Option<&_>| whom.is_none_or(|whom| self.includes(whom, *defender, scope));
                match rule.effect {
                    Rule::CantAttack { whom, .. } if covers(whom.as_ref()) => return None,
                    Rule::MustAttack { whom, .. } if covers(whom.as_ref()) => obeyed += 1,
                    Rule::AttackCosts { whom, mana, .. } if covers(Some(whom)) => {
                        cost = cost.saturating_add(self.quantity(mana, scope))
                    }
                    _ => {}
                }
            }
            Some((*defender, cost, obeyed))
        };
        let allowed: Vec<(Entity, u32, u32)> = defenders.iter().filter_map(weigh).collect();
        // CR 508.1d: nobody has to pay a cost to obey a requirement.
        let required = allowed.iter().filter(|(_, cost, _)| *cost == 0).map(|(.., obeyed)| *obeyed).max().unwrap_or(0);
        let defenders: Vec<_> =
            allowed.into_iter().filter(|(.., obeyed)| *obeyed >= required).map(|(it, cost, _)| (it, cost)).collect();
        (!defenders.is_empty()).then_some(AttackOption { creature: creature.id, must: required > 0, defenders })
    }
}

impl Referee<'_> {
    pub fn declare_attackers(&mut self) -> Flow {
        let player = self.turn.active;
        let defenders = self.defenders_against(player);
        let mut options: Vec<_> =
            self.permanents_of(player).filter_map(|it| self.attack_option(it, &defenders)).collect();
        if options.is_empty() {
            return Ok(());
        }
        options.sort_by_key(|option| option.creature);
        let is_taxed = options.iter().flat_map(|option| &option.defenders).any(|(_, cost)| *cost > 0);
        let attacks = self.choose_and_pay_for_attacks(Attackers {
            options,
            budget: if is_taxed { self.most_mana(player) } else { 0 },
        })?;

        let mut proposals = Vec::new();
        for (creature, whom) in &attacks {
            self.game.set_attacking(*creature, *whom);
            proposals.extend((!self.object(*creature).now.has(Keyword::Vigilance)).then_some(Proposal::Tap(*creature)));
            let attacked = Event::about(EventKind::Attacked { alone: attacks.len() == 1 }, player, *creature);
            proposals.push(Proposal::Announce(attacked.and(*whom)));
        }
        self.happen(proposals).map(drop)
    }

    /// CR 508.1h-j
    fn choose_and_pay_for_attacks(&mut self, mut attackers: Attackers) -> Flow<Vec<(ObjectId, Entity)>> {
        let player = self.turn.active;
        loop {
            let asking = Asking::new(player, None, Purpose::Attack);
            let Answer::Attack(mut attacks) = self.ask(asking, Shape::Attackers(attackers.clone()))? else {
                return Ok(Vec::new());
            };
            let cost = attackers.cost(&attacks).unwrap_or(0);
            let mut bill = Bill::default();
            bill.add_generic(cost);
            let tapping = attacks
                .iter()
                .map(|(creature, _)| *creature)
                .filter(|it| !self.object(*it).now.has(Keyword::Vigilance));
            let reserved: Vec<ObjectId> = tapping.collect();
            let pay = |referee: &mut Self| referee.pay_mana((player, None), &bill, Spend::Other, &reserved, |_| true);
            if self.attempt(player, pay)?.is_some() {
                // CR 508.1k
                attacks.retain(|(creature, _)| self.object(*creature).present);
                return Ok(attacks);
            }
            // Asked again, for a cheaper attack if that one could not be paid for.
            if !self.wallet(player).can_pay(self.game, &bill, Spend::Other, &reserved) {
                attackers.budget = cost.saturating_sub(1);
            }
        }
    }
}
