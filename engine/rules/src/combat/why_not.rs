//! Why a creature can't attack or block. The prompt says whether; this only looks for the cause.

use std::collections::BTreeMap;

use rummage_model::{CardType, Color, CombatRule, Keyword, Rule};

use crate::query::{ObjectOrPlayer, subject};
use crate::state::Object;
use crate::view::Reasons;
use crate::{Attackers, Blockers, Entity, Game, PlayerId};

const TAPPED: &str = "It is tapped.";

impl Game {
    pub(crate) fn why_not_attack(&self, player: PlayerId, attackers: &Attackers, reasons: &mut Reasons) {
        let defenders = self.defenders_against(player);
        let opponents = self.turn_order().filter(|other| self.are_opponents(player, *other));
        let spared: Vec<Entity> = opponents.map(Entity::from).filter(|it| !defenders.contains(it)).collect();
        for creature in self.permanents_of(player).filter(|it| it.is_creature()) {
            let option = attackers.option(creature.id);
            if let Some(reason) = self.why_held_back(creature, None).filter(|_| option.is_none()) {
                reasons.add(creature.id, reason);
                continue;
            }
            let is_open = |whom: &Entity| option.is_some_and(|it| it.defenders.iter().any(|(open, _)| open == whom));
            let closed = defenders.iter().filter(|whom| !is_open(whom));
            let causes = closed.map(|whom| (self.why_not_attack_that(creature, *whom, option.is_some()), *whom));
            add_causes(reasons, creature, option.is_some(), causes);
            if option.is_some() && !spared.is_empty() {
                reasons.add_against(creature.id, spared.clone(), "This way to play doesn't let you attack them.");
            }
        }
    }

    /// CR 508.1a, 702.3b
    fn why_held_back(&self, creature: &Object, whom: Option<Entity>) -> Option<&'static str> {
        let has_defender = creature.now.has(Keyword::Defender)
            && !self.is_ruled(creature, subject!(Rule::AttacksDespiteDefender))
            && !self.attacks_as_though(creature, Keyword::Defender, whom);
        let causes = [
            (creature.tapped, TAPPED),
            (creature.now.is(CardType::Battle), "A battle can't attack."),
            (has_defender, "It has defender."),
            (
                creature.is_summoning_sick() && !self.attacks_as_though(creature, Keyword::Haste, whom),
                "It is summoning sick.",
            ),
        ];
        causes.into_iter().find_map(|(holds, words)| holds.then_some(words))
    }

    /// CR 508.1c-d
    fn why_not_attack_that(&self, creature: &Object, whom: Entity, can_attack_others: bool) -> String {
        if let Some(reason) = self.why_held_back(creature, Some(whom)) {
            return reason.to_owned();
        }
        let (player, them) = (creature.controller(), if can_attack_others { " them" } else { "" });
        let forbidder = self.maker_of_rule(player, &[creature], |rule, scope| {
            let aimed = scope.acting(creature.id).receiving(whom);
            matches!(rule, Rule::CantAttack { attacker, whom: spared }
                if self.describes(attacker, creature, scope) && spared.iter().all(|it| self.includes(it, whom, aimed)))
        });
        if let Some(forbidder) = forbidder {
            return format!("{forbidder} stops it from attacking{them}.");
        }
        let demander = self.maker_of_rule(player, &[creature], |rule, scope| match rule {
            Rule::MustAttack { attacker, .. } => can_attack_others && self.describes(attacker, creature, scope),
            Rule::Combat(CombatRule::AttackCost { attacker, .. }) => {
                !can_attack_others && self.describes(attacker, creature, scope)
            }
            _ => false,
        });
        match demander {
            _ if can_attack_others && self.goaders_of(creature).iter().next().is_some() => {
                "It is goaded, and must attack another player.".to_owned()
            }
            Some(demander) if can_attack_others => format!("{demander} makes it attack elsewhere."),
            Some(demander) => format!("{demander} asks a cost for its attack that isn't paid."),
            None => format!("It can't attack{them}."),
        }
    }

    /// It looks at each pair once, as making the prompt did.
    pub(crate) fn why_not_block(&self, player: PlayerId, blockers: &Blockers, reasons: &mut Reasons) {
        for creature in self.permanents_of(player).filter(|it| it.is_creature()) {
            let option = blockers.option(creature.id);
            if creature.tapped && option.is_none() {
                reasons.add(creature.id, TAPPED);
                continue;
            }
            let is_open = |id| option.is_some_and(|it| it.attackers.binary_search_by_key(&id, |it| it.0).is_ok());
            let closed = blockers.attackers.iter().map(|it| it.creature).filter(|id| !is_open(*id));
            let causes = closed.map(|id| (self.why_not_block_that(creature, self.object(id)), Entity::from(id)));
            add_causes(reasons, creature, option.is_some(), causes);
        }
    }

    /// CR 509.1b
    fn why_not_block_that(&self, blocker: &Object, attacker: &Object) -> String {
        let (own, theirs, player) = (&blocker.now, &attacker.now, blocker.controller());
        let forbidder = self.maker_of_rule(player, &[blocker, attacker], |rule, scope| {
            let scope = scope.acting(blocker.id).receiving(attacker.id);
            matches!(rule, Rule::CantBlock { blocker: blockers, attacker: attackers }
                if self.describes(blockers, blocker, scope) && self.describes(attackers, attacker, scope))
        });
        let artifact = own.is(CardType::Artifact);
        let evasions = [
            (Keyword::Flying, !own.has(Keyword::Flying) && !own.has(Keyword::Reach)),
            (Keyword::Fear, !artifact && !own.colors.contains(Color::Black)),
            (Keyword::Intimidate, !artifact && !own.colors.intersects(theirs.colors)),
            (Keyword::Shadow, !own.has(Keyword::Shadow)),
            (Keyword::Horsemanship, !own.has(Keyword::Horsemanship)),
            (Keyword::Skulk, own.power > theirs.power),
        ];
        match (forbidder, evasions.into_iter().find(|(keyword, evades)| *evades && theirs.has(*keyword))) {
            (Some(forbidder), _) if attacker.name() == forbidder => format!("{forbidder} can't be blocked by it."),
            (Some(forbidder), _) => format!("{forbidder} stops it from blocking."),
            (_, Some((keyword, _))) => format!("It can't block a creature with {}.", keyword.name()),
            _ if self.has_protection_from(ObjectOrPlayer::Object(attacker), blocker) => {
                format!("{} has protection from it.", attacker.name())
            }
            _ if own.has(Keyword::Shadow) && !theirs.has(Keyword::Shadow) => {
                "It has shadow, and blocks only creatures with shadow.".to_owned()
            }
            _ => "It can't block that.".to_owned(),
        }
    }
}

/// Each cause goes with whom it is about, or with the creature alone if that can fight nobody.
fn add_causes(
    reasons: &mut Reasons,
    creature: &Object,
    can_fight: bool,
    causes: impl Iterator<Item = (String, Entity)>,
) {
    let mut by_cause: BTreeMap<String, Vec<Entity>> = BTreeMap::new();
    causes.for_each(|(cause, whom)| by_cause.entry(cause).or_default().push(whom));
    for (cause, against) in by_cause {
        reasons.add_against(creature.id, if can_fight { against } else { Vec::new() }, cause);
    }
}
