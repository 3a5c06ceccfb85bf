//! Prompts in English.

use std::sync::Arc;

use rummage_model::english::{self, prompt as phrase};
use rummage_model::{AbilityKind, Body, Casting, Choice, Cost, Effect, Face, Filter, Group, ManaType, NamedChoice};
use rummage_model::{Resource, Zone};

use super::{Seen, Wording};
use crate::{Action, Entity, Item, ObjectId, Payment, Pick, Prompt, Purpose, Shape};

pub(crate) fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

fn cards(count: usize) -> String {
    if count == 1 { "a card".to_owned() } else { format!("{count} cards") }
}

/// An instruction as a question. Any further sentences of it follow on a line of their own.
fn asking(instruction: &str, end: &str) -> String {
    // Not within a quoted ability, nor after a title such as "Dr."
    let ends_sentence = |(at, _): &(usize, &str)| {
        let word = instruction[..*at].rsplit(' ').next().unwrap_or_default();
        instruction[..*at].matches('"').count().is_multiple_of(2)
            && !(word.len() <= 3 && word.starts_with(char::is_uppercase))
    };
    let (first, rest) = match instruction.match_indices(". ").find(ends_sentence) {
        Some((at, _)) => (&instruction[..at], &instruction[at + 2..]),
        None => (instruction, ""),
    };
    // A sentence that only notes something for later has no words after its "if".
    let rest = if rest.is_empty() || rest.trim_end().ends_with(',') { String::new() } else { format!("\n{rest}.") };
    format!("{}{end}?{rest}", capitalized(first))
}

/// What paying the cost is, without its terms: "sacrifice a creature to pay less".
fn paying(cost: &[Cost], face: &Face) -> String {
    let reduces = |it: &Cost| matches!(it, Cost::Less(..) | Cost::LessManaCostOf(_) | Cost::LessColored(_));
    let parts: Vec<Cost> = cost.iter().filter(|it| !reduces(it) && **it != Cost::NonzeroX).cloned().collect();
    phrase::payment(&parts, face) + if cost.iter().any(reduces) { " to pay less" } else { "" }
}

/// "Kicker", if that is what the optional cost is.
fn keyword_of(cost: &[Cost], face: &Face) -> Option<String> {
    let has_it = |it: &Casting| matches!(it, Casting::Optional { cost: own, .. } if own == cost);
    let ability = face.abilities.iter().find(|it| matches!(&it.kind, AbilityKind::Casting(it) if has_it(it)))?;
    Some(capitalized(&ability.keyword?))
}

