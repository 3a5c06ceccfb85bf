//! Continuous effects, and the changes of characteristics among them.

use super::amount::rate;
use super::flow::Voice;
use super::group::{Determiner, characteristic_name};
use super::idiom::land_types;
use super::reference::{Printer, Referent, is_reference};
use super::token::color_names;
use super::words::{a, agreeing, its, list, plural_if, spaced, when};
use crate::{
    Ability, Amount, CardType, CardTypes, Change, Continuous, Duration, Group, NewWord, SubtypeKind, Supertype, Value,
};

/// The changes of one object, sorted by how they are said.
#[derive(Default)]
struct Sorted<'a> {
    supertypes: Vec<&'static str>,
    colors: String,
    subtypes: Vec<&'static str>,
    types: CardTypes,
    keeps_colors: bool,
    keeps_types: bool,
    power: Option<&'a Amount>,
    toughness: Option<&'a Amount>,
    gains: Vec<Ability>,
    losses: Vec<&'static str>,
    /// The others, in order.
    rest: Vec<&'a Change>,
}

fn sorted(changes: &[Change]) -> Sorted<'_> {
    let mut sorted = Sorted::default();
    // CR 205.1b: "artifact creature" keeps the other types without saying so.
    let artifact_creature: CardTypes = [CardType::Artifact, CardType::Creature].into_iter().collect();
    for change in changes {
        match change {
            Change::AddSubtypes(subtypes) if land_types(subtypes).is_some() => sorted.rest.push(change),
            Change::CantHave(_) | Change::CreatureTypesOf(_) => sorted.rest.push(change),
            Change::FullTextOf(..) | Change::RemoveSubtype(_) => sorted.rest.push(change),
            Change::AddTypes(types) | Change::SetTypes(types) => sorted.types = sorted.types.union(*types),
            Change::AddSupertypes(supertypes) => sorted.supertypes.extend(supertypes.iter().map(Supertype::name)),
            Change::AddSubtypes(subtypes) | Change::SetSubtypes(subtypes) => {
                sorted.subtypes.extend(subtypes.iter().map(|subtype| subtype.name()));
            }
            Change::AddColors(colors) | Change::SetColors(colors) if colors.len() == 5 => {
                sorted.colors = "all colors".into()
            }
            Change::AddColors(colors) | Change::SetColors(colors) => sorted.colors = color_names(*colors),
            Change::SetPower(amount) => sorted.power = Some(amount),
            Change::SetToughness(amount) => sorted.toughness = Some(amount),
            Change::Gain(ability) | Change::GainReferring(ability) => sorted.gains.push(ability.clone()),
            Change::GainNamedOf(..) | Change::Rename(_) => sorted.rest.push(change),
            Change::Lose(keyword) => sorted.losses.push(keyword.name()),
            Change::LoseEnchant => sorted.losses.push("enchant"),
            Change::LoseThisAbility => sorted.losses.push("this ability"),
            Change::LoseNonmanaAbilities => sorted.losses.push("all abilities except mana abilities"),
            Change::LoseProtection => sorted.losses.push("protection"),
            Change::LoseAbility(_) => sorted.rest.push(change),
            Change::LoseExpanded(keyword) => sorted.losses.push(keyword.as_str()),
            Change::StartingLoyalty(_) | Change::StartingLoyaltyOf(_) | Change::KeepsColors => sorted.rest.push(change),
            Change::NoManaCost | Change::SetName(_) | Change::GainThisAbility | Change::GainOtherAbilities => {
                sorted.rest.push(change)
            }
            Change::CopyOf(..) | Change::Controller(_) | Change::RemoveTypes(_) | Change::RemoveSupertypes(_) => {
                sorted.rest.push(change)
            }
            Change::RemoveSubtypes(_) | Change::AllCreatureTypes | Change::AddChosen(_) | Change::SetChosen(_) => {
                sorted.rest.push(change)
            }
            Change::GainActivatedOf(_) | Change::LoseAllAbilities | Change::Boost(..) => sorted.rest.push(change),
            Change::GainOfStickersOn(_) => sorted.rest.push(change),
            Change::SwitchPowerAndToughness | Change::Text(_) | Change::ReplaceWord(_) => sorted.rest.push(change),
        }
        sorted.keeps_colors |= matches!(change, Change::AddColors(_));
        sorted.keeps_types |= matches!(change, Change::AddTypes(_) | Change::AddSubtypes(_));
    }
    sorted.keeps_types &= sorted.types != artifact_creature;
    sorted
}

