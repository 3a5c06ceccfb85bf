//! What the text has mentioned so far, and how to refer back to it.

use super::flow::Voice;
use super::group::{Determiner, Place};
use super::words::{Phrase, it, plural_if};
use crate::{
    AbilityKind, Amount, CardType, Choice, Clause, Count, Face, Filter, Group, Role, Selection, Supertype, Target,
    TypeLine, Zone,
};

#[derive(Clone)]
pub(super) struct Printer<'a> {
    pub face: &'a Face,
    /// The words for [`Group::This`].
    pub this: String,
    /// The zone that the ability works from, until the text has said so.
    pub home: Option<Zone>,
    pub targets: Vec<Target>,
    /// Targets that need a sentence of their own: "Choose target creature."
    pub announced: Vec<u8>,
    /// The references that the text has introduced, latest last.
    pub known: Vec<(Group, Referent)>,
    /// The groups that the text has described.
    pub described: Vec<Group>,
    /// What "it" or "them" would be taken to mean.
    pub topic: Option<Group>,
    /// How the next verb is tied to what came before it.
    pub voice: Voice,
    /// The voice that would carry on from the latest verb.
    pub echo: Voice,
    /// Whether a sequence must stay in one sentence, to show how far an "if" or a "may" reaches.
    pub tight: bool,
    /// How the next noun names its zone.
    pub place: Place,
    /// Whether spells are spoken of as they are cast: "spells you cast".
    pub casting: bool,
    /// What is noted to ask for another round of the process being told.
    pub process: Option<crate::Variable>,
    /// Whether each pronoun is followed by what it means.
    pub spells_out: bool,
    /// Whether the next instruction stands right after a trigger's event.
    pub follows_event: bool,
}

/// What is known of the members of a group.
#[derive(Clone, Default)]
pub(super) struct Referent {
    /// The noun after "that".
    pub noun: String,
    pub plural: bool,
    pub player: bool,
    pub zone: Option<Zone>,
    pub owner: Option<Group>,
    /// What was done to it "this way": "destroyed".
    pub how: &'static str,
    /// The amount that goes with it, where that is not how many there are: "the life lost this way".
    pub amount: Option<&'static str>,
    /// The reference of which this is only another name.
    pub same_as: Option<Group>,
    /// What the last of the cards was, which ended the revealing or exiling.
    pub found: Option<Vec<Filter>>,
    /// Words for its first mention: "each opponent".
    pub first_mention: Option<String>,
    /// The group that was noted under this name, for when the text has not described it yet.
    pub noted: Option<Group>,
}

impl Referent {
    pub fn object(noun: &str, zone: Option<Zone>) -> Referent {
        Referent { noun: noun.into(), zone, ..Referent::default() }
    }

    pub fn player() -> Referent {
        Referent { noun: "player".into(), player: true, ..Referent::default() }
    }

    pub fn numbered(self, plural: bool) -> Referent {
        Referent { plural, ..self }
    }
}

/// "creature", "Aura": what a permanent calls itself.
pub(super) fn own_noun(types: &TypeLine) -> String {
    use CardType::*;
    let subtype = ["Aura", "Equipment", "Vehicle", "Saga", "Spacecraft", "Class", "Case", "Room", "Siege"]
        .into_iter()
        .find(|name| types.has_subtype(name));
    let card_types = [Creature, Land, Artifact, Enchantment, Planeswalker, Battle, Plane, Phenomenon, Scheme];
    let card_type = card_types.into_iter().find(|t| types.is(*t));
    match (subtype, card_type) {
        (Some(subtype), _) if !types.is(Creature) => subtype.into(),
        (_, Some(card_type)) => card_type.name().to_lowercase(),
        _ if types.types.is_empty() => "emblem".into(),
        _ => "spell".into(),
    }
}

pub(super) fn is_several(count: &Count) -> bool {
    !matches!(count, Count::Exactly(Amount::Is(1)) | Count::UpTo(Amount::Is(1)))
}

