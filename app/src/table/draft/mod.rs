//! The answer that the player is putting together.

mod pairing;
mod picking;

pub use pairing::Pairing;
pub use picking::Picking;

use std::collections::{HashMap, HashSet};

use rummage_engine::Question;
use rummage_engine::rules::{Action, Answer, Entity, ObjectId, Offer, Purpose, Shape, Tool};

use super::seen::Seen;

pub struct Draft {
    pub question: Question,
    pub work: Work,
    /// Which of how many like abilities asks.
    pub place_in_run: Option<(usize, usize)>,
    /// The answer is to go to the rest of them too.
    pub is_for_the_rest: bool,
    /// The digits typed so far, as a number.
    pub typed: u32,
    offers: HashMap<ObjectId, Vec<Offer>>,
    /// What auto-tap would use.
    planned: HashSet<ObjectId>,
}

pub enum Work {
    Nothing,
    /// The attach tool waits for a click on the new host.
    Attach(ObjectId),
    Pick(Picking),
    Order(Vec<usize>),
    Number(u32),
    Name(String),
    Divide(Vec<u32>),
    Attack(Pairing),
    Block(Pairing),
}

/// How a card, a pile or a player stands in the answer.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    /// What a click can do with it, for screen readers. It glows if there is anything.
    pub can: Option<&'static str>,
    /// How many of the pile are chosen.
    pub chosen: usize,
    /// How many of those have whom to attack or block.
    pub paired: usize,
}

/// What a click came to.
pub enum Clicked {
    Changed,
    Answer(Answer),
    /// There is more than one thing to do, or one that should be read first.
    Menu,
    Nothing,
}

impl Draft {
    pub fn new(question: Question, seen: &Seen) -> Draft {
        let prompt = &question.prompt;
        let work = match (&prompt.shape, prompt.default_answer()) {
            (Shape::Pick(pick), _) => Work::Pick(Picking::new(pick, prompt, seen)),
            (Shape::Attackers(attackers), _) => Work::Attack(Pairing::of_attackers(attackers)),
            (Shape::Blockers(blockers), _) => Work::Block(Pairing::of_blockers(blockers)),
            (_, Answer::Order(order)) => Work::Order(order),
            (_, Answer::Number(number)) => Work::Number(number),
            (_, Answer::Name(_)) => Work::Name(String::new()),
            (_, Answer::Divide(parts)) => Work::Divide(parts),
            _ => Work::Nothing,
        };
        let (listed, plan) = match &prompt.shape {
            Shape::Action { offers, .. } => (&offers[..], None),
            Shape::Payment(payment) => (&payment.by_hand[..], payment.plan.as_ref()),
            _ => (&[][..], None),
        };
        let mut offers: HashMap<ObjectId, Vec<Offer>> = HashMap::new();
        for offer in listed {
            offers.entry(offer.action.object()).or_default().push(*offer);
        }
        let planned = plan.into_iter().flatten().copied().collect();
        Draft { question, work, place_in_run: None, is_for_the_rest: false, typed: 0, offers, planned }
    }

    /// What the engine says stands in the way of something that does not glow.
    pub fn why_not(&self, entity: Entity) -> Option<String> {
        let why_not = &self.question.wording.why_not;
        let mut selected = self.pairing().into_iter().flat_map(Pairing::waiting);
        let against = selected.find_map(|creature| why_not.against(creature.into(), entity));
        let lines: Vec<&str> = against.into_iter().chain(why_not.of(entity)).collect();
        (!lines.is_empty() && self.mark(&[entity]).can.is_none()).then(|| lines.join("\n"))
    }

    /// `None` takes the last digit back. A number past the most is the most, and the next digit starts a new one.
    pub fn type_digit(&mut self, digit: Option<u32>) {
        let Shape::Number { min, max, .. } = self.question.prompt.shape else { return };
        let typed = digit.map_or(self.typed / 10, |digit| self.typed.saturating_mul(10).saturating_add(digit));
        self.typed = if typed > max { 0 } else { typed };
        self.work = Work::Number(typed.min(max).max(min));
    }

    pub fn offers(&self, object: ObjectId) -> &[Offer] {
        self.offers.get(&object).map_or(&[], Vec::as_slice)
    }

    pub fn wording_of(&self, action: Action) -> &str {
        let words = self.question.wording.offers.iter().find(|(offered, _)| *offered == action);
        words.map_or("Play", |(_, words)| words)
    }

    pub fn allows_tools(&self) -> bool {
        matches!(self.question.prompt.shape, Shape::Action { tools: true, .. })
    }

    /// The text that is being carried out by hand.
    pub fn by_hand(&self) -> Option<&str> {
        if let Purpose::ByHand(text) = &self.question.prompt.purpose { Some(text) } else { None }
    }