fn type_names(types: CardTypes) -> Vec<String> {
    types.iter().map(|card_type| card_type.name().to_lowercase()).collect()
}

pub(super) fn kind_name(kind: SubtypeKind) -> &'static str {
    match kind {
        SubtypeKind::Artifact => "artifact",
        SubtypeKind::Enchantment => "enchantment",
        SubtypeKind::Land => "land",
        SubtypeKind::Planeswalker => "planeswalker",
        SubtypeKind::Spell => "spell",
        SubtypeKind::Creature => "creature",
        SubtypeKind::Battle => "battle",
    }
}

/// Whether it is below zero, and its size.
pub(super) fn split_sign(amount: &Amount) -> (bool, Amount) {
    match amount {
        Amount::Is(n) => (*n < 0, Amount::Is(n.saturating_abs())),
        Amount::Product(factors) => match &factors[..] {
            [Amount::Is(-1), size] => (true, size.clone()),
            [Amount::Is(n), size] => (*n < 0, Amount::Product(vec![Amount::Is(n.saturating_abs()), size.clone()])),
            _ => (false, amount.clone()),
        },
        _ => (false, amount.clone()),
    }
}

/// "all creatures", but "creatures you control".
pub(super) fn sweeping(group: &Group) -> Determiner<'static> {
    use crate::Filter::{Subtype, Type};
    match group {
        Group::Permanents(filters) if filters.iter().all(|it| matches!(it, Type(_) | Subtype(_))) => Determiner::ALL,
        _ => Determiner::BARE,
    }
}