impl Seen<'_> {
    /// The words of a prompt that this seat is being asked.
    pub fn wording(self, prompt: &Prompt) -> Wording {
        let seen = Seen { prompt: Some(prompt).filter(|prompt| Some(prompt.player) == self.seat), ..self };
        let face = seen.face_of(prompt.source);
        let (yes, no) = seen.answers(&prompt.purpose);
        let (mut items, mut offers) = (Vec::new(), Vec::new());
        match &prompt.shape {
            Shape::Pick(pick) => {
                items.extend(pick.candidates.iter().map(|candidate| seen.item(&candidate.item, prompt, &face)))
            }
            Shape::Order(listed) => items.extend(listed.iter().map(|item| seen.item(item, prompt, &face))),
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
        Wording {
            question: seen.question(prompt),
            yes: yes.to_owned(),
            no,
            items,
            offers,
            note: seen.note(prompt),
            unspent_mana: seen.unspent_mana(prompt),
            alike_to_come: seen.alike_to_come(prompt),
            why_not: seen.why_not(prompt),
        }
    }

    /// [`Wording::question`] alone.
    pub fn question(self, prompt: &Prompt) -> String {
        let whose = prompt.on_behalf_of.map(|player| format!("You decide for {}. ", self.name(player)));
        whose.unwrap_or_default() + &self.what_is_asked(prompt, &self.face_of(prompt.source))
    }

    /// In the infinitive.
    fn offer(self, effect: &Effect, prompt: &Prompt, face: &Face) -> String {
        let references = self.references(prompt);
        match phrase::offer(&references.in_effect(effect), face) {
            // It only notes that the player is willing.
            words if words.is_empty() => format!("take what {} offers", face.name),
            words if words.matches("its owner's").count() == 1 && references.moves_own_cards(effect) => {
                words.replace("its owner's", "your")
            }
            words => words,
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

    fn item(self, item: &Item, prompt: &Prompt, face: &Face) -> String {
        let cost_modifier = |cost: &[Cost]| match cost {
            [] => "Free".to_owned(),
            [Cost::Mana(_) | Cost::Tap | Cost::Untap] => english::cost(cost, face),
            _ => capitalized(&paying(cost, face)),
        };
        match item {
            Item::Entity(entity) => self.entity(*entity),
            Item::Word(word) => capitalized(word),
            Item::Mana(mana) => mana.iter().map(ManaType::to_string).collect(),
            Item::Pile(cards) if cards.is_empty() => "An empty pile".to_owned(),
            Item::Pile(cards) => cards.iter().map(|card| self.entity((*card).into())).collect::<Vec<_>>().join("; "),
            Item::Room(name, body) => format!("{name}: {}", english::body(body, face)),
            Item::Sticker(sticker) => english::sticker(sticker),
            Item::Mode(mode) => english::clause(mode, face),
            Item::Effect(effect) => capitalized(&self.offer(effect, prompt, face)),
            // A face or a permission to play a land by.
            Item::Cost(Some(name), cost) if cost.is_empty() && !prompt.cancellable => capitalized(name),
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

    fn what_is_asked(self, prompt: &Prompt, face: &Face) -> String {
        let name = face.name;
        let (min, max) = if let Shape::Pick(Pick { min, max, .. }) = prompt.shape { (min, max) } else { (0, 0) };
        let total = if let Shape::Divide(divide) = &prompt.shape { divide.total } else { 0 };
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
            Purpose::WayToPay if prompt.cancellable => format!("How will you pay for {name}?"),
            Purpose::WayToPay => format!("How will you play {name}?"),
            Purpose::OptionalCost(cost) => match (keyword_of(cost, face), paying(cost, face), &prompt.shape) {
                (Some(keyword), it, Shape::Number { .. }) => format!("{keyword}: how many times will you {it}?"),
                (None, it, Shape::Number { .. }) => format!("How many times will you {it}?"),
                (Some(keyword), it, _) => format!("{keyword}: {it}?"),
                (None, it, _) => format!("As an additional cost, {it}?"),
            },
            Purpose::X => "Choose X.".to_owned(),
            Purpose::PhyrexianLife => "How many Phyrexian symbols will you pay with 2 life each?".to_owned(),
            Purpose::Modes if let Shape::Pick(Pick { rule: crate::PickRule::RepeatsUpTo(most), .. }) = prompt.shape => {
                format!("Choose up to {most} {{P}} worth of modes.")
            }
            Purpose::Modes => {
                let most = format!("{} {}", phrase::number(max), if max == 1 { "mode" } else { "modes" });
                match min {
                    _ if min == max => format!("Choose {most}."),
                    0 => format!("Choose up to {most}."),
                    _ if min + 1 == max => format!("Choose {} or {most}.", phrase::number(min)),
                    _ => format!("Choose {} to {most}.", phrase::number(min)),
                }
            }
            Purpose::Target { clause, slot } => match (clause.targets.get(usize::from(*slot)), &prompt.shape) {
                (Some(target), Shape::Pick(pick)) => self.targeting(prompt, &target.choice, pick, face),
                _ => "Choose a target.".to_owned(),
            },
            Purpose::Divide => format!("Divide {total} among these."),
            Purpose::DivideAmongTargets { .. } => format!("Divide {total} among the targets."),
            Purpose::NewTargets => format!("Choose new targets for {name}?"),
            Purpose::Mana => match &prompt.shape {
                Shape::Payment(Payment { cost, .. }) => format!("Pay {cost}."),
                _ => "Pay.".to_owned(),
            },
            Purpose::ManaToAdd => "Choose the mana to add.".to_owned(),
            Purpose::May(effect) => asking(&self.offer(effect, prompt, face), ""),
            Purpose::Pay { cost, otherwise } => {
                let references = self.references(prompt);
                let outcome = otherwise.as_ref().map(|effect| phrase::outcome(&references.in_effect(effect), face));
                let threat = outcome.filter(|it| !it.is_empty()).map(|it| format!("\nIf you don't, {it}."));
                asking(&paying(&references.in_cost(cost), face), "") + &threat.unwrap_or_default()
            }
            Purpose::OneOf => "Choose one.".to_owned(),
            Purpose::NextPlane => "Choose the card to put on top of your planar deck.".to_owned(),
            Purpose::Name(NamedChoice::SecondColor) => "Choose a second color.".to_owned(),
            Purpose::Select(verb, choice) => match &prompt.shape {
                Shape::Pick(pick) => self.selecting(prompt, *verb, choice.as_deref(), pick, face),
                _ => "Choose.".to_owned(),
            },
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
                    phrase::choice(
                        &Choice::one(Group::Objects([filters.clone(), vec![Filter::Card]].concat())),
                        false,
                        face
                    )
                )
            }
            Purpose::Name(NamedChoice::Result) => "Choose one result.".to_owned(),
            Purpose::Name(
                NamedChoice::Secret(naming) | NamedChoice::AtRandom(naming) | NamedChoice::Another(naming),
            ) => self.what_is_asked(&Prompt { purpose: Purpose::Name((**naming).clone()), ..prompt.clone() }, face),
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
            Purpose::Instead(effect) => asking(&self.offer(effect, prompt, face), " instead"),
            Purpose::Splice(cost) => format!("{} to splice {name} onto this spell?", capitalized(&paying(cost, face))),
            Purpose::CastOrder => "Order the cards that you may cast. The first is cast first.".to_owned(),
            Purpose::CopyOrder => "Order the copies by their targets. The first resolves first.".to_owned(),
            Purpose::SpliceOrder => "Order the spliced cards. The first is carried out first.".to_owned(),
            Purpose::Assistant => format!("Choose a player to ask for help in paying for {name}, or none."),
            Purpose::PayAny(Resource::Mana) => format!("How much mana will you pay for {name}?"),
            Purpose::PayAny(Resource::Life) => format!("How much life will you pay for {name}?"),
            Purpose::PayAny(Resource::Energy) => format!("How much {{E}} will you pay for {name}?"),
            Purpose::Chapter => format!("Choose the chapter that {name} starts on."),
            Purpose::LifeTotalFor(player) => format!("Whose life total does {} get?", self.name(*player)),
            Purpose::CountersToTake(kind) => format!("How many {kind} counters will you take off {name}?"),
            Purpose::TargetToChange => format!("Choose which target of {name} to change."),
            Purpose::MutateOnTop => format!("Put {name} over or under the creature?"),
            Purpose::KeepWinningFlip => "Which flip counts?".to_owned(),
            Purpose::TextChange(None) => "Choose the word to replace.".to_owned(),
            Purpose::TextChange(Some(old)) => format!("Choose the word that replaces \"{}\".", old.name()),
            Purpose::Vote if min == 0 => "Vote, if you like.".to_owned(),
            Purpose::Vote => "Cast your vote.".to_owned(),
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

    fn answers(self, purpose: &Purpose) -> (&'static str, String) {
        let (yes, no) = match purpose {
            Purpose::KeepHand { to_bottom } => {
                let mulligan = self.hand_after_mulligan(*to_bottom).map(|count| format!("Mulligan to {count}"));
                return ("Keep", mulligan.unwrap_or_else(|| "Free mulligan".to_owned()));
            }
            Purpose::Pay { cost, .. } | Purpose::OptionalCost(cost) if cost.iter().all(is_called_paying) => {
                ("Pay", "Don't pay")
            }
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
}

fn is_called_paying(cost: &Cost) -> bool {
    match cost {
        Cost::Times(_, once) => once.iter().all(is_called_paying),
        other => matches!(
            other,
            Cost::Mana(_) | Cost::GenericMana(_) | Cost::ManaCostOf(_) | Cost::Life(_) | Cost::Energy(_)
        ),
    }
}
