//! Why something came to nothing: prevented damage, and targets that are no longer legal.

use std::collections::BTreeMap;

use rummage_model::{Keyword, Rule};

use super::{Happening, LogKind};
use crate::query::ObjectOrPlayer;
use crate::referee::Referee;
use crate::state::{Key, Object};
use crate::{Entity, Game, ObjectId};

/// With more targets, only the first are explained.
const TARGETS_EXPLAINED: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Prevention {
    EffectOf(ObjectId),
    /// With what gives it to a player.
    Protection(Option<ObjectId>),
    ShieldCounter,
}

impl Game {
    fn source_of(&self, key: Key) -> Option<ObjectId> {
        match key {
            Key::Ability { source, .. } | Key::Loyalty(source) | Key::Once(source) => Some(source),
            Key::ContinuousEffect(timestamp) => {
                self.continuous_effects.iter().find(|it| it.timestamp == timestamp).map(|it| it.context.source)
            }
            Key::Draw(..) => None,
        }
    }

    fn prevention(&self, by: Option<Key>, to: Entity, used_shield: bool) -> Prevention {
        let protects =
            |rule: &Rule, scope| matches!(rule, Rule::PlayerProtection(who, _) if self.includes(who, to, scope));
        match by.and_then(|key| self.source_of(key)) {
            Some(source) => Prevention::EffectOf(source),
            None if used_shield => Prevention::ShieldCounter,
            None => Prevention::Protection(self.rules(&[], protects).first().map(|rule| rule.scope.source)),
        }
    }

    /// CR 608.2b. It follows the target's name.
    fn why_illegal(&self, target: Entity, source: &Object, stacked: &Object) -> String {
        let it = self.object_or_player(target);
        let has = |keyword| {
            match it {
            ObjectOrPlayer::Object(object) => object.now.has(keyword),
            ObjectOrPlayer::Player(player) => self.any_rule(&[], |rule, scope| {
                matches!(rule, Rule::PlayerHas(who, given) if *given == keyword && self.includes(who, player, scope))
            }),
        }
        };
        match it {
            ObjectOrPlayer::Player(player) if !self.is_playing(player) => " has left the game".to_owned(),
            ObjectOrPlayer::Object(object) if object.phased_out => " has phased out".to_owned(),
            ObjectOrPlayer::Object(object) if !object.present => format!(" has left the {}", object.zone.name()),
            _ if self.has_protection_from(it, source) => " has protection from it".to_owned(),
            _ if has(Keyword::Shroud) => " has shroud".to_owned(),
            _ if has(Keyword::Hexproof) && self.are_opponents(stacked.controller(), self.controller_of(target)) => {
                " has hexproof".to_owned()
            }
            _ => " can no longer be its target".to_owned(),
        }
    }
}

impl Referee<'_> {
    /// A line for each thing that has prevented some of a batch's damage.
    pub fn log_prevented(&mut self, prevented: &BTreeMap<(Option<Key>, Entity), u32>, shielded: &[Entity]) {
        let mut reasons: BTreeMap<Prevention, (Vec<Entity>, u32)> = BTreeMap::new();
        for ((by, to), amount) in prevented {
            let (spared, total) = reasons.entry(self.prevention(*by, *to, shielded.contains(to))).or_default();
            spared.push(*to);
            *total = total.saturating_add(*amount);
        }
        for (reason, (spared, total)) in reasons {
            self.say(LogKind::Combat, |line| {
                let line = match reason {
                    Prevention::EffectOf(source) => line.card(source),
                    Prevention::Protection(Some(source)) => line.card(source).text("'s protection"),
                    Prevention::Protection(None) => line.text("Protection"),
                    Prevention::ShieldCounter => line.text("A shield counter"),
                };
                line.text(format!(" prevents {total} damage to ")).entities(&spared)
            });
        }
    }

    /// CR 608.2b
    pub fn log_illegal_targets(&mut self, id: ObjectId) {
        let Some(stacked) = self.object(id).stacked.as_ref().filter(|_| self.is_logging()) else { return };
        let why = |target| (target, self.why_illegal(target, self.object(stacked.context.source), self.object(id)));
        let reasons: Vec<(Entity, String)> = stacked.targets().take(TARGETS_EXPLAINED).map(why).collect();
        self.say(LogKind::Plain, |line| {
            let line = line.telling(Happening::Resolution).stack_object(id).text(" has no legal target left");
            reasons.iter().enumerate().fold(line, |line, (place, (target, why))| {
                line.text(if place == 0 { ": " } else { "; " }).entities(&[*target]).text(why)
            })
        });
    }
}
