//! The results of instructions, which later words refer to: "those cards", "the life lost this way".

use super::flow::doer;
use super::reference::{Printer, Referent, is_reference};
use crate::{Amount, Continuous, Effect, Group, Selection, Token, Variable, Zone};

impl Printer<'_> {
    pub fn remember(&mut self, variable: Variable, effect: &Effect) -> String {
        if self.process == Some(variable) && matches!(effect, Effect::Bind(_)) {
            return self.order("repeat this process");
        }
        if self.process == Some(variable)
            && let Effect::If { condition, then, otherwise } = effect
            && matches!(**then, Effect::Bind(_))
        {
            let then = Box::new(Effect::Remember(variable, then.clone()));
            return self.effect(&Effect::If { condition: condition.clone(), then, otherwise: otherwise.clone() });
        }
        let text = self.effect(effect);
        let name = Group::Remembered(variable);
        let mut referent = self.result(effect);
        referent.same_as = referent.same_as.filter(|same| *same != name);
        if !referent.player && !text.is_empty() && referent.amount.is_none() {
            self.topic = Some(referent.same_as.clone().unwrap_or_else(|| name.clone()));
        }
        self.know(name, referent);
        text
    }

    /// What an instruction leaves to be referred to.
    pub fn result(&self, effect: &Effect) -> Referent {
        use Effect::*;
        let group = |group: &Group, how| Referent {
            noted: None,
            how,
            amount: None,
            same_as: Some(self.resolve(group)).filter(is_reference),
            ..self.about(group)
        };
        let selected = |what: &Selection, how| match what {
            Selection::All(all) => group(all, how),
            Selection::Some(choice) => Referent { how, ..self.about_choice(choice) },
        };
        let cards = |who: &Group, amount: &Amount, zone, how| Referent {
            how,
            owner: Some(self.resolve(who)).filter(is_reference),
            ..Referent::object("card", Some(zone)).numbered(*amount != Amount::ONE)
        };
        let measured = |referent: Referent, words| Referent { amount: Some(words), ..referent };
        let mut referent = match effect {
            Sequence(parts) | OneOf { options: parts, .. } | VillainousChoice { options: parts, .. } => {
                parts.last().map(|last| self.result(last)).unwrap_or_default()
            }
            If { then: inner, .. } | May { effect: inner, .. } | IfDone { attempt: inner, .. } => self.result(inner),
            WithX(_, inner) | Remember(_, inner) | Keyword(_, inner) => self.result(inner),
            ForEach(_, inner) | Repeat(_, inner) => Referent { same_as: None, ..self.result(inner) }.numbered(true),
            FlipCoin { .. } => measured(Referent::default(), super::idiom::FLIPS_WON),
            RemoveSomeCounters { .. } => measured(Referent::default(), "the number of counters removed this way"),
            RemoveCountersUpTo { .. } => measured(Referent::default(), "the number of counters removed this way"),
            FlipForHeads => measured(Referent::default(), "the number of coins that came up heads"),
            InTurn { who, effect, .. } if is_reference(who) => self.result(effect),
            InTurn { effect, .. } => Referent { same_as: None, ..self.result(effect) }.numbered(true),
            PayTimes { .. } => measured(Referent::default(), "the number of times you paid this cost"),
            ShufflePile(cards) => group(cards, ""),
            ChooseSecretly { choice, .. } => Referent { how: "chosen", ..self.about_choice(choice) }.numbered(true),
            Vote { vote_options: crate::VoteOptions::UpToOneOf(among), .. } => group(among, super::idiom::MOST_VOTES),
            RollDice(..) => measured(Referent::default(), super::template::RESULT),
            PayAny { what, .. } => measured(
                Referent::default(),
                match what {
                    crate::Resource::Mana => "the total amount of mana paid this way",
                    crate::Resource::Life => "the amount of life paid this way",
                    crate::Resource::Energy => "the amount of {E} paid this way",
                },
            ),
            Simultaneous(parts) => {
                let last = parts.last().map(|last| self.result(last)).unwrap_or_default();
                Referent { same_as: None, ..last }.numbered(true)
            }
            OnceEachTurn(inner) | RepeatWhileDone(inner) | Perform { process: inner, .. } => self.result(inner),
            ChoosePile { piles: [pile, _], .. } => Referent { same_as: None, ..group(pile, "chosen") },
            Vote { vote_options: crate::VoteOptions::Among(among), .. } => group(among, super::idiom::MOST_VOTES),
            Subgame => Referent { how: "who didn't win", ..Referent::player().numbered(true) },
            CreateCard(_) => Referent::object("copy", None),
            PhaseOutUntilThisLeaves { what, .. } => group(what, "phased out"),
            TurnFaceUp(what) | TurnFaceDown(what) | Transform(what) | PhaseOut(what) | RemoveFromCombat(what) => {
                group(what, "")
            }
            RemoveAnyCounters { from, .. } => measured(group(from, ""), "the number of counters removed this way"),
            Damage { parts, .. } => {
                let recipients = match &parts[..] {
                    [(_, one)] => one.clone(),
                    _ => Group::Union(parts.iter().map(|(_, to)| to.clone()).collect()),
                };
                measured(group(&recipients, "dealt damage"), "the damage dealt this way")
            }
            GainLife { who, .. } => measured(group(who, "who gained life"), "the life gained this way"),
            LoseLife { who, .. } => measured(group(who, "who lost life"), "the life lost this way"),
            Draw { who, amount } => cards(who, amount, Zone::Hand, "drawn"),
            Mill { who, amount } => cards(who, amount, Zone::Graveyard, "milled"),
            Discard { what, .. } => selected(what, "discarded"),
            Sacrifice { what, .. } => selected(what, "sacrificed"),
            Destroy { what, .. } => selected(what, "destroyed"),
            Move { what, to, .. } => Referent { zone: Some(to.zone()), ..selected(what, super::movement::moved(to)) },
            ExileUntilThisLeaves(what) | ExileUntil(what, _) => selected(what, "exiled"),
            Choose { choice, .. } => Referent { how: "chosen", ..self.about_choice(choice) },
            Search { choice, .. } => self.about_choice(choice),
            Reveal { what, .. } => selected(what, "revealed"),
            Look { at: what, .. } => group(what, ""),
            Bind(what) => Referent { noted: Some(what.clone()).filter(|it| !is_reference(it)), ..group(what, "") },
            PutSticker(what) => measured(selected(&what.on, ""), "the number of unique vowels on that sticker"),
            Tap(what) => selected(what, "tapped"),
            Untap(what) => selected(what, "untapped"),
            PutCounters { on, .. } => selected(on, ""),
            RemoveCounters { from, .. } => measured(selected(from, ""), "the number of counters removed this way"),
            Apply(effects, _) => match effects.first() {
                Some(Continuous::Modify(what, _)) => group(what, ""),
                _ => Referent::default(),
            },
            Create { amount, token, .. } => {
                let copies = matches!(token, Token::CopyOf(of, _) if self.about_selection(of).plural);
                let token = Referent::object("token", Some(Zone::Battlefield));
                Referent { how: "created", ..token }.numbered(*amount != Amount::ONE || copies)
            }
            Counter { what, .. } => group(what, "countered"),
            CopySpell { what, .. } | CopyCard(what) => Referent::object("copy", None).numbered(self.about(what).plural),
            Cast { what, .. } => Referent { noun: "spell".into(), ..selected(what, "cast") },
            _ => Referent::default(),
        };
        if referent.same_as.is_none() && doer(effect).is_some_and(|who| self.about(who).plural) {
            (referent.plural, referent.owner) = (true, None);
        }
        referent
    }
}