impl Printer<'_> {
    pub fn duration(&mut self, duration: &Duration) -> String {
        match duration {
            Duration::Forever => String::new(),
            Duration::EndOfTurn => "until end of turn".into(),
            Duration::EndOfCombat => "until end of combat".into(),
            Duration::UntilYourNextTurn => "until your next turn".into(),
            Duration::UntilEndOfYourNextTurn => "until the end of your next turn".into(),
            Duration::UntilEndOfNextTurnOf(who) => format!("until the end of {} next turn", self.possessive(who)),
            Duration::DuringNextTurnOf(who) => format!("during {} next turn", self.possessive(who)),
            Duration::DuringThatCombat => "during that combat".into(),
            Duration::UntilEndOfYourNext(step) => format!("until the end of your next {}", step.name()),
            Duration::FromNextTurn => "from the next turn on".into(),
            Duration::DuringNextCombatOf(_) => "during its controller's next combat phase".into(),
            Duration::DuringThatTurn => "during that turn".into(),
            Duration::Until(event) | Duration::UntilThisTurn(event) => {
                let event = self.inner(|printer| printer.trigger(event, true));
                let event = event.trim_start_matches("when ").trim_start_matches("at the beginning of ");
                spaced(["until", event, when(matches!(duration, Duration::UntilThisTurn(_)), "this turn")])
            }
            Duration::While(condition) => {
                // That this object is on the battlefield goes without saying, where more is said of it.
                let is_there = crate::Condition::Exists(Group::Permanents(vec![crate::Filter::Is(Group::This)]));
                let text = match condition {
                    crate::Condition::All(all)
                        if let [first, rest] = &all[..]
                            && *first == is_there =>
                    {
                        self.topic = None;
                        self.condition(rest).replacen(" is tapped", " remains tapped", 1)
                    }
                    condition => self.condition(condition),
                };
                format!("for as long as {text}")
            }
            Duration::WhileThisRemains => format!("for as long as {} remains on the battlefield", self.this),
            Duration::UntilPaid(cost) => {
                format!("until you {} to end this effect", self.payment(cost, "and", str::to_owned))
            }
        }
    }

    /// What a resolving spell or ability sets up.
    pub fn apply(&mut self, effects: &[Continuous], duration: &Duration) -> String {
        let is_modify = |effect: &Continuous| matches!(effect, Continuous::Modify(..));
        let quotes = |effect: &Continuous| {
            matches!(effect, Continuous::Modify(_, changes) if changes.iter().any(|change| {
                matches!(change, Change::Gain(ability) if super::ability::keyword_name(ability).is_none())
            }))
        };
        let one_rule = matches!(effects, [only] if !is_modify(only));
        let plain = effects.iter().all(is_modify) && !effects.iter().any(quotes);
        let conditional = matches!(duration, Duration::While(_) | Duration::WhileThisRemains);
        match duration {
            Duration::Forever if one_rule => self.continuous(effects, true, ""),
            Duration::EndOfTurn if !effects.iter().any(is_modify) => self.continuous(effects, true, "this turn"),
            Duration::EndOfCombat if one_rule => self.continuous(effects, true, "this combat"),
            _ if plain
                || conditional
                || matches!(self.voice, Voice::Infinitive(_))
                || *duration == Duration::Forever =>
            {
                let text = self.continuous(effects, true, "");
                let duration = self.duration(duration);
                // "until end of turn" goes before "for each" and "where X is".
                match text.find(", where X is ").or(text.find(" for each ").filter(|at| !text[*at..].contains(" and ")))
                {
                    Some(index) if !duration.is_empty() => format!("{} {duration}{}", &text[..index], &text[index..]),
                    _ => spaced([&text, &duration]),
                }
            }
            _ => {
                self.voice = Voice::Fresh;
                format!("{}, {}", self.duration(duration), self.continuous(effects, true, ""))
            }
        }
    }

    /// `resolved` tells "gains" from "has". `time` is "this turn", for the rules that have a place for it.
    pub fn continuous(&mut self, effects: &[Continuous], resolved: bool, time: &str) -> String {
        let mut subjects: Vec<Vec<String>> = Vec::new();
        let mut echo = None;
        for effect in effects {
            self.voice = echo.clone().unwrap_or_else(|| self.voice.clone());
            self.echo = Voice::Fresh;
            let clauses = self.scoped(&Group::Recipient, |printer| match effect {
                Continuous::Modify(what, changes) => printer.modify(what, changes, resolved),
                Continuous::Rule(rule) => vec![printer.scoped(&Group::Actor, |printer| printer.rule(rule, time))],
                Continuous::Replace(replacement) => vec![printer.replacement(replacement, time)],
            });
            match subjects.last_mut() {
                Some(last) if echo.as_ref() == Some(&self.echo) => last.extend(clauses),
                _ => subjects.push(clauses),
            }
            echo = Some(self.echo.clone());
        }
        self.voice = Voice::Fresh;
        list(subjects.into_iter().map(|clauses| list(clauses, "and")), "and")
    }

    fn text_change(&mut self, what: &Group, words: &str) -> String {
        let (verb, object) = (self.order("change"), self.all(what).text);
        format!("{verb} the text of {object} by replacing all instances of {words}")
    }

    /// A clause for each way in which the changes are said. Only the first has the subject.
    pub fn modify(&mut self, what: &Group, changes: &[Change], resolved: bool) -> Vec<String> {
        let sorted = sorted(changes);
        let many = self.about(what).plural;
        let mut clauses = Vec::new();
        let mut add = |printer: &mut Self, clause: String| {
            clauses.push(clause.strip_prefix("it is ").map_or(clause.clone(), |rest| format!("it's {rest}")));
            printer.voice = printer.echo.clone();
        };
        let (be, have) = if resolved { ("become", "gain") } else { ("be", "have") };
        let becomes = !(sorted.supertypes.is_empty() && sorted.subtypes.is_empty() && sorted.types.is_empty());
        let noun = if sorted.types.contains(CardType::Creature) { "creature".into() } else { self.about(what).noun };
        let sized = sorted.types.contains(CardType::Creature).then(|| sorted.power.zip(sorted.toughness)).flatten();
        // Abilities are told where the first of them stands.
        let is_gain = |change: &Change| matches!(change, Change::Gain(_) | Change::GainReferring(_));
        let before_gains = changes.iter().position(is_gain).filter(|_| sized.is_none());
        let early = before_gains.filter(|count| changes[..*count].iter().all(|change| sorted.rest.contains(&change)));
        let (first, then) = sorted.rest.split_at(early.unwrap_or(sorted.rest.len()));
        for change in first {
            let clause = self.change(what, change, be, have);
            add(self, clause);
        }
        if early.is_some() {
            let clause = spaced([&self.changing(what, have), &self.granted(&sorted.gains, &noun)]);
            add(self, clause);
        }
        for change in then {
            let clause = self.change(what, change, be, have);
            add(self, clause);
        }
        if becomes || !sorted.colors.is_empty() {
            let verb = self.changing(what, be);
            let (size, definition) = sized.map(|(power, toughness)| self.size(power, toughness)).unwrap_or_default();
            let (supertypes, subtypes) = (sorted.supertypes.join(" ").to_lowercase(), sorted.subtypes.join(" "));
            let words = spaced([&supertypes, &size, &sorted.colors, &subtypes, &type_names(sorted.types).join(" ")]);
            let words = match (subtypes.is_empty() && sorted.types.is_empty(), many) {
                (true, _) => words,
                (false, true) => plural_if(true, &words),
                (false, false) => a(&words),
            };
            let abilities = if sized.is_some() { self.granted(&sorted.gains, &noun) } else { String::new() };
            let kept = list([when(sorted.keeps_colors, "colors"), when(sorted.keeps_types, "types")], "and");
            let kept = when(!kept.is_empty(), &format!("in addition to {} other {kept}", its(many))).to_owned();
            add(self, spaced([&verb, &words, when(!abilities.is_empty(), "with"), &abilities, &kept]) + &definition);
        }
        if sized.is_none() && (sorted.power.is_some() || sorted.toughness.is_some()) {
            let clause = self.base_size(what, sorted.power, sorted.toughness, resolved);
            add(self, clause);
        }
        if before_gains.is_some() && early.is_none() {
            let clause = spaced([&self.changing(what, have), &self.granted(&sorted.gains, &noun)]);
            add(self, clause);
        }
        if !sorted.losses.is_empty() {
            let clause = spaced([&self.changing(what, "lose"), &list(sorted.losses, "and")]);
            add(self, clause);
        }
        self.voice = Voice::Fresh;
        clauses
    }

    fn changing(&mut self, what: &Group, verb: &str) -> String {
        let is_cast = matches!(what, Group::Spells(filters) if filters.iter().any(|it| matches!(it, crate::Filter::WasCast(Some(_)))));
        let outer = self.casting;
        self.casting |= is_cast;
        let text = self.subject(what, sweeping(what), verb);
        self.casting = outer;
        self.bind(Group::Recipient, what, self.about(what).plural);
        text
    }

    /// One of the changes that are said on their own.
    fn change(&mut self, what: &Group, change: &Change, be: &str, have: &str) -> String {
        let many = self.about(what).plural;
        match change {
            Change::CopyOf(original, except) => {
                let (verb, original) = (self.changing(what, &format!("{be} a copy of")), self.all(original));
                format!("{verb} {original}{}", self.exceptions(except))
            }
            Change::Controller(who) if be == "be" => {
                spaced([&self.group(who, Determiner::A).does("control"), &self.all(what).text])
            }
            Change::Controller(who) => {
                let verb = if self.voice == Voice::Fresh && self.resolve(who) == Group::You {
                    self.order("gain control of")
                } else {
                    self.act(who, "gain control of")
                };
                spaced([&verb, &self.all(what).text])
            }
            Change::RemoveTypes(types) => {
                self.changing(what, &format!("aren't {}", a(&list(type_names(*types), "or"))))
            }
            Change::RemoveSupertypes(supertypes) => self.changing(
                what,
                &format!("aren't {}", list(supertypes.iter().map(Supertype::name), "or").to_lowercase()),
            ),
            Change::RemoveSubtypes(kind) => self.changing(what, &format!("lose all {} types", kind_name(*kind))),
            Change::AllCreatureTypes if be == "be" => self.changing(what, "be every creature type"),
            Change::AllCreatureTypes => self.changing(what, "gain all creature types"),
            Change::AddChosen(chosen) | Change::SetChosen(chosen) => {
                let name = characteristic_name(*chosen).rsplit(' ').next().unwrap_or_default();
                let kept = format!("in addition to {} other {name}s", its(many));
                spaced([
                    &self.changing(what, be),
                    "the chosen",
                    name,
                    when(matches!(change, Change::AddChosen(_)), &kept),
                ])
            }
            Change::GainOfStickersOn(bearers) => {
                let verb = self.changing(what, have);
                format!("{verb} all abilities of ability stickers on {}", self.group(bearers, Determiner::BARE))
            }
            Change::GainActivatedOf(source) => {
                spaced([&self.changing(what, have), "all activated abilities of", &self.all(source).text])
            }
            Change::GainReferring(_) => self.alone(what, change, be),
            Change::GainNamedOf(source, names) if matches!(&names[..], [name] if name.as_str() == "all triggered abilities") =>
            {
                format!("{} all triggered abilities of {}", self.changing(what, have), self.all(source))
            }
            Change::GainNamedOf(source, names) if matches!(&names[..], [name] if name.as_str() == "nonmana") => {
                format!(
                    "{} all activated abilities of {} except mana abilities",
                    self.changing(what, have),
                    self.all(source)
                )
            }
            Change::GainNamedOf(source, names) => {
                let (verb, names) = (self.changing(what, have), list(names.iter().map(|name| name.as_str()), "and"));
                format!("{verb} all {names} abilities of {}", self.all(source))
            }
            Change::LoseAllAbilities => self.changing(what, "lose all abilities"),
            Change::CantHave(keyword) => self.changing(what, &format!("can't have or gain {}", keyword.name())),
            Change::FullTextOf(model, more) => {
                let text = spaced([&self.changing(what, "have the full text of"), &self.all(model).text]);
                if more.is_empty() {
                    text
                } else {
                    format!("{text} and has the text {}", self.granted(more, "creature"))
                }
            }
            Change::RemoveSubtype(subtype) => {
                self.changing(what, &format!("be no longer {}", super::words::a(subtype.name())))
            }
            Change::CreatureTypesOf(model) => {
                spaced([&self.changing(what, "have the creature types of"), &self.all(model).text])
            }
            Change::AddSubtypes(subtypes) if let Some(kind) = land_types(subtypes) => {
                self.changing(what, &format!("{be} every {kind} in addition to {} other types", its(many)))
            }
            Change::NoManaCost => self.changing(what, "have no mana cost"),
            Change::StartingLoyaltyOf(loyalty) => format!("its starting loyalty is {}", self.amount(loyalty)),
            Change::KeepsColors => "it doesn't copy that creature's color".into(),
            Change::StartingLoyalty(loyalty) => format!("its starting loyalty is {loyalty}"),
            Change::SetName(name) | Change::Rename(name) => self.changing(what, &format!("be named {name}")),
            Change::GainThisAbility => self.changing(what, "have this ability"),
            Change::LoseAbility(ability) => {
                let noun = self.about(what).noun;
                let quoted = self.granted(std::slice::from_ref(ability), &noun);
                self.changing(what, &format!("lose {quoted}"))
            }
            Change::LoseThisAbility | Change::LoseNonmanaAbilities => self.alone(what, change, be),
            Change::GainOtherAbilities => format!("{} {}'s other abilities", self.changing(what, "have"), self.this),
            Change::LoseExpanded(_) | Change::LoseEnchant | Change::LoseProtection => self.alone(what, change, be),
            Change::Boost(power, toughness) => self.boost(what, power, toughness),
            Change::Text(text) => {
                let new = if let NewWord::Is(subtype) = text.new { subtype.name() } else { "another" };
                let ways = text.kinds.iter().map(|kind| format!("one {} with {new}", kind.name()));
                let clause = self.text_change(what, &ways.collect::<Vec<_>>().join(" or "));
                match text.new {
                    NewWord::AnotherBut(barred) => {
                        format!("{clause}. The new creature type can't be {}", barred.name())
                    }
                    NewWord::Another | NewWord::Is(_) => clause,
                }
            }
            Change::ReplaceWord(it) => self.text_change(what, &format!("{} with {}", it.old.name(), it.new.name())),
            Change::SwitchPowerAndToughness => {
                format!("{} {} power and toughness", self.order("switch"), self.possessive(what))
            }
            Change::AddTypes(_) | Change::SetTypes(_) | Change::AddSupertypes(_) | Change::AddSubtypes(_) => {
                self.alone(what, change, be)
            }
            Change::SetSubtypes(_) | Change::AddColors(_) | Change::SetColors(_) | Change::Gain(_) => {
                self.alone(what, change, be)
            }
            Change::Lose(_) | Change::SetPower(_) | Change::SetToughness(_) => self.alone(what, change, be),
        }
    }

    fn alone(&mut self, what: &Group, change: &Change, be: &str) -> String {
        self.modify(what, std::slice::from_ref(change), be != "be").concat()
    }

    fn boost(&mut self, what: &Group, power: &Amount, toughness: &Amount) -> String {
        let own = |amount: &Amount, value_kind| *amount == Amount::of(value_kind, Group::Recipient);
        let (doubles_power, doubles_toughness) = (own(power, Value::Power), own(toughness, Value::Toughness));
        if doubles_power && (doubles_toughness || *toughness == Amount::Is(0)) {
            let verb =
                self.order(if doubles_toughness { "double the power and toughness of" } else { "double the power of" });
            return spaced([&verb, &self.group(what, Determiner::EACH).text]);
        }
        // An amount that differs from one to the next is told of each.
        let differs = power.mentions(&Group::Recipient);
        let verb = if differs && !is_reference(what) {
            let verb = self.subject(what, Determiner::EACH, "get");
            self.bind(Group::Recipient, what, false);
            verb
        } else {
            self.changing(what, "get")
        };
        let ((power_down, power), (toughness_down, toughness)) = (split_sign(power), split_sign(toughness));
        let zero = Amount::Is(0);
        let sign =
            |down: bool, size: &Amount, other_down: bool| if down || *size == zero && other_down { '-' } else { '+' };
        let signs = (sign(power_down, &power, toughness_down), sign(toughness_down, &toughness, power_down));
        let unit = rate(&power).or(rate(&toughness)).map(|(_, unit)| unit);
        let per_unit = |size: &Amount| match rate(size) {
            Some((rate, own)) => (Some(own) == unit).then_some(rate),
            None => (*size == zero).then_some(0),
        };
        if let (Some(unit), Some(left), Some(right)) = (unit, per_unit(&power), per_unit(&toughness)) {
            return format!("{verb} {}{left}/{}{right} for {}", signs.0, signs.1, self.units(unit, Determiner::EACH));
        }
        let (size, definition) = self.size(&power, &toughness);
        format!("{verb} {}{}{definition}", signs.0, size.replacen('/', &format!("/{}", signs.1), 1))
    }

    fn base_size(
        &mut self,
        what: &Group,
        power: Option<&Amount>,
        toughness: Option<&Amount>,
        resolved: bool,
    ) -> String {
        let plain = |amount: &&Amount| matches!(amount, Amount::Is(_) | Amount::X);
        let name = list([when(power.is_some(), "power"), when(toughness.is_some(), "toughness")], "and");
        if power.iter().chain(&toughness).all(plain) || !is_reference(what) {
            let verb = self.changing(what, "have base");
            let (size, definition) = match (power, toughness) {
                (Some(power), Some(toughness)) => self.size(power, toughness),
                _ => power.or(toughness).map(|amount| self.lettered(amount)).unwrap_or_default(),
            };
            return format!("{verb} {name} {size}{definition}");
        }
        let whose = spaced([&self.possessive(what), when(resolved || *what != Group::This, "base")]);
        let be = |many| agreeing(if resolved { "become" } else { "be" }, many);
        self.echo = Voice::Fresh;
        match (power, toughness) {
            (Some(power), Some(toughness)) if power != toughness => {
                let (power, toughness) = (self.amount(power), self.amount(toughness));
                format!("{whose} power {0} equal to {power} and its toughness {0} equal to {toughness}", be(false))
            }
            _ => {
                let (both, amount) =
                    (power.is_some() && toughness.is_some(), power.or(toughness).map(|it| self.amount(it)));
                spaced([&whose, &name, &be(both), when(both, "each"), "equal to", &amount.unwrap_or_default()])
            }
        }
    }

    /// ", except it's a 4/4 and has flying"
    pub fn exceptions(&mut self, except: &[Change]) -> String {
        let mut trial = Printer { voice: Voice::Fresh, ..self.clone() };
        trial.know(Group::Candidate, Referent::object("creature", None));
        let clauses = list(trial.modify(&Group::Candidate, except, false), "and");
        if clauses.is_empty() { clauses } else { format!(", except {clauses}") }
    }
}
