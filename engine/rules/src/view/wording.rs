//! Prompts in English.

use std::sync::Arc;

use rummage_model::{Body, Choice, Cost, Face, Filter, Group, ManaType, NamedChoice, Resource, Zone, english};

use super::{Seen, Wording};
use crate::{Action, Entity, Item, ObjectId, Payment, Pick, Prompt, Purpose, Shape, Verb};

pub(super) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

fn cards(count: usize) -> String {
    if count == 1 { "a card".to_owned() } else { format!("{count} cards") }
}

impl Seen<'_> {
    /// The words of a prompt that this seat is being asked.
    pub fn wording(self, prompt: &Prompt) -> Wording {
        let seen = Seen { prompt: Some(prompt).filter(|prompt| Some(prompt.player) == self.seat), ..self };
        let face = seen.face_of(prompt.source);
        let (yes, no) = answers(&prompt.purpose);
        let (mut items, mut offers) = (Vec::new(), Vec::new());
        match &prompt.shape {
            Shape::Pick(pick) => {
                items.extend(pick.candidates.iter().map(|candidate| seen.item(&candidate.item, &face)))
            }
            Shape::Order(listed) => items.extend(listed.iter().map(|item| seen.item(item, &face))),
            Shape::Divide(divide) => items.extend(divide.shares.iter().map(|share| seen.entity(share.to))),
            Shape::Action { offers: listed, .. } | Shape::Payment(Payment { by_hand: listed, .. }) => {
                offers.extend(listed.iter().map(|offer| (offer.action, seen.action(offer.action))));
            }
            Shape::YesNo { .. }
            | Shape::Number { .. }
            | Shape::Name { .. }
            | Shape::Attackers(_)
            | Shape::Blockers(_) => {}
        }
        let whose = prompt.on_behalf_of.map(|player| format!("You decide for {}. ", self.name(player)));
        Wording {
            question: whose.unwrap_or_default() + &seen.question(prompt, &face),
            yes: yes.to_owned(),
            no,
            items,
            offers,
        }
    }

    fn face_of(self, id: Option<ObjectId>) -> Arc<Face> {
        let unknown = || Arc::new(Face { name: "a hidden card".into(), ..Face::default() });
        id.and_then(|id| self.object(id)).map_or_else(unknown, |object| object.face().clone())
    }

    fn entity(self, entity: Entity) -> String {
        match entity {
            Entity::Player(player) => self.name(player).to_owned(),
            Entity::Object(id) => capitalized(&self.face_of(Some(id)).name),
        }
    }

    fn item(self, item: &Item, face: &Face) -> String {
        let cost_modifier = |cost: &[Cost]| if cost.is_empty() { "Free".to_owned() } else { english::cost(cost, face) };
        match item {
            Item::Entity(entity) => self.entity(*entity),
            Item::Word(word) => capitalized(word),
            Item::Mana(mana) => mana.iter().map(ManaType::to_string).collect(),
            Item::Pile(cards) if cards.is_empty() => "An empty pile".to_owned(),
            Item::Pile(cards) => cards.iter().map(|card| self.entity((*card).into())).collect::<Vec<_>>().join("; "),
            Item::Room(name, body) => format!("{name}: {}", english::body(body, face)),
            Item::Sticker(sticker) => english::sticker(sticker),
            Item::Mode(mode) => english::clause(mode, face),
            Item::Effect(effect) => capitalized(&english::instruction(effect, face)),
            Item::Cost(None, cost) => cost_modifier(cost),
            Item::Cost(Some(name), cost) => format!("{}: {}", capitalized(name), cost_modifier(cost)),
            Item::Ability(source, body) => {
                let source = self.face_of(Some(*source));
                let text = |body: &Body| format!("{}: {}", source.name, english::body(body, &source));
                body.as_ref().map_or_else(|| source.name.to_string(), text)
            }
        }
    }

    fn action(self, action: Action) -> String {
        let object = self.game.object(action.object());
        let side = |back: bool| {
            object.card.iter().flat_map(|card| card.faces()).nth(back.into()).map_or(object.name(), |it| it.name)
        };
        match action {
            Action::PlayLand { back, .. } => format!("Play {}", side(back)),
            Action::Cast { back, .. } => format!("Cast {}", side(back)),
            Action::Activate { ability, .. } => {
                let Some((ability, activated)) = object.now.activated(ability) else { return String::new() };
                if activated.special && ability.shorthand.is_none() {
                    return format!(
                        "{}: {}",
                        english::cost(&activated.cost, &object.now.face),
                        english::body(&activated.body, &object.now.face)
                    );
                }
                let shorthand = ability.shorthand.filter(|shorthand| !shorthand.is_empty());
                english::ability(&rummage_model::Ability { shorthand, ..ability.clone() }, &object.now.face)
            }
            Action::Contribute(_) if object.zone == Zone::Graveyard => format!("Exile {} to help pay", object.name()),
            Action::Contribute(_) => format!("Tap {} to help pay", object.name()),
        }
    }

    fn question(self, prompt: &Prompt, face: &Face) -> String {
        let name = face.name;
        let (min, max) = if let Shape::Pick(Pick { min, max, .. }) = prompt.shape { (min, max) } else { (0, 0) };
        match &prompt.purpose {
            Purpose::Priority => match self.stack().next_back() {
                Some(top) if top.is_spell() => format!("Respond to {}?", top.face().name),
                Some(top) => format!("Respond to {}'s ability?", top.face().name),
                None if self.seat.is_some_and(|seat| self.is_active(seat)) => format!("Your {}.", self.step().name()),
                None => format!("{}'s {}.", self.name(self.active()), self.step().name()),
            },
            Purpose::ByHand(text) => format!("Carry this out with the table tools:\n{text}"),
            Purpose::Reminder(text) => format!("This may have triggered. Put it on the stack?\n{text}"),
            Purpose::KeepHand { to_bottom: 0 } => "Keep this hand?".to_owned(),
            Purpose::KeepHand { to_bottom } => format!("Keep this hand, and put {} on the bottom?", cards(*to_bottom)),
            Purpose::Bottom => format!("Choose {} to put on the bottom of your library.", cards(min)),
            Purpose::WayToPay => format!("How will you pay for {name}?"),
            Purpose::OptionalCost(cost) if matches!(prompt.shape, Shape::Number { .. }) => {
                format!("How many times will you pay the additional cost? {}", english::cost(cost, face))
            }
            Purpose::OptionalCost(cost) => format!("Pay the additional cost? {}", english::cost(cost, face)),
            Purpose::X => "Choose X.".to_owned(),
            Purpose::PhyrexianLife => "How many Phyrexian symbols will you pay with 2 life each?".to_owned(),
            Purpose::Modes if let Shape::Pick(Pick { rule: crate::PickRule::RepeatsUpTo(most), .. }) = prompt.shape => {
                format!("Choose up to {most} {{P}} worth of modes.")
            }
            Purpose::Modes if min == max => format!("Choose {min}."),
            Purpose::Modes => format!("Choose {min} to {max}."),
            Purpose::Target { clause, slot } => {
                let target =
                    clause.targets.get(usize::from(*slot)).map(|target| english::choice(&target.choice, true, face));
                format!("Choose {}.", target.unwrap_or_else(|| "a target".to_owned()))
            }
            Purpose::Divide => "Divide it as you choose.".to_owned(),
            Purpose::DivideAmongTargets { .. } => "Divide it among the targets.".to_owned(),
            Purpose::NewTargets => format!("Choose new targets for {name}?"),
            Purpose::Mana => match &prompt.shape {
                Shape::Payment(Payment { cost, plan: None, .. }) => {
                    format!("Pay {cost}. Auto-tap can't find the mana.")
                }
                Shape::Payment(Payment { cost, .. }) => format!("Pay {cost}."),
                _ => "Pay.".to_owned(),
            },
            Purpose::ManaToAdd => "Choose the mana to add.".to_owned(),
            Purpose::May(effect) => format!("{}?", capitalized(&english::instruction(effect, face))),
            Purpose::Pay { cost, otherwise } => {
                let threat =
                    otherwise.iter().map(|effect| format!("\nIf you don't: {}.", english::instruction(effect, face)));
                format!("Pay this cost? {}{}", english::cost(cost, face), threat.collect::<String>())
            }
            Purpose::OneOf => "Choose one.".to_owned(),
            Purpose::NextPlane => "Choose the card to put on top of your planar deck.".to_owned(),
            Purpose::Name(NamedChoice::SecondColor) => "Choose a second color.".to_owned(),
            Purpose::Select(Verb::Choose, Some(choice)) if let Some(end) = choice.end => {
                format!("Choose {} {end}.", english::choice(choice, false, face))
            }
            Purpose::Select(verb, choice) => selecting(
                *verb,
                &choice.as_ref().map_or_else(|| cards(min), |choice| english::choice(choice, false, face)),
            ),
            Purpose::Name(NamedChoice::Color | NamedChoice::ColorBut(_)) => "Choose a color.".to_owned(),
            Purpose::Name(NamedChoice::CreatureType) => "Choose a creature type.".to_owned(),
            Purpose::Name(NamedChoice::BasicLandType) => "Choose a basic land type.".to_owned(),
            Purpose::Name(NamedChoice::Player(rummage_model::Group::DefendingPlayer)) => {
                "Choose the defending player.".to_owned()
            }
            Purpose::Name(NamedChoice::Player(_)) => "Choose a player.".to_owned(),
            Purpose::Name(NamedChoice::Subtype(_)) => "Choose a type.".to_owned(),
            Purpose::Name(NamedChoice::CardName(filters)) if filters.is_empty() => "Name a card.".to_owned(),
            Purpose::Name(NamedChoice::CardName(filters)) => {
                format!(
                    "Name {}.",
                    english::choice(
                        &Choice::one(Group::Objects([filters.clone(), vec![Filter::Card]].concat())),
                        false,
                        face
                    )
                )
            }
            Purpose::Name(NamedChoice::Result) => "Choose one result.".to_owned(),
            Purpose::Name(NamedChoice::Secret(_) | NamedChoice::AtRandom(_) | NamedChoice::Another(_)) => {
                "Choose.".to_owned()
            }
            Purpose::Name(NamedChoice::CreatureTypeBut(_) | NamedChoice::NewCreatureTypeOf(_)) => {
                "Choose a creature type.".to_owned()
            }
            Purpose::Name(NamedChoice::Among(rummage_model::Characteristic::Name, ..)) => "Choose a name.".to_owned(),
            Purpose::Name(NamedChoice::Among(..)) => "Choose a card type.".to_owned(),
            Purpose::Name(NamedChoice::UnnotedCreatureType) => {
                "Note a creature type that hasn't been noted.".to_owned()
            }
            Purpose::Name(NamedChoice::ColorAmong(_)) => "Choose one of these colors.".to_owned(),
            Purpose::Name(NamedChoice::SubtypeAmong(_)) => "Choose one of these types.".to_owned(),
            Purpose::Name(NamedChoice::NonbasicLandType) => "Choose a nonbasic land type.".to_owned(),
            Purpose::Name(NamedChoice::CounterOn(_) | NamedChoice::CounterNotOn(..)) => {
                "Choose a kind of counter.".to_owned()
            }
            Purpose::Name(NamedChoice::Number(..)) => "Choose a number.".to_owned(),
            Purpose::Name(NamedChoice::Declared(fact)) => format!("What is {fact}?"),
            Purpose::Instead(effect) => format!("{} instead?", capitalized(&english::instruction(effect, face))),
            Purpose::Splice(cost) => format!("Splice {name} onto this spell? {}", english::cost(cost, face)),
            Purpose::CastOrder => "Order the cards that you may cast. The first is cast first.".to_owned(),
            Purpose::CopyOrder => "Order the copies by their targets. The first resolves first.".to_owned(),
            Purpose::SpliceOrder => "Order the spliced cards. The first is carried out first.".to_owned(),
            Purpose::Assistant => format!("Choose a player to ask for help in paying for {name}, or none."),
            Purpose::PayAny(Resource::Mana) => format!("How much mana will you pay for {name}?"),
            Purpose::PayAny(Resource::Life) => format!("How much life will you pay for {name}?"),
            Purpose::PayAny(Resource::Energy) => format!("How much {{E}} will you pay for {name}?"),
            Purpose::Chapter => format!("Choose the chapter that {name} starts on."),
            Purpose::LifeTotalFor(player) => format!("Whose life total does {} get?", self.name(*player)),
            Purpose::CountersToTake(kind) => format!("How many {kind} counters will you take off?"),
            Purpose::TargetToChange => format!("Choose which target of {name} to change."),
            Purpose::MutateOnTop => format!("Put {name} over or under the creature?"),
            Purpose::KeepWinningFlip => "Which flip counts?".to_owned(),
            Purpose::TextChange(None) => "Choose the word to replace.".to_owned(),
            Purpose::TextChange(Some(old)) => format!("Choose the word that replaces \"{}\".", old.name()),
            Purpose::Vote if min == 0 => "Vote, if you like.".to_owned(),
            Purpose::Vote => "Vote.".to_owned(),
            Purpose::Pile => "Choose a pile.".to_owned(),
            Purpose::Venture => "Choose where to venture.".to_owned(),
            Purpose::Sticker(on) => format!("Choose a sticker to put on {}.", self.entity((*on).into())),
            Purpose::StickerPosition => format!("Choose the new name of {name}."),
            Purpose::KeepsStickers => "Choose the one that keeps the stickers.".to_owned(),
            Purpose::LitUp(result) => format!("Is {result} lit up on {name}?"),
            Purpose::Band => format!("Choose any attackers to band with {name}. At most one may lack banding."),
            Purpose::DamageAsUnblocked => format!("Assign {name}'s combat damage as though it weren't blocked?"),
            Purpose::Name(NamedChoice::Word(_)) => "Choose one.".to_owned(),
            Purpose::CastNow { card, free } => {
                format!(
                    "Cast {}{}?",
                    self.entity((*card).into()),
                    if *free { " without paying its mana cost" } else { "" }
                )
            }
            Purpose::Triggers => "Order your triggered abilities. The first resolves first.".to_owned(),
            Purpose::GraveyardOrder => "Order the cards in your graveyard. The first will be on top.".to_owned(),
            Purpose::LibraryOrder => "Order the cards. The first will be nearest the top.".to_owned(),
            Purpose::Replacement => "Choose which effect applies first.".to_owned(),
            Purpose::CommandZone(_) => format!("Move {name} to the command zone?"),
            Purpose::Attack => "Choose attackers.".to_owned(),
            Purpose::Block => "Choose blockers.".to_owned(),
            Purpose::CombatDamage => format!("Assign {name}'s combat damage."),
            Purpose::DamageToSharedBlocker(blocker) => format!(
                "How much of {name}'s combat damage goes to {} before your other attackers assign theirs?",
                self.entity((*blocker).into())
            ),
            Purpose::CostOrder => "Order the parts of the cost. The first is paid first.".to_owned(),
        }
    }
}

