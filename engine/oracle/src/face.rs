//! Puts a face's lines together. Lines that depend on each other are read together or not at all.

use std::sync::Arc;

use rummage_model::*;

use crate::bands;
use crate::bind::Link;
use crate::line::{self, Reading};
use crate::lower::make;
use crate::source::Source;
use crate::syntax::paragraph::{self, Paragraph};

/// A line whose model nests deeper than this is unread, since a save that held it could not be read.
const MAX_NESTING: usize = 32;

pub struct Line {
    pub paragraph: Paragraph,
    /// What it means, or else the words that the grammar did not get past.
    pub reading: Result<Reading, String>,
}

impl Line {
    /// Makes it unread on account of another line.
    pub fn give_up(&mut self) {
        if self.reading.is_ok() {
            self.reading = Err(String::new());
        }
    }

    fn survey(&mut self) {
        let Ok(reading) = &mut self.reading else { return };
        reading.survey = Survey::of(&mut reading.abilities, MAX_NESTING);
        if reading.survey.is_too_deep {
            self.give_up();
        }
    }

    fn gives(&self, link: Link) -> bool {
        self.reading.as_ref().is_ok_and(|reading| reading.gives.contains(&link))
    }
}

/// What these lines give to each other.
pub fn given(lines: &[Line]) -> Vec<Link> {
    lines.iter().filter_map(|line| line.reading.as_ref().ok()).flat_map(|reading| reading.gives.clone()).collect()
}

/// Reads each line with what those above it give. One that can't be read so is tried with what all of them give.
fn read_each(source: &Source, text: &str) -> Vec<Line> {
    let read =
        |paragraph: &Paragraph, given: &[Link]| line::read(source, &paragraph.rules.replace(['[', ']'], ""), given);
    let mut lines: Vec<Line> = Vec::new();
    for paragraph in paragraph::paragraphs(text, &source.glossary) {
        let above = given(&lines);
        let mut line = Line { reading: read(&paragraph, &above), paragraph };
        // "Destroyed this way" is about the line before, unless a cost did it.
        let lacks_cost =
            |reading: &Reading| reading.needs.iter().any(|link| matches!(link, Link::Paid(_)) && !above.contains(link));
        if line.reading.as_ref().ok().is_none_or(lacks_cost) && source.is_spell() {
            join_spell(source, &mut lines, &mut line, &above);
        }
        lines.push(line);
    }
    let all = given(&lines);
    for at in 0..lines.len() {
        // Another activated ability makes no line easier to read.
        if lines[at].reading.is_err() && given(&lines[at..]).iter().any(|link| *link != Link::Activated) {
            lines[at].reading = read(&lines[at].paragraph, &all);
        }
    }
    lines
}

pub fn lines(source: &Source, text: &str) -> Vec<Line> {
    let mut lines = read_each(source, text);
    bands::apply(source, &mut lines);
    complete_spell(source, &mut lines);
    back_up(&mut lines);
    lines.iter_mut().for_each(Line::survey);
    loop {
        let unread = lines.iter().filter(|line| line.reading.is_err()).count();
        unlink(source, &mut lines);
        if lines.iter().filter(|line| line.reading.is_err()).count() == unread {
            return lines;
        }
    }
}

/// A spell's line may lean on those before it: "Threshold — It deals 5 damage instead if ...".
fn join_spell(source: &Source, before: &mut [Line], line: &mut Line, given: &[Link]) {
    let is_plain = |reading: &Reading| {
        !reading.overridden
            && matches!(
                reading.abilities[..],
                [Ability { keyword: None, kind: AbilityKind::Spell(Body::Plain(_)), .. }]
            )
    };
    let plain = before.iter().rev().take_while(|it| it.reading.as_ref().is_ok_and(is_plain)).count();
    for first in (before.len() - plain..before.len()).rev() {
        let paragraphs = before[first..].iter().chain([&*line]).map(|it| &it.paragraph);
        let (rules, printed): (Vec<&str>, Vec<&str>) = paragraphs.map(|it| (&*it.rules, &*it.printed)).unzip();
        let paragraph = Paragraph { printed: printed.join("\n"), rules: rules.join(" ") };
        if let Ok(reading) = line::read(source, &paragraph.rules, given) {
            *line = Line { paragraph, reading: Ok(reading) };
            before[first..].fill_with(|| Line {
                paragraph: Paragraph { printed: String::new(), rules: String::new() },
                reading: Ok(Reading::default()),
            });
            return;
        }
    }
}

