//! Effects on how abilities are activated, and on what mana can pay for.

use super::event_phrase::is_anything;
use super::group::Determiner;
use super::reference::Printer;
use super::words::{list, spaced, times, when};
use crate::{ActivatedKind, ActivationChange, Activations, Colors, Group, ManaTypes, Substitution};

/// "blue mana", or `all` for every type.
pub(super) fn mana_of(types: ManaTypes, all: &str) -> String {
    let names = types.iter().map(|mana| mana.color().map_or("colorless", |color| color.name()));
    if types == ManaTypes::all() { all.into() } else { format!("{} mana", list(names, "or")) }
}

/// "spend blue mana as though it were mana of any color"
pub(super) fn spending(substitution: Substitution) -> String {
    let Substitution { mana, snow, pays, only } = substitution;
    let mana = if snow { "mana from snow sources".into() } else { mana_of(mana, "mana") };
    let pays =
        if pays == Colors::all().into() { "mana of any color".into() } else { mana_of(pays, "mana of any type") };
    spaced(["spend", &mana, when(only, "only"), "as though it were", &pays])
}

/// "a mana ability"
pub(super) fn ability_of_kind(kind: ActivatedKind) -> String {
    match kind {
        ActivatedKind::Any => "an activated ability".into(),
        ActivatedKind::Nonmana => "an activated ability that isn't a mana ability".into(),
        ActivatedKind::Tap | ActivatedKind::CostsX => format!("an activated ability with {} in its cost", kind.name()),
        _ if kind.name().starts_with(['a', 'e', 'i', 'o', 'u']) => format!("an {} ability", kind.name()),
        _ => format!("a {} ability", kind.name()),
    }
}

impl Printer<'_> {
    pub fn activating(&mut self, which: &Activations, change: &ActivationChange, time: &str) -> String {
        if let Group::Among(who, filters) = &which.who
            && filters[..] == [crate::Filter::Where(Box::new(crate::Condition::TurnOf(Group::You)))]
        {
            let text = self.activating(&Activations { who: (**who).clone(), ..which.clone() }, change, time);
            return text.replacen("each turn", "during each of your turns", 1);
        }
        let (lead, tail) = match change {
            ActivationChange::Costs(modifier) => {
                let (abilities, verb) =
                    (self.activations(which, true), if which.first_each_turn { "costs" } else { "cost" });
                return spaced([&abilities, time, verb, &self.cost_modifier(modifier, "activate")]);
            }
            ActivationChange::OtherCost(cost) => {
                let (verb, cost) = (self.act(&which.who, "may"), self.payment(cost, "and", str::to_owned));
                let instead = format!("rather than pay the {} cost of", which.kind.name());
                return spaced([&verb, &cost, &instead, &self.activations(which, true), time]);
            }
            ActivationChange::Spends(mana) => (format!("may {} to activate", spending(*mana)), time.to_owned()),
            ActivationChange::Cant => ("can't activate".into(), time.to_owned()),
            ActivationChange::TimesEachTurn(most) => {
                let each = if time.is_empty() { "each turn" } else { time };
                ("may activate".into(), format!("{} {each} rather than only once", times(*most)))
            }
            ActivationChange::FromLibrary => ("may activate".into(), spaced(["from the library", time])),
            ActivationChange::OnceMore => {
                return spaced([&self.activations(which, true), "can be activated an additional time", time]);
            }
            ActivationChange::OnceEachTurn => ("may activate each of the".into(), "only once each turn".into()),
            ActivationChange::OneMore => ("may activate".into(), spaced(["one more time for each permanent", time])),
        };
        spaced([&self.subject(&which.who, Determiner::BARE, &lead), &self.activations(which, false), &tail])
    }

    /// "equip abilities you activate that target this creature"
    fn activations(&mut self, which: &Activations, says_who: bool) -> String {
        let Activations { who, source, kind, except, targeting, copied_from, first_each_turn } = which;
        let (first, noun) = if *first_each_turn { ("the first", "ability") } else { ("", "abilities") };
        let kind = when(says_who || *kind != ActivatedKind::Any, kind.name());
        let mut parts = vec![spaced([first, kind, noun])];
        if !is_anything(source) {
            parts.push(format!("of {}", self.group(source, Determiner::BARE)));
        }
        if let Some(models) = copied_from {
            parts.push(format!("gained from {}", self.group(models, Determiner::BARE)));
        }
        if says_who && *who != Group::Players(Vec::new()) {
            parts.push(self.group(who, Determiner::BARE).does("activate"));
        }
        if *first_each_turn {
            parts.push("each turn".into());
        }
        if !except.is_empty() {
            let kinds: Vec<String> = except.iter().map(|kind| format!("{} abilities", kind.name())).collect();
            parts.push(format!("that aren't {}", list(kinds, "or")));
        }
        if let Some(target) = targeting {
            let verb = if *first_each_turn { "targets" } else { "target" };
            parts.push(format!("that {verb} {}", self.group(target, Determiner::A)));
        }
        parts.join(" ")
    }
}
