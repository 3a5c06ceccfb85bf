//! How much an attack would deal to each defender, and whether that is lethal.

use std::collections::{BTreeMap, BTreeSet};

use rummage_model::{CardType, CounterKind, Forbidden, Keyword, Rule, Step};
use serde::{Deserialize, Serialize};

use super::{ObjectView, Seen, View};
use crate::query::subject;
use crate::state::Object;
use crate::{CommanderId, Entity, ObjectId, PlayerId, PlayerSet, Shape};

/// What the totals depend on that the permanents' own views don't tell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CombatView {
    /// Of the attacks that are made or offered, those in which a creature does not just deal its power.
    hits: Vec<Hit>,
    /// Attackers stay blocked when their blockers are gone (CR 509.1h).
    blocked: Vec<ObjectId>,
    cant_lose: PlayerSet,
    /// Those whom no loss of life can take out of the game.
    safe_from_life_loss: PlayerSet,
}

/// An attacker's combat damage, if nothing blocks it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hit {
    pub attacker: ObjectId,
    pub defender: Entity,
    pub assigns: u32,
    /// After replacement and prevention effects.
    pub deals: u32,
    /// How much of that the defender's shields would stop. They stop so much of the whole attack, and not of each hit.
    #[serde(default)]
    pub shield: u32,
    pub infect: bool,
    pub toxic: u32,
}

impl Hit {
    fn plain(attacker: ObjectId, defender: Entity, power: i32, infect: bool) -> Hit {
        let power = power.max(0).unsigned_abs();
        Hit { attacker, defender, assigns: power, deals: power, shield: 0, infect, toxic: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lethal {
    /// To a life total, a planeswalker or a battle.
    Damage,
    Poison,
    CommanderDamage,
}

/// What gets through to one player, planeswalker or battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackTotal {
    pub defender: Entity,
    /// Less what is dealt as poison.
    pub damage: u32,
    pub poison: u32,
    pub lethal: Option<Lethal>,
}

impl Seen<'_> {
    pub(super) fn combat_view(self) -> CombatView {
        let game = self.game;
        if !(Step::DeclareAttackers..=Step::FirstStrikeDamage).contains(&game.turn.step) {
            return CombatView::default();
        }
        let options = match self.prompt.map(|prompt| &prompt.shape) {
            Some(Shape::Attackers(attackers)) => &attackers.options[..],
            _ => &[],
        };
        let offered =
            options.iter().flat_map(|it| it.defenders.iter().map(|(whom, _)| (game.object(it.creature), *whom)));
        let made = game.permanents().filter_map(|it| Some((it, it.combat.attacking?)));
        let unusual = |(it, whom): (&Object, Entity)| {
            let plain = Hit::plain(it.id, whom, it.now.power, it.now.has(Keyword::Infect));
            Some(game.unblocked_hit(it, whom)).filter(|hit| *hit != plain)
        };
        let is_safe = |player: &PlayerId| {
            game.is_team_bound(*player, subject!(Rule::CantLoseLife))
                || game
                    .is_bound(*player, |rule| if let Rule::DamageLeavesLife(who, _) = rule { Some(who) } else { None })
                || [Forbidden::LoseLifeToDamage, Forbidden::LoseForNoLife].iter().any(|deed| game.cant(*player, deed))
        };
        CombatView {
            hits: made.chain(offered).filter_map(unusual).collect(),
            blocked: game.permanents().filter(|it| it.combat.blocked == Some(true)).map(|it| it.id).collect(),
            cant_lose: game.turn_order().filter(|it| game.is_team_bound(*it, subject!(Rule::CantLose))).collect(),
            safe_from_life_loss: game.turn_order().filter(is_safe).collect(),
        }
    }
}

impl View {
    /// The combat damage that is still to come if nobody acts, with these attacks and blocks besides those that are
    /// declared. A block is a blocker and an attacker.
    pub fn attack_totals(&self, attacks: &[(ObjectId, Entity)], blocks: &[(ObjectId, ObjectId)]) -> Vec<AttackTotal> {
        if !(Step::DeclareAttackers..=Step::FirstStrikeDamage).contains(&self.step) {
            return Vec::new();
        }
        let permanents: BTreeMap<ObjectId, &ObjectView> = self.battlefield.iter().map(|it| (it.id, it)).collect();
        let hits: BTreeMap<_, _> = self.combat.hits.iter().map(|hit| ((hit.attacker, hit.defender), *hit)).collect();
        let declared = self.battlefield.iter().flat_map(|it| it.blocking.iter().map(|attacker| (it.id, *attacker)));
        let blocks: BTreeSet<(ObjectId, ObjectId)> = declared.chain(blocks.iter().copied()).collect();
        let mut blockers: BTreeMap<ObjectId, Vec<&ObjectView>> = BTreeMap::new();
        blockers.extend(self.combat.blocked.iter().map(|attacker| (*attacker, Vec::new())));
        for (blocker, attacker) in blocks {
            blockers.entry(attacker).or_default().extend(permanents.get(&blocker).copied());
        }
        let declared = self.battlefield.iter().filter_map(|it| Some((it.id, it.attacking?)));
        let attacks: BTreeMap<ObjectId, Entity> = declared.chain(attacks.iter().copied()).collect();

        let mut totals: BTreeMap<Entity, AttackTotal> = BTreeMap::new();
        let mut stopped: BTreeMap<Entity, u32> = BTreeMap::new();
        for (id, defender) in attacks {
            let Some(attacker) = permanents.get(&id) else { continue };
            let plain = || Hit::plain(id, defender, size(attacker).0, attacker.keywords.contains(Keyword::Infect));
            let hit = hits.get(&(id, defender)).copied().unwrap_or_else(plain);
            let total = totals.entry(defender).or_insert(AttackTotal { defender, damage: 0, poison: 0, lethal: None });
            let (mut dealt, so_far) = (0u32, stopped.entry(defender).or_default());
            let past_shields = |damage: u32| {
                let part = damage.min(hit.shield.saturating_sub(*so_far));
                *so_far += part;
                damage - part
            };
            let strikes = self.strikes(attacker, hit, blockers.get(&id)).map(past_shields);
            for damage in strikes.filter(|damage| *damage > 0) {
                dealt = dealt.saturating_add(damage);
                total.poison = total.poison.saturating_add(defender.player().map_or(0, |_| hit.toxic));
            }
            let sum = if hit.infect && defender.player().is_some() { &mut total.poison } else { &mut total.damage };
            *sum = sum.saturating_add(dealt);
            if defender.player().zip(attacker.commander).is_some_and(|(to, from)| self.is_finished_by(to, from, dealt))
            {
                total.lethal = Some(Lethal::CommanderDamage);
            }
        }
        let with_verdict = |total: &AttackTotal| {
            let lethal = match total.defender {
                Entity::Player(player) if self.combat.cant_lose.contains(player) => None,
                Entity::Player(player) => self.lethal_to(player, &totals).or(total.lethal),
                Entity::Object(id) => permanents.get(&id).and_then(|it| lethal_to_permanent(it, total.damage)),
            };
            AttackTotal { lethal, ..total.clone() }
        };
        totals.values().map(with_verdict).collect()
    }

