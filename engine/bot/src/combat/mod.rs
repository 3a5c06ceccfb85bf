//! Combat as a bot foresees it: sizes and keywords, with no tricks and no triggers.

mod attack;
mod block;

use std::collections::BTreeMap;

use rummage_model::{CounterKind, Keyword, Keywords};
use rummage_rules::{Entity, ObjectId, PlayerId, SeenObject};

pub(crate) use self::attack::attack;
pub(crate) use self::block::block;
use crate::evaluator::{Evaluator, GAME, life_loss};

/// What an effect adds to a creature.
#[derive(Clone, Copy, Default)]
pub(crate) struct Boost {
    pub power: i32,
    pub toughness: i32,
    pub keywords: Keywords,
}

#[derive(Clone, Copy)]
struct Fighter<'a> {
    object: SeenObject<'a>,
    power: i32,
    /// The damage that would kill it.
    toughness: i32,
    keywords: Keywords,
    /// To its controller.
    worth: f32,
    /// As an attacker: how many it takes to block it.
    min_blockers: usize,
}

/// Sizes are cut to this, so that a whole board's add up without overflow.
const BIGGEST: i32 = 10_000;

impl<'a> Fighter<'a> {
    fn new(evaluator: &Evaluator<'a>, object: SeenObject<'a>) -> Fighter<'a> {
        Fighter::boosted(evaluator, object, Boost::default())
    }

    fn boosted(evaluator: &Evaluator<'a>, object: SeenObject<'a>, boost: Boost) -> Fighter<'a> {
        Fighter {
            object,
            power: object.power().saturating_add(boost.power).clamp(0, BIGGEST),
            toughness: object
                .toughness()
                .saturating_add(boost.toughness)
                .saturating_sub(object.damage())
                .clamp(1, BIGGEST),
            keywords: object.keywords().union(boost.keywords),
            worth: evaluator.worth(object),
            min_blockers: 1 + usize::from(object.has(Keyword::Menace)),
        }
    }

    fn id(&self) -> ObjectId {
        self.object.id()
    }

    fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    /// What it deals if it is not blocked.
    fn damage(&self) -> i32 {
        self.power * (1 + i32::from(self.has(Keyword::DoubleStrike)))
    }

    /// CR 510.4
    fn strikes(&self, first: bool) -> bool {
        self.has(Keyword::DoubleStrike) || self.has(Keyword::FirstStrike) == first
    }
}

/// How one attacker and its blockers fare.
#[derive(Clone, Copy, Default)]
struct Clash {
    attacker_dies: bool,
    /// The worth of the blockers that die.
    blockers_lost: f32,
    /// The damage to whom it attacks.
    through: i32,
}

fn clash(attacker: &Fighter, blockers: &[&Fighter]) -> Clash {
    if blockers.is_empty() {
        return Clash { through: attacker.damage(), ..Clash::default() };
    }
    let mut clash = Clash::default();
    let mut standing: Vec<(&Fighter, i32)> = blockers.iter().map(|blocker| (*blocker, blocker.toughness)).collect();
    standing.sort_by(|(a, _), (b, _)| b.worth.total_cmp(&a.worth));
    let mut wounds = 0;
    for first in [true, false] {
        for (blocker, _) in standing.iter().filter(|(blocker, _)| blocker.strikes(first) && blocker.power > 0) {
            wounds += if blocker.has(Keyword::Deathtouch) { attacker.toughness } else { blocker.power };
        }
        if attacker.strikes(first) {
            let mut left = attacker.power;
            let mut all_lethal = true;
            standing.retain(|(blocker, toughness)| {
                let lethal = if attacker.has(Keyword::Deathtouch) { 1 } else { *toughness };
                let enough = left >= lethal;
                all_lethal &= enough;
                left -= if enough { lethal } else { 0 };
                let dies = enough && !blocker.has(Keyword::Indestructible);
                clash.blockers_lost += if dies { blocker.worth } else { 0.0 };
                !dies
            });
            match standing.first_mut() {
                _ if all_lethal && attacker.has(Keyword::Trample) => clash.through += left,
                Some((_, toughness)) => *toughness = (*toughness - left).max(1),
                None => {}
            }
        }
        if wounds >= attacker.toughness && !attacker.has(Keyword::Indestructible) {
            clash.attacker_dies = true;
            break;
        }
    }
    clash
}

