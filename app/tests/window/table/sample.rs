//! Made-up views and questions.

use std::sync::Arc;

use rummage_engine::model::{AbilityKind, Face, Keyword, Stat, Step, TypeLine};
use rummage_engine::rules::*;
use rummage_engine::{Question, Snapshot, Update};

pub const ME: PlayerId = PlayerId(0);
const NAMES: [&str; 13] =
    ["Me", "Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak", "Pine", "Rowan", "Teak", "Yew"];

pub struct Sample {
    pub view: View,
    pub log: Vec<LogLine>,
    pub status: rummage_engine::Status,
    made: u32,
}

pub fn face(name: &str, cost: &str, types: &str, size: Option<(i32, i32)>, text: &str) -> Arc<Face> {
    let cost: rummage_engine::model::ManaCost = cost.parse().unwrap();
    Arc::new(Face {
        name: name.into(),
        colors: cost.colors(),
        cost: Some(cost),
        types: TypeLine::parse(types),
        power: size.map(|size| Stat::Is(size.0)),
        toughness: size.map(|size| Stat::Is(size.1)),
        abilities: Keyword::named(text).map(|keyword| AbilityKind::Keyword(keyword).into()).into_iter().collect(),
        oracle_text: Some(text.into()),
        ..Face::default()
    })
}

pub fn creature(name: &str) -> Arc<Face> {
    face(name, "{1}{G}", "Creature — Bear", Some((2, 2)), "")
}

pub fn forest() -> Arc<Face> {
    face("Forest", "", "Basic Land — Forest", None, "({T}: Add {G}.)")
}

impl Sample {
    /// In the first main phase of the player at the window.
    pub fn new(seats: u8) -> Sample {
        let player = |seat: u8| PlayerView {
            id: PlayerId(seat),
            name: NAMES[usize::from(seat)].into(),
            life: 40,
            may_attack: rummage_engine::rules::PlayerSet::ALL,
            library_size: 90,
            ..PlayerView::default()
        };
        let view = View {
            seat: Some(ME),
            turn: 5,
            step: Step::FirstMain,
            priority: Some(ME),
            lethal_commander_damage: Some(21),
            players: (0..seats).map(player).collect(),
            ..View::default()
        };
        Sample { view, log: Vec::new(), status: Default::default(), made: 0 }
    }

    pub fn object(&mut self, seat: u8, face: &Arc<Face>) -> ObjectView {
        self.made += 1;
        ObjectView {
            id: ObjectId(self.made),
            owner: PlayerId(seat),
            controller: PlayerId(seat),
            face: face.clone(),
            types: face.types.clone(),
            colors: face.colors,
            size: face.power.zip(face.toughness).map(|(power, toughness)| (power.base(), toughness.base())),
            keywords: face.oracle_text.as_deref().and_then(Keyword::named).into_iter().collect(),
            assisted: !face.unread.is_empty(),
            ..ObjectView::default()
        }
    }

    pub fn put(&mut self, seat: u8, face: &Arc<Face>, change: impl Fn(&mut ObjectView)) -> ObjectId {
        let mut object = self.object(seat, face);
        change(&mut object);
        self.view.battlefield.push(object);
        ObjectId(self.made)
    }

    pub fn put_many(&mut self, seat: u8, face: &Arc<Face>, count: usize) -> Vec<ObjectId> {
        (0..count).map(|_| self.put(seat, face, |_| {})).collect()
    }

    /// A board of this many kinds of lands, creatures and artifacts, some of them tapped.
    pub fn crowd(&mut self, seat: u8, count: usize, kinds: usize) {
        let first = ["Moss", "Ember", "Tide", "Dusk", "Dawn", "Iron", "Thorn", "Storm", "Bone", "Amber"];
        let second = ["Glade", "Knight", "Idol", "Drake", "Peak", "Wolf", "Shrine", "Sage", "Harbor", "Giant"];
        for kind in (0..count).map(|place| place % kinds) {
            let mana = ["{G}", "{R}", "{U}", "{B}", "{W}"][(kind / 10 + kind / 2 + usize::from(seat)) % 5];
            let name = format!(
                "{} {}{}",
                first[(kind / 10 + usize::from(seat)) % 10],
                second[kind % 10],
                "s".repeat(kind / 100)
            );
            let card = match kind % 10 {
                0 | 4 | 8 => face(&name, "", "Land", None, &format!("{{T}}: Add {mana}.")),
                2 | 6 => face(&name, "{2}", "Artifact", None, ""),
                3 => face(&name, mana, "Creature — Drake", Some((3, 2)), "Flying"),
                other => face(&name, mana, &format!("Creature — {}", second[other]), Some((2, 3)), ""),
            };
            self.put(seat, &card, |object| object.tapped = kind % 7 == 4);
        }
    }

