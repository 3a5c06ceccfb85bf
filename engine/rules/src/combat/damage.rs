//! Combat damage (CR 510).

use std::collections::{BTreeMap, BTreeSet};

use rummage_model::{CardType, CounterKind, Keyword, Rule};

use crate::gate::{Damage, Proposal};
use crate::query::{ObjectOrPlayer, subject};
use crate::referee::{Asking, Flow, Referee};
use crate::state::Object;
use crate::{Divide, Entity, Game, ObjectId, Purpose, Share};

fn strikes_first(creature: &Object) -> bool {
    creature.now.has(Keyword::FirstStrike) || creature.now.has(Keyword::DoubleStrike)
}

/// For each creature, the damage that others have assigned to it in this step. With deathtouch it is the most there is.
type Assigned = BTreeMap<Entity, u32>;

/// How one creature assigns its damage.
type Shares = Vec<(Entity, u32)>;

fn sum(shares: &Shares) -> u32 {
    shares.iter().map(|(_, amount)| amount).sum()
}

impl Game {
    fn note_assignment(&self, source: ObjectId, shares: &[(Entity, u32)], assigned: &mut Assigned) {
        let deathtouch = self.object(source).now.has(Keyword::Deathtouch);
        for (to, amount) in shares.iter().filter(|(_, amount)| *amount > 0) {
            let total = assigned.entry(*to).or_default();
            *total = total.saturating_add(if deathtouch { u32::MAX } else { *amount });
        }
    }

    fn damages_as_unblocked(&self, attacker: &Object) -> bool {
        attacker.combat.blocked == Some(true)
            && self.combat_rules().any(|(rule, scope)| {
                matches!(rule, rummage_model::CombatRule::DamagesAsUnblocked(it) if self.describes(it, attacker, scope))
            })
    }

    /// CR 510.4
    pub(crate) fn anyone_strikes_first(&self) -> bool {
        self.permanents().filter(|it| it.is_in_combat()).any(strikes_first)
    }

    /// The damage that would be the end of it.
    pub(crate) fn lethal_damage(&self, to: Entity) -> u32 {
        match self.object_or_player(to) {
            ObjectOrPlayer::Player(player) => self.life(player).max(0).unsigned_abs(),
            ObjectOrPlayer::Object(it) if it.is_creature() => {
                self.damage_that_kills(it).saturating_sub(it.damage).max(0).unsigned_abs()
            }
            ObjectOrPlayer::Object(it) if it.now.is(CardType::Battle) => it.counters.count(CounterKind::Defense),
            ObjectOrPlayer::Object(it) => it.counters.count(CounterKind::Loyalty),
        }
    }

    /// CR 704.5g
    pub(crate) fn damage_that_kills(&self, creature: &Object) -> i32 {
        if self.is_ruled(creature, subject!(Rule::LethalByPower)) {
            creature.now.power.max(1)
        } else {
            creature.now.toughness
        }
    }

    /// What the attacker attacks, if that is still in combat (CR 506.4, 800.4e).
    fn attacked_by(&self, attacker: &Object) -> Option<Entity> {
        attacker
            .combat
            .attacking
            .filter(|whom| self.is_present(*whom) && attacker.combat.defending_player == self.defender_of(*whom))
    }

