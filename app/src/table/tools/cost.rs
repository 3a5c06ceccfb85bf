//! A mana cost that the player types: to cast a card for, or to pay by hand.

use egui::Ui;
use rummage_engine::model::{ManaCost, ManaSymbol};
use rummage_engine::rules::Tool;

use super::{group, tool};
use crate::table::scene::Scene;
use crate::ui::widgets::{self, Chip};

const FIELD: f32 = 80.0;

/// With chips that change its generic mana.
pub fn field(ui: &mut Ui, typed: &mut String, name: &str) {
    widgets::text_field(ui, typed, name, "2WU", FIELD);
    for (label, change) in [("{1} less", -1), ("{1} more", 1)] {
        if let (true, Some(cost)) = (Chip::new(label).clickable().show(ui).clicked(), parse_cost(typed)) {
            *typed = bare(&with_generic(&cost, change));
        }
    }
}

/// The tool that pays mana as a spell does.
pub fn pay(ui: &mut Ui, scene: &mut Scene, typed: &mut String) {
    group(ui, "Pay", |ui| {
        widgets::text_field(ui, typed, "Mana to pay", "2WU", FIELD);
        match parse_cost(typed).filter(|cost| cost.x_count() == 0) {
            Some(cost) if cost.0.is_empty() => {}
            Some(cost) => tool(ui, scene, &format!("Pay {cost}"), Tool::PayMana(cost)),
            None => _ = ui.colored_label(scene.palette.warning, "Type mana, with a number for X."),
        }
    });
}

/// The first run of mana symbols in a text, as it would be typed.
pub fn first_in(text: &str) -> Option<String> {
    let runs = text.split(|letter: char| letter.is_whitespace() || ",.:;—".contains(letter));
    runs.filter(|run| run.starts_with('{')).find_map(parse_cost).as_ref().map(bare)
}

/// A cost as it is typed: braces only where a symbol needs them.
pub fn bare(cost: &ManaCost) -> String {
    let symbols = cost.symbols().map(|symbol| symbol.to_string());
    symbols.map(|symbol| if symbol.contains('/') { symbol } else { symbol.replace(['{', '}'], "") }).collect()
}

/// Reads `2WU`, `{2}{W}{U}` or `1{W/U}`.
pub fn parse_cost(typed: &str) -> Option<ManaCost> {
    let typed = typed.replace(' ', "").to_uppercase();
    let mut rest = typed.as_str();
    let mut cost = ManaCost::default();
    while let Some(first) = rest.chars().next() {
        let (symbol, after) = match first {
            '{' => rest[1..].split_once('}')?,
            '0'..='9' => rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len())),
            _ => rest.split_at(first.len_utf8()),
        };
        cost.0.push(ManaSymbol::parse(symbol)?);
        rest = after;
    }
    Some(cost)
}

fn with_generic(cost: &ManaCost, change: i32) -> ManaCost {
    let amount = |symbol| if let ManaSymbol::Generic(amount) = symbol { Some(amount) } else { None };
    let generic = cost.symbols().filter_map(amount).fold(0, u32::saturating_add).saturating_add_signed(change);
    let others = cost.symbols().filter(|symbol| amount(*symbol).is_none());
    ManaCost((generic > 0).then_some(ManaSymbol::Generic(generic)).into_iter().chain(others).collect())
}

#[cfg(test)]
mod tests {
    use super::parse_cost;

    #[test]
    fn a_cost_is_read_with_or_without_braces() {
        let read = |typed| parse_cost(typed).map(|cost| cost.to_string());
        assert_eq!(read("10 wu").as_deref(), Some("{10}{W}{U}"));
        assert_eq!(read("1{W/U}{G}").as_deref(), Some("{1}{W/U}{G}"));
        for bad in ["2{W", "two", "é", "99999999999"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }
}
