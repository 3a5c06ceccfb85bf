//! Groups and choices: noun phrases.

use super::idiom::MOST_VOTES;
use super::reference::{Printer, is_reference, is_several, that};
use super::words::{Phrase, a, list, number, plural, plural_if, spaced, when};
use crate::{Amount, Characteristic, Choice, ChoiceRestriction, Count, Filter, Group, Selection, Zone};

/// The words before a noun, and what they ask of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Determiner<'a> {
    pub word: &'a str,
    pub target: bool,
    pub plural: bool,
    /// What joins alternatives: "an artifact *or* enchantment", "all artifacts *and* enchantments".
    pub conjunction: &'static str,
}

impl<'a> Determiner<'a> {
    pub const A: Self = Determiner { word: "a", target: false, plural: false, conjunction: "or" };
    pub const EACH: Self = Determiner { word: "each", conjunction: "and", ..Self::A };
    pub const ALL: Self = Determiner { word: "all", plural: true, ..Self::EACH };
    /// "creatures you control"
    pub const BARE: Self = Determiner { word: "", ..Self::ALL };
    /// "can't be blocked by artifacts or Walls"
    pub const ANY: Self = Determiner { conjunction: "or", ..Self::BARE };
    /// "enchant creature"
    pub const NONE: Self = Determiner { word: "", ..Self::A };

    pub fn counting(word: &'a str, plural: bool) -> Self {
        Determiner { word, target: false, plural, conjunction: if plural { "and/or" } else { "or" } }
    }

    pub fn before(self, other: bool, noun: &str) -> String {
        let target = when(self.target, "target");
        match (self.word, other) {
            ("a", true) => spaced(["another", target, noun]),
            ("a", false) if self.target => spaced([target, noun]),
            ("a", false) => a(noun),
            (word, _) => spaced([word, when(other, "other"), target, noun]),
        }
    }
}

/// How cards are said to be in their zone.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    In,
    From,
    /// The verb has said it: "discard", "search your library for".
    Unsaid,
}

pub(super) fn characteristic_name(shared: Characteristic) -> &'static str {
    match shared {
        Characteristic::Name => "name",
        Characteristic::Color => "color",
        Characteristic::CardType => "card type",
        Characteristic::PermanentType => "permanent type",
        Characteristic::CreatureType => "creature type",
        Characteristic::LandType => "land type",
        Characteristic::BasicLandType => "basic land type",
        Characteristic::ManaValue => "mana value",
        Characteristic::ManaCost => "mana cost",
        Characteristic::Power => "power",
        Characteristic::Toughness => "toughness",
        Characteristic::CounterKind => "kind of counter",
        Characteristic::Player => "controller",
    }
}

/// The players whose cards these are, and the other qualities.
pub(super) fn split_owner(filters: &[Filter]) -> (Option<&Group>, Vec<Filter>) {
    let mut rest = filters.to_vec();
    let owner = filters.iter().enumerate().find_map(|(index, filter)| match filter {
        Filter::OwnedBy(owner) | Filter::ControlledBy(owner) => Some((index, owner)),
        _ => None,
    });
    owner.inspect(|(index, _)| drop(rest.remove(*index)));
    (owner.map(|(_, owner)| owner), rest)
}

