//! Every card that a deck can hold, ready to be searched.

use std::collections::HashSet;

use rummage_engine::catalog::{Catalog, Entry, Legality};
use rummage_engine::model::{CardType, Colors, ManaCost};

use super::query::{Query, Trait};

const SIMILAR: usize = 24;

pub struct Index {
    pub catalog: Catalog,
    /// The most played first.
    rows: Vec<Row>,
}

/// Its words are in lower case.
struct Row {
    entry: usize,
    name: String,
    types: String,
    text: String,
    colors: Colors,
    mana_value: u32,
    power: Option<u32>,
    toughness: Option<u32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Order {
    #[default]
    Popularity,
    Name,
    ManaValue,
    Type,
}

#[derive(Clone, Default, PartialEq)]
pub struct Search {
    pub typed: String,
    pub within: Option<Colors>,
    pub automatic: bool,
    pub order: Order,
    /// In place of what is typed: automatic cards that do a job like this one's.
    pub like: Option<String>,
}

/// Both faces' rules text in lower case, with `~` for the card's name.
pub fn text_of(entry: &Entry) -> String {
    let faces: Vec<String> = match entry.printed() {
        Some(printed) => printed.faces.iter().map(|face| face.text.replace(&face.name, "~")).collect(),
        None => entry.card().faces().flat_map(|face| face.text_lines()).map(|line| line.text).collect(),
    };
    faces.join("\n").to_lowercase()
}

impl Row {
    /// Compiles nothing.
    fn new(place: usize, entry: &Entry) -> Row {
        let (types, colors, cost, [power, toughness]) =
            match entry.printed().and_then(|it| Some((it, it.faces.first()?))) {
                Some((printed, front)) => {
                    let types: Vec<&str> = printed.faces.iter().map(|face| face.type_line.as_str()).collect();
                    let stats =
                        [&front.power, &front.toughness].map(|stat| stat.as_ref().map(|it| it.parse().unwrap_or(0)));
                    (types.join(" // "), front.colors, front.mana_cost.parse().ok(), stats)
                }
                None => {
                    let front = &entry.card().front;
                    let stats =
                        [front.power, front.toughness].map(|stat| stat.map(|it| it.base().max(0).unsigned_abs()));
                    (front.types.to_string(), front.colors, front.cost.clone(), stats)
                }
            };
        let (name, types) = (entry.name().to_lowercase(), types.to_lowercase());
        let mana_value = cost.as_ref().map_or(0, ManaCost::mana_value);
        Row { entry: place, name, types, text: text_of(entry), colors, mana_value, power, toughness }
    }

    /// CR 903.3
    fn can_lead(&self) -> bool {
        let front = self.types.split(" // ").next().unwrap_or_default();
        let body = front.contains("creature") || front.contains("background") || self.power.is_some();
        front.contains("legendary") && body || self.text.contains("can be your commander")
    }

    fn words(&self) -> HashSet<&str> {
        self.text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() > 2).collect()
    }
}

impl Index {
    pub fn new(catalog: Catalog) -> Index {
        let playable = |(_, entry): &(usize, &Entry)| {
            entry.facts().commander().is_none_or(|it| it == Legality::Legal) && !entry.facts().meld_result
        };
        let entries = catalog.entries();
        let mut rows: Vec<Row> = entries.iter().enumerate().filter(playable).map(|(at, it)| Row::new(at, it)).collect();
        rows.sort_by_key(|row| entries[row.entry].facts().edhrec_rank.unwrap_or(u32::MAX));
        Index { catalog, rows }
    }

    fn entry(&self, row: &Row) -> &Entry {
        &self.catalog.entries()[row.entry]
    }

