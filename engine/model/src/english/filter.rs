//! Qualities: adjectives, relative clauses and predicates.

use super::group::{Determiner, Place, characteristic_name};
use super::reference::{Printer, Referent};
use super::words::{Phrase, a, agreeing, contracted, denied, it, list, plural_if, spaced, when};
use crate::{
    Amount, Characteristic, Comparison, Condition, Filter, Group, KeywordAction, Layout, Trigger, Value, Zone,
};

/// The part of speech that a quality takes.
enum Form {
    /// "red", and its opposite "nonred"
    Adjective(String, String),
    /// Alternative nouns: "artifact", "enchantment"
    Kinds(Vec<String>),
    /// What it has: "flying"
    With(String),
    /// What it is, said after the noun: "attached to a creature"
    Being(String),
    /// What it does, in the infinitive: "share a color with it"
    Doing(String),
    /// Who does what to it: "you", "control"
    Held(Phrase, &'static str),
    /// A whole clause about it.
    Clause(String),
}

fn adjective(word: &str, prefix: &str) -> Form {
    Form::Adjective(word.into(), format!("{prefix}{word}"))
}

/// The quality under any number of `Not`s, and whether it is wanted.
fn signed(filter: &Filter) -> (&Filter, bool) {
    match filter {
        Filter::Not(inner) => {
            let (filter, wanted) = signed(inner);
            (filter, !wanted)
        }
        _ => (filter, true),
    }
}

fn is_not_from_hand(all: &[Filter]) -> bool {
    all == [Filter::WasCast(None), Filter::WasCast(Some(Zone::Hand)).negated()]
}

fn flattened(filters: &[Filter]) -> Vec<Filter> {
    let parts = |filter: &Filter| match signed(filter) {
        (Filter::AllOf(all), true) if !is_not_from_hand(all) => flattened(all),
        (Filter::AnyOf(any), false) if batch_word(any).is_none() => {
            flattened(&any.iter().cloned().map(Filter::negated).collect::<Vec<_>>())
        }
        _ => vec![filter.clone()],
    };
    filters.iter().flat_map(parts).collect()
}

/// Whether it is said before the noun or as the noun.
fn is_kind(filter: &Filter) -> bool {
    match filter {
        Filter::AllOf(all) => all.iter().any(is_kind),
        Filter::AnyOf(any) => any.iter().all(is_kind),
        Filter::Type(_) | Filter::Subtype(_) | Filter::PermanentType | Filter::Token | Filter::Commander => true,
        _ => false,
    }
}

/// The one word for several alternatives (CR 700.6, 700.9, 700.12).
fn batch_word(any: &[Filter]) -> Option<&'static str> {
    let has = |name: &str| any.iter().any(|it| matches!(it, Filter::Subtype(subtype) if subtype.name() == name));
    match any {
        [Filter::HasValue(Value::Counters(None), ..), Filter::HasAttached(_), Filter::Where(_)] => Some("modified"),
        [Filter::Supertype(crate::Supertype::Legendary), Filter::Type(crate::CardType::Artifact), _] if has("Saga") => {
            Some("historic")
        }
        [_, _, _, _, _] if ["Plains", "Island", "Swamp", "Mountain", "Forest"].into_iter().all(has) => {
            Some("basic land type")
        }
        [_, _, _, _, _] if ["Assassin", "Mercenary", "Pirate", "Rogue", "Warlock"].into_iter().all(has) => {
            Some("outlaw")
        }
        _ => None,
    }
}

fn layout_name(layout: Layout) -> &'static str {
    match layout {
        Layout::Normal => "single-faced",
        Layout::Split => "split",
        Layout::Flip => "flip",
        Layout::Transform => "double-faced",
        Layout::ModalDoubleFaced => "modal double-faced",
        Layout::Meld => "meld",
        Layout::Adventure => "adventurer",
        Layout::Prepare => "preparation",
    }
}

fn non(noun: &str) -> String {
    format!("non{}{noun}", when(noun.starts_with(char::is_uppercase), "-"))
}