/// Backup grants the abilities that are printed below it (CR 702.165a).
fn back_up(lines: &mut [Line]) {
    let Some(at) = lines.iter().position(|line| line.gives(Link::Cost("backup".into()))) else { return };
    let below: Option<Vec<_>> = lines[at + 1..].iter().map(|line| line.reading.as_ref().ok()).collect();
    let Some(below) = below else { return lines[at].give_up() };
    let gains: Vec<Change> =
        below.into_iter().flat_map(|reading| reading.abilities.clone()).map(Change::Gain).collect();
    let is_another = make::is(Group::Target(0), make::other_than(Group::This));
    let grant = make::only_if(is_another, make::modify(Group::Target(0), gains, Duration::EndOfTurn));
    for ability in lines[at].reading.iter_mut().flat_map(|reading| &mut reading.abilities) {
        if let AbilityKind::Triggered(triggered) = &mut ability.kind
            && let Body::Plain(clause) = &mut Arc::make_mut(triggered).body
        {
            let clause = Arc::make_mut(clause);
            clause.effect = make::sequence([clause.effect.clone(), grant.clone()]);
        }
    }
}

/// Entwine, overload and cleave change what the spell's own text does.
fn complete_spell(source: &Source, lines: &mut [Line]) {
    for name in ["entwine", "overload", "cleave"] {
        let Some(keyword) = lines.iter().position(|line| line.gives(Link::Cost(name.into()))) else { continue };
        let spells: Vec<usize> =
            (0..lines.len()).filter(|at| lines[*at].reading.as_ref().is_ok_and(Reading::is_spell)).collect();
        let done = match spells[..] {
            [spell] if name == "entwine" => entwine(&mut lines[spell]),
            [_, ..] if name != "entwine" => {
                let rules: Vec<&str> = spells.iter().map(|at| lines[*at].paragraph.rules.as_str()).collect();
                let rules = rules.join(" ");
                reworded(source, name, &rules).and_then(|body| overload(&mut lines[keyword], body))
            }
            _ => None,
        };
        if done.is_none() {
            lines[keyword].give_up();
        }
    }
}

fn only_ability(line: &mut Line) -> Option<&mut AbilityKind> {
    if let [ability] = &mut line.reading.as_mut().ok()?.abilities[..] { Some(&mut ability.kind) } else { None }
}

/// CR 702.42a
fn entwine(spell: &mut Line) -> Option<()> {
    let AbilityKind::Spell(Body::Modal(modal)) = only_ability(spell)? else { return None };
    let all = Count::Exactly(Amount::Is(i32::try_from(modal.modes.len()).ok()?));
    Arc::make_mut(modal).count_if.replace((make::was_paid("entwine"), all)).is_none().then_some(())
}

/// CR 702.96b, 702.148a
fn reworded(source: &Source, keyword: &str, rules: &str) -> Option<Body> {
    let rules = if keyword == "cleave" {
        rules.split(['[', ']']).step_by(2).collect()
    } else {
        rules.replace("Target ", "Each ").replace("target ", "each ")
    };
    match line::read(source, &rules, &[]).ok()?.abilities.pop()?.kind {
        AbilityKind::Spell(body) => Some(body),
        _ => None,
    }
}

fn overload(keyword: &mut Line, body: Body) -> Option<()> {
    let AbilityKind::Casting(casting) = only_ability(keyword)? else { return None };
    let Casting::Alternative(way) = Arc::make_mut(casting) else { return None };
    way.body = Some(body);
    Some(())
}