fn answers(purpose: &Purpose) -> (&'static str, String) {
    let (yes, no) = match purpose {
        Purpose::KeepHand { .. } => ("Keep", "Mulligan"),
        Purpose::Pay { .. } | Purpose::OptionalCost(_) => ("Pay", "Don't pay"),
        Purpose::CastNow { .. } => ("Cast", "Don't cast"),
        Purpose::Reminder(_) => ("Put it on the stack", "Skip it"),
        Purpose::NewTargets => ("New targets", "Keep them"),
        Purpose::Splice(_) => ("Splice", "Don't splice"),
        Purpose::MutateOnTop => ("Over", "Under"),
        Purpose::KeepWinningFlip => ("The win", "The loss"),
        Purpose::CommandZone(zone) => return ("Command zone", capitalized(zone.name())),
        _ => ("Yes", "No"),
    };
    (yes, no.to_owned())
}

fn selecting(verb: Verb, what: &str) -> String {
    match verb {
        Verb::Choose => format!("Choose {what}."),
        Verb::Search => format!("Search for {what}."),
        Verb::Sacrifice => format!("Sacrifice {what}."),
        Verb::Discard => format!("Discard {what}."),
        Verb::Destroy => format!("Destroy {what}."),
        Verb::Move(Zone::Exile) => format!("Exile {what}."),
        Verb::Move(Zone::Battlefield) => format!("Choose {what} to put onto the battlefield."),
        Verb::Move(zone) => format!("Choose {what} to put into its owner's {}.", zone.name()),
        Verb::Reveal => format!("Reveal {what}."),
        Verb::Tap => format!("Tap {what}."),
        Verb::Untap => format!("Untap {what}."),
        Verb::PutCounters(kind) => format!("Choose {what} to put {kind} counters on."),
        Verb::RemoveCounters(kind) => format!("Choose {what} to remove {kind} counters from."),
        Verb::Copy => format!("Choose {what} to copy."),
        Verb::Cast => format!("Choose {what} to cast."),
        Verb::StayTapped => "Choose any permanents to leave tapped.".to_owned(),
        Verb::Proliferate => "Choose any permanents and players to get another of each counter.".to_owned(),
        Verb::AttachTo => "Choose what to attach it to.".to_owned(),
        Verb::Scry => "Scry: choose any cards to put on the bottom.".to_owned(),
        Verb::Surveil => "Surveil: choose any cards to put into your graveyard.".to_owned(),
        Verb::Next => "Choose the one that is next.".to_owned(),
        Verb::Keep => "The legend rule: choose the one to keep.".to_owned(),
        Verb::Attack => "Choose whom it attacks.".to_owned(),
    }
}
