//! What a pick asks for, in English. Its candidates are in sight, so the words say how many and of what kind.

use rummage_model::english::prompt as english;
use rummage_model::{Amount, Choice, Count, Face, Filter, Group, Zone};

use super::Seen;
use crate::{Entity, Item, Pick, Prompt, Verb};

fn entities(pick: &Pick) -> impl Iterator<Item = Entity> {
    pick.candidates.iter().filter_map(|it| if let Item::Entity(entity) = it.item { Some(entity) } else { None })
}

/// A count that a card words as a formula is told as the number that it comes to.
fn counted(choice: &Choice, pick: &Pick) -> Choice {
    let most = Amount::Is(i32::try_from(pick.max.max(1)).unwrap_or(i32::MAX));
    let count = match &choice.count {
        Count::Exactly(Amount::Is(_)) | Count::UpTo(Amount::Is(_)) | Count::Between(..) | Count::AnyNumber => {
            choice.count.clone()
        }
        Count::Exactly(_) => Count::Exactly(most),
        Count::UpTo(_) => Count::UpTo(most),
    };
    Choice { count, ..choice.clone() }
}

/// Whether it only tells which cards are left to choose from, or would take a clause of its own.
fn goes_without_saying(filter: &Filter) -> bool {
    match filter {
        Filter::Not(it) => goes_without_saying(it),
        Filter::Is(group) => matches!(group, Group::Remembered(_) | Group::Paid | Group::Among(..) | Group::SpentOn(_)),
        other => matches!(other, Filter::Where(_)),
    }
}

/// The group without where its members were found: "a land card" for "a land card from among them".
fn by_kind(group: &Group, kind: &dyn Fn(Vec<Filter>) -> Group) -> Group {
    let said = |filters: &[Filter]| filters.iter().filter(|it| !goes_without_saying(it)).cloned().collect::<Vec<_>>();
    match group {
        Group::Permanents(filters) => Group::Permanents(said(filters)),
        Group::Players(filters) => Group::Players(said(filters)),
        Group::Spells(filters) => Group::Spells(said(filters)),
        Group::Cards(Zone::Library | Zone::Hand | Zone::Graveyard, filters) => {
            let is_whose = |it: &Filter| matches!(it, Filter::OwnedBy(_) | Filter::ControlledBy(_));
            Group::Cards(Zone::Hand, said(filters).into_iter().filter(|it| !is_whose(it)).collect())
        }
        Group::Cards(zone, filters) => Group::Cards(*zone, said(filters)),
        Group::Among(whole, filters) => match by_kind(whole, kind) {
            whole if said(filters).is_empty() => whole,
            whole => Group::Among(Box::new(whole), said(filters)),
        },
        Group::Union(parts) => {
            let mut parts: Vec<Group> = parts.iter().map(|part| by_kind(part, kind)).collect();
            parts.dedup();
            if parts.len() == 1 { parts.remove(0) } else { Group::Union(parts) }
        }
        Group::Opponents | Group::Abilities(_) | Group::Sources(_) | Group::ExiledWithThis => group.clone(),
        _ => kind(Vec::new()),
    }
}

impl Seen<'_> {
    pub(super) fn targeting(self, prompt: &Prompt, choice: &Choice, pick: &Pick, face: &Face) -> String {
        let what = english::choice(&self.references(prompt).in_choice(&counted(choice, pick)), true, face);
        match what.strip_prefix("any target") {
            Some(rest) => format!("Choose a target{rest}."),
            None => format!("Choose {}.", what.replace("each such player", "each player")),
        }
    }

    pub(super) fn selecting(
        self,
        prompt: &Prompt,
        verb: Verb,
        choice: Option<&Choice>,
        pick: &Pick,
        face: &Face,
    ) -> String {
        let zone = entities(pick).next().map(|first| first.object().map(|id| self.game.object(id).zone));
        let kind = |filters| match zone {
            Some(None) => Group::Players(filters),
            Some(Some(Zone::Battlefield)) => Group::Permanents(filters),
            Some(Some(Zone::Stack)) => Group::Spells(filters),
            _ => Group::Cards(Zone::Hand, filters),
        };
        let choice = choice.cloned().unwrap_or_else(|| {
            let count = if pick.min == pick.max { Count::Exactly(Amount::X) } else { Count::UpTo(Amount::X) };
            Choice::new(count, kind(Vec::new()))
        });
        let choice = Choice { from: by_kind(&choice.from, &kind), ..counted(&choice, pick) };
        let what = english::choice(&self.references(prompt).in_choice(&choice), false, face);
        let what = what.replace("each such player", "each player");
        let is_own = |it: Entity| it.object().is_some_and(|id| self.game.object(id).owner == prompt.decided_for());
        let name = face.name;
        match verb {
            Verb::Choose if let Some(end) = choice.end => format!("Choose {what} {end}."),
            Verb::Choose => format!("Choose {what}."),
            Verb::Search => format!("Search for {what}."),
            Verb::Sacrifice => format!("Sacrifice {what}."),
            Verb::Discard => format!("Discard {what}."),
            Verb::Destroy => format!("Destroy {what}."),
            Verb::Move(Zone::Exile) => format!("Exile {what}."),
            Verb::Move(Zone::Battlefield) => format!("Put {what} onto the battlefield."),
            Verb::Move(Zone::Hand) if zone == Some(Some(Zone::Battlefield)) && entities(pick).all(is_own) => {
                format!("Return {what} to your hand.")
            }
            Verb::Move(zone) if entities(pick).all(is_own) => format!("Put {what} into your {}.", zone.name()),
            Verb::Move(zone) if pick.max > 1 => format!("Put {what} each into its owner's {}.", zone.name()),
            Verb::Move(zone) => format!("Put {what} into its owner's {}.", zone.name()),
            Verb::Reveal => format!("Reveal {what}."),
            Verb::Tap => format!("Tap {what}."),
            Verb::Untap => format!("Untap {what}."),
            Verb::PutCounters(kind) => format!("Choose {what} to put {kind} counters on."),
            Verb::RemoveCounters(kind) => format!("Choose {what} to remove {kind} counters from."),
            Verb::Copy => format!("Choose {what} to copy."),
            Verb::Cast => format!("Choose {what} to cast."),
            Verb::StayTapped => "Choose any permanents to leave tapped.".to_owned(),
            Verb::Proliferate => "Choose any permanents and players to get another of each counter.".to_owned(),
            Verb::AttachTo if choice.from == kind(Vec::new()) => format!("Choose what to attach {name} to."),
            Verb::AttachTo => format!("Choose {what} to attach it to."),
            Verb::Scry => "Scry: choose any cards to put on the bottom.".to_owned(),
            Verb::Surveil => "Surveil: choose any cards to put into your graveyard.".to_owned(),
            Verb::Next => format!("Choose which one {name} deals with next."),
            Verb::Keep => "The legend rule: choose the one to keep.".to_owned(),
            Verb::Attack => format!("Choose whom {name} attacks."),
        }
    }
}
