//! The effects on a declaration as a whole, and on who makes it.

use rummage_model::{CombatRule, Group, Keyword, Rule};

use crate::query::InForce;
use crate::state::{Object, Scope};
use crate::{AttackLimits, AttackOption, BlockLimit, Entity, Game, ObjectId, PlayerId};

impl Game {
    /// The rules in force on whole attacks and blocks.
    pub(super) fn combat_rules(&self) -> impl Iterator<Item = (&CombatRule, Scope<'_>)> {
        let rules = self.rules(&[], |rule, _| matches!(rule, Rule::Combat(_)));
        rules.into_iter().filter_map(|InForce { effect, scope, .. }| match effect {
            Rule::Combat(rule) => Some((rule, scope)),
            _ => None,
        })
    }

    /// Whether the creature can attack, or attack this, in spite of defender or of its lack of haste.
    pub(super) fn attacks_as_though(&self, creature: &Object, wanted: Keyword, defender: Option<Entity>) -> bool {
        self.any_rule(&[], |rule, scope| {
            matches!(rule, Rule::Combat(CombatRule::AttacksAsThough { attacker, whom, keyword })
                if *keyword == wanted
                    && self.describes(attacker, creature, scope)
                    && whom.as_ref().zip(defender).is_none_or(|(whom, it)| self.includes(whom, it, scope.acting(creature.id))))
        })
    }

    pub(super) fn note_fighting(&mut self, declared: impl Iterator<Item = ObjectId>) {
        let now = Some(self.next_timestamp());
        declared.for_each(|creature| self.edit(creature, |it| it.fought_at = now));
    }

    /// CR 506.5
    pub(crate) fn is_alone_in_combat(&self, creature: &Object) -> bool {
        let is_beside = |it: &Object| {
            it.id != creature.id
                && it.is_in_combat()
                && it.combat.attacking.is_some() == creature.combat.attacking.is_some()
        };
        creature.is_in_combat() && !self.permanents().any(is_beside)
    }

    /// `None` if nothing ties these creatures' attacks together.
    pub(super) fn attack_limits(&self, team: &[PlayerId], options: &[AttackOption]) -> Option<AttackLimits> {
        let mut limits = AttackLimits::default();
        let creatures = || options.iter().map(|option| option.creature);
        for (rule, scope) in self.combat_rules() {
            match rule {
                CombatRule::AttackersAtMostOn(whom, most) => {
                    let defenders = self.reachable(whom, scope).into_iter();
                    let defends = |it: &Entity| self.defender_of(*it).is_some_and(|player| !team.contains(&player));
                    limits.at_most_on.extend(defenders.filter(defends).map(|it| (it, usize::from(*most))));
                }
                CombatRule::OnlyAttacksAlone(attacker) => {
                    limits.only_alone.extend(creatures().filter(|id| self.includes(attacker, *id, scope)))
                }
                CombatRule::AttacksOnlyWith { attacker, others, least } => {
                    for id in creatures().filter(|id| self.includes(attacker, *id, scope)) {
                        let company =
                            creatures().filter(|it| *it != id && self.includes(others, *it, scope.acting(id)));
                        limits.only_with.push((id, company.collect(), usize::from(*least)));
                    }
                }
                CombatRule::AttacksIfOneDoes { first, attacker } => {
                    let start = limits.if_one_attacks.len();
                    for id in creatures().filter(|id| self.includes(first, *id, scope)) {
                        let follows = |it: &ObjectId| {
                            self.includes(attacker, *it, scope.acting(id)) && self.other_costs_to_attack(*it).is_empty()
                        };
                        let others: Vec<ObjectId> = creatures().filter(follows).collect();
                        match limits.if_one_attacks[start..].iter().position(|(_, same)| *same == others) {
                            Some(place) => limits.if_one_attacks[start + place].0.push(id),
                            None => limits.if_one_attacks.push((vec![id], others)),
                        }
                    }
                }
                CombatRule::MustAttackWithOne { who, whom } => {
                    for player in team.iter().copied().filter(|player| self.includes(who, *player, scope)) {
                        let mut defenders = self.defenders_against(player);
                        defenders.retain(|it| whom.as_ref().is_none_or(|whom| self.includes(whom, *it, scope)));
                        let own = creatures().filter(|id| self.object(*id).controller() == player);
                        limits.wanted.push((own.collect(), defenders));
                    }
                }
                _ => {}
            }
        }
        (limits != AttackLimits::default()).then_some(limits)
    }

    pub(super) fn block_limits(&self, team: &[PlayerId], attackers: &[ObjectId]) -> Vec<BlockLimit> {
        let mut limits = Vec::new();
        for (rule, scope) in self.combat_rules() {
            let each = |attacker: &Group, blocker: &Group| -> Vec<(ObjectId, Vec<ObjectId>)> {
                let meant = attackers.iter().filter(|id| self.includes(attacker, **id, scope));
                meant.map(|id| (*id, self.permanents_in(blocker, scope.receiving(*id)))).collect()
            };
            match rule {
                CombatRule::BlocksWithAtMost(who, most) => {
                    for player in team.iter().filter(|player| self.includes(who, **player, scope)) {
                        let own = self.permanents_of(*player).filter(|it| it.is_creature()).map(|it| it.id);
                        limits.push(BlockLimit::AtMostOf(own.collect(), usize::from(*most)));
                    }
                }
                CombatRule::BlocksOnlyWith { blocker, others, least } => {
                    for id in self.permanents_in(blocker, scope) {
                        let mut company = self.permanents_in(others, scope.acting(id));
                        company.retain(|other| *other != id);
                        limits.push(BlockLimit::OnlyWith(id, company, usize::from(*least)));
                    }
                }
                CombatRule::BlockedOnlyByAll { attacker, blocker } => {
                    limits.extend(each(attacker, blocker).into_iter().map(|(id, all)| BlockLimit::OnlyByAll(id, all)))
                }
                CombatRule::MustBeBlockedBy { attacker, blocker, least, most } => {
                    let (least, most) =
                        (usize::from(*least), if *most == u8::MAX { usize::MAX } else { usize::from(*most) });
                    let required = |(attacker, among)| BlockLimit::MustBeBlockedBy { attacker, among, least, most };
                    limits.extend(each(attacker, blocker).into_iter().map(required));
                }
                _ => {}
            }
        }
        limits
    }

    /// Who chooses the team's attackers in its place, if anyone does.
    pub(super) fn chooser_of_attackers(&self, team: &[PlayerId]) -> Option<PlayerId> {
        let choosers = self.combat_rules().filter_map(|(rule, scope)| match rule {
            CombatRule::ChoosesAttackers(who) => self.players_in(who, scope).first().copied(),
            _ => None,
        });
        choosers.last().filter(|chooser| *team != [*chooser])
    }

    /// Likewise for its blockers.
    pub(super) fn chooser_of_blockers(&self, team: &[PlayerId]) -> Option<PlayerId> {
        let choosers = self.combat_rules().filter_map(|(rule, scope)| match rule {
            CombatRule::ChoosesBlockers { who, of } if team.iter().any(|it| self.includes(of, *it, scope)) => {
                self.players_in(who, scope).first().copied()
            }
            _ => None,
        });
        choosers.last()
    }
}
