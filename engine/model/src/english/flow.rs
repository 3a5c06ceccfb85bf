//! How instructions are tied together: subjects, sequences, "if", "may", "unless" and "for each".

use std::mem::{discriminant, replace, take};

use super::group::Determiner;
use super::reference::{Printer, Referent, is_reference};
use super::words::{agreeing, followed, list, spaced, times};
use crate::{Amount, Change, Comparison, Condition, Continuous, Cost, Destination, Effect, Filter, Group, Value};

/// How a verb is tied to what came before it.
#[derive(Clone, Default, PartialEq)]
pub(super) enum Voice {
    /// It begins a clause, as an order if its subject is you.
    #[default]
    Fresh,
    /// It follows "and" or "then", and need not repeat this subject, which is plural or not.
    Continuing(Group, bool),
    /// It follows this subject's "may".
    Infinitive(Group),
}

#[derive(Clone, Copy, PartialEq)]
enum Connective {
    Stop,
    And,
    Then,
}

/// The instruction itself, whatever name its result is kept under.
pub(super) fn bare(effect: &Effect) -> &Effect {
    match effect {
        Effect::Remember(_, inner) => bare(inner),
        Effect::Sequence(parts) if parts.len() == 1 => bare(&parts[0]),
        _ => effect,
    }
}

pub(super) fn is_nothing(effect: &Effect) -> bool {
    matches!(bare(effect), Effect::Sequence(parts) if parts.iter().all(is_nothing))
}

fn steps(effect: &Effect) -> Vec<&Effect> {
    match effect {
        Effect::Sequence(parts) => parts.iter().flat_map(steps).collect(),
        _ => vec![effect],
    }
}

/// The players who carry it out, where it says.
pub(super) fn doer(effect: &Effect) -> Option<&Group> {
    use Effect::*;
    match bare(effect) {
        May { who, .. }
        | Pay { who, .. }
        | OneOf { who, .. }
        | VillainousChoice { who, .. }
        | Shuffle(who)
        | Win(who)
        | Lose(who) => Some(who),
        GainLife { who, .. } | LoseLife { who, .. } | Draw { who, .. } | Mill { who, .. } | Scry { who, .. } => {
            Some(who)
        }
        Surveil { who, .. } | Discard { who, .. } | Sacrifice { who, .. } | Move { who, .. } => Some(who),
        Choose { who, .. } | Search { who, .. } | Reveal { who, .. } | Look { who, .. } | Name { who, .. } => Some(who),
        Create { who, .. } | Emblem { who, .. } | AddMana { who, .. } | Cast { who, .. } => Some(who),
        Sequence(parts) | Simultaneous(parts) => doer(parts.first()?),
        IfDone { attempt, .. } if !is_unless(bare(effect)) => doer(attempt),
        WithX(_, inner) | OnceEachTurn(inner) => doer(inner),
        Apply(effects, _) => match effects.first()? {
            Continuous::Modify(_, changes) => match changes.first()? {
                Change::Controller(who) => Some(who),
                _ => None,
            },
            _ => None,
        },
        _ => None,
    }
}

fn is_unless(effect: &Effect) -> bool {
    matches!(effect, Effect::IfDone { attempt, then, .. } if matches!(bare(attempt), Effect::Pay { .. }) && is_nothing(then))
}

/// Whether the offer sends a target elsewhere than it usually goes. Where a card that is not put onto the battlefield
/// must go is told afterwards.
fn is_other_destination(offer: &Effect, usual: &Effect) -> bool {
    let Effect::May { effect: offer, .. } = bare(offer) else { return false };
    let Effect::Move { what, to, .. } = bare(offer) else { return false };
    let is_fallback = matches!(to, Destination::Battlefield(_)) && !matches!(bare(usual), Effect::May { .. });
    matches!(what.group(), Group::Target(_)) && !is_fallback
}

