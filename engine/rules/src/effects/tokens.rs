//! Creating tokens (CR 111).

use std::sync::Arc;

use rummage_model::{Amount, Card, Change, EntersWith, Face, Group, Stat, Token};

use super::plan::Plan;
use crate::gate::{Entering, Proposal};
use crate::referee::{Flow, Referee};
use crate::state::{Context, EffectOutcome, EventKind, Object, Scope};
use crate::{Game, Verb};

impl Game {
    /// CR 201.5a: its creator's name in a token's abilities means that object alone.
    fn with_creator_named(&self, face: &Arc<Face>, scope: Scope) -> Arc<Face> {
        if !face.refers_to_granter() {
            return face.clone();
        }
        let particular = |meant: &Group, words: rummage_model::Word| {
            // By its own name it is the giver of an ability (CR 201.5a).
            if words == face.name {
                return Group::Granter(Box::new(meant.clone()), words);
            }
            let objects = self.objects_in(meant, scope).into_iter().map(|id| id.0);
            Group::Particular(objects.collect(), Vec::new(), words)
        };
        let abilities = face.abilities.iter().map(|ability| ability.with_granter(particular)).collect();
        Arc::new(Face { abilities, ..(**face).clone() })
    }

    /// The face of a token that copies this, and its card if it is double-faced too (CR 707.8a).
    fn token_copy(&self, model: &Object, except: &[Change], scope: Scope) -> (Arc<Face>, Option<Arc<Card>>) {
        if let Some(room) = self.room_copy(model, except, scope) {
            return (room.front.clone(), Some(room));
        }
        let is_itself =
            model.is_double_faced() && model.merged.is_empty() && !model.face_down && model.name() == model.face.name;
        let card = model.card.as_deref().filter(|_| is_itself);
        (
            self.copiable_values(model.now.copiable(), except, scope),
            card.map(|card| self.card_copy(card, except, scope)),
        )
    }

    /// A copy of a Room has both of its halves, whichever are unlocked (CR 709.5b).
    pub(crate) fn room_copy(&self, model: &Object, except: &[Change], scope: Scope) -> Option<Arc<Card>> {
        model.room().filter(|_| !model.face_down).map(|room| self.card_copy(room, except, scope))
    }

    fn card_copy(&self, card: &Card, except: &[Change], scope: Scope) -> Arc<Card> {
        let copy = |face: &Arc<Face>| self.copiable_values(face, except, scope);
        Arc::new(Card { front: copy(&card.front), back: card.back.as_ref().map(copy), ..card.clone() })
    }
}

impl Referee<'_> {
    pub(super) fn plan_tokens<'e>(
        &mut self,
        who: &Group,
        amount: &Amount,
        token: &Token,
        enters_with: &EntersWith,
        cx: &Context,
    ) -> Flow<Plan<'e>> {
        let mut proposals = Vec::new();
        for player in self.choosers(who, cx) {
            let scope = cx.scope().acting(player);
            let faces = match token {
                Token::Described(face) => vec![(self.with_creator_named(face, scope), None)],
                Token::Card(card) => vec![(
                    card.back.clone().filter(|_| enters_with.transformed).unwrap_or(card.front.clone()),
                    Some(card.clone()),
                )],
                Token::Sized(face, power, toughness) => {
                    let size = |amount| Some(Stat::Is(self.amount(amount, scope).max(0)));
                    let face = Face { power: size(power), toughness: size(toughness), ..(**face).clone() };
                    vec![(Arc::new(face), None)]
                }
                Token::OfChosenColorAndType(face, power, toughness) => {
                    let size = |amount| Some(Stat::Is(self.amount(amount, scope).max(0)));
                    let (chosen, mut face) = (self.chosen(scope), (**face).clone());
                    (face.power, face.toughness, face.colors) = (size(power), size(toughness), chosen.colors());
                    face.types.subtypes.extend(chosen.subtype);
                    // CR 111.4
                    face.name = chosen.subtype.map_or(face.name, Into::into);
                    vec![(Arc::new(face), None)]
                }
                Token::CopyOf(models, except) => {
                    let models = self.select(models, player, Verb::Copy, scope)?;
                    models.objects().map(|model| self.token_copy(self.object(model), except, scope)).collect()
                }
            };
            let (count, entering) = (self.quantity(amount, scope), self.entering(enters_with, player, scope));
            for (face, card) in faces {
                let back_up = card.as_ref().is_some_and(|card: &Arc<Card>| card.back.as_ref() == Some(&face));
                proposals.push(Proposal::Tokens {
                    face,
                    card,
                    count,
                    entering: Box::new(Entering { back_up, ..*entering.clone() }),
                });
            }
        }
        // CR 614.6: what replacement effects create besides is created this way too.
        Ok(Plan::new(proposals, |_, events, _| {
            let created = events.iter().filter(|event| event.kind == EventKind::Created);
            Ok(EffectOutcome::to(created.filter_map(|event| event.object)))
        }))
    }
}