/// Whether it points at particular players or objects, where other groups describe them.
pub(super) fn is_reference(group: &Group) -> bool {
    use Group::*;
    match group {
        This | You | Target(_) | Event(_) | Remembered(_) | Paid | Member | Actor | Recipient | Candidate => true,
        Attached | ChosenPlayer | ActivePlayer | DefendingPlayer | Monarch | ControllerOf(_) | OwnerOf(_) => true,
        Nearest { .. } => true,
        OpponentsOf(_) | Bottom(_) => false,
        Initiative | Neighbor { .. } | Resolving | TargetsOf(_) | AttackedBy(_) | HostOf(_) => true,
        PairedWith(_) | SourceOf(_) | Newest(_) | AsCard(_) => true,
        Granter(..) | Particular(..) => true,
        YourTeam | Voters(_) | VotedFor | Convokers(_) | LastControlledBy(_) | SpentOn(_) => false,
        Opponents | Players(_) | Permanents(_) | Spells(_) | Abilities(_) | Cards(..) | Objects(_) => false,
        TopOfGraveyard(..) | Sources(_) => false,
        Top(..) | TopUntil(..) | ExiledWithThis | Noted(_) | SpellsCast | Among(..) | Union(_) => false,
    }
}

impl<'a> Printer<'a> {
    pub fn new(face: &'a Face) -> Printer<'a> {
        let this = if face.types.supertypes.contains(Supertype::Legendary) && !face.name.is_empty() {
            let name = face.name.as_str();
            let titled = name.split_once(" the ").filter(|(short, _)| !short.contains(' '));
            name.split_once(',').or(titled).map_or(name, |(short, _)| short).into()
        } else {
            format!("this {}", own_noun(&face.types))
        };
        Printer {
            face,
            this,
            home: None,
            targets: Vec::new(),
            announced: Vec::new(),
            known: Vec::new(),
            described: Vec::new(),
            topic: None,
            voice: Voice::Fresh,
            echo: Voice::Fresh,
            tight: false,
            place: Place::In,
            casting: false,
            process: None,
            spells_out: false,
            follows_event: false,
        }
    }

    /// For a fragment: a printer that knows the references of the face's ability that has such a clause.
    pub fn around(face: &'a Face, wanted: impl Fn(&Clause) -> bool) -> Printer<'a> {
        let mut printer = Printer::new(face);
        for ability in &face.abilities {
            let body = match &ability.kind {
                AbilityKind::Spell(body) => body,
                AbilityKind::Activated(activated) => &activated.body,
                AbilityKind::Triggered(triggered) => &triggered.body,
                _ => continue,
            };
            if let Some(clause) = body.clauses().iter().find(|clause| wanted(clause)) {
                let mut whole = Printer::new(face);
                whole.ability_kind(&ability.kind);
                printer.this = whole.this;
                printer.known = whole.known;
                printer.known.retain(|(group, _)| !matches!(group, Group::Target(_) | Group::Actor));
                printer.targets = clause.targets.clone();
                break;
            }
        }
        printer
    }

    pub fn lookup(&self, group: &Group) -> Option<&Referent> {
        self.known.iter().rev().find(|(known, _)| known == group).map(|(_, referent)| referent)
    }

    pub fn know(&mut self, group: Group, referent: Referent) {
        self.known.push((group, referent));
    }

    /// Makes `name` stand for `group`, or for each of its members in turn.
    pub fn bind(&mut self, name: Group, group: &Group, plural: bool) {
        let (resolved, referent) = (self.resolve(group), self.about(group));
        let same = is_reference(&resolved) && resolved != name && (plural || !referent.plural);
        let plural = if same { referent.plural } else { plural };
        self.know(name, Referent { same_as: same.then_some(resolved), plural, first_mention: None, ..referent });
    }

    /// Runs `print`, and then forgets what it bound `name` to.
    pub fn scoped<T>(&mut self, name: &Group, print: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.known.len();
        let printed = print(self);
        let mut added = self.known.split_off(before.min(self.known.len()));
        added.retain(|(group, _)| group != name);
        self.known.append(&mut added);
        printed
    }

    /// For a delayed ability, whose event is its own: the old participants go by their remembered names alone.
    pub fn forget_event(&mut self) {
        for (name, referent) in &mut self.known {
            if matches!(referent.same_as, Some(Group::Event(_))) && matches!(name, Group::Remembered(_)) {
                if self.topic == referent.same_as {
                    self.topic = Some(name.clone());
                }
                referent.same_as = None;
            }
        }
        self.known.retain(|(name, _)| !matches!(name, Group::Event(_)));
    }

    /// The one name of something that has several.
    pub fn resolve(&self, group: &Group) -> Group {
        match (self.lookup(group), group) {
            (Some(referent), _) => referent.same_as.clone().unwrap_or_else(|| group.clone()),
            (None, Group::Actor) => Group::You,
            (None, Group::ControllerOf(of)) if self.about(of).player && is_reference(of) => self.resolve(of),
            (None, Group::ControllerOf(of)) => Group::ControllerOf(Box::new(self.resolve(of))),
            (None, Group::OwnerOf(of)) => Group::OwnerOf(Box::new(self.resolve(of))),
            (None, _) => group.clone(),
        }
    }

    pub fn about(&self, group: &Group) -> Referent {
        if let Some(referent) = self.lookup(group) {
            return referent.clone();
        }
        let described = |noun: &str, zone, filters: &[Filter]| self.narrowed(Referent::object(noun, zone), filters);
        let library = |who: &Group| Referent {
            owner: Some(self.resolve(who)).filter(is_reference),
            ..Referent::object("card", Some(Zone::Library))
        };
        match group {
            Group::This => Referent {
                owner: (self.this == "this card").then_some(Group::You),
                ..Referent::object(&own_noun(&self.face.types), None)
            },
            Group::You | Group::Actor | Group::Event(Role::Player) | Group::ChosenPlayer => Referent::player(),
            Group::ActivePlayer | Group::DefendingPlayer | Group::Monarch => Referent::player(),
            Group::ControllerOf(of) | Group::OwnerOf(of) => Referent::player().numbered(self.about(of).plural),
            Group::Opponents | Group::Players(_) | Group::Voters(_) => Referent::player().numbered(true),
            Group::YourTeam | Group::Initiative | Group::Neighbor { .. } => Referent::player(),
            Group::Nearest { .. } => Referent::player(),
            Group::OpponentsOf(_) => Referent::player().numbered(true),
            Group::Bottom(who) => Referent::object("card", Some(Zone::Library)).numbered(self.about(who).plural),
            Group::VotedFor => Referent::object("permanent or player", None).numbered(true),
            Group::SpellsCast => Referent::object("spell", None).numbered(true),
            Group::Noted(_) => Referent::player().numbered(true),
            Group::Resolving => Referent::object("spell or ability", Some(Zone::Stack)),
            Group::Particular(objects, players, _) if objects.is_empty() && !players.is_empty() => {
                Referent::player().numbered(players.len() > 1)
            }
            Group::Particular(objects, players, _) => {
                Referent::object("card", None).numbered(objects.len() + players.len() > 1)
            }
            Group::Granter(..) => Referent::object("card", None),
            Group::TargetsOf(_) => Referent::object("target", None),
            Group::SourceOf(_) => Referent::object("source", None),
            Group::LastControlledBy(_) => Referent::object("permanent", Some(Zone::Battlefield)).numbered(true),
            Group::Convokers(_) => Referent::object("creature", Some(Zone::Battlefield)).numbered(true),
            Group::SpentOn(_) => Referent::object("permanent", None).numbered(true),
            Group::AsCard(of) => self.about(of),
            Group::Newest(of) => self.about(of).numbered(false),
            Group::TopOfGraveyard(of, count) => self.about(of).numbered(*count > 1),
            Group::AttackedBy(_) => Referent::object("player or planeswalker", None),
            Group::HostOf(_) => Referent::object("permanent", Some(Zone::Battlefield)),
            Group::PairedWith(_) => Referent::object("creature", Some(Zone::Battlefield)),
            Group::Permanents(filters) => described("permanent", Some(Zone::Battlefield), filters),
            Group::Spells(filters) => {
                described("spell", Some(Zone::Stack), filters).numbered(super::idiom::nth_spell(filters).is_none())
            }
            Group::Abilities(filters) => described("ability", Some(Zone::Stack), filters),
            Group::Cards(zone, filters) => match &filters[..] {
                [Filter::Is(card)] if is_reference(card) => {
                    Referent::object("card", Some(*zone)).numbered(self.about(card).plural)
                }
                _ => described("card", Some(*zone), filters),
            },
            Group::Objects(filters) | Group::Sources(filters) => described("source", None, filters),
            Group::Top(who, amount) => library(who).numbered(**amount != Amount::ONE || self.about(who).plural),
            Group::TopUntil(who, wanted) => Referent { found: Some(wanted.clone()), ..library(who) }.numbered(true),
            Group::Among(of, filters) if self.about(of).found.as_ref() == Some(filters) => {
                Referent { same_as: None, found: None, ..self.about(of) }.numbered(false)
            }
            Group::Target(index) => match self.targets.get(usize::from(*index)) {
                // A target's group can refer only to earlier targets.
                Some(target) => {
                    let earlier = Printer { targets: self.targets[..usize::from(*index)].to_vec(), ..self.clone() };
                    earlier.about_choice(&target.choice)
                }
                None => Referent::object("target", None),
            },
            Group::Event(Role::Object | Role::Other) | Group::Member | Group::Recipient | Group::Candidate => {
                Referent::object("", None)
            }
            Group::Remembered(_) | Group::Paid => Referent::object("", None).numbered(true),
            Group::Attached => self.host(),
            Group::ExiledWithThis => Referent::object("card", Some(Zone::Exile)).numbered(true),
            Group::Among(of, filters) => {
                let whole = self.about(of);
                self.narrowed(Referent { same_as: None, ..whole.clone() }, filters).numbered(whole.plural)
            }
            Group::Union(groups) => {
                let parts: Vec<Referent> = groups.iter().map(|group| self.about(group)).collect();
                let shared = parts.first().filter(|first| parts.iter().all(|part| part.noun == first.noun));
                let mixed = match parts.iter().find(|part| part.player || part.zone == Some(Zone::Stack)) {
                    Some(part) if part.player => "permanent or player",
                    Some(_) => "spell or ability",
                    None => "permanent",
                };
                let whole = shared.cloned().unwrap_or_else(|| Referent::object(mixed, None));
                let owner = whole.owner.clone().filter(|_| parts.iter().all(|part| part.owner == whole.owner));
                Referent { same_as: None, owner, ..whole }.numbered(true)
            }
        }
    }

    pub fn about_choice(&self, choice: &Choice) -> Referent {
        Referent { same_as: None, how: "", amount: None, ..self.about(&choice.from) }
            .numbered(is_several(&choice.count))
    }

    pub fn about_selection(&self, selection: &Selection) -> Referent {
        match selection {
            Selection::All(group) => self.about(group),
            Selection::Some(choice) => self.about_choice(choice),
        }
    }

    fn narrowed(&self, mut referent: Referent, filters: &[Filter]) -> Referent {
        for filter in filters {
            let vague = referent.noun == "permanent" || referent.noun == "source";
            match filter {
                Filter::Card if vague => referent.noun = "card".into(),
                Filter::Type(card_type) if vague => referent.noun = card_type.name().to_lowercase(),
                Filter::Subtype(subtype) if vague => referent.noun = subtype.name().into(),
                Filter::OwnedBy(who) => referent.owner = Some(self.resolve(who)).filter(is_reference),
                _ => {}
            }
        }
        referent.numbered(true)
    }

    /// What this Aura or Equipment is attached to.
    fn host(&self) -> Referent {
        let enchanted = self.face.abilities.iter().find_map(|ability| match &ability.kind {
            AbilityKind::Enchant(group) if !is_reference(group) => Some(Printer::new(&Face::default()).about(group)),
            _ => None,
        });
        let noun = if self.face.types.has_subtype("Fortification") { "land" } else { "creature" };
        enchanted.unwrap_or_else(|| Referent::object(noun, Some(Zone::Battlefield))).numbered(false)
    }

    /// What this name stands for, if the text has yet to say so.
    pub fn undescribed(&self, name: &Group) -> Option<Group> {
        self.lookup(name)?.noted.clone().filter(|group| !self.described.contains(group))
    }

    pub fn is_new_target(&self, group: &Group) -> bool {
        matches!(group, Group::Target(_)) && self.lookup(group).is_none()
    }

    /// The targets that a trial printing has named and this one has not.
    pub fn named_by(&self, trial: &Printer) -> Vec<u8> {
        let named =
            |index: &u8| self.is_new_target(&Group::Target(*index)) && !trial.is_new_target(&Group::Target(*index));
        self.target_numbers().filter(named).collect()
    }

    pub fn target_numbers(&self) -> impl Iterator<Item = u8> + use<> {
        (0..=u8::MAX).take(self.targets.len())
    }

    /// "it" or "they" if nobody could mistake it, else the words of `name`.
    pub fn refer(&mut self, group: &Group, name: impl FnOnce(&mut Self, &Referent) -> Phrase) -> Phrase {
        let phrase = self.refer_briefly(group, name);
        let is_pronoun = ["it", "them"].contains(&&*phrase.text)
            || ["that ", "those "].iter().any(|word| phrase.text.starts_with(word));
        match self.meaning(group).filter(|_| self.spells_out && is_pronoun) {
            Some(meaning) => Phrase::new(format!("{} [{meaning}]", phrase.text), phrase.plural),
            None => phrase,
        }
    }

    /// What a reference stands for, in words that no pronoun is needed for.
    fn meaning(&self, group: &Group) -> Option<String> {
        Some(match self.resolve(group) {
            Group::This => self.this.clone(),
            Group::Target(index) => format!("target {}", u16::from(index) + 1),
            Group::Event(Role::Object) => "the event's object".into(),
            Group::Event(Role::Other) => "the event's other party".into(),
            Group::Event(Role::Player) => "the event's player".into(),
            Group::Remembered(variable) => match self.about(group).how {
                "" => format!("result {}", variable.0),
                how => format!("result {}: {how}", variable.0),
            },
            Group::Paid => "what paid the cost".into(),
            Group::Attached => "what this is attached to".into(),
            Group::Member | Group::Actor | Group::Recipient => "each in turn".into(),
            Group::Candidate => "the one described".into(),
            _ => return None,
        })
    }

    fn refer_briefly(&mut self, group: &Group, name: impl FnOnce(&mut Self, &Referent) -> Phrase) -> Phrase {
        let referent = self.about(group);
        if let Some(first_mention) = referent.first_mention.clone() {
            let plural = referent.plural;
            self.know(group.clone(), Referent { first_mention: None, ..referent });
            return Phrase::new(first_mention, plural);
        }
        let bound = matches!(group, Group::Actor | Group::Recipient | Group::Candidate);
        if referent.player {
            let acting = bound || self.resolve(&Group::Actor) == *group && !self.is_new_target(group);
            return if acting { Phrase::new("them", true) } else { name(self, &referent) };
        }
        // A spell or a planeswalker is always called by its name.
        let named = *group == Group::This && matches!(referent.noun.as_str(), "spell" | "planeswalker");
        let clear = self.topic.as_ref() == Some(group) && !referent.noun.contains(" or ");
        let phrase = if bound || clear && !(named && self.this != "this spell") {
            Phrase::new(it(referent.plural), referent.plural)
        } else {
            name(self, &referent)
        };
        self.topic = Some(group.clone());
        phrase
    }

    /// "target creature" the first time, then "that creature".
    pub fn target(&mut self, index: u8, referent: &Referent) -> Phrase {
        let group = Group::Target(index);
        let Some(target) = self.targets.get(usize::from(index)).cloned() else {
            return Phrase::new("the target", false);
        };
        if self.is_new_target(&group) {
            self.know(group, referent.clone());
            let Some(chooser) = &target.chooser else { return self.choice(&target.choice, true) };
            let chosen = self.choice(&target.choice, true);
            let whose = if *chooser == Group::Opponents { "an opponent's".into() } else { self.possessive(chooser) };
            return Phrase::new(format!("{chosen} of {whose} choice"), chosen.plural);
        }
        let alike = |index: &u8| {
            self.lookup(&Group::Target(*index)).is_some_and(|other| other.noun == referent.noun && !other.plural)
        };
        match self.target_numbers().filter(alike).collect::<Vec<_>>()[..] {
            [first, _] if !referent.plural => {
                Phrase::new(format!("the {} {}", if index == first { "first" } else { "second" }, referent.noun), false)
            }
            _ => that(referent),
        }
    }

    pub fn possessive(&mut self, group: &Group) -> String {
        self.group(group, Determiner::EACH).possessive()
    }
}

/// "that creature", "those cards"
pub(super) fn that(referent: &Referent) -> Phrase {
    let text = match (referent.noun.as_str(), referent.plural) {
        ("", plural) => it(plural).into(),
        (noun, plural) => format!("{} {}", if plural { "those" } else { "that" }, plural_if(plural, noun)),
    };
    Phrase::new(text, referent.plural)
}