    /// Places in the catalog's entries. Asking what is automatic compiles cards, which is slow the first time.
    pub fn find(&self, search: &Search) -> Result<Vec<usize>, String> {
        let within = |row: &&Row| search.within.is_none_or(|it| self.entry(row).identity().difference(it).is_empty());
        let automatic = |row: &&Row| self.entry(row).card().is_automatic();
        let rows = self.rows.iter().filter(within);
        let mut found: Vec<&Row> = match search.like.as_ref().and_then(|name| self.catalog.find(name)) {
            Some(model) => self.by_likeness(model, rows).into_iter().filter(automatic).take(SIMILAR).collect(),
            None => {
                let query = Query::parse(&search.typed)?;
                rows.filter(|row| self.matches(row, &query) && (!search.automatic || automatic(row))).collect()
            }
        };
        match search.order {
            Order::Popularity => {}
            Order::Name => found.sort_by_key(|row| row.entry),
            Order::ManaValue => found.sort_by_key(|row| row.mana_value),
            Order::Type => found.sort_by_key(|row| &row.types),
        }
        Ok(found.into_iter().map(|row| row.entry).collect())
    }

    /// By the share of words that the texts have in common, less a little for each step of mana value.
    fn by_likeness<'a>(&self, model: &Entry, rows: impl Iterator<Item = &'a Row>) -> Vec<&'a Row> {
        let (is_land, model) = (model.types().is(CardType::Land), Row::new(0, model));
        let words = model.words();
        let scored = rows.filter(|row| row.name != model.name && row.types.contains("land") == is_land).map(|row| {
            let theirs = row.words();
            let share = theirs.intersection(&words).count() as f32 / theirs.union(&words).count().max(1) as f32;
            (share - 0.03 * row.mana_value.abs_diff(model.mana_value) as f32, row)
        });
        let mut scored: Vec<_> = scored.filter(|(score, _)| *score > 0.0).collect();
        scored.sort_by(|one, other| other.0.total_cmp(&one.0));
        scored.into_iter().map(|(_, row)| row).collect()
    }

    fn matches(&self, row: &Row, query: &Query) -> bool {
        match query {
            Query::All(all) => all.iter().all(|query| self.matches(row, query)),
            Query::Any(any) => any.iter().any(|query| self.matches(row, query)),
            Query::Not(query) => !self.matches(row, query),
            Query::Name(words) => row.name.contains(words),
            Query::Type(words) => row.types.contains(words),
            Query::Text(words) => row.text.contains(words),
            Query::Colors(sign, colors) => sign.of_colors(row.colors, *colors),
            Query::Identity(sign, colors) => sign.of_colors(self.entry(row).identity(), *colors),
            Query::ManaValue(sign, number) => sign.of_numbers(Some(row.mana_value), *number),
            Query::Power(sign, number) => sign.of_numbers(row.power, *number),
            Query::Toughness(sign, number) => sign.of_numbers(row.toughness, *number),
            Query::Is(Trait::Commander) => row.can_lead(),
            Query::Is(Trait::Automatic) => self.entry(row).card().is_automatic(),
            Query::Is(Trait::GameChanger) => self.entry(row).facts().game_changer,
            Query::Is(Trait::Multicolor) => row.colors.iter().count() > 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(typed: &str) -> Result<Vec<String>, String> {
        let index = Index::new(Catalog::starter());
        let places = index.find(&Search { typed: typed.into(), ..Search::default() })?;
        Ok(places.into_iter().map(|place| index.catalog.entries()[place].name().to_owned()).collect())
    }

    #[test]
    fn terms_narrow_and_or_widens() {
        assert_eq!(found("is:commander c=gw mv<3").unwrap(), ["Emmara, Soul of the Accord"]);
        assert_eq!(found("\"sol ring\" or (t:basic id:r -t:snow)").unwrap(), ["Mountain", "Sol Ring"]);
        assert_eq!(found("atarka pow>=6 o:\"double strike\" c:m").unwrap(), ["Atarka, World Render"]);
        assert!(found("sol ring -c:c").unwrap().is_empty());
    }

    #[test]
    fn a_broken_search_says_where() {
        for (typed, place) in [("elf (t:a", 5), ("elf)", 4), ("a o:\"b", 5), ("a mv>x", 3), ("a or", 3), ("a zz:b", 3)]
        {
            assert!(found(typed).unwrap_err().starts_with(&format!("At letter {place}:")), "{typed}");
        }
    }
}