impl Printer<'_> {
    /// A description takes the determiner. A reference takes it only as "each of them".
    pub fn group(&mut self, group: &Group, determiner: Determiner) -> Phrase {
        let group = &self.resolve(group);
        if let Some(noted) = self.undescribed(group) {
            let phrase = self.group(&noted, determiner);
            self.topic = Some(group.clone());
            return phrase;
        }
        self.described.extend((!is_reference(group)).then(|| group.clone()));
        if let Some(phrase) = self.idiomatic_group(group, determiner) {
            return phrase;
        }
        if is_reference(group) && self.about(group).plural && matches!(determiner.word, "each" | "a") {
            let whole = self.group(group, Determiner::BARE);
            return Phrase::new(format!("{} of {whole}", if determiner.word == "a" { "one" } else { "each" }), false);
        }
        let fixed = |text: &'static str| move |_: &mut Self, _: &_| Phrase::new(text, false);
        match group {
            Group::This => self.refer(group, |printer, _| Phrase::new(&printer.this, false)),
            Group::You => Phrase::new("you", true),
            Group::Opponents if matches!(determiner.word, "" | "all") && determiner.plural && !determiner.target => {
                Phrase::new("your opponents", true)
            }
            Group::Opponents => self.noun("opponent", &[], determiner),
            Group::Players(filters) => self.players(filters, determiner),
            Group::Permanents(filters) => self.noun("permanent", filters, determiner),
            Group::Spells(filters) => {
                self.nth_spell(filters).unwrap_or_else(|| self.noun("spell", filters, determiner))
            }
            Group::Abilities(filters) => self.noun("ability", filters, determiner),
            Group::Cards(zone, filters) => match &filters[..] {
                [Filter::Is(card)] if is_reference(card) && self.place == Place::From => {
                    let card = self.all(card);
                    Phrase::new(format!("{card} from {}", self.zone(*zone, None, false)), card.plural)
                }
                _ => self.cards(*zone, filters, determiner),
            },
            Group::Objects(filters) if self.place != Place::In => self.noun("card", filters, determiner),
            Group::Objects(filters) | Group::Sources(filters) => self.noun("source", filters, determiner),
            Group::Top(who, amount) => self.top(who, amount),
            Group::TopUntil(who, filters) => {
                let library = self.possessive(who);
                let last = self.noun("card", filters, Determiner::A);
                Phrase::new(format!("cards from the top of {library} library down to {last}"), true)
            }
            Group::Target(index) => self.refer(group, |printer, referent| printer.target(*index, referent)),
            Group::Remembered(_) if self.about(group).how == MOST_VOTES => {
                Phrase::new(format!("each {} {MOST_VOTES} or tied for most votes", self.about(group).noun), false)
            }
            Group::Event(_) | Group::Remembered(_) | Group::Member => self.refer(group, |_, referent| that(referent)),
            Group::Actor | Group::Recipient | Group::Candidate => self.refer(group, |_, referent| that(referent)),
            Group::Paid => self.refer(group, |_, referent| match referent.how {
                "" => Phrase::new("what was paid", false),
                how => {
                    Phrase::new(format!("the {how} {}", plural_if(referent.plural, &referent.noun)), referent.plural)
                }
            }),
            Group::Attached => self.refer(group, |printer, referent| {
                let is = |subtype| printer.face.types.has_subtype(subtype);
                let state = [("Equipment", "equipped"), ("Fortification", "fortified")].into_iter().find(|it| is(it.0));
                Phrase::new(spaced([state.map_or("enchanted", |(_, state)| state), &referent.noun]), false)
            }),
            Group::ExiledWithThis => self.among(group, &[], determiner),
            Group::ChosenPlayer => self.refer(group, fixed("the chosen player")),
            Group::ActivePlayer => self.refer(group, fixed("the active player")),
            Group::DefendingPlayer => self.refer(group, fixed("defending player")),
            Group::Monarch => self.refer(group, fixed("the monarch")),
            Group::Initiative => self.refer(group, fixed("the player who has the initiative")),
            Group::OpponentsOf(who) => {
                let lead = if determiner == Determiner::A { "one" } else { "each" };
                Phrase::new(format!("{lead} of {} opponents", self.possessive(who)), false)
            }
            Group::Bottom(who) => Phrase::new(format!("the bottom card of {} library", self.possessive(who)), false),
            Group::Nearest { to, left, opponent } => {
                let (noun, side) =
                    (if *opponent { "opponent" } else { "player" }, if *left { "left" } else { "right" });
                Phrase::new(format!("the nearest {noun} to {} {side}", self.possessive(to)), false)
            }
            Group::YourTeam if determiner.word == "each" => Phrase::new("each player on your team", false),
            Group::YourTeam => Phrase::new("your team", false),
            Group::Neighbor { left: true } => self.refer(group, fixed("the player to your left")),
            Group::Neighbor { left: false } => self.refer(group, fixed("the player to your right")),
            Group::Voters(word) => {
                let voters = self.noun("player", &[], determiner);
                Phrase::new(format!("{voters} who voted for {word}"), voters.plural)
            }
            Group::Noted(word) if word == "chosen" => Phrase::new("the chosen players".to_owned(), true),
            Group::Noted(word) => Phrase::new(format!("players who chose {word}"), true),
            Group::VotedFor => {
                let chosen = self.noun("permanent or player", &[], determiner);
                Phrase::new(format!("{chosen} that got a vote"), chosen.plural)
            }
            Group::SpellsCast => {
                let spells = self.noun("spell", &[], determiner);
                let verb = if spells.plural { "were" } else { "was" };
                Phrase::new(format!("{spells} that {verb} cast this turn"), spells.plural)
            }
            Group::Newest(spells) if **spells == Group::SpellsCast => {
                Phrase::new("the spell most recently cast this turn", false)
            }
            Group::Resolving => self.refer(group, fixed("the resolving spell or ability")),
            Group::TargetsOf(of) => self.refer(group, |printer, _| printer.player_of(of, "target")),
            Group::Granter(_, words) | Group::Particular(_, _, words) => {
                Phrase::new(words.as_str(), self.about(group).plural)
            }
            Group::LastControlledBy(who) => Phrase::new(format!("the permanents {} controlled", self.all(who)), true),
            Group::Convokers(_) => self.among(group, &[], determiner),
            Group::SpentOn(of) => Phrase::new(format!("something to pay for {}", self.all(of)), false),
            Group::AsCard(of) if self.about(of).plural => Phrase::new("those cards", true),
            Group::AsCard(_) => Phrase::new("that card", false),
            Group::TopOfGraveyard(of, count) => {
                let word = spaced(["the top", when(*count > 1, &number(*count))]);
                let cards = self.placed(Place::In, |it| it.group(of, Determiner::counting(&word, *count > 1)));
                Phrase::new(cards.text.replacen(" in ", " of ", 1), cards.plural)
            }
            Group::Newest(of) => {
                self.refer(group, |printer, _| printer.group(of, Determiner::counting("the last", false)))
            }
            Group::SourceOf(of) => self.refer(group, |printer, _| printer.player_of(of, "source")),
            Group::AttackedBy(of) => self.related(group, "the player or planeswalker", of, "be attacking"),
            Group::HostOf(of) => self.related(group, "the permanent", of, "be attached to"),
            Group::PairedWith(of) => self.related(group, "the creature", of, "be paired with"),
            Group::ControllerOf(of) => self.refer(group, |printer, _| printer.player_of(of, "controller")),
            Group::OwnerOf(of) => self.refer(group, |printer, _| printer.player_of(of, "owner")),
            Group::Among(of, filters) => self.among(of, filters, determiner),
            Group::Union(groups) => self.union(groups, determiner),
        }
    }

    /// As the object of a verb: "all creatures", "them".
    pub fn all(&mut self, group: &Group) -> Phrase {
        self.group(group, Determiner::ALL)
    }

    /// Members of any group, to be counted or picked: "each creature destroyed this way", "two of them".
    pub fn some(&mut self, group: &Group, determiner: Determiner) -> Phrase {
        if self.undescribed(group).is_none()
            && (is_reference(group) || matches!(group, Group::Top(..) | Group::TopUntil(..)))
        {
            self.among(group, &[], determiner)
        } else {
            self.group(group, determiner)
        }
    }

    fn players(&mut self, filters: &[Filter], determiner: Determiner) -> Phrase {
        let opponent = Filter::Is(Group::Opponents);
        let rest: Vec<Filter> = filters.iter().filter(|filter| **filter != opponent).cloned().collect();
        self.noun(if rest.len() < filters.len() { "opponent" } else { "player" }, &rest, determiner)
    }

    /// "the permanent it's attached to"
    fn related(&mut self, group: &Group, noun: &str, of: &Group, verb: &str) -> Phrase {
        self.refer(group, |printer, _| Phrase::new(spaced([noun, &printer.all(of).does(verb)]), false))
    }

    /// "its controller", "the owner of target permanent"
    fn player_of(&mut self, of: &Group, role: &str) -> Phrase {
        let kept = self.group(of, Determiner::BARE);
        let role = plural_if(kept.plural, role);
        if kept.text.split(' ').count() > 2 {
            return Phrase::new(format!("the {role} of {kept}"), kept.plural);
        }
        Phrase::new(format!("{} {role}", kept.possessive()), kept.plural)
    }

    fn top(&mut self, who: &Group, amount: &Amount) -> Phrase {
        let several = *amount != Amount::ONE;
        let text = if matches!(amount, Amount::Is(_) | Amount::X) {
            let cards = if several { self.quantity(amount, "card") } else { "card".into() };
            format!("the top {cards} of {} library", self.possessive(who))
        } else if !self.clone().quantity_tail(amount).is_empty() {
            format!("the top X cards of {} library{}", self.possessive(who), self.lettered(amount).1)
        } else {
            let cards = self.quantity(amount, "card");
            spaced([&cards, "from the top of", &self.possessive(who), "library"])
        };
        self.topic = None;
        Phrase::new(text, several)
    }

    fn cards(&mut self, zone: Zone, filters: &[Filter], determiner: Determiner) -> Phrase {
        let place = self.place;
        let shared = matches!(zone, Zone::Exile | Zone::Command | Zone::Battlefield | Zone::Stack | Zone::Outside);
        let (owner, rest) = if shared { (None, filters.to_vec()) } else { split_owner(filters) };
        let cards = self.noun("card", &rest, determiner);
        let preposition = match place {
            Place::In | Place::Unsaid if zone == Zone::Outside => "from",
            Place::In => "in",
            Place::From => "from",
            Place::Unsaid => return cards,
        };
        let every = determiner.conjunction == "and";
        Phrase::new(spaced([&cards.text, preposition, &self.zone(zone, owner, every)]), cards.plural)
    }

    /// "your graveyard", "a graveyard", "all graveyards", "exile"
    pub fn zone(&mut self, zone: Zone, owner: Option<&Group>, every: bool) -> String {
        match (zone, owner) {
            (Zone::Exile, _) => "exile".into(),
            (Zone::Outside, _) => "outside the game".into(),
            (Zone::Battlefield | Zone::Stack | Zone::Command, _) => format!("the {}", zone.name()),
            (Zone::Library | Zone::Hand | Zone::Graveyard, None) if every => format!("all {}", plural(zone.name())),
            (Zone::Library | Zone::Hand | Zone::Graveyard, None) => a(zone.name()),
            (Zone::Library | Zone::Hand | Zone::Graveyard, Some(owner)) => {
                let owner = self.group(owner, if every { Determiner::BARE } else { Determiner::A });
                let several = owner.plural && owner.text.ends_with('s');
                format!("{} {}", owner.possessive(), plural_if(several, zone.name()))
            }
        }
    }

    fn among(&mut self, of: &Group, filters: &[Filter], determiner: Determiner) -> Phrase {
        let whole = self.about(of);
        let everything = determiner.conjunction == "and";
        let is_taken = |filter: &Filter| matches!(filter, Filter::Not(taken) if matches!(**taken, Filter::Is(Group::Remembered(_) | Group::Among(..))));
        if everything && !filters.is_empty() && filters.iter().all(is_taken) {
            self.topic = None;
            return Phrase::new("the rest", true);
        }
        if whole.found.as_deref() == Some(filters) {
            return Phrase::new("that card", false);
        }
        let noun = if whole.noun.is_empty() { "card" } else { whole.noun.as_str() };
        let just_said = self.topic == Some(self.resolve(of)) && whole.plural && !everything;
        match of {
            Group::ExiledWithThis => {
                let cards = self.noun("card", filters, determiner);
                Phrase::new(format!("{cards} exiled with {}", self.this), cards.plural)
            }
            Group::This if !filters.is_empty() => {
                let this = self.all(of);
                Phrase::new(
                    format!("{this}, if {},", self.condition(&crate::Condition::Is(Group::This, filters.to_vec()))),
                    false,
                )
            }
            Group::Convokers(spell) => {
                let creatures = self.noun("creature", filters, determiner);
                Phrase::new(format!("{creatures} that convoked {}", self.all(spell)), creatures.plural)
            }
            Group::Remembered(_) | Group::Paid if !whole.how.is_empty() && !just_said => {
                let members = self.noun(noun, filters, determiner);
                Phrase::new(format!("{members} {} this way", whole.how), members.plural)
            }
            _ if *of == Group::any_target() && determiner.target => {
                let word = if determiner.word == "a" { "any" } else { determiner.word };
                self.noun("target", filters, Determiner { word, target: false, ..determiner })
            }
            // Of the two participants in a block, the one that is not the event's subject.
            Group::Union(participants)
                if participants.iter().all(|it| matches!(it, Group::Event(_)))
                    && [Group::This, Group::Attached].into_iter().any(|it| filters == [Filter::Is(it).negated()]) =>
            {
                Phrase::new("that creature", false)
            }
            Group::Target(_) if filters.is_empty() && determiner.word == "any number of" => {
                self.group(of, Determiner::BARE)
            }
            Group::Opponents if !filters.is_empty() => self.noun("opponent", filters, determiner),
            Group::Union(groups) => {
                let narrow = |group: &Group| Group::Among(Box::new(group.clone()), filters.to_vec());
                self.union(&groups.iter().map(narrow).collect::<Vec<_>>(), determiner)
            }
            Group::Players(own) => self.players(&[own, filters].concat(), determiner),
            Group::Permanents(own) => self.noun("permanent", &[own, filters].concat(), determiner),
            Group::Spells(own) => self.noun("spell", &[own, filters].concat(), determiner),
            Group::Cards(zone, own) => self.cards(*zone, &[own, filters].concat(), determiner),
            _ if filters.is_empty() && !determiner.target => {
                let whole = self.group(of, Determiner::BARE);
                let part = if determiner.word == "a" { "one" } else { determiner.word };
                let text =
                    if part.is_empty() { whole.text } else { format!("{} of {whole}", part.trim_end_matches(" of")) };
                Phrase::new(text, determiner.plural)
            }
            _ => {
                let topic = self.topic.clone();
                let members = self.noun(noun, filters, determiner);
                self.topic = topic;
                let whole = self.group(of, Determiner::BARE);
                self.topic = None;
                Phrase::new(
                    format!("{members} {} {whole}", if everything { "among" } else { "from among" }),
                    members.plural,
                )
            }
        }
    }

    fn union(&mut self, groups: &[Group], determiner: Determiner) -> Phrase {
        let whole = Group::Union(groups.to_vec());
        if whole == Group::any_target() && determiner.target {
            return self.among(&whole, &[], determiner);
        }
        // CR 903.3e: "your commander" needs no words to be read in any zone.
        if let [permanent @ Group::Permanents(filters), Group::Spells(_), cards @ ..] = groups
            && *filters == [Filter::Commander, Filter::OwnedBy(Group::You)]
            && cards.len() == Zone::ALL.len() - 2
            && cards.iter().all(|it| matches!(it, Group::Cards(_, same) if same == filters))
        {
            return self.group(permanent, determiner);
        }
        if let Some(idiom) = self.idiomatic_union(groups, determiner) {
            return idiom;
        }
        let place = self.place;
        let mut parts = Vec::new();
        let mut described = false;
        for group in groups {
            // "target player or planeswalker": one determiner serves all the descriptions.
            let shared = described && !is_reference(group) && determiner.word != "each";
            self.place = place;
            let own = if shared { Determiner { word: "", target: false, ..determiner } } else { determiner };
            parts.push(self.group(group, own).text);
            described |= !is_reference(group);
        }
        self.topic = None;
        Phrase::new(list(parts, determiner.conjunction), determiner.plural || determiner.conjunction == "and")
    }

    /// A choice whose words give no count: "a creature card and/or a land card", "a land of each basic land type".
    fn choice_of_each(&mut self, choice: &Choice, target: bool) -> Option<Phrase> {
        let text = match &choice.together {
            Some(ChoiceRestriction::OneOfEach(kinds)) => {
                let word = if matches!(choice.count, Count::UpTo(_)) { "up to one" } else { "a" };
                let kinds = kinds.iter().map(|kind| self.some(kind, Determiner::counting(word, false)).text);
                list(
                    kinds.collect::<Vec<_>>(),
                    if matches!(choice.count, Count::Between(..)) { "and/or" } else { "and" },
                )
            }
            Some(ChoiceRestriction::OnePer { each, must }) => {
                let one = Determiner::counting(if *must { "a" } else { "up to one" }, false);
                if let (Group::Permanents(filters) | Group::Cards(_, filters), true) = (&choice.from, target)
                    && self.lookup(&Group::Member).is_some()
                {
                    let mut filters = split_owner(filters).1;
                    let theirs = if let Group::Cards(zone, _) = &choice.from {
                        filters.push(Filter::OwnedBy(Group::Member));
                        Group::Cards(*zone, filters)
                    } else {
                        filters.push(Filter::ControlledBy(Group::Member));
                        Group::Permanents(filters)
                    };
                    return Some(self.some(&theirs, Determiner { target, ..one }));
                }
                let one = self.some(&choice.from, Determiner { target, ..one });
                match each {
                    Characteristic::Player if one.text.ends_with(" a graveyard") => {
                        one.text.replace(" a graveyard", " each graveyard")
                    }
                    Characteristic::Player => format!("{one} for each such player"),
                    other => format!("{one} of each {}", characteristic_name(*other)),
                }
            }
            _ if matches!(choice.from, Group::TopOfGraveyard(..)) => return Some(self.all(&choice.from)),
            _ => return None,
        };
        Some(Phrase::new(text, true))
    }

    pub fn selection(&mut self, selection: &Selection, determiner: Determiner) -> Phrase {
        match selection {
            Selection::All(group) => self.group(group, determiner),
            Selection::Some(choice) if determiner == Determiner::EACH && is_several(&choice.count) => {
                Phrase::new(format!("each of {}", self.choice(choice, false)), false)
            }
            Selection::Some(choice) => self.choice(choice, false),
        }
    }

    pub fn choice(&mut self, choice: &Choice, target: bool) -> Phrase {
        let Choice { count, from, together, at_random, end: _ } = choice;
        if let Some(phrase) = self.choice_of_each(choice, target) {
            return phrase;
        }
        // What has been taken from among some cards is no longer one of them, which goes without saying.
        let is_taken = |it: &&Filter| matches!(it, Filter::Not(it) if matches!(**it, Filter::Is(Group::Remembered(_))));
        let from = &match from {
            Group::Among(pool, filters) if matches!(**pool, Group::Remembered(_)) => {
                let said: Vec<Filter> = filters.iter().filter(|it| !is_taken(it)).cloned().collect();
                if said.is_empty() { (**pool).clone() } else { Group::Among(pool.clone(), said) }
            }
            _ => from.clone(),
        };
        // A target that is there only if a cost was paid stands in the sentence that says so (CR 601.2c).
        let count = &match count {
            Count::Exactly(Amount::If(_, count, none)) if target && **none == Amount::Is(0) => {
                Count::Exactly((**count).clone())
            }
            Count::UpTo(Amount::If(_, most, none)) if target && **none == Amount::Is(0) => {
                Count::UpTo((**most).clone())
            }
            _ => count.clone(),
        };
        let word = match count {
            Count::Exactly(amount) => self.quantity_word(amount),
            Count::UpTo(Amount::Is(most)) => format!("up to {}", number(*most)),
            Count::UpTo(Amount::Event | Amount::Remembered(_)) => "up to that many".into(),
            Count::UpTo(_) => "up to X".into(),
            Count::Between(least, u8::MAX) => format!("{} or more", number(*least)),
            Count::Between(least, most) if most.saturating_sub(*least) > 2 => {
                format!("from {} to {}", number(*least), number(*most))
            }
            Count::Between(least, most) => list((*least..=*most).map(number), "or"),
            Count::AnyNumber => "any number of".into(),
        };
        let several = is_several(count) && word != "a";
        let chosen = self.some(from, Determiner { target, ..Determiner::counting(&word, several) });
        let tail = match count {
            Count::Exactly(amount) => self.quantity_tail(amount),
            Count::UpTo(_) | Count::Between(..) | Count::AnyNumber => String::new(),
        };
        let mut text = chosen.text;
        let in_zone = matches!(from, Group::Cards(..));
        let together = match together {
            None | Some(ChoiceRestriction::OnePer { .. } | ChoiceRestriction::OneOfEach(_)) => String::new(),
            Some(ChoiceRestriction::Share(Characteristic::Player)) if in_zone && text.ends_with(" a graveyard") => {
                text = text.replace(" a graveyard", " a single graveyard");
                String::new()
            }
            Some(ChoiceRestriction::Share(Characteristic::Player)) if in_zone => "with the same owner".into(),
            Some(ChoiceRestriction::Share(Characteristic::Player)) => "controlled by the same player".into(),
            Some(ChoiceRestriction::Share(shared)) => format!("that share {}", a(characteristic_name(*shared))),
            Some(ChoiceRestriction::Differ(Characteristic::Player)) if in_zone => "with different owners".into(),
            Some(ChoiceRestriction::Differ(differing)) => {
                format!("with different {}", plural(characteristic_name(*differing)))
            }
            Some(ChoiceRestriction::DistinctAtLeast(which, least)) => {
                format!("with {} or more {} among them", number(*least), plural(characteristic_name(*which)))
            }
            Some(ChoiceRestriction::TotalAtLeast(value_kind, amount)) => {
                format!("with total {}", self.measured(*value_kind, crate::Comparison::AtLeast, amount))
            }
            Some(ChoiceRestriction::TotalAtMost(value_kind, amount)) => {
                format!("with total {}", self.measured(*value_kind, crate::Comparison::AtMost, amount))
            }
        };
        let random = when(*at_random, if target { "chosen at random" } else { "at random" });
        let definition = match count {
            Count::UpTo(most) if !matches!(most, Amount::Event | Amount::Remembered(_)) => self.lettered(most).1,
            _ => String::new(),
        };
        Phrase::new(spaced([&text, &together, random, &tail]) + &definition, several)
    }
}