    /// The answer as it stands, legal or not.
    pub fn answer(&self) -> Answer {
        match &self.work {
            Work::Nothing | Work::Attach(_) => match self.question.prompt.shape {
                Shape::YesNo { .. } => Answer::YesNo(true),
                Shape::Payment(_) => Answer::Pay,
                _ => Answer::Pass,
            },
            Work::Pick(picking) => Answer::Pick(picking.picked.clone()),
            Work::Order(order) => Answer::Order(order.clone()),
            Work::Number(number) => Answer::Number(*number),
            Work::Name(name) => Answer::Name(name.clone()),
            Work::Divide(parts) => Answer::Divide(parts.clone()),
            Work::Attack(pairing) => Answer::Attack(pairing.pairs().collect()),
            Work::Block(pairing) => {
                Answer::Block(pairing.pairs().filter_map(|(blocker, whom)| Some((blocker, whom.object()?))).collect())
            }
        }
    }

    pub fn pairing(&self) -> Option<&Pairing> {
        if let Work::Attack(pairing) | Work::Block(pairing) = &self.work { Some(pairing) } else { None }
    }

    /// `pile` is one player, or objects that are alike.
    pub fn mark(&self, pile: &[Entity]) -> Mark {
        let Some(&first) = pile.first() else { return Mark::default() };
        match &self.work {
            Work::Attach(object) if first == Entity::Object(*object) => Mark { chosen: 1, ..Mark::default() },
            Work::Attach(_) => Mark { can: Some("can be attached to"), ..Mark::default() },
            Work::Pick(picking) => picking.mark(pile),
            Work::Attack(pairing) => pairing.mark(pile, "can attack", "can be attacked"),
            Work::Block(pairing) => pairing.mark(pile, "can block", "can be blocked"),
            _ => {
                let offers = first.object().map_or(&[][..], |object| self.offers(object));
                let can = match self.question.prompt.shape {
                    Shape::Payment(_) => offers.first().map(|_| "can pay"),
                    // Lands would glow all the time.
                    _ => offers.iter().find(|offer| !offer.mana).map(|offer| match offer.action {
                        Action::PlayLand { .. } => "can be played",
                        Action::Cast { .. } => "can be cast",
                        Action::Activate { .. } | Action::Contribute(_) => "can be activated",
                    }),
                };
                let planned = pile.iter().filter(|one| one.object().is_some_and(|id| self.planned.contains(&id)));
                Mark { can, chosen: planned.count(), paired: 0 }
            }
        }
    }

    /// Whether any number of this pile can be chosen.
    pub fn counts(&self, pile: &[Entity]) -> bool {
        pile.first().is_some_and(|first| match &self.work {
            Work::Pick(picking) => picking.place(*first).is_some(),
            Work::Attack(pairing) | Work::Block(pairing) => pairing.is_creature(*first),
            _ => false,
        })
    }

    /// Chooses this many of a pile, or as many as can be.
    pub fn choose(&mut self, pile: &[Entity], count: usize) {
        match &mut self.work {
            Work::Pick(picking) => picking.choose(pile, count),
            Work::Attack(pairing) | Work::Block(pairing) => pairing.choose(pile, count),
            _ => {}
        }
    }

    /// A click takes one more of a pile, or with `all` the whole of it. When no more can be taken, it lets all go.
    pub fn click(&mut self, pile: &[Entity], all: bool) -> Clicked {
        let Some(&first) = pile.first() else { return Clicked::Nothing };
        if self.counts(pile) {
            let before = self.mark(pile).chosen;
            self.choose(pile, if all { pile.len() } else { before + 1 });
            if self.mark(pile).chosen == before {
                self.choose(pile, 0);
            }
            return self.after_pick();
        }
        match &mut self.work {
            Work::Attach(object) if first != Entity::Object(*object) => {
                Clicked::Answer(Answer::Tool(Tool::Attach { object: *object, to: first }))
            }
            Work::Attack(pairing) | Work::Block(pairing) => {
                pairing.aim(pile);
                Clicked::Changed
            }
            Work::Nothing => self.play(first),
            _ => Clicked::Nothing,
        }
    }

    fn play(&self, entity: Entity) -> Clicked {
        match entity.object().map_or(&[][..], |object| self.offers(object)) {
            [] if self.by_hand().is_some() => Clicked::Menu,
            [] => Clicked::Nothing,
            // An ability may cost a sacrifice, so its words come first.
            [Offer { action: Action::Activate { .. }, mana: false, .. }] => Clicked::Menu,
            [offer] => Clicked::Answer(Answer::Act(offer.action)),
            _ => Clicked::Menu,
        }
    }

    /// A click on a candidate that is not a card or a player.
    pub fn click_place(&mut self, place: usize) -> Clicked {
        if let Work::Pick(picking) = &mut self.work {
            picking.toggle(place);
        }
        self.after_pick()
    }

    fn after_pick(&self) -> Clicked {
        match &self.work {
            Work::Pick(picking) if picking.at_once && !picking.picked.is_empty() => Clicked::Answer(self.answer()),
            _ => Clicked::Changed,
        }
    }

    /// Lets go of what is half done, and tells whether there was anything.
    pub fn let_go(&mut self) -> bool {
        match &mut self.work {
            Work::Attach(_) => {
                self.work = Work::Nothing;
                true
            }
            Work::Pick(picking) if !self.question.prompt.cancellable => !std::mem::take(&mut picking.picked).is_empty(),
            Work::Attack(pairing) | Work::Block(pairing) => pairing.let_go(),
            _ => false,
        }
    }
}
