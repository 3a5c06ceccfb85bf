//! Declaring blockers (CR 509).

use rummage_model::{CardType, Color, CombatRule, Group, Keyword, Rule};

use super::costs::Declared;
use super::requirements::most_obedient;
use super::teams::Blocks;
use crate::query::{ObjectOrPlayer, subject};
use crate::referee::{Flow, Referee};
use crate::state::{EffectOutcome, Event, EventKind, Key, Object, Scope};
use crate::{Attacker, BlockOption, Blockers, Game, ObjectId, PlayerId};

impl Game {
    /// Evasion and other restrictions on one creature blocking another (CR 509.1b).
    pub(crate) fn can_block(&self, blocker: &Object, attacker: &Object) -> bool {
        let (own, theirs) = (&blocker.now, &attacker.now);
        let artifact = own.is(CardType::Artifact);
        let (mut pretended, mut ignored) = (own.keywords, Vec::new());
        for (rule, scope) in self.combat_rules() {
            let covers = |blockers, attackers| {
                self.describes(blockers, blocker, scope) && self.describes(attackers, attacker, scope)
            };
            match rule {
                CombatRule::BlocksAsThoughWith { blocker, attacker, keyword } if covers(blocker, attacker) => {
                    pretended.insert(*keyword);
                }
                CombatRule::BlockedAsThoughWithout { blocker, attacker, ability } if covers(blocker, attacker) => {
                    ignored.push(*ability)
                }
                _ => {}
            }
        }
        let has_shadow = theirs.has(Keyword::Shadow) && !ignored.iter().any(|name| *name == Keyword::Shadow.name());
        let is_ignored = |key: Key| {
            matches!(key, Key::Ability { source, ability, .. } if source == attacker.id
                && theirs.abilities().nth(ability.into()).is_some_and(|it| ignored.iter().any(|name| it.is_named(*name))))
        };
        let evades = (theirs.has(Keyword::Flying) && !own.has(Keyword::Flying) && !pretended.contains(Keyword::Reach))
            || (theirs.has(Keyword::Fear) && !artifact && !own.colors.contains(Color::Black))
            || (theirs.has(Keyword::Intimidate) && !artifact && !own.colors.intersects(theirs.colors))
            || has_shadow != pretended.contains(Keyword::Shadow)
            || (theirs.has(Keyword::Horsemanship) && !own.has(Keyword::Horsemanship))
            || (theirs.has(Keyword::Skulk) && own.power > theirs.power);
        !evades
            && !self.has_protection_from(ObjectOrPlayer::Object(attacker), blocker)
            && self
                .rules(&[blocker, attacker], |rule, scope| {
                    matches!(rule, Rule::CantBlock { .. }) && self.covers_pair(rule, blocker, attacker, scope)
                })
                .iter()
                .all(|rule| is_ignored(rule.key))
    }

    fn covers_pair(&self, rule: &Rule, blocker: &Object, attacker: &Object, scope: Scope) -> bool {
        let (Rule::CantBlock { blocker: blockers, attacker: attackers }
        | Rule::MustBlock { blocker: blockers, attacker: attackers }) = rule
        else {
            return false;
        };
        let scope = scope.acting(blocker.id).receiving(attacker.id);
        self.describes(blockers, blocker, scope) && self.describes(attackers, attacker, scope)
    }

    fn block_option(&self, blocker: &Object, attackers: &[&Object]) -> Option<BlockOption> {
        let mut option = BlockOption {
            creature: blocker.id,
            attackers: Vec::new(),
            must_block: 0,
            extra: 0,
            not_alone: false,
            cost: 0,
        };
        let rules = self.rules(&[blocker], |rule, scope| match rule {
            Rule::MustBlock { blocker: it, attacker } => {
                *attacker == Group::creatures() && self.describes(it, blocker, scope.acting(blocker.id))
            }
            Rule::Combat(CombatRule::BlocksMoreFor(it, _)) => self.describes(it, blocker, scope),
            Rule::BlocksMore(it, _) | Rule::CantBlockAlone(it) | Rule::BlockCosts { blocker: it, .. } => {
                self.describes(it, blocker, scope)
            }
            _ => false,
        });
        for rule in rules {
            match rule.effect {
                Rule::MustBlock { .. } => option.must_block += 1,
                Rule::BlocksMore(_, u8::MAX) => option.extra = u32::MAX,
                Rule::Combat(CombatRule::BlocksMoreFor(_, more)) => {
                    option.extra = option.extra.saturating_add(self.quantity(more, rule.scope))
                }
                Rule::BlocksMore(_, more) => option.extra = option.extra.saturating_add(u32::from(*more)),
                Rule::BlockCosts { mana, .. } => {
                    option.cost = option.cost.saturating_add(self.quantity(mana, rule.scope.acting(blocker.id)))
                }
                _ => option.not_alone = true,
            }
        }
        let with_requirements = |attacker: &&Object| {
            let requirements = self.rules(&[blocker, attacker], |rule, scope| {
                matches!(rule, Rule::MustBlock { .. }) && self.covers_pair(rule, blocker, attacker, scope)
            });
            // CR 509.1c: nobody has to pay a cost to obey a requirement.
            let is_free = || option.cost == 0 && self.other_costs_to_block(blocker.id, &[attacker.id]).is_empty();
            (attacker.id, if !requirements.is_empty() && is_free() { requirements.len() as u32 } else { 0 })
        };
        let attackers: Vec<_> =
            attackers.iter().filter(|it| self.can_block(blocker, it)).map(with_requirements).collect();
        (!attackers.is_empty()).then_some(BlockOption { attackers, ..option })
    }