/// The combat damage that one player takes.
#[derive(Clone, Copy, Default)]
struct Wounds {
    life: i32,
    poison: i32,
    /// The commanders whose damage is lethal (CR 903.10a).
    lethal_commanders: i32,
}

impl Wounds {
    /// A negative `sign` takes the damage back.
    fn with(mut self, evaluator: &Evaluator, player: PlayerId, from: &Fighter, damage: i32, sign: i32) -> Wounds {
        *if from.has(Keyword::Infect) { &mut self.poison } else { &mut self.life } += sign * damage;
        let left =
            from.object.commander().and_then(|commander| evaluator.seen.commander_damage_left(player, commander));
        self.lethal_commanders += sign * i32::from(damage > 0 && left.is_some_and(|left| left <= damage));
        self
    }

    fn are_lethal(self, evaluator: &Evaluator, player: PlayerId) -> bool {
        let poison = evaluator.seen.counters(player, CounterKind::Poison).saturating_add(self.poison.max(0) as u32);
        self.lethal_commanders > 0
            || self.life >= evaluator.seen.life(player).max(1)
            || (self.poison > 0 && poison >= evaluator.seen.sides().lethal_poison())
    }

    /// To that player.
    fn harm(self, evaluator: &Evaluator, player: PlayerId) -> f32 {
        let life = evaluator.seen.life(player);
        if self.are_lethal(evaluator, player) {
            // Less is still better, since several blocks may be needed to live.
            2.0 * GAME + (self.life + 4 * self.poison + 20 * self.lethal_commanders) as f32
        } else {
            life_loss(life, self.life) + 1.5 * self.poison as f32
        }
    }
}

/// What the combat that has been declared is worth to me, with these boosts.
pub(crate) fn outlook(evaluator: &Evaluator, boosts: &BTreeMap<ObjectId, Boost>) -> f32 {
    let fighter = |object: SeenObject<'_>| {
        let object = evaluator.seen.object(object.id())?;
        Some(Fighter::boosted(evaluator, object, boosts.get(&object.id()).copied().unwrap_or_default()))
    };
    let mut blockers: BTreeMap<ObjectId, Vec<Fighter>> = BTreeMap::new();
    for (attacker, blocker) in evaluator.seen.battlefield().filter_map(|blocker| Some((blocker.blocking()?, blocker))) {
        blockers.entry(attacker).or_default().extend(fighter(blocker));
    }
    let mut value = 0.0;
    let mut wounds: BTreeMap<PlayerId, Wounds> = BTreeMap::new();
    for attacker in evaluator.seen.battlefield().filter(|object| object.attacking().is_some()).filter_map(fighter) {
        let blockers: Vec<&Fighter> = blockers.get(&attacker.id()).into_iter().flatten().collect();
        let clash = clash(&attacker, &blockers);
        value -= evaluator.side(attacker.object.controller()) * if clash.attacker_dies { attacker.worth } else { 0.0 };
        value -=
            blockers.first().map_or(0.0, |blocker| evaluator.side(blocker.object.controller()) * clash.blockers_lost);
        if let Some(Entity::Player(player)) = attacker.object.attacking() {
            let taken = wounds.entry(player).or_default();
            *taken = taken.with(evaluator, player, &attacker, clash.through, 1);
        }
    }
    // Damage beyond what is lethal is worth nothing.
    value
        - wounds
            .into_iter()
            .map(|(player, taken)| evaluator.side(player) * taken.harm(evaluator, player).min(2.0 * GAME))
            .sum::<f32>()
}