/// Whether it is a clause that can share a sentence.
fn is_simple(effect: &Effect) -> bool {
    use Effect::*;
    match bare(effect) {
        If { .. } | IfDone { .. } | May { .. } | Pay { .. } | Reflexive(_) | FlipCoin { .. } | ForEach(..) => false,
        RepeatWhileDone(_) | OnceEachTurn(_) | Vote { .. } | ExtraSteps(_) | Restart(_) | Subgame => false,
        Delayed { .. } | WithX(..) | ExtraCombat { .. } | CopySpell { .. } | Cast { .. } | ChooseNewTargets(_) => false,
        InTurn { .. } | PayTimes { .. } | ReflexiveModal(_) => false,
        Destroy { can_regenerate, .. } => *can_regenerate,
        _ => true,
    }
}

fn is_life(effect: &Effect) -> bool {
    matches!(effect, Effect::GainLife { amount, .. } | Effect::LoseLife { amount, .. } if matches!(amount, Amount::Is(_) | Amount::X))
}

impl Printer<'_> {
    /// A subject with its verb, or the verb alone where the subject goes without saying.
    pub fn subject(&mut self, who: &Group, determiner: Determiner, verb: &str) -> String {
        let key = self.resolve(who);
        let orders = !["gain", "lose", "get", "may", "win", "become", "have", "can't", "pay"]
            .contains(&verb.split(' ').next().unwrap_or(verb));
        let (text, echo) = match take(&mut self.voice) {
            Voice::Infinitive(doer) if doer == key => (verb.into(), Voice::Infinitive(doer)),
            Voice::Infinitive(doer) => {
                (format!("have {} {verb}", self.group(who, determiner)), Voice::Infinitive(doer))
            }
            Voice::Continuing(doer, plural) if doer == key => (agreeing(verb, plural), Voice::Continuing(doer, plural)),
            Voice::Fresh if key == Group::You && orders => (verb.into(), Voice::Continuing(key, true)),
            Voice::Fresh | Voice::Continuing(..) => {
                let several = match &key {
                    Group::Union(parts) => parts.iter().all(is_reference) && self.about(&key).player,
                    _ => matches!(key, Group::Target(_)) && self.about(&key).plural,
                };
                let each = several && (determiner == Determiner::EACH || verb.starts_with("get"));
                let phrase = self.group(who, if each { Determiner::BARE } else { determiner });
                let text = if each { format!("{} each {verb}", phrase.as_subject()) } else { phrase.does(verb) };
                (text, Voice::Continuing(key, phrase.plural))
            }
        };
        self.echo = echo;
        text
    }

    /// Likewise for the players who carry out an instruction, who are then "they".
    pub fn act(&mut self, who: &Group, verb: &str) -> String {
        let text = self.subject(who, Determiner::EACH, verb);
        if *who != Group::Actor {
            self.bind(Group::Actor, who, false);
        }
        text
    }

    /// The verb of an instruction that names nobody to carry it out.
    pub fn order(&mut self, verb: &str) -> String {
        self.echo = match take(&mut self.voice) {
            voice @ Voice::Infinitive(_) => voice,
            Voice::Fresh | Voice::Continuing(..) => Voice::Continuing(Group::You, true),
        };
        verb.into()
    }

    /// In one sentence, as far as it can be.
    pub fn tightly(&mut self, effect: &Effect) -> String {
        let outer = replace(&mut self.tight, true);
        let text = self.effect(effect);
        self.tight = outer;
        text
    }

    /// As a clause with its own subject.
    fn afresh(&mut self, effect: &Effect) -> String {
        self.voice = Voice::Fresh;
        self.tightly(effect)
    }

    pub fn sequence(&mut self, effect: &Effect) -> String {
        let (mut text, mut run, mut connective) = (String::new(), Vec::<String>::new(), Connective::And);
        let mut earlier: Vec<&Effect> = Vec::new();
        let close = |run: &mut Vec<String>, connective: Connective| match (connective, &run[..]) {
            (Connective::Then, [most @ .., last]) if !most.is_empty() => format!("{}, then {last}", most.join(", ")),
            _ => list(run.iter().cloned(), "and"),
        };
        for step in steps(effect) {
            let link = if run.is_empty() { None } else { Some(self.link(&earlier, step)) };
            let voice = match link {
                None => self.voice.clone(),
                Some(Connective::Stop) => Voice::Fresh,
                Some(Connective::And | Connective::Then) => self.echo.clone(),
            };
            self.voice = voice;
            let clause = self.effect(step);
            if clause.is_empty() {
                continue;
            }
            match link {
                Some(Connective::Stop) => {
                    text = followed(&text, &close(&mut run, connective));
                    (run, earlier, connective) = (Vec::new(), Vec::new(), Connective::And);
                }
                Some(Connective::Then) => connective = Connective::Then,
                Some(Connective::And) | None => {}
            }
            run.push(clause);
            earlier.push(bare(step));
        }
        followed(&text, &close(&mut run, connective))
    }

    /// How a step joins the steps of the sentence so far.
    fn link(&self, earlier: &[&Effect], step: &Effect) -> Connective {
        use Effect::*;
        let (Some(first), Some(last), next) = (earlier.first(), earlier.last(), bare(step)) else {
            return Connective::Stop;
        };
        let who = |effect: &Effect| doer(effect).map(|who| self.resolve(who));
        let same_doer = who(last).is_some() && who(last) == who(next);
        let shuffled = earlier.iter().any(|step| matches!(step, Shuffle(_)));
        let searching = steps(first).iter().any(|step| matches!(bare(step), Search { .. })) && is_simple(first);
        match (last, next) {
            _ if searching && !shuffled && matches!(next, Reveal { .. } | Move { .. } | Shuffle(_)) => Connective::Then,
            (Shuffle(_), Move { .. }) if searching => Connective::Then,
            _ if !is_simple(last) || !is_simple(next) || searching && !self.tight => Connective::Stop,
            (Draw { .. }, Discard { .. }) | (Discard { .. } | Scry { .. } | Surveil { .. }, Draw { .. })
                if same_doer =>
            {
                Connective::Then
            }
            (Move { .. }, Move { .. }) | (Choose { .. }, Sacrifice { .. }) if same_doer => Connective::Then,
            _ if self.tight => Connective::And,
            _ if earlier.len() > 1 => Connective::Stop,
            (Draw { .. } | Damage { .. }, next) if is_life(next) => Connective::And,
            (last, next) if is_life(last) && (is_life(next) || matches!(next, Draw { .. })) => Connective::And,
            _ => Connective::Stop,
        }
    }

    pub fn conditional(&mut self, condition: &Condition, then: &Effect, otherwise: &Effect) -> String {
        let (unless, condition, then, otherwise) = match (condition, is_nothing(then)) {
            (_, true) => (true, condition, otherwise, then),
            (_, false) => (false, condition, then, otherwise),
        };
        if take(&mut self.follows_event) && !unless && is_simple(then) {
            let text = format!("{} if {}", self.tightly(then), self.condition(condition));
            return followed(&text, &self.branch("otherwise", otherwise));
        }
        let mut trial = self.clone();
        trial.condition(condition);
        let names_target = !self.named_by(&trial).is_empty();
        if is_nothing(otherwise) && (unless || names_target || matches!(self.voice, Voice::Infinitive(_))) {
            let effect = self.tightly(then);
            return format!("{effect} {} {}", if unless { "unless" } else { "if" }, self.condition(condition));
        }
        // The same thing happens if it is not offered as if it is declined.
        if let Effect::IfDone { attempt, then, otherwise: declined } = bare(then)
            && is_nothing(then)
            && **declined == *otherwise
        {
            if is_other_destination(attempt, otherwise) {
                let usual = self.effect(otherwise);
                return followed(
                    &usual,
                    &format!("if {}, {} instead", self.condition(condition), self.afresh(attempt)),
                );
            }
            let text = format!("if {}, {}", self.condition(condition), self.afresh(attempt));
            return followed(&text, &self.branch("failing that", otherwise));
        }
        let lead = |effect: &Effect| steps(bare(effect)).first().map(|step| discriminant(bare(step)));
        if !is_nothing(otherwise) && (names_target || lead(then) == lead(otherwise)) {
            let usual = self.effect(otherwise);
            let condition = self.condition(condition);
            let replacement = self.afresh(then);
            return match replacement.contains(". ") {
                true => followed(&usual, &format!("if {condition}, instead {replacement}")),
                false => followed(&usual, &format!("if {condition}, {replacement} instead")),
            };
        }
        let text = format!("if {}, {}", self.condition(condition), self.afresh(then));
        followed(&text, &self.branch("otherwise", otherwise))
    }

    /// "if you win the flip, ...", or nothing if nothing happens then.
    pub fn branch(&mut self, lead: &str, effect: &Effect) -> String {
        let text = if is_nothing(effect) { String::new() } else { self.afresh(effect) };
        if text.is_empty() { text } else { format!("{lead}, {text}") }
    }

    pub fn may(&mut self, who: &Group, effect: &Effect) -> String {
        // Casting is always optional, and says so itself.
        if matches!(bare(effect), Effect::Cast { .. } | Effect::ChooseNewTargets(_) | Effect::Pay { .. })
            && self.resolve(who) == Group::You
        {
            return self.effect(effect);
        }
        let lead = self.act(who, "may");
        self.voice = Voice::Infinitive(self.resolve(&Group::Actor));
        spaced([&lead, &self.tightly(effect)])
    }

    pub fn if_done(&mut self, attempt: &Effect, then: &Effect, otherwise: &Effect) -> String {
        if let Effect::Pay { who, cost } = bare(attempt)
            && is_nothing(then)
            && *bare(otherwise) != Effect::EnterTapped
        {
            let effect = self.tightly(otherwise);
            let payer = self.group(who, Determiner::A);
            self.bind(Group::Actor, who, false);
            let payment = self.payment(cost, "and", |verb_phrase| agreeing(verb_phrase, payer.plural));
            let unless = format!("unless {} {payment}", payer.as_subject());
            return match effect.split_once(". If that spell is countered") {
                Some((counter, elsewhere)) => format!("{counter} {unless}. If that spell is countered{elsewhere}"),
                None => format!("{effect} {unless}"),
            };
        }
        // The price of a target that is not yet named is an X that the target must match.
        if let Effect::Pay { who: Group::You, cost } = bare(attempt)
            && let [Cost::GenericMana(price)] = &cost[..]
            && let Effect::Move { what, .. } = bare(then)
            && *price == Amount::of(Value::ManaValue, what.group().clone())
            && matches!(what.group(), Group::Target(_))
            && is_nothing(otherwise)
        {
            let offer = self.act(&Group::You, "may pay {X}");
            let then = self.branch("if you do", then);
            let has_x = Filter::HasValue(Value::ManaValue, Comparison::Equal, Amount::X);
            let fits = self.condition(&Condition::Is(what.group().clone(), vec![has_x]));
            return followed(&offer, &format!("{then} if {fits}"));
        }
        let mut text = self.tightly(attempt);
        // One who takes the offer is enough.
        if matches!(bare(attempt), Effect::May { .. } | Effect::Pay { .. }) && !is_nothing(then) {
            text = text.replacen("each opponent may", "any opponent may", 1);
            text = text.replacen("each player may", "any player may", 1);
        }
        if matches!(bare(then), Effect::Reflexive(_) | Effect::ReflexiveModal(_)) && is_nothing(otherwise) {
            return followed(&text, &self.afresh(then));
        }
        let who = doer(attempt).unwrap_or(&Group::Actor);
        let (does, does_not) = match self.resolve(who) {
            Group::You => ("if you do", "if you don't"),
            who if self.about(&who).plural => ("if a player does", "if no one does"),
            _ => ("if they do", "if they don't"),
        };
        let optional = matches!(bare(attempt), Effect::May { .. } | Effect::Pay { .. } | Effect::Cast { .. });
        let does_not = if optional || !is_nothing(then) { does_not.into() } else { does_not.replace("don't", "can't") };
        let topic = self.topic.clone();
        let then = if matches!(bare(then), Effect::Reflexive(_)) { self.afresh(then) } else { self.branch(does, then) };
        let text = followed(&text, &then);
        if !is_nothing(otherwise) {
            self.topic = topic;
        }
        followed(&text, &self.branch(&does_not, otherwise))
    }

    pub fn one_of(&mut self, who: &Group, options: &[Effect]) -> String {
        if let [Effect::Tap(what), Effect::Untap(same)] = options
            && what == same
        {
            return spaced([&self.act(who, "tap or untap"), &self.selection(what, Determiner::ALL).text]);
        }
        if let Some(idiom) = self.top_or_bottom(who, options).or_else(|| self.choice_of_abilities(who, options)) {
            return idiom;
        }
        let lead = if self.resolve(who) == Group::You { String::new() } else { self.act(who, "choose one:") };
        let voice = self.voice.clone();
        let mut option = |option: &Effect| {
            self.voice = voice.clone();
            self.tightly(option)
        };
        spaced([&lead, &list(options.iter().map(&mut option).collect::<Vec<_>>(), "or")])
    }

    pub fn for_each(&mut self, group: &Group, effect: &Effect) -> String {
        self.scoped(&Group::Member, |printer| {
            let each = if is_reference(group) {
                printer.group(group, Determiner::EACH)
            } else {
                printer.some(group, Determiner::EACH)
            };
            let member = Referent { same_as: None, how: "", ..printer.about(group) }.numbered(false);
            if doer(effect).or_else(|| super::keyword::performer(effect)) == Some(&Group::Member) {
                printer.know(Group::Member, Referent { first_mention: Some(each.text), ..member });
                return printer.tightly(effect);
            }
            printer.topic = (!member.player).then_some(Group::Member);
            printer.know(Group::Member, member);
            format!("for {each}, {}", printer.afresh(effect))
        })
    }

    pub fn in_turn(&mut self, who: &Group, order: crate::PlayerOrder, effect: &Effect) -> String {
        let lead = match order {
            crate::PlayerOrder::FromActivePlayer => "",
            crate::PlayerOrder::FromYou => "starting with you,",
            crate::PlayerOrder::ToTheLeft => "starting with you and proceeding to the left,",
            crate::PlayerOrder::ToTheRight => "starting with you and proceeding to the right,",
        };
        // These are for the actor to do, and name no subject.
        let is_own_verb = is_reference(who) && matches!(bare(effect), Effect::Destroy { .. } | Effect::Attach { .. });
        if is_own_verb || matches!(bare(effect), Effect::FlipCoin { .. } | Effect::RollDice(..) | Effect::Tap(_)) {
            let action = self.afresh(effect);
            self.voice = Voice::Fresh;
            return spaced([lead, &self.act(who, &action)]);
        }
        spaced([lead, &self.for_each(who, effect)])
    }

    pub fn repeat(&mut self, amount: &Amount, effect: &Effect) -> String {
        let text = self.tightly(effect);
        if text.is_empty() {
            return text;
        }
        let often = match amount {
            Amount::Is(n) => times(*n),
            _ => self.whole_quantity(amount, "time").trim_start_matches("a time ").into(),
        };
        if steps(effect).len() > 1 {
            followed(&text, &format!("do this {often} in all"))
        } else {
            format!("{text} {often}")
        }
    }

    /// A process that goes on for as long as it is done, or as it asks for another round.
    pub fn rounds(&mut self, effect: &Effect) -> String {
        match effect {
            Effect::If { condition: Condition::Exists(Group::Remembered(asked)), then, .. } => {
                let outer = self.process.replace(*asked);
                let text = self.effect(then);
                self.process = outer;
                text
            }
            Effect::FlipCoin { win, lose } if is_nothing(win) && is_nothing(lose) => {
                self.order("flip a coin until you lose a flip")
            }
            _ if matches!(bare(effect), Effect::InTurn { .. }) => {
                followed(&self.effect(effect), "repeat this process until no one puts a card onto the battlefield")
            }
            _ => followed(&self.effect(effect), "if you do, repeat this process"),
        }
    }

    /// The definition goes at the end of the first sentence that has an X.
    pub fn with_x(&mut self, amount: &Amount, effect: &Effect) -> String {
        let text = self.effect(effect);
        let definition = format!(", where X is {}", self.amount(amount));
        let is_x = |word: &str| word.split(|letter: char| !letter.is_alphabetic()).any(|part| part == "X");
        let mut sentences: Vec<String> = text.split(". ").map(String::from).collect();
        let unquoted = !text.contains('"');
        let index = sentences.iter().position(|sentence| unquoted && is_x(sentence)).unwrap_or(sentences.len() - 1);
        sentences[index].push_str(&definition);
        sentences.join(". ")
    }
}
