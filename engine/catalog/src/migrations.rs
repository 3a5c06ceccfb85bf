//! Reads the installed cards of earlier versions.

use rummage_model::{PrintedCard, Word};
use serde::Deserialize;

use crate::facts::Record;
use crate::{Edition, Facts, Images, Legality};

#[derive(Deserialize)]
struct FactsOfVersion1 {
    legalities: Vec<(Word, Legality)>,
    game_changer: bool,
    edhrec_rank: Option<u32>,
    scryfall_id: Option<String>,
    oracle_id: Option<String>,
    set: Option<String>,
    number: Option<String>,
    images: Vec<Images>,
    other_names: Vec<String>,
    meld_result: bool,
}

/// Version 1 has no [`Edition`].
pub(crate) fn from_version_1(body: &[u8]) -> postcard::Result<Vec<Record>> {
    let cards: Vec<(PrintedCard, FactsOfVersion1)> = postcard::from_bytes(body)?;
    let records = cards.into_iter().map(|(printed, facts)| Record {
        printed,
        facts: Facts {
            legalities: facts.legalities,
            game_changer: facts.game_changer,
            edhrec_rank: facts.edhrec_rank,
            scryfall_id: facts.scryfall_id,
            oracle_id: facts.oracle_id,
            set: facts.set,
            number: facts.number,
            images: facts.images,
            other_names: facts.other_names,
            meld_result: facts.meld_result,
            edition: Edition::default(),
        },
    });
    Ok(records.collect())
}