    fn limits_on_blocking(&self, creature: &Object) -> Attacker {
        let min_blockers = if creature.now.has(Keyword::Menace) { 2 } else { 1 };
        let mut limits = Attacker { creature: creature.id, min_blockers, max_blockers: u32::MAX, must_be_blocked: 0 };
        let rules = self.rules(&[creature], |rule, scope| match rule {
            Rule::BlockedByAtLeast(it, _) | Rule::BlockedByAtMost(it, _) | Rule::MustBeBlocked(it) => {
                self.describes(it, creature, scope)
            }
            _ => false,
        });
        for rule in rules {
            match rule.effect {
                Rule::BlockedByAtLeast(_, least) => limits.min_blockers = limits.min_blockers.max(u32::from(*least)),
                Rule::BlockedByAtMost(_, most) => limits.max_blockers = limits.max_blockers.min(u32::from(*most)),
                _ => limits.must_be_blocked += 1,
            }
        }
        limits
    }

    /// CR 802.4a, 805.10d: only what attacks one of these players, who share their turn. `None` if nothing
    /// can block.
    fn blockers_of(&self, team: &[PlayerId]) -> Option<Blockers> {
        let attacks_them = |it: &&Object| {
            it.combat.attacking.is_some() && it.combat.defending_player.is_some_and(|other| team.contains(&other))
        };
        let mut attackers: Vec<&Object> = self.permanents().filter(attacks_them).collect();
        attackers.first()?;
        attackers.sort_by_key(|attacker| attacker.id);
        let permanents = team.iter().flat_map(|player| self.permanents_of(*player));
        let is_ready = |it: &Object| {
            !it.tapped
                || self.any_rule(&[], |rule, scope| {
                    matches!(rule, Rule::Combat(CombatRule::BlocksTapped(what)) if self.describes(what, it, scope))
                })
        };
        let untapped = permanents.filter(|it| it.is_creature() && is_ready(it) && !it.now.is(CardType::Battle));
        let mut options: Vec<_> = untapped.filter_map(|blocker| self.block_option(blocker, &attackers)).collect();
        options.sort_by_key(|option| option.creature);
        options.first()?;
        let limits = self.block_limits(team, &attackers.iter().map(|it| it.id).collect::<Vec<_>>());
        let attackers = attackers.into_iter().map(|attacker| self.limits_on_blocking(attacker)).collect();
        let at_most = self.combat_limit(team, subject!(Rule::BlockersAtMost));
        let mut blockers = Blockers { options, attackers, default: Vec::new(), budget: 0, at_most, limits };
        blockers.default = most_obedient(&blockers);
        if blockers.options.iter().any(|option| option.cost > 0) {
            blockers.budget = self.budget_of(team);
        }
        Some(blockers)
    }

    /// The attacker, with the rest of its band (CR 702.22h-i).
    pub(super) fn band_of(&self, attacker: ObjectId) -> Vec<ObjectId> {
        match self.object(attacker).combat.band {
            Some(band) => self.permanents().filter(|it| it.combat.band == Some(band)).map(|it| it.id).collect(),
            None => vec![attacker],
        }
    }

    /// CR 509.3c-d. The event of a block that was not declared has an amount of 0.
    pub(crate) fn report_entering_blocker(&mut self, blocker: ObjectId, events: &mut Vec<Event>) {
        let player = self.object(blocker).controller();
        for attacker in self.object(blocker).combat.blocking.clone() {
            if self.object(attacker).combat.blocked != Some(true) {
                self.edit(attacker, |it| it.combat.blocked = Some(true));
                events.push(Event::new(EventKind::Blocked, self.object(attacker).controller()).and(attacker));
            }
            events.push(Event::about(EventKind::Blocked, player, blocker).and(attacker).of_amount(0));
        }
    }

    fn become_blocked(&mut self, mut attackers: Vec<ObjectId>) -> EffectOutcome {
        attackers.retain(|id| self.object(*id).combat.attacking.is_some());
        for member in attackers.iter().flat_map(|attacker| self.band_of(*attacker)).collect::<Vec<_>>() {
            self.edit(member, |member| member.combat.blocked = Some(true));
        }
        EffectOutcome::to(attackers)
    }
}

