//! Why a player or an object can't be picked.

use std::collections::BTreeSet;

use rummage_model::english::prompt as english;
use rummage_model::{Filter, Forbidden, Group, Keyword, Rule, Zone};

use crate::play::targets::TargetingSource;
use crate::query::ObjectOrPlayer;
use crate::state::{Object, Scope};
use crate::view::Reasons;
use crate::{Entity, Game, Item, Pick, PlayerId, Prompt, Purpose, Verb};

const NO_OPTION: &str = "Not one of the options.";

impl Game {
    /// For each that is in the player's sight, and is no candidate.
    pub(crate) fn why_not_pick(&self, prompt: &Prompt, pick: &Pick, reasons: &mut Reasons) {
        let (choice, verb) = match &prompt.purpose {
            Purpose::Target { clause, slot } if let Some(target) = clause.targets.get(usize::from(*slot)) => {
                (&target.choice, None)
            }
            Purpose::Select(verb, Some(choice)) => (&**choice, Some(*verb)),
            _ => return,
        };
        let (player, cx, seen) =
            (prompt.decided_for(), self.context_of(prompt), self.seen_by(Some(prompt.player), Some(prompt)));
        let source = self.object(cx.source);
        let aim = TargetingSource { source, itself: prompt.source.filter(|id| self.object(*id).zone == Zone::Stack) };
        let scope = cx.scope().casting(source);
        let entity = |item: &Item| if let Item::Entity(entity) = item { Some(*entity) } else { None };
        let candidates: BTreeSet<Entity> = pick.candidates.iter().filter_map(|it| entity(&it.item)).collect();
        let graveyards = self.turn_order().flat_map(|owner| &self.player(owner).graveyard);
        let objects = self.battlefield.iter().chain(&self.stack).chain(&self.player(player).hand).chain(graveyards);
        let objects = objects.chain(&prompt.shown).filter(|id| Some(**id) != aim.itself && seen.object(**id).is_some());
        let all = self.turn_order().map(Entity::from).chain(objects.map(|id| Entity::from(*id)));
        // Many fail in the same way, which is printed once.
        let mut printed: Vec<(Group, String)> = Vec::new();
        for entity in all.filter(|entity| !candidates.contains(entity)) {
            let it = self.object_or_player(entity);
            if self.fits(&choice.from, it, scope) {
                let reason = match verb {
                    None => self.why_not_target(it, aim, cx.you),
                    Some(verb) => self.why_unsuited(verb, prompt, it),
                };
                reasons.add(entity, reason);
                continue;
            }
            let unmet = self.unmet_part(&choice.from, it, scope);
            let place = printed.iter().position(|(group, _)| Some(group) == unmet.as_ref()).or_else(|| {
                let group = unmet?;
                let words = english::member(&seen.references(prompt).in_group(&group), &source.now.face);
                printed.push((group, format!("Not {words}.")));
                Some(printed.len() - 1)
            });
            reasons.add(entity, place.map_or(NO_OPTION, |place| printed[place].1.as_str()));
        }
    }

    /// The least of a description that it does not fit. `None` if the group only points at some.
    fn unmet_part(&self, group: &Group, it: ObjectOrPlayer, scope: Scope) -> Option<Group> {
        if !self.reaches(scope, it) {
            return None;
        }
        let unmet = |filters: &[Filter]| {
            let filter = filters.iter().find(|filter| !self.has_all(std::slice::from_ref(*filter), it, scope));
            filter.cloned().map(|filter| vec![filter])
        };
        let zone = if let ObjectOrPlayer::Object(object) = it { Some(object.zone) } else { None };
        match group {
            Group::Permanents(filters) if zone == Some(Zone::Battlefield) => unmet(filters).map(Group::Permanents),
            Group::Players(filters) if zone.is_none() => unmet(filters).map(Group::Players),
            Group::Spells(filters) if zone == Some(Zone::Stack) => {
                Some(Group::Spells(unmet(filters).unwrap_or_default()))
            }
            Group::Cards(wanted, filters) if zone == Some(*wanted) => unmet(filters).map(|unmet| match unmet[..] {
                [Filter::OwnedBy(_) | Filter::ControlledBy(_)] => Group::Cards(*wanted, unmet),
                _ => Group::Objects(unmet),
            }),
            Group::Among(whole, _) if !self.fits(whole, it, scope) => self.unmet_part(whole, it, scope),
            Group::Among(_, filters) => unmet(filters).map(match zone {
                None => Group::Players,
                Some(Zone::Battlefield) => Group::Permanents,
                Some(_) => Group::Objects,
            }),
            Group::Union(parts) => {
                let mut permanents = parts.iter().filter(|part| matches!(part, Group::Permanents(_)));
                match (zone, permanents.next(), permanents.next()) {
                    (Some(Zone::Battlefield), Some(only), None) => self.unmet_part(only, it, scope),
                    _ => None,
                }
            }
            Group::Permanents(_) | Group::Players(_) | Group::Spells(_) | Group::Cards(..) => Some(group.clone()),
            Group::Abilities(_) | Group::Opponents => Some(group.clone()),
            _ => None,
        }
    }

