//! The real cards. A test that reads them is ignored unless `cfg(shared)` is set.

use std::io::Read;
use std::sync::LazyLock;

use rummage_model::{Color, Colors, Layout, PrintedCard, PrintedFace};
use serde_json::Value;

const PATH: &str = concat!(env!("RUMMAGE_SHARED"), "/cards/oracle-cards.json.gz");

/// The cards that are legal or banned in Commander.
pub fn cards() -> &'static [PrintedCard] {
    static READ: LazyLock<Vec<PrintedCard>> = LazyLock::new(|| {
        let mut json = String::new();
        flate2::read::GzDecoder::new(std::fs::File::open(PATH).unwrap()).read_to_string(&mut json).unwrap();
        let rows: Vec<Value> = serde_json::from_str(&json).unwrap();
        let is_played = |row: &&Value| matches!(row["legalities"]["commander"].as_str(), Some("legal" | "banned"));
        rows.iter().filter(is_played).map(card).collect()
    });
    &READ
}

fn card(row: &Value) -> PrintedCard {
    let layout = match row["layout"].as_str().unwrap() {
        "split" => Layout::Split,
        "flip" => Layout::Flip,
        "transform" => Layout::Transform,
        "modal_dfc" => Layout::ModalDoubleFaced,
        "meld" => Layout::Meld,
        "adventure" => Layout::Adventure,
        "prepare" => Layout::Prepare,
        _ => Layout::Normal,
    };
    let faces = row["card_faces"].as_array().map_or_else(|| vec![face(row)], |faces| faces.iter().map(face).collect());
    let (name, identity) = (row["name"].as_str().unwrap().into(), colors(&row["color_identity"]));
    PrintedCard { name, layout, faces, identity, ..PrintedCard::default() }
}

fn face(row: &Value) -> PrintedFace {
    let text = |key: &str| row[key].as_str().map(str::to_owned);
    PrintedFace {
        name: text("name").unwrap(),
        mana_cost: text("mana_cost").unwrap_or_default(),
        colors: colors(&row["colors"]),
        type_line: text("type_line").unwrap_or_default(),
        text: text("oracle_text").unwrap_or_default(),
        power: text("power"),
        toughness: text("toughness"),
        loyalty: text("loyalty"),
        defense: text("defense"),
    }
}

fn colors(letters: &Value) -> Colors {
    let letters = letters.as_array().into_iter().flatten();
    letters.filter_map(|letter| Color::from_letter(letter.as_str()?.chars().next()?)).collect()
}

/// A long test takes every `sample`th card, or each with `RUMMAGE_FULL` set.
pub fn stride(sample: usize) -> usize {
    if std::env::var_os("RUMMAGE_FULL").is_some() { 1 } else { sample }
}