    /// What reaches the defender in each combat damage step that is still to come (CR 510.4, 702.19b).
    fn strikes(
        &self,
        attacker: &ObjectView,
        hit: Hit,
        blockers: Option<&Vec<&ObjectView>>,
    ) -> impl Iterator<Item = u32> {
        let has = |keyword| attacker.keywords.contains(keyword);
        let strikes = match self.step {
            Step::FirstStrikeDamage => usize::from(has(Keyword::DoubleStrike) || !has(Keyword::FirstStrike)),
            _ => 1 + usize::from(has(Keyword::DoubleStrike)),
        };
        let most = if has(Keyword::Deathtouch) { 1 } else { u32::MAX };
        let lethal = |it: &&ObjectView| size(it).1.saturating_sub(it.damage).max(0).unsigned_abs().min(most);
        let mut absorbed = match blockers {
            None => 0,
            Some(blockers) if has(Keyword::Trample) => blockers.iter().map(|it| u64::from(lethal(it))).sum(),
            Some(_) => u64::MAX,
        };
        (0..strikes).map(move |_| {
            let assigns = u64::from(hit.assigns);
            let beyond = assigns.saturating_sub(absorbed);
            absorbed = absorbed.saturating_sub(assigns);
            (u64::from(hit.deals) * beyond).checked_div(assigns).unwrap_or(0) as u32
        })
    }

    /// CR 903.10a
    fn is_finished_by(&self, player: PlayerId, commander: CommanderId, damage: u32) -> bool {
        let taken = self.players.get(player.index()).into_iter().flat_map(|it| &it.commander_damage);
        let taken: i64 = taken.filter(|(from, _)| *from == commander).map(|(_, damage)| i64::from(*damage)).sum();
        damage > 0 && self.lethal_commander_damage.is_some_and(|lethal| taken + i64::from(damage) >= lethal.into())
    }

    /// A team that shares its life shares what each of its players is dealt (CR 810.9, 810.10).
    fn lethal_to(&self, player: PlayerId, totals: &BTreeMap<Entity, AttackTotal>) -> Option<Lethal> {
        let seat = self.players.get(player.index())?;
        let shared = totals.values().filter(|it| it.defender.player().is_some_and(|to| self.act_as_one(to, player)));
        let damage: i64 = shared.clone().map(|it| i64::from(it.damage)).sum();
        let poison = shared.map(|it| it.poison).fold(0, u32::saturating_add);
        let poisoned = count(&seat.counters, CounterKind::Poison).saturating_add(poison);
        if damage > 0 && damage >= seat.life.into() && !self.combat.safe_from_life_loss.contains(player) {
            return Some(Lethal::Damage);
        }
        (poison > 0 && poisoned >= self.sides.lethal_poison()).then_some(Lethal::Poison)
    }
}

fn size(creature: &ObjectView) -> (i32, i32) {
    creature.size.unwrap_or_default()
}

fn count(counters: &[(CounterKind, u32)], kind: CounterKind) -> u32 {
    counters.iter().find(|(held, _)| *held == kind).map_or(0, |(_, count)| *count)
}

fn lethal_to_permanent(permanent: &ObjectView, damage: u32) -> Option<Lethal> {
    let kind = if permanent.types.is(CardType::Battle) { CounterKind::Defense } else { CounterKind::Loyalty };
    (damage > 0 && damage >= count(&permanent.counters, kind)).then_some(Lethal::Damage)
}