    /// The defending player, if the attacker tramples over a planeswalker of theirs (CR 702.19c).
    fn trampled_player(&self, attacker: &Object) -> Option<crate::PlayerId> {
        let attacked = attacker.combat.attacking?.object()?;
        let tramples_over = self.object(attacked).now.is(CardType::Planeswalker)
            && attacker.now.has(Keyword::Trample)
            && self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::Combat(rummage_model::CombatRule::TramplesOverPlaneswalkers(what))
                    if self.describes(what, attacker, scope))
            });
        attacker.combat.defending_player.filter(|player| tramples_over && self.is_playing(*player))
    }

    /// CR 510.1b-d, 702.2c, 702.19
    fn damage_to_divide(&self, creature: &Object, blockers: &[ObjectId], assigned: &Assigned) -> Divide {
        let by_toughness = self.is_ruled(creature, subject!(Rule::DamagesByToughness));
        let total = if by_toughness { creature.now.toughness } else { creature.now.power }.max(0).unsigned_abs();
        let most_needed = if creature.now.has(Keyword::Deathtouch) { 1 } else { u32::MAX };
        let blocked = creature
            .combat
            .blocking
            .iter()
            .copied()
            .filter(|id| self.object(*id).present && self.object(*id).combat.attacking.is_some());
        let foes = blockers.iter().copied().chain(blocked).map(Entity::from);
        let still_needed = |to| self.lethal_damage(to).saturating_sub(assigned.get(&to).copied().unwrap_or(0));
        let mut shares: Vec<Share> = foes.map(|to| Share { to, lethal: still_needed(to).min(most_needed) }).collect();
        let gets_through = creature.combat.blocked != Some(true) || creature.now.has(Keyword::Trample);
        // CR 702.19e
        let defender = || self.trampled_player(creature).map(Entity::from);
        let beyond = self.attacked_by(creature).or_else(defender).filter(|_| gets_through);
        shares.extend(beyond.map(|to| Share { to, lethal: self.lethal_damage(to) }));
        Divide { total, least: 0, shares, trample: beyond.is_some() }
    }
}