    /// It fits the words (CR 115.4, 702.11, 702.16b, 702.18).
    fn why_not_target(&self, it: ObjectOrPlayer, aim: TargetingSource, player: PlayerId) -> String {
        let target = it.entity();
        if !self.is_shielded(target, aim, player) {
            return "With this target, the rest could not be chosen or paid for.".to_owned();
        }
        let own: Option<&Object> = target.object().map(|id| self.object(id));
        let shield = self.maker_of_rule(player, own.as_slice(), |rule, scope| match rule {
            Rule::CantBeTargeted { what, by } => {
                self.includes(what, target, scope) && self.describes(by, aim.source, scope)
            }
            Rule::Cant(what, Forbidden::BeTargetedByAbilitiesOf(who)) => {
                self.includes(who, player, scope) && self.includes(what, target, scope)
            }
            Rule::PlayerHas(who, Keyword::Hexproof | Keyword::Shroud) => self.includes(who, target, scope),
            Rule::PlayerProtection(who, from) => {
                self.includes(who, target, scope) && self.has_all(from, ObjectOrPlayer::Object(aim.source), scope)
            }
            _ => false,
        });
        let has_hexproof_from = |it: &Object| it.now.abilities().any(|it| it.is_named(Keyword::Hexproof.name().into()));
        match (shield, own) {
            (Some(shield), None) => format!("{shield} keeps that player from being targeted."),
            (Some(shield), Some(_)) => format!("{shield} keeps it from being targeted."),
            (_, Some(it)) if it.now.has(Keyword::Shroud) => "It has shroud.".to_owned(),
            _ if self.has_protection_from(it, aim.source) => format!("It has protection from {}.", aim.source.name()),
            (_, Some(it)) if it.now.has(Keyword::Hexproof) => "It has hexproof.".to_owned(),
            (_, Some(it)) if has_hexproof_from(it) => format!("It has hexproof from {}.", aim.source.name()),
            _ => format!("{} says that it can't be the target.", aim.source.name()),
        }
    }

    /// It fits the words, but that can't be done to it.
    fn why_unsuited(&self, verb: Verb, prompt: &Prompt, it: ObjectOrPlayer) -> String {
        let (ObjectOrPlayer::Object(it), player) = (it, prompt.decided_for()) else { return NO_OPTION.to_owned() };
        let forbidder = self.maker_of_rule(player, &[it], |rule, scope| match (rule, verb) {
            (Rule::CantBeSacrificed(what), Verb::Sacrifice)
            | (Rule::Cant(what, Forbidden::BecomeTapped | Forbidden::CrewVehicles), Verb::Tap)
            | (Rule::Cant(what, Forbidden::LoseCounters(_)), Verb::RemoveCounters(_)) => {
                self.describes(what, it, scope)
            }
            (Rule::CantPayWith { who, sacrificed }, Verb::Sacrifice) => {
                prompt.cancellable && self.includes(who, player, scope) && self.describes(sacrificed, it, scope)
            }
            _ => false,
        });
        match (verb, forbidder) {
            (Verb::Sacrifice | Verb::Tap, _) if it.controller() != player => "You don't control it.".to_owned(),
            (Verb::Tap, _) if it.tapped => "It is tapped already.".to_owned(),
            (_, Some(forbidder)) => format!("{forbidder} forbids it."),
            (Verb::RemoveCounters(kind), _) => format!("It has too few {kind} counters."),
            _ if prompt.cancellable && it.controller() == player => "The rest of the cost needs it.".to_owned(),
            _ => NO_OPTION.to_owned(),
        }
    }
}