/// Whether an unread line may be the other end of a link.
fn may_need(rules: &str, link: Link) -> bool {
    match link {
        Link::Color
        | Link::CreatureType
        | Link::LandType
        | Link::CardType
        | Link::Name
        | Link::Number
        | Link::Player
        | Link::ChosenObject => rules.contains("chosen"),
        Link::Word(word) => rules.starts_with('•') && rules.contains(word.as_str()),
        Link::Exiled => rules.contains("exiled with") || rules.contains("he exiled"),
        Link::Cost(name) => rules.contains(name.get(..4).unwrap_or(&name)),
        _ => false,
    }
}

/// Gives up the lines that depend on an unread one, or that an unread one depends on.
fn unlink(source: &Source, lines: &mut [Line]) {
    let has_unread = lines.iter().any(|line| line.reading.is_err());
    for at in 0..lines.len() {
        let Ok(reading) = &lines[at].reading else { continue };
        let is_given = |link: &Link| lines.iter().any(|line| line.gives(*link));
        let is_wanted =
            |link: &Link| lines.iter().any(|line| line.reading.is_err() && may_need(&line.paragraph.rules, *link));
        // A spell with an unread line resolves wholly by hand.
        let is_by_hand = has_unread && source.is_spell() && (reading.is_spell() || changes_spell(reading));
        if is_by_hand || !reading.needs.iter().all(is_given) || reading.gives.iter().any(is_wanted) {
            lines[at].give_up();
        }
    }
}

/// CR 310.12b
fn siege() -> Ability {
    let defeated = Trigger::LosesCounters { what: Group::This, kind: Some(CounterKind::Defense), last: true };
    let cast = make::cast(
        Group::You,
        Group::Remembered(Variable(0)),
        CastingTerms { transformed: true, ..CastingTerms::free() },
    );
    let steps = [make::remember(Variable(0), make::put(Group::This, Destination::Exile)), cast];
    make::trigger_ability(make::triggered(defeated, make::plain(make::sequence(steps))))
}

fn changes_spell(reading: &Reading) -> bool {
    ["overload", "cleave"].iter().any(|name| reading.gives.contains(&Link::Cost((*name).into())))
}

/// The face with its abilities. `unsupported` names what the rules can't do for a card of this shape.
pub fn finish(source: Source, lines: Vec<Line>, unsupported: Option<&str>) -> Face {
    let is_star = |stat: Option<Stat>, link| {
        matches!(stat, Some(Stat::Star(_) | Stat::X)) && !lines.iter().any(|line| line.gives(link))
    };
    let lacks_size = is_star(source.face.power, Link::Power) || is_star(source.face.toughness, Link::Toughness);
    let lacks_loyalty =
        matches!(source.face.loyalty, Some(Stat::Star(_))) || source.face.loyalty == Some(Stat::X) && !source.costs_x();
    let surveys = || lines.iter().flat_map(|line| &line.reading).map(|reading| reading.survey);
    let reads_graveyard_order = surveys().any(|it| it.reads_graveyard_order);
    let recalls_damage = surveys().any(|it| it.recalls_damage);
    let (mut abilities, mut unread) = (Vec::new(), Vec::new());
    for line in lines {
        match line.reading {
            Ok(reading) => abilities.extend(reading.abilities),
            Err(_) => unread.push(UnreadLine {
                reminder: line::reminder(&source, &line.paragraph.rules),
                text: line.paragraph.printed,
            }),
        }
    }
    // A keyword's instruction comes as the spell finishes resolving, but a gift comes first (CR 702.174j).
    abilities.sort_by_key(|ability| match (ability.keyword, &ability.kind) {
        (Some(keyword), AbilityKind::Spell(_)) => {
            if keyword == "gift" {
                -1
            } else {
                1
            }
        }
        _ => 0,
    });
    abilities.extend(source.types().has_subtype("Siege").then(siege));
    let is_unsized = (lacks_size || lacks_loyalty) && unread.is_empty();
    let missing = unsupported.or(is_unsized.then_some("Its power, toughness or loyalty is set by hand."));
    unread.extend(missing.map(|text| UnreadLine { text: text.to_owned(), reminder: None }));
    if source.is_spell() && missing.is_some() {
        abilities.retain(|ability| !matches!(ability.kind, AbilityKind::Spell(_)));
    }
    Face { abilities, unread, reads_graveyard_order, recalls_damage, ..source.face }
}
