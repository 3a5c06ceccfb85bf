//! Adding mana.

use crate::lower::amount::for_each;
use crate::lower::choosing::chosen;
use crate::lower::instruction::where_x;
use crate::lower::permission::about_the_spell;
use crate::lower::prelude::*;
use crate::lower::sentence::one_sentence_clause;
use crate::syntax::mana::{self as tree, Add, Kind, Spending, Term};

pub fn add(cx: &mut Context, tree: &Add, who: &Group) -> Option<Effect> {
    let mana = cx.read(&tree.mana, production)?;
    where_x(cx, &tree.where_x)?;
    let mut terms = ManaTerms::default();
    for node in &tree.terms {
        cx.read(node, |cx, tree| term(cx, tree, &mut terms))?;
    }
    cx.facts.push(Fact::AddsMana);
    Some(Effect::AddMana { who: who.clone(), mana, terms: Arc::new(terms) })
}

fn these(types: &[ManaType]) -> ManaTypeChoice {
    ManaTypeChoice::These(types.iter().copied().collect())
}

fn production(cx: &mut Context, tree: &tree::Mana) -> Option<Production> {
    Some(match tree {
        tree::Mana::Times(types, count) => Production::Exactly(types.clone(), amount(cx, count)?),
        tree::Mana::OneTypeOf(types, each) => match cx.optional(&each.0, amount)? {
            Some(count) => Production::Combination(these(types), count),
            None => Production::OneType(these(types), Amount::ONE),
        },
        tree::Mana::OneOf(options) => Production::OneOf(options.clone()),
        tree::Mana::AmountOfChosen(color, count) => {
            chosen(cx, color)?;
            Production::OneType(ManaTypeChoice::ChosenColor, amount(cx, count)?)
        }
        tree::Mana::Counted(count, kind) => {
            let count = amount(cx, count)?;
            of_kind(cx, kind, count)?
        }
        tree::Mana::OfTwoColors(first, second) => {
            let pairs = Color::ALL.into_iter().flat_map(|a| Color::ALL.map(|b| (a, b)));
            let so_much = |color: Color, count: &u8| vec![ManaType::from(color); usize::from(*count)];
            let pairs = pairs.filter(|(a, b)| a < b || a > b && first != second);
            Production::OneOf(pairs.map(|(a, b)| [so_much(a, first), so_much(b, second)].concat()).collect())
        }
        tree::Mana::TwoColors => {
            let pairs_with =
                |a: Color| Color::ALL.into_iter().filter(move |b| a < *b).map(move |b| vec![a.into(), b.into()]);
            Production::OneOf(Color::ALL.into_iter().flat_map(pairs_with).collect())
        }
    })
}

fn of_kind(cx: &mut Context, tree: &Kind, count: Amount) -> Option<Production> {
    let colors = ManaTypeChoice::These(Colors::all().into());
    let one_type = match tree {
        Kind::AnyCombination => return Some(Production::Combination(colors, count)),
        Kind::CombinationOf(types) => return Some(Production::Combination(these(types), count)),
        Kind::AnyColorForEach(each) => return Some(Production::Combination(colors, amount(cx, each)?)),
        Kind::Chosen(color, each) => {
            chosen(cx, color)?;
            return Some(Production::OneType(ManaTypeChoice::ChosenColor, for_each(cx, each, count)?));
        }
        Kind::AnyColor => colors,
        Kind::ColorsOf(owner) => {
            ManaTypeChoice::ColorsAmong(cx.aside(|cx| crate::lower::reference::object_possessive(cx, owner))?)
        }
        Kind::ExiledCardsColors => {
            cx.needs(Link::Exiled).map(|()| ManaTypeChoice::ColorsAmong(Group::ExiledWithThis))?
        }
        Kind::Produced => ManaTypeChoice::Produced,
        Kind::ColorProducedBy(lands) => ManaTypeChoice::ColorsProducedBy(cx.aside(|cx| matched(cx, lands))?),
        Kind::TypeProducedBy(lands) => ManaTypeChoice::TypesProducedBy(cx.aside(|cx| matched(cx, lands))?),
        Kind::CommanderIdentity => ManaTypeChoice::CommanderIdentity,
        Kind::ColorFromDraft(words) => {
            cx.needs(Link::Draft)?;
            ManaTypeChoice::ColorsAmong(Group::Permanents(vec![Filter::FromDraft(*words)]))
        }
        Kind::ColorAmong(things) => ManaTypeChoice::ColorsAmong(cx.aside(|cx| listed(cx, things))?),
    };
    Some(Production::OneType(one_type, count))
}