    pub fn hold(&mut self, face: &Arc<Face>) -> ObjectId {
        let object = self.object(0, face);
        self.view.players[0].hand.push(object);
        self.view.players[0].hand_size += 1;
        ObjectId(self.made)
    }

    pub fn bury(&mut self, seat: u8, face: &Arc<Face>) -> ObjectId {
        let object = self.object(seat, face);
        self.view.players[usize::from(seat)].graveyard.push(object);
        ObjectId(self.made)
    }

    /// In the command zone.
    pub fn commander(&mut self, seat: u8, face: &Arc<Face>, tax: u32) -> ObjectId {
        let id = CommanderId(self.view.commanders.len() as u8);
        self.view.commanders.push(CommanderView { id, owner: PlayerId(seat), face: face.clone(), tax });
        let object = ObjectView { commander: Some(id), ..self.object(seat, face) };
        self.view.players[usize::from(seat)].command.push(object);
        ObjectId(self.made)
    }

    pub fn update(&self, question: Option<Question>) -> Update {
        Update::Snapshot(Box::new(Snapshot {
            view: self.view.clone(),
            log: self.log.clone(),
            status: self.status.clone(),
            question,
            ..Snapshot::default()
        }))
    }
}

pub fn question(purpose: Purpose, shape: Shape) -> Question {
    let prompt =
        Prompt { player: ME, on_behalf_of: None, source: None, purpose, shape, cancellable: false, shown: Vec::new() };
    Question {
        advice: None,
        number: 1,
        prompt,
        wording: Wording { question: "What now?".into(), ..Wording::default() },
    }
}

pub fn why_not(mut question: Question, subject: ObjectId, against: &[Entity], words: &str) -> Question {
    let reason = Reason { words: words.into(), subjects: vec![subject.into()], against: against.to_vec() };
    question.wording.why_not.0.push(reason);
    question
}

pub fn priority(offers: &[(Action, &str)]) -> Question {
    let listed =
        offers.iter().map(|(action, words)| Offer { action: *action, mana: words.contains("Add"), assisted: false });
    let mut question = question(Purpose::Priority, Shape::Action { offers: listed.collect(), tools: true });
    question.wording.offers = offers.iter().map(|(action, words)| (*action, words.to_string())).collect();
    question
}

pub fn pick(verb: Verb, objects: &[ObjectId], min: usize, max: usize) -> Question {
    let items = objects.iter().map(|object| Item::Entity((*object).into()));
    question(Purpose::Select(verb, None), Shape::Pick(Pick::new(items, min, max)))
}

pub fn pick_words(words: &[String], min: usize, max: usize, rule: PickRule) -> Question {
    let pick = Pick { rule, ..Pick::new(words.iter().map(|word| Item::Word(word.as_str().into())), min, max) };
    let mut question = question(Purpose::Modes, Shape::Pick(pick));
    question.wording.items = words.to_vec();
    question
}

pub fn attack(creatures: &[ObjectId], seats: std::ops::Range<u8>) -> Question {
    let defenders: Vec<_> = seats.map(|seat| (PlayerId(seat).into(), 0)).collect();
    let options = creatures.iter().map(|&creature| AttackOption {
        creature,
        must: false,
        not_alone: false,
        defenders: defenders.clone(),
    });
    question(
        Purpose::Attack,
        Shape::Attackers(Attackers { options: options.collect(), budget: 0, at_most: None, limits: None }),
    )
}

pub fn block(creatures: &[ObjectId], attackers: &[ObjectId], min_blockers: u32) -> Question {
    let option = |&creature| BlockOption {
        creature,
        attackers: attackers.iter().map(|one| (*one, 0)).collect(),
        must_block: 0,
        extra: 0,
        not_alone: false,
        cost: 0,
    };
    let attacker = |&creature| Attacker { creature, min_blockers, max_blockers: u32::MAX, must_be_blocked: 0 };
    let (options, attackers) = (creatures.iter().map(option).collect(), attackers.iter().map(attacker).collect());
    question(
        Purpose::Block,
        Shape::Blockers(Blockers {
            options,
            attackers,
            default: Vec::new(),
            budget: 0,
            at_most: None,
            limits: Vec::new(),
        }),
    )
}