impl Referee<'_> {
    /// CR 509.4: a permanent that is about to enter will be blocking one of these.
    pub fn join_the_block(&mut self, blocker: ObjectId, mut attackers: Vec<ObjectId>) -> Flow {
        let player = self.object(blocker).controller();
        attackers.retain(|id| {
            let role = &self.object(*id).combat;
            role.attacking.is_some() && role.defending_player.is_some_and(|it| self.act_as_one(it, player))
        });
        if attackers.is_empty() || !self.object(blocker).is_creature() {
            return Ok(());
        }
        let asking = crate::referee::Asking::new(player, blocker, crate::Purpose::Select(crate::Verb::Choose, None));
        let place = self.ask_which(asking, attackers.iter().map(|id| crate::Item::Entity((*id).into())))?;
        let band = attackers.get(place).map_or(Vec::new(), |attacker| self.band_of(*attacker));
        self.game.edit(blocker, |it| it.combat.blocking = band);
        Ok(())
    }

    /// CR 509.3c: by an effect, and so by no creature.
    pub fn block_by_effect(&mut self, mut attackers: Vec<ObjectId>) -> Flow<EffectOutcome> {
        attackers.retain(|id| self.object(*id).combat.blocked != Some(true));
        let done = self.game.become_blocked(attackers);
        let blocked =
            |attacker: &crate::Entity| Event::new(EventKind::Blocked, self.controller_of(*attacker)).and(*attacker);
        self.announce(done.entities.iter().map(blocked).collect::<Vec<_>>())?;
        Ok(done)
    }

    /// CR 802.4: each defending player or team in turn.
    pub fn declare_blockers(&mut self) -> Flow {
        let mut events = Vec::new();
        for team in self.teams_in_turn_order() {
            let Some(blockers) = self.blockers_of(&team) else { continue };
            for (blocker, attacker) in self.choose_and_pay_for_blocks(&team, blockers)? {
                let player = self.object(blocker).controller();
                self.game.become_blocked(vec![attacker]);
                for attacker in self.band_of(attacker) {
                    if self.object(blocker).present && !self.object(blocker).combat.blocking.contains(&attacker) {
                        self.game.edit(blocker, |blocker| blocker.combat.blocking.push(attacker));
                        events.push(Event::about(EventKind::Blocked, player, blocker).and(attacker));
                    }
                }
            }
        }
        self.game.note_fighting(events.iter().filter_map(|event| event.object));
        // CR 509.1h
        let unblocked = self.permanents().filter(|it| it.combat.blocked.is_none());
        for (attacker, whom) in unblocked.filter_map(|it| Some((it.id, it.combat.attacking?))).collect::<Vec<_>>() {
            self.game.edit(attacker, |attacker| attacker.combat.blocked = Some(false));
            events.push(Event::about(EventKind::Unblocked, self.object(attacker).controller(), attacker).and(whom));
        }
        self.announce(events)
    }

    /// CR 509.1d-g
    fn choose_and_pay_for_blocks(&mut self, team: &[PlayerId], mut blockers: Blockers) -> Flow<Blocks> {
        let mut given_up = 0;
        loop {
            let mut blocks = self.choose_blocks(team, &blockers)?;
            let creatures: std::collections::BTreeSet<ObjectId> = blocks.iter().map(|(blocker, _)| *blocker).collect();
            let declared = |creature| Declared {
                life: 0,
                creature,
                cost: blockers.option(creature).map_or(0, |it| it.cost),
                symbols: Vec::new(),
                taps: false,
            };
            let declared: Vec<Declared> = creatures.into_iter().map(declared).collect();
            let costs_of = |it: &Declared| {
                let own = blocks.iter().filter(|(blocker, _)| *blocker == it.creature);
                self.other_costs_to_block(it.creature, &own.map(|(_, attacker)| *attacker).collect::<Vec<_>>())
            };
            let has_costs = self.combat_rules().any(|(rule, _)| matches!(rule, CombatRule::BlockCost { .. }));
            let others: Vec<_> = declared.iter().filter(|_| has_costs).flat_map(costs_of).collect();
            let before = others.first().map(|_| self.game.clone());
            if !self.pay_for_declaration(team, &declared, &mut blockers.budget, &mut given_up)? {
                continue;
            }
            let Some(unpaid) = self.pay_other_costs(others, before)? else {
                blocks.retain(|(blocker, _)| self.object(*blocker).present);
                return Ok(blocks);
            };
            for option in blockers.options.iter_mut().filter(|option| option.creature == unpaid.creature) {
                option.attackers.retain(|(attacker, _)| !unpaid.attackers.contains(attacker));
            }
            blockers.options.retain(|option| !option.attackers.is_empty());
            if blockers.options.is_empty() {
                return Ok(Blocks::new());
            }
            blockers.default = most_obedient(&blockers);
        }
    }
}
