//! A decision of a loop, in a form that can be made again when its objects have become new ones (CR 400.7).

use std::mem::discriminant;

use rummage_model::{Word, Zone};
use rummage_rules::{Action, Answer, Entity, Game, Item, ObjectId, PlayerId, Prompt, Seen, Shape};

pub(super) struct Move {
    prompt: Prompt,
    answer: Answer,
    /// What the answer chose among the prompt's [`options`].
    chosen: Vec<Chosen>,
}

struct Chosen {
    /// The very option, unless its object came to be during the loop.
    same: Option<Choice>,
    likeness: Likeness,
    /// How many options like it were newer.
    rank: usize,
}

#[derive(Clone, PartialEq)]
enum Choice {
    Action(Action),
    Item(Item),
}

/// An option with its object told by what it is.
#[derive(PartialEq)]
struct Likeness(Choice, Option<(Word, PlayerId, Zone)>);

impl Choice {
    fn object(&self) -> Option<ObjectId> {
        match self {
            Choice::Action(action) => Some(action.object()),
            Choice::Item(Item::Entity(Entity::Object(id)) | Item::Ability(id, _)) => Some(*id),
            Choice::Item(_) => None,
        }
    }

    fn likeness(&self, seen: Seen) -> Likeness {
        let mut blank = self.clone();
        match &mut blank {
            Choice::Action(Action::PlayLand { card: id, .. } | Action::Cast { card: id, .. })
            | Choice::Action(Action::Activate { source: id, .. } | Action::Contribute(id))
            | Choice::Item(Item::Entity(Entity::Object(id)) | Item::Ability(id, _)) => *id = ObjectId::default(),
            _ => {}
        }
        let object = self.object().and_then(|id| seen.object(id));
        Likeness(blank, object.map(|it| (it.face().name, it.controller(), it.zone())))
    }
}

fn options(prompt: &Prompt) -> Vec<Choice> {
    match &prompt.shape {
        Shape::Action { offers, .. } => offers.iter().map(|offer| Choice::Action(offer.action)).collect(),
        Shape::Payment(payment) => payment.by_hand.iter().map(|offer| Choice::Action(offer.action)).collect(),
        Shape::Pick(pick) => pick.candidates.iter().map(|it| Choice::Item(it.item.clone())).collect(),
        Shape::Order(items) => items.iter().cloned().map(Choice::Item).collect(),
        _ => Vec::new(),
    }
}

/// The places of the options of this likeness, the newest object first.
fn alike(options: &[Choice], likeness: &Likeness, seen: Seen) -> Vec<usize> {
    let mut places: Vec<usize> =
        (0..options.len()).filter(|place| options[*place].likeness(seen) == *likeness).collect();
    places.sort_by_key(|place| std::cmp::Reverse(options[*place].object()));
    places
}

impl Move {
    /// `start` is the game as the loop began.
    pub fn new(start: &Game, game: &Game, prompt: &Prompt, answer: &Answer) -> Move {
        let (seen, options) = (game.seen_by(Some(prompt.player), Some(prompt)), options(prompt));
        let places = match answer {
            Answer::Act(action) => options.iter().position(|it| *it == Choice::Action(*action)).into_iter().collect(),
            Answer::Pick(places) | Answer::Order(places) => places.clone(),
            _ => Vec::new(),
        };
        let is_old = |id| start.seen_by(Some(prompt.player), None).object(id).is_some();
        let chosen = |place: usize| {
            let (option, likeness) = (&options[place], options[place].likeness(seen));
            let rank = alike(&options, &likeness, seen).iter().position(|it| *it == place).unwrap_or(0);
            Chosen { same: option.object().is_some_and(is_old).then(|| option.clone()), likeness, rank }
        };
        Move { prompt: prompt.clone(), answer: answer.clone(), chosen: places.into_iter().map(chosen).collect() }
    }

    pub fn is_pass(&self) -> bool {
        self.answer == Answer::Pass
    }

    /// Whether the same player is asked the same kind of thing.
    pub fn is_for(&self, prompt: &Prompt) -> bool {
        prompt.player == self.prompt.player && discriminant(&prompt.purpose) == discriminant(&self.prompt.purpose)
    }

    /// Whether the same player is asked just the same thing.
    pub fn asks_the_same(&self, prompt: &Prompt) -> bool {
        prompt.player == self.prompt.player && prompt.purpose == self.prompt.purpose
    }

    /// The answer that does the same now, if there is one.
    pub fn again(&self, game: &Game, prompt: &Prompt) -> Option<Answer> {
        let (seen, options) = (game.seen_by(Some(prompt.player), Some(prompt)), options(prompt));
        let mut places = Vec::new();
        for Chosen { same, likeness, rank } in &self.chosen {
            let same = options.iter().position(|option| Some(option) == same.as_ref());
            let place = same.filter(|place| !places.contains(place)).or_else(|| {
                let alike = alike(&options, likeness, seen);
                alike.iter().skip(*rank).chain(alike.iter().rev()).copied().find(|place| !places.contains(place))
            });
            places.push(place?);
        }
        let answer = match (&self.answer, places.first().map(|place| &options[*place])) {
            (Answer::Act(_), Some(Choice::Action(action))) => Answer::Act(*action),
            (Answer::Pick(_), _) => Answer::Pick(places),
            (Answer::Order(_), _) => Answer::Order(places),
            (answer, _) => answer.clone(),
        };
        prompt.check(&answer).is_ok().then_some(answer)
    }
}
