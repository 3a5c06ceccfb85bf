//! How dangerous each player is, from what a spectator can see.

use rummage_model::{CounterKind, Keyword, Zone};
use rummage_rules::{PlayerId, Seen};
use serde::{Deserialize, Serialize};

use crate::evaluator::{body_worth, is_creature, is_land};

/// The parts are in about one mana's worth.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Threat {
    pub player: PlayerId,
    pub creatures: u32,
    pub other_permanents: u32,
    pub lands: u32,
    pub hand: u32,
    pub life: u32,
    /// The damage that all their creatures would deal, unblocked.
    pub power: u32,
    /// The opponents whose life is no more than that.
    pub could_finish: Vec<PlayerId>,
    pub perils: Vec<Peril>,
}

/// A way in which a player is close to losing, with how much is left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Peril {
    Life(i32),
    Poison(i32),
    CommanderDamage(i32),
    Library(i32),
}

impl Threat {
    /// For each player still in the game, by seat.
    pub fn of_all(seen: Seen) -> Vec<Threat> {
        let mut threats: Vec<Threat> = seen.players().map(|player| Threat::of(seen, player)).collect();
        threats.sort_by_key(|threat| threat.player);
        threats
    }

    fn of(seen: Seen, player: PlayerId) -> Threat {
        let (mut creatures, mut others, mut lands, mut power) = (0.0, 0.0, 0, 0.0);
        for permanent in seen.battlefield().filter(|permanent| permanent.controller() == player) {
            let cost = permanent.mana_value() as f32;
            if is_creature(permanent) {
                creatures += body_worth(permanent.power(), permanent.toughness(), permanent.keywords()) + 0.2 * cost;
                let strikes = f32::from(!permanent.has(Keyword::Defender))
                    * (1.0 + f32::from(permanent.has(Keyword::DoubleStrike)));
                power += strikes * permanent.power().max(0) as f32;
            } else if is_land(permanent) {
                lands += 1;
            } else {
                others += 1.0 + cost + 0.5 * permanent.counters(CounterKind::Loyalty) as f32;
            }
        }
        let is_within_reach = |other: &PlayerId| seen.may_attack(player, *other) && seen.life(*other) as f32 <= power;
        let mut could_finish: Vec<PlayerId> = seen.players().filter(is_within_reach).collect();
        could_finish.sort();
        Threat {
            player,
            creatures: creatures as u32,
            other_permanents: others as u32,
            lands,
            hand: seen.count(Zone::Hand, player) as u32,
            life: seen.life(player).max(0) as u32 / 4,
            power: power as u32,
            could_finish,
            perils: perils(seen, player),
        }
    }

    pub fn parts(&self) -> [(&'static str, u32); 5] {
        [
            ("creatures", self.creatures),
            ("other permanents", self.other_permanents),
            ("lands", self.lands),
            ("hand", self.hand),
            ("life", self.life),
        ]
    }

    pub fn score(&self) -> u32 {
        self.parts().iter().fold(0, |total, (_, part)| total.saturating_add(*part))
    }
}

fn perils(seen: Seen, player: PlayerId) -> Vec<Peril> {
    let waiting = seen.players().flat_map(|owner| seen.cards(Zone::Command, owner));
    let commanders = seen.battlefield().chain(waiting).filter_map(|it| it.commander());
    let damage_left = commanders.filter_map(|commander| seen.commander_damage_left(player, commander)).min();
    let poison_left = seen.sides().lethal_poison().saturating_sub(seen.counters(player, CounterKind::Poison)) as i32;
    let (life, library) = (seen.life(player), seen.count(Zone::Library, player) as i32);
    let perils = [
        (life <= 10).then_some(Peril::Life(life)),
        (poison_left <= 3).then_some(Peril::Poison(poison_left)),
        damage_left.filter(|left| *left <= 7).map(Peril::CommanderDamage),
        (library <= 5).then_some(Peril::Library(library)),
    ];
    perils.into_iter().flatten().collect()
}