impl Printer<'_> {
    /// "another tapped Zombie creature you control with flying". `base` is the noun if no quality gives one, and
    /// follows those that do if it is "card", "spell" or "source".
    pub fn noun(&mut self, base: &str, filters: &[Filter], determiner: Determiner) -> Phrase {
        let many = determiner.plural;
        let place = std::mem::replace(&mut self.place, Place::In);
        let player = base == "player" || base == "opponent";
        let mut filters = flattened(filters);
        let mut take = |wanted: &Filter| {
            let before = filters.len();
            filters.retain(|filter| filter != wanted);
            filters.len() < before
        };
        let base = if take(&Filter::Card) { "card" } else { base };
        let is_typed = filters.iter().any(|filter| matches!(filter, Filter::Type(_)));
        let yours = filters.contains(&Filter::Commander) && filters.contains(&Filter::OwnedBy(Group::You)) && !is_typed;
        // A card in your hand is yours.
        let is_owned = yours || filters.contains(&Filter::WasCast(Some(Zone::Hand)));
        filters.retain(|filter| !(is_owned && *filter == Filter::OwnedBy(Group::You)));

        let (mut other, mut adjectives, mut kinds, mut tails) = (false, Vec::new(), Vec::new(), Vec::new());
        self.scoped(&Group::Candidate, |printer| {
            let candidate = if player { Referent::player() } else { Referent::object(base, None) };
            printer.know(Group::Candidate, candidate.numbered(many));
            for filter in &filters {
                let (filter, wanted) = signed(filter);
                if let (Filter::Is(excluded), false, false) = (filter, wanted, other)
                    && printer.goes_without_saying(excluded)
                {
                    other = true;
                    continue;
                }
                match (printer.form(filter, base, determiner), wanted) {
                    (Form::Adjective(word, _), true) | (Form::Adjective(_, word), false) => adjectives.push(word),
                    (Form::Kinds(nouns), true) => kinds.push(nouns),
                    (Form::Kinds(nouns), false) => adjectives.extend(nouns.iter().map(|noun| non(noun))),
                    (form, _) => tails.push(relative(form, wanted, player, many)),
                }
            }
        });
        kinds.sort_by_key(|nouns| nouns.iter().any(|noun| noun == "token"));
        let suffixed = matches!(base, "card" | "spell" | "ability" | "target") || base == "source" && kinds.is_empty();
        if suffixed || kinds.is_empty() {
            kinds.push(vec![base.into()]);
        }
        let head = kinds.pop().unwrap_or_default();
        let mut words = join_adjectives(&adjectives);
        words.extend(kinds.into_iter().map(|nouns| list(nouns, determiner.conjunction)));
        words.push(list(head.iter().map(|noun| plural_if(many, noun)), determiner.conjunction));
        words.extend(join_tails(tails));
        if !player {
            self.topic = None;
        }
        self.place = place;
        let determiner =
            if yours && !determiner.target { Determiner { word: "your", ..determiner } } else { determiner };
        Phrase::new(determiner.before(other, &words.join(" ")), many)
    }

    /// Whether "other" is enough to leave this out.
    fn goes_without_saying(&self, excluded: &Group) -> bool {
        let excluded = self.resolve(excluded);
        matches!(excluded, Group::This | Group::You | Group::Target(_) | Group::Recipient | Group::Candidate)
            || self.undescribed(&excluded).is_none() && self.topic == Some(excluded)
    }

    /// What is said of a subject, in the infinitive: "be a creature card", "have flying".
    pub fn predicate(&mut self, filters: &[Filter], base: &str, many: bool) -> String {
        let filters = flattened(filters);
        if filters.iter().any(|filter| is_kind(filter) || *filter == Filter::Card) {
            return format!("be {}", self.noun(base, &filters, if many { Determiner::ANY } else { Determiner::A }));
        }
        let predicates = filters.iter().map(|filter| self.one_predicate(filter, base, many)).collect();
        coordinated(predicates, "and", many)
    }

    fn one_predicate(&mut self, filter: &Filter, base: &str, many: bool) -> String {
        if *filter == Filter::Tapped.negated() {
            return "be untapped".into();
        }
        let (filter, wanted) = signed(filter);
        let form = self.form(filter, base, if many { Determiner::ANY } else { Determiner::A });
        let predicate = match form {
            Form::Adjective(word, _) if matches!(filter, Filter::PaidFor(_)) => format!("were {word}"),
            Form::Adjective(word, _) | Form::Being(word) => format!("be {word}"),
            Form::Kinds(nouns) if many => format!("be {}", list(nouns.iter().map(|noun| plural_if(true, noun)), "or")),
            Form::Kinds(nouns) => format!("be {}", a(&list(nouns, "or"))),
            Form::With(what) => format!("have {what}"),
            Form::Doing(predicate) => predicate,
            Form::Held(who, "own") => format!("be owned by {who}"),
            Form::Held(who, _) => format!("be under {} control", who.possessive()),
            Form::Clause(clause) => format!("be such that {clause}"),
        };
        if wanted { predicate } else { denied(&predicate) }
    }

    fn form(&mut self, filter: &Filter, base: &str, determiner: Determiner) -> Form {
        let many = determiner.plural;
        let casting = self.casting;
        let kind = |noun: &str| Form::Kinds(vec![noun.into()]);
        if let Filter::Is(group) = filter
            && let Some(verb_phrase) = self.took_part(group)
        {
            return Form::Doing(verb_phrase);
        }
        // Those who took up an offer were noted as they did.
        if let Filter::Is(Group::Players(takers)) = filter
            && matches!(takers[..], [Filter::Is(Group::Remembered(_))])
        {
            return Form::Doing("do".into());
        }
        let mut one = |words: &str, group: &Group| spaced([words, &self.group(group, Determiner::A).text]);
        match filter {
            Filter::Not(_) => Form::Doing(self.one_predicate(filter, base, many)),
            Filter::AnyOf(any) => match batch_word(any) {
                Some("outlaw") => kind("outlaw"),
                Some(word @ "basic land type") => Form::With(a(word)),
                Some(word) => adjective(word, "non"),
                None => self.alternatives(any, base, determiner),
            },
            Filter::AllOf(all) if is_not_from_hand(all) => match casting {
                true => Form::Being("from anywhere other than your hand".into()),
                false => Form::Doing("were cast from anywhere other than your hand".into()),
            },
            Filter::AllOf(all) if is_kind(filter) => kind(&self.noun("permanent", all, Determiner::NONE).text),
            Filter::AllOf(all) => Form::Doing(self.predicate(all, base, many)),
            Filter::Is(Group::YourTeam) => Form::Being("on your team".into()),
            Filter::Is(group) => Form::Doing(one("be", group)),
            Filter::Type(card_type) => kind(&card_type.name().to_lowercase()),
            Filter::Supertype(supertype) => adjective(&supertype.name().to_lowercase(), "non"),
            Filter::Subtype(subtype) => kind(subtype.name()),
            Filter::PermanentType => kind("permanent"),
            Filter::Color(color) => adjective(color.name(), "non"),
            Filter::Colorless => Form::Adjective("colorless".into(), "colored".into()),
            Filter::Monocolored => adjective("monocolored", "non"),
            Filter::Multicolored => adjective("multicolored", "non"),
            Filter::Named(name) => Form::Being(format!("named {name}")),
            Filter::Token => kind("token"),
            Filter::Card => kind("card"),
            Filter::Commander => kind("commander"),
            Filter::ControlledBy(who) => {
                let verb = if self.casting && base == "spell" { "cast" } else { "control" };
                Form::Held(self.holder(who, determiner), verb)
            }
            Filter::OwnedBy(who) => Form::Held(self.holder(who, determiner), "own"),
            Filter::Tapped => adjective("tapped", "un"),
            Filter::Attacking => adjective("attacking", "non"),
            Filter::AttackingAnyOf(whom) => Form::Being(one("attacking", whom)),
            Filter::Blocking => adjective("blocking", "non"),
            Filter::BlockingAnyOf(attacker) => Form::Being(one("blocking", attacker)),
            Filter::BlockedBy(blocker) => Form::Being(one("blocked by", blocker)),
            Filter::BandedWith(member) => Form::Being(one("banded with", member)),
            Filter::FromDraft(words) => Form::Being(words.to_string()),
            Filter::AloneInCombat => Form::Being("alone".into()),
            Filter::Blocked => adjective("blocked", "non"),
            Filter::Unblocked => adjective("unblocked", "non-"),
            Filter::AttachedTo(host) => Form::Being(one("attached to", host)),
            Filter::AttachableTo(host) => Form::Doing(one("could be attached to", host)),
            Filter::HasAttached(worn) => match one("", worn).as_str() {
                "an Aura" if many => adjective("enchanted", "non"),
                "an Equipment" if many => adjective("equipped", "non"),
                "an Aura" => Form::Doing("be enchanted".into()),
                "an Equipment" => Form::Doing("be equipped".into()),
                worn => Form::With(format!("{worn} attached to {}", it(many))),
            },
            Filter::Has(keyword) => Form::With(keyword.name().into()),
            Filter::HasExpanded(keyword) => Form::With(keyword.to_string()),
            Filter::HasValue(value_kind, comparison, amount) => self.measures(*value_kind, *comparison, amount, many),
            Filter::Shares(Characteristic::Name, with) => Form::With(one("the same name as", with)),
            Filter::Shares(shared, with) => {
                Form::Doing(one(&format!("share {} with", a(characteristic_name(*shared))), with))
            }
            Filter::Chosen(Characteristic::Name) => Form::With("the chosen name".into()),
            Filter::Chosen(Characteristic::Player) => Form::Held(Phrase::new("the chosen player", false), "control"),
            Filter::Chosen(
                chosen @ (Characteristic::ManaValue
                | Characteristic::Power
                | Characteristic::Toughness
                | Characteristic::ManaCost
                | Characteristic::CounterKind),
            ) => Form::With(format!("the chosen {}", characteristic_name(*chosen))),
            Filter::Chosen(Characteristic::Color) => Form::Being("of the chosen color".into()),
            Filter::Chosen(
                Characteristic::CardType
                | Characteristic::PermanentType
                | Characteristic::CreatureType
                | Characteristic::LandType
                | Characteristic::BasicLandType,
            ) => Form::Being("of the chosen type".into()),
            Filter::Targets(what) => Form::Doing(one("target", what)),
            Filter::WasCast(None) => Form::Doing("were cast".into()),
            Filter::CastBy(who) => Form::Doing(one("were cast by", who)),
            Filter::PayableWith(paid) => {
                Form::Doing(one("have a mana cost that could be paid by the mana spent on", paid))
            }
            Filter::Assisted(spell) => Form::Doing(one("spent mana to help cast", spell)),
            Filter::NthCast(nth, kind) => {
                let (yours, kind): (Vec<_>, Vec<_>) =
                    kind.iter().cloned().partition(|it| matches!(it, Filter::CastBy(_)));
                let (nth, caster) = (super::words::ordinal(*nth), if yours.is_empty() { "" } else { " you" });
                Form::Doing(format!(
                    "be the {nth} {}{caster} cast this turn",
                    self.noun("spell", &kind, Determiner::NONE)
                ))
            }
            Filter::WasCast(Some(zone)) if casting => Form::Being(format!("from {}", self.cast_from(*zone))),
            Filter::WasCast(Some(zone)) => Form::Doing(format!("were cast from {}", self.cast_from(*zone))),
            Filter::PaidFor(name) if matches!(name.as_str(), "kicker" | "multikicker") => adjective("kicked", "un"),
            Filter::PaidFor(name) if name == "bargain" => Form::Doing("were bargained".into()),
            Filter::PaidFor(name) if name == "teamwork" => Form::Doing("were cast using teamwork".into()),
            Filter::PaidFor(name) => Form::Doing(format!("were cast with its {name} cost paid")),
            Filter::Activated => Form::Adjective("activated".into(), "triggered".into()),
            Filter::Designated(word) if *word == crate::ENDURING_STORY => Form::Doing(format!("have an {word}")),
            Filter::Designated(word) if *word == crate::CITYS_BLESSING => Form::Doing(format!("have the {word}")),
            Filter::Designated(word) if word == "suspected" => adjective(word, "non"),
            Filter::Designated(word) if *word == crate::FORETOLD => Form::Doing(format!("were {word}")),
            Filter::Designated(word) => Form::Doing(format!("be {word}")),
            Filter::NewlyControlled => Form::Being("newly under its controller's control this turn".into()),
            Filter::BeganTurnUntapped => Form::Doing("have started the turn untapped".into()),
            Filter::FoughtSinceUpkeep => Form::Doing("have attacked or blocked since your last upkeep".into()),
            Filter::CouldProduce(mana) => Form::Doing(format!("could produce {mana}")),
            Filter::HasDealtDamage => Form::Doing("have dealt damage".into()),
            Filter::ExiledBy(who) => Form::Being(one("exiled by", who)),
            Filter::NewSinceUpkeep => {
                Form::Doing("have come under your control since the beginning of your last upkeep".into())
            }
            Filter::FaceDown => Form::Adjective("face-down".into(), "face-up".into()),
            Filter::Transformed => adjective("transformed", "non"),
            Filter::Layout(Layout::Adventure) => Form::Doing("have an Adventure".into()),
            Filter::Layout(layout) => adjective(layout_name(*layout), "non-"),
            Filter::CameFrom(zone) => Form::Doing(format!("were put there from {}", self.zone(*zone, None, false))),
            Filter::ArrivedThisTurn if base == "permanent" => Form::Doing("entered this turn".into()),
            Filter::ArrivedThisTurn => Form::Doing("were put there this turn".into()),
            Filter::PutBy(source) => Form::Being(one("put there with", source)),
            Filter::Older(than) => Form::Being(one(if base == "spell" { "cast before" } else { "there before" }, than)),
            Filter::PaidWith(source) => Form::Doing(one("were cast with mana from", source)),
            Filter::Above(card, directly) => Form::Being(one(if *directly { "directly above" } else { "above" }, card)),
            Filter::ProtectedBy(player) => Form::Being(one("protected by", player)),
            Filter::AttackedLastCombatBy(attacker) => Form::Being(one("attacked during your last combat by", attacker)),
            Filter::NoAbilities => Form::With("no abilities".into()),
            Filter::WasExiledWith(source) => Form::Doing(one("were exiled with", source)),
            Filter::Strongest => Form::With("the greatest power among creatures its controller controls".into()),
            Filter::PaidWithSnowOfItsColors => Form::With("{S} of any of its colors spent to cast it".into()),
            Filter::OfKeyword(keyword) => Form::Adjective(keyword.to_string(), format!("non-{keyword}")),
            Filter::Goaded => adjective("goaded", "non-"),
            Filter::WasChosen => adjective("chosen", "un"),
            Filter::BeingPlayed if base == "ability" => Form::Doing("be being activated".into()),
            Filter::BeingPlayed => Form::Doing("be being cast".into()),
            Filter::Modal => adjective("modal", "non"),
            Filter::CostHasPhyrexian => Form::With(format!("{{H}} in {} mana cost", super::words::its(many))),
            Filter::BeingDeclared => Form::Doing("be being declared as an attacker".into()),
            Filter::VotedAsYou(true) => Form::Doing("have voted for a choice you voted for".into()),
            Filter::VotedAsYou(false) => Form::Doing("have voted for a choice you didn't vote for".into()),
            Filter::CostHasX => Form::With(format!("{{X}} in {} mana cost", super::words::its(many))),
            Filter::HasActivated(kind) => Form::With(super::activation::ability_of_kind(*kind)),
            Filter::SharesColorWithProduced => {
                Form::Doing("share a color with the mana that permanent produced".into())
            }
            Filter::PutOntoBattlefield(what) => Form::Doing(format!("{} onto the battlefield", one("have put", what))),
            Filter::CanGainLife => Form::Doing("can gain life".into()),
            Filter::EvenManaValue => Form::With("an even mana value".into()),
            Filter::CostIs(cost) => Form::With(format!("mana cost {cost}")),
            Filter::TargetsOnly(what) => Form::Doing(one("target only", what)),
            Filter::TargetableBy(spell) => Form::Doing(one("could be targeted by", spell)),
            Filter::Where(condition) => self.tested(condition),
        }
    }

    fn cast_from(&mut self, zone: Zone) -> String {
        self.zone(zone, (zone == Zone::Hand).then_some(&Group::Actor), false)
    }

    /// "an opponent" controls one, "your opponents" control all.
    fn holder(&mut self, who: &Group, determiner: Determiner) -> Phrase {
        self.group(who, if determiner.conjunction == "and" { Determiner::BARE } else { Determiner::A })
    }

    fn measures(&mut self, value_kind: Value, comparison: Comparison, amount: &Amount, many: bool) -> Form {
        let measured = self.measured(value_kind, comparison, amount);
        let player = self.about(&Group::Candidate).player;
        let on = matches!(value_kind, Value::Counters(_) | Value::Stickers(_)) && !player;
        Form::With(if on { format!("{measured} on {}", it(many)) } else { measured })
    }

    /// A condition whose subject is the candidate becomes a relative clause.
    fn tested(&mut self, condition: &Condition) -> Form {
        if let Condition::HappenedThisTurn(event) = condition
            && let Trigger::Where(draw, which) = &**event
            && let Trigger::Draws(who) = &**draw
            && **which == Condition::Is(Group::Event(crate::Role::Object), vec![Filter::Is(Group::Candidate)])
        {
            return Form::Being(format!("drawn by {} this turn", self.all(who)));
        }
        if let Condition::HappenedThisTurn(event) = condition
            && matches!(&**event, Trigger::Does { keyword_action: KeywordAction::Named(keyword_action), what: Some(Group::Candidate), .. } if keyword_action == "saddle")
        {
            return adjective("saddled", "un");
        }
        if let Condition::Compare(Amount::Distinct(Characteristic::Color, of), Comparison::Equal, Amount::Is(n)) =
            condition
            && **of == Group::Candidate
        {
            return Form::Doing(format!("be exactly {} colors", super::words::number(*n)));
        }
        // The condition is asked of one at a time.
        Form::Clause(self.scoped(&Group::Candidate, |printer| {
            printer.know(Group::Candidate, printer.about(&Group::Candidate).numbered(false));
            printer.condition(condition)
        }))
    }

    fn alternatives(&mut self, any: &[Filter], base: &str, determiner: Determiner) -> Form {
        let mut trial = self.clone();
        let (mut nouns, mut adjectives, mut withs, mut beings) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for filter in any {
            let (filter, wanted) = signed(filter);
            match (trial.form(filter, base, determiner), wanted) {
                (Form::Kinds(kinds), true) => nouns.push(kinds),
                (Form::Adjective(word, _), true) | (Form::Adjective(_, word), false) => adjectives.push(word),
                (Form::With(what), true) => withs.push(what),
                (Form::Being(what), true) => beings.push(what),
                _ => {}
            }
        }
        let form = if nouns.len() == any.len() {
            Form::Kinds(nouns.concat())
        } else if adjectives.len() == any.len() {
            let words = list(adjectives, "or");
            Form::Adjective(words.clone(), format!("non-({words})"))
        } else if withs.len() == any.len() {
            Form::With(list(withs, "or"))
        } else if beings.len() == any.len() {
            Form::Being(list(beings, "or"))
        } else {
            let predicates = any.iter().map(|filter| self.one_predicate(filter, base, determiner.plural)).collect();
            return Form::Doing(coordinated(predicates, "or", determiner.plural));
        };
        *self = trial;
        form
    }
}