impl Referee<'_> {
    pub fn deal_combat_damage(&mut self, first_strike: bool) -> Flow {
        let strikes = |it: &&Object| match first_strike {
            true => strikes_first(it),
            false => !it.combat.struck_first || it.now.has(Keyword::DoubleStrike),
        };
        let mut strikers: Vec<ObjectId> =
            self.permanents().filter(|it| it.is_in_combat()).filter(strikes).map(|it| it.id).collect();
        // CR 702.19b: those with trample go after the other attackers, whose damage counts toward lethal.
        let order = |it: &Object| (it.combat.attacking.is_none(), it.now.has(Keyword::Trample));
        strikers.sort_by_key(|id| order(self.object(*id)));
        strikers.iter().try_for_each(|id| self.turn_up_instead(*id))?;
        let mut blockers: BTreeMap<ObjectId, Vec<ObjectId>> = BTreeMap::new();
        for (blocker, attacker) in
            self.permanents().flat_map(|it| it.combat.blocking.iter().map(|attacker| (it.id, *attacker)))
        {
            blockers.entry(attacker).or_default().push(blocker);
        }

        let (mut proposals, mut assigned) = (Vec::new(), Assigned::new());
        let mut early = None;
        for (place, source) in strikers.iter().copied().enumerate() {
            if early.is_none() && self.object(source).now.has(Keyword::Trample) {
                early = Some(self.assign_to_shared_blockers(&strikers[place..], &blockers, &mut assigned)?);
            }
            let early = early.as_mut().and_then(|early| early.remove(&source)).unwrap_or_default();
            let blockers = blockers.get(&source).map_or(&[][..], Vec::as_slice);
            let mut shares = self.assign_combat_damage(source, blockers, sum(&early), &assigned)?;
            self.note_assignment(source, &shares, &mut assigned);
            for (to, amount) in &mut shares {
                *amount += early.iter().find(|(blocker, _)| blocker == to).map_or(0, |(_, amount)| *amount);
            }
            proposals.extend(
                shares.into_iter().map(|(to, amount)| Proposal::Damage(Damage { source, to, amount, combat: true })),
            );
            if first_strike {
                self.game.edit(source, |creature| creature.combat.struck_first = true);
            }
        }
        // CR 510.2: all at once.
        self.happen(proposals).map(drop)
    }

    /// CR 702.19b, 510.1e: attackers with trample can make up lethal damage between them. So where one creature blocks
    /// several, all but the first say beforehand how much of theirs it gets at least.
    fn assign_to_shared_blockers(
        &mut self,
        strikers: &[ObjectId],
        blockers: &BTreeMap<ObjectId, Vec<ObjectId>>,
        assigned: &mut Assigned,
    ) -> Flow<BTreeMap<ObjectId, Shares>> {
        let (mut early, mut met) = (BTreeMap::<ObjectId, Shares>::new(), BTreeSet::new());
        for source in strikers.iter().copied() {
            let it = self.object(source);
            let Some(blockers) = blockers.get(&source) else { continue };
            // CR 702.22j: against banding, the other side divides it.
            if !it.now.has(Keyword::Trample)
                || blockers.iter().any(|id| self.object(*id).now.has(Keyword::Banding))
                || self.banding_with_another(blockers).is_some()
                || self.damages_as_unblocked(it)
                || self.is_ruled(it, subject!(Rule::AssignsNoCombatDamage))
            {
                continue;
            }
            for (place, blocker) in blockers.iter().enumerate().filter(|(_, id)| !met.insert(**id)) {
                let (it, own) = (self.object(source), early.entry(source).or_default());
                let divide = self.damage_to_divide(it, blockers, assigned);
                let most = divide.shares[place].lethal.min(divide.total - sum(own));
                let asking = Asking::new(it.controller(), source, Purpose::DamageToSharedBlocker(*blocker));
                let share = (Entity::from(*blocker), self.ask_number(asking, 0, most)?);
                self.note_assignment(source, &[share], assigned);
                own.push(share);
            }
        }
        Ok(early)
    }

    /// All but `early`, which it has assigned already.
    fn assign_combat_damage(
        &mut self,
        source: ObjectId,
        blockers: &[ObjectId],
        early: u32,
        assigned: &Assigned,
    ) -> Flow<Shares> {
        let creature = self.object(source);
        if self.is_ruled(creature, subject!(Rule::AssignsNoCombatDamage)) {
            return Ok(Vec::new());
        }
        let (player, mut divide) = (creature.controller(), self.damage_to_divide(creature, blockers, assigned));
        divide.total -= early;
        if let Some(whom) = self.attacked_by(creature).filter(|_| early == 0 && self.damages_as_unblocked(creature)) {
            return Ok(vec![(whom, divide.total)]);
        }
        let may_slip_by = early == 0
            && creature.combat.blocked == Some(true)
            && self.is_ruled(creature, subject!(Rule::MayDamageAsUnblocked));
        if let Some(whom) = self.attacked_by(creature).filter(|_| may_slip_by)
            && self.ask_yes_no(Asking::new(player, source, Purpose::DamageAsUnblocked), false)?
        {
            return Ok(vec![(whom, divide.total)]);
        }
        let recipients: Vec<Entity> = divide.shares.iter().map(|share| share.to).collect();
        // CR 702.22j-k: against banding, the other side divides it.
        let foes: Vec<ObjectId> = recipients.iter().filter_map(|it| it.object()).collect();
        let banding = foes.iter().copied().find(|id| self.object(*id).now.has(Keyword::Banding));
        let banding = banding.or_else(|| self.banding_with_another(&foes));
        let assigner = banding.map_or(player, |id| self.object(id).controller());
        // With one blocker and too little to trample over it, there is nothing to choose.
        let parts = match &divide.shares[..] {
            [blocker, _] if divide.trample && divide.total <= blocker.lethal => divide.default_parts(),
            _ => self.ask_division(Asking::new(assigner, source, Purpose::CombatDamage), divide)?,
        };
        let mut shares: Shares = recipients.into_iter().zip(parts).collect();
        if let Some(defender) = self.trampled_player(self.object(source)).map(Entity::from)
            && let Some((walker, total)) = shares.pop_if(|(to, _)| Some(*to) == self.attacked_by(self.object(source)))
        {
            let loyalty = walker.object().map_or(0, |id| self.object(id).counters.count(CounterKind::Loyalty));
            let lethal = loyalty.saturating_sub(assigned.get(&walker).copied().unwrap_or(0));
            let both = vec![Share { to: walker, lethal }, Share { to: defender, lethal: self.lethal_damage(defender) }];
            let divide = Divide { total, least: 0, shares: both, trample: true };
            let parts = match total > lethal {
                true => self.ask_division(Asking::new(player, source, Purpose::CombatDamage), divide)?,
                false => vec![total],
            };
            shares.extend([walker, defender].into_iter().zip(parts));
        }
        Ok(shares)
    }
}
