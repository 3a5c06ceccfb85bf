//! Creating tokens (CR 111).

use std::sync::Arc;

use rummage_model::{Amount, Arrival, Card, Change, Effect, Face, Group, Stat, Token};

use crate::gate::{Entering, Proposal};
use crate::referee::{Asking, Flow, Referee};
use crate::state::{Context, Done, EventKind, Object, Scope};
use crate::{Game, Purpose, Verb};

impl Game {
    /// The face of a token that copies this, and its card if it is double-faced too (CR 707.8a).
    fn token_copy(&self, model: &Object, except: &[Change], scope: Scope) -> (Arc<Face>, Option<Arc<Card>>) {
        let copy = |face: &Arc<Face>| self.copiable_values(face, except, scope);
        let is_itself =
            model.is_double_faced() && model.merged.is_empty() && !model.face_down && model.name() == model.face.name;
        let card = model.card.as_deref().filter(|_| is_itself);
        let card = card.map(|card| {
            Arc::new(Card { front: copy(&card.front), back: card.back.as_ref().map(copy), ..card.clone() })
        });
        (copy(&model.now.face), card)
    }
}

impl Referee<'_> {
    /// For an instruction that [only creates](Effect::only_creates). All its tokens enter together.
    pub(super) fn create_tokens(&mut self, effect: &Effect, cx: &Context) -> Flow<Done> {
        let proposals = self.propose_tokens(effect, cx)?;
        // CR 614.6: what replacement effects create besides is created this way too.
        let start = self.turn.history.len();
        self.happen(proposals)?;
        let created = self.events_since(start).iter().filter(|event| event.kind == EventKind::Created);
        Ok(Done::to(created.filter_map(|event| event.object)))
    }

    pub(crate) fn propose_tokens(&mut self, effect: &Effect, cx: &Context) -> Flow<Vec<Proposal>> {
        let mut proposals = Vec::new();
        match effect {
            Effect::Create { who, amount, token, arrival } => {
                return self.propose_kind(who, amount, token, arrival, cx);
            }
            Effect::ForEach(group, effect) => {
                for member in self.members(group, cx.scope()) {
                    proposals.extend(self.propose_tokens(effect, &Context { member: Some(member), ..cx.clone() })?);
                }
            }
            Effect::May { who, effect } => {
                for player in self.players_in(who, cx.scope()) {
                    if self.ask_yes_no(Asking::new(player, cx.source, Purpose::May(effect.clone())), false)? {
                        proposals.extend(
                            self.propose_tokens(effect, &Context { actor: Some(player.into()), ..cx.clone() })?,
                        );
                    }
                }
            }
            _ => {
                for part in effect.parts() {
                    proposals.extend(self.propose_tokens(part, cx)?);
                }
            }
        }
        Ok(proposals)
    }

    fn propose_kind(
        &mut self,
        who: &Group,
        amount: &Amount,
        token: &Token,
        arrival: &Arrival,
        cx: &Context,
    ) -> Flow<Vec<Proposal>> {
        let mut proposals = Vec::new();
        for player in self.players_in(who, cx.scope()) {
            let scope = cx.scope().acting(player);
            let faces = match token {
                Token::Described(face) => vec![(face.clone(), None)],
                Token::Card(card) => vec![(
                    card.back.clone().filter(|_| arrival.transformed).unwrap_or(card.front.clone()),
                    Some(card.clone()),
                )],
                Token::Sized(face, power, toughness) => {
                    let size = |amount| Some(Stat::Is(self.amount(amount, scope).max(0)));
                    let face = Face { power: size(power), toughness: size(toughness), ..(**face).clone() };
                    vec![(Arc::new(face), None)]
                }
                Token::CopyOf(models, except) => {
                    let models = self.select(models, player, Verb::Copy, scope)?;
                    models.objects().map(|model| self.token_copy(self.object(model), except, scope)).collect()
                }
            };
            let (count, entering) = (self.quantity(amount, scope), self.entering(arrival, player, scope));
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
        Ok(proposals)
    }
}