/// Predicates of one subject. The first is left in the infinitive, and a repeated "be" is said once.
fn coordinated(predicates: Vec<String>, conjunction: &str, many: bool) -> String {
    let all_be = predicates.iter().all(|predicate| predicate.starts_with("be "));
    let later = |predicate: &String| match predicate.strip_prefix("be ") {
        Some(rest) if all_be => rest.into(),
        _ => agreeing(predicate, many),
    };
    list(predicates.iter().take(1).cloned().chain(predicates.iter().skip(1).map(later)), conjunction)
}

/// A form as it is said after its noun.
fn relative(form: Form, wanted: bool, player: bool, many: bool) -> String {
    let pronoun = if player { "who" } else { "that" };
    let doing = |predicate: &str| {
        let predicate = if wanted { predicate.into() } else { denied(predicate) };
        contracted(pronoun, &agreeing(&predicate, many))
    };
    match form {
        Form::Adjective(word, _) => doing(&format!("be {word}")),
        Form::Kinds(nouns) => doing(&format!("be {}", a(&list(nouns, "or")))),
        Form::With(what) if !wanted && what.starts_with("an even ") => what.replacen("an even", "with an odd", 1),
        Form::With(what) => format!("{} {what}", if wanted { "with" } else { "without" }),
        Form::Being(what) if wanted => what,
        Form::Being(what) => doing(&format!("be {what}")),
        Form::Doing(predicate) if predicate == "do" && !wanted => format!("{pronoun} {}", agreeing("don't", many)),
        Form::Doing(predicate) => match predicate.strip_prefix("be ") {
            Some(what) if !wanted && what.contains(' ') => format!("other than {what}"),
            _ => doing(&predicate),
        },
        Form::Held(who, verb) if wanted => who.does(verb),
        Form::Held(who, verb) => who.does(&denied(verb)),
        Form::Clause(clause) if !wanted => format!("unless {clause}"),
        Form::Clause(clause) => match clause.split_once(' ') {
            Some(("its" | "their", rest)) => format!("whose {rest}"),
            Some(("it", rest)) if many => format!("that {}", super::words::of_several(rest)),
            Some(("it's", rest)) if many => format!("that are {rest}"),
            Some(("it", rest)) => format!("that {rest}"),
            Some(("it's", rest)) => format!("that's {rest}"),
            Some(("they", rest)) if many || is_past(rest) => format!("{pronoun} {rest}"),
            Some(("they", rest)) => format!("who {}", agreeing(rest, false)),
            _ => match clause.rsplit_once(" it this turn").or_else(|| clause.rsplit_once(" them this turn")) {
                Some((before, after)) => format!("{before} this turn{after}"),
                None => format!("for which {clause}"),
            },
        },
    }
}

fn is_past(predicate: &str) -> bool {
    predicate.ends_with("this turn") || predicate.ends_with("this way")
}

/// "nonartifact, nonblack"
fn join_adjectives(adjectives: &[String]) -> Vec<String> {
    let negative = |index: usize| adjectives.get(index).is_some_and(|word| word.starts_with("non"));
    let comma = |index: usize| when(negative(index) && negative(index + 1), ",");
    adjectives.iter().enumerate().map(|(index, word)| format!("{word}{}", comma(index))).collect()
}

/// "with flying and reach", "you both own and control"
fn join_tails(tails: Vec<String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for tail in tails {
        match (joined.last_mut(), tail.split_once(' ')) {
            (Some(last), Some(("with", rest))) if last.starts_with("with ") => *last = format!("{last} and {rest}"),
            (Some(last), Some(("without", rest))) if last.starts_with("without ") => {
                *last = format!("{last} or {rest}")
            }
            (Some(last), _) if last.contains(" put there from ") && tail.ends_with(" put there this turn") => {
                last.push_str(" this turn")
            }
            (Some(last), Some(("you", rest))) if last.starts_with("you ") => *last = format!("{last} and {rest}"),
            _ => joined.push(tail),
        }
    }
    joined
}