/// CR 106.6
fn term(cx: &mut Context, tree: &Term, terms: &mut ManaTerms) -> Option<()> {
    match tree {
        Term::LastsTheTurn => terms.lasts_the_turn = true,
        Term::LastsTheCombat => terms.lasts_the_combat = true,
        Term::NotForNonartifactSpells => {
            terms.only = vec![
                SpendingRestriction::Cast(Group::Spells(vec![Filter::Type(CardType::Artifact)])),
                SpendingRestriction::Activate(anything()),
                SpendingRestriction::Other,
            ];
        }
        Term::NotFor(spells) => {
            let barred = cx.aside(|cx| spell(cx, spells))?.matched()?;
            let is_any = matches!(&barred, Group::Spells(filters) if filters.is_empty());
            let others = (!is_any).then(|| SpendingRestriction::Cast(Group::Spells(vec![other_than(barred)])));
            terms.only = others
                .into_iter()
                .chain([SpendingRestriction::Activate(anything()), SpendingRestriction::Other])
                .collect();
        }
        Term::NotForGeneric => terms.only = vec![SpendingRestriction::NotGeneric],
        Term::Only(uses, rider) => {
            terms.only = cx.aside(|cx| cx.each(uses, spending))?;
            if let Some(rider) = rider {
                terms.if_spent = Some((Group::Spells(Vec::new()), about_the_spell(cx, rider, Vec::new())?));
            }
        }
        Term::IfSpent(on, rider) => {
            let spell = cx.aside(|cx| spell(cx, on))?;
            let nouns = spell.mention.nouns.clone();
            terms.if_spent = Some((spell.matched()?, about_the_spell(cx, rider, nouns)?));
        }
        Term::WhenSpent(on, this_turn, clause) => {
            terms.triggers_this_turn = *this_turn;
            terms.when_spent = Some(cx.apart(cx.scope.granted, |cx| {
                let spell = spell(cx, on)?;
                cx.mentions.push(spell.mention.by(event_object()));
                Some((spell.matched()?, Arc::new(one_sentence_clause(cx, clause)?)))
            })?);
        }
    }
    Some(())
}

fn spell(cx: &mut Context, tree: &tree::Spell) -> Option<Phrase> {
    match tree {
        tree::Spell::Described(spells) => phrase(cx, spells),
        tree::Spell::YourCommander => {
            let commander = Group::Spells(vec![Filter::Commander, Filter::OwnedBy(Group::You)]);
            Some(Phrase { how: How::Bare, ..Phrase::of(Mention::one(commander, Sort::SPELL)) })
        }
    }
}

fn spending(cx: &mut Context, tree: &Spending) -> Option<SpendingRestriction> {
    Some(match tree {
        Spending::Cast(spells) => SpendingRestriction::Cast(spell(cx, spells)?.matched()?),
        Spending::Keyword(name) => SpendingRestriction::Keyword((*name).into()),
        Spending::AlternativeCost(name) => {
            SpendingRestriction::Cast(Group::Spells(vec![Filter::PaidFor((*name).into())]))
        }
        Spending::CostsX => SpendingRestriction::CostsX,
        Spending::Activate(sources) => {
            SpendingRestriction::Activate(cx.optional(sources, matched)?.unwrap_or_else(anything))
        }
    })
}
