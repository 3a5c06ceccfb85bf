//! `cards`: installs card data, and shows how it compiles.

use std::path::{Path, PathBuf};

use rummage_catalog::{Catalog, Entry, InstallError, Progress, UnknownCards, data_folder};
use rummage_model::{Card, Face, english};
use serde::Serialize;

use crate::output::{json, say, with_bar};
use crate::{Failure, Options, Outcome, Verdict, coverage, game_tests, overrides};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Download every card from Scryfall
    Update,
    /// Install the cards of a Scryfall or MTGJSON file
    Import { file: PathBuf },
    /// Show a card's text, compiled abilities and unread lines
    Show {
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// List every card, and whether it is automatic
    List,
    /// List the automatic cards whose English does not compile back to the same abilities
    Audit,
    /// Show the share of cards that is automatic, and the unread phrases that block the most-played cards
    Coverage {
        /// How many phrases to show
        #[arg(long, default_value_t = 40, value_name = "N")]
        top: usize,
    },
    /// Show how each line of these cards is read, with its hash; with no name, check every override
    Overrides {
        #[arg(value_name = "NAME")]
        names: Vec<String>,
        /// Show each line's abilities in RON too
        #[arg(long)]
        model: bool,
    },
    /// Show how any rules text is read
    Read {
        /// A text box, with ~ for the card's name
        #[arg(required = true, value_name = "TEXT")]
        texts: Vec<String>,
        /// Read it as the text of this card
        #[arg(long = "as", value_name = "NAME", conflicts_with = "types")]
        card: Option<String>,
        /// Read it as the text of a card with this type line
        #[arg(long, default_value = "Creature")]
        types: String,
    },
    /// Play files of game tests, or folders of them
    Test {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
}

type Download<'a> = &'a dyn Fn(&Path, &Progress) -> Result<Catalog, Failure>;

pub(crate) fn run(options: &Options, command: Command, download: Download) -> Outcome {
    match command {
        Command::Update => install(options, "Downloading cards", download),
        Command::Import { file } => install(options, "Importing cards", &|home, progress| {
            Catalog::install_file(home, &file, progress).map_err(|error| match error {
                InstallError::File(cause) => Failure::in_file(&file, cause),
                InstallError::Store(cause) => Failure::new(cause),
            })
        }),
        Command::Show { name } => show(options, &name.join(" ")),
        Command::List => list(options),
        Command::Audit => return crate::audit::run(options),
        Command::Coverage { top } => coverage::run(options, top),
        Command::Overrides { names, model } => return overrides::run(options, &names, model),
        Command::Read { texts, card, types } => return overrides::read(options, &texts, card.as_deref(), &types),
        Command::Test { paths } => return game_tests::run(options, &paths),
    }?;
    Ok(Verdict::Done)
}

fn install(options: &Options, label: &'static str, work: Download) -> Result<(), Failure> {
    let home = data_folder().map_err(Failure::new)?;
    let cards = with_bar(label, |progress| work(&home, progress))?.installed();
    if options.json {
        json(&serde_json::json!({ "cards": cards }))
    } else {
        say(format_args!("Installed {cards} cards in {}", home.display()))
    }
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    automatic: bool,
    r#override: bool,
    unread: Vec<&'a str>,
    abilities: String,
    text: String,
}

fn print_row(card: &Card) -> Result<(), Failure> {
    let abilities: Result<Vec<_>, _> = card.faces().map(|face| ron::to_string(&face.abilities)).collect();
    json(&Row {
        name: &card.name,
        automatic: card.is_automatic(),
        r#override: card.overridden,
        unread: card.faces().flat_map(|face| &face.unread).map(|line| line.text.as_str()).collect(),
        abilities: abilities.map_err(Failure::new)?.join("\n//\n"),
        text: card.faces().map(|face| english::face(face)).collect::<Vec<_>>().join("\n//\n"),
    })
}

pub(crate) fn status(card: &Card) -> &'static str {
    if card.is_automatic() { "automatic" } else { "assisted" }
}

fn list(options: &Options) -> Result<(), Failure> {
    options.catalog()?.entries().iter().map(Entry::card).try_for_each(|card| match options.json {
        true => print_row(card),
        false => say(format_args!("{:9}  {}", status(card), card.name)),
    })
}

pub(crate) fn find<'a>(catalog: &'a Catalog, name: &str) -> Result<&'a Entry, Failure> {
    catalog.find(name).ok_or_else(|| {
        let unknown = UnknownCards { names: vec![name.to_owned()], needs_cards: catalog.installed() == 0 };
        match &catalog.close_matches(name)[..] {
            [] => Failure::new(unknown),
            names => Failure::new(format_args!("{unknown}\nDid you mean {}?", names.join(" or "))),
        }
    })
}

fn show(options: &Options, name: &str) -> Result<(), Failure> {
    let card = find(&options.catalog()?, name)?.card().clone();
    if options.json {
        return print_row(&card);
    }
    card.faces().try_for_each(|face| show_face(face))?;
    say(format_args!("This card is {}{}.", status(&card), if card.overridden { ", with an override" } else { "" }))
}

fn show_face(face: &Face) -> Result<(), Failure> {
    say(format!("{} {}", face.name, face.cost.clone().unwrap_or_default()).trim_end())?;
    let stats = face.power.zip(face.toughness).map(|(power, toughness)| format!(" {power}/{toughness}"));
    let counters = face.loyalty.or(face.defense).map(|number| format!(" [{number}]"));
    say(format_args!("{}{}", face.types, stats.or(counters).unwrap_or_default()))?;
    let abilities: Result<Vec<_>, _> = face.abilities.iter().map(ron::to_string).collect();
    let unread: Vec<&str> = face.unread.iter().map(|line| line.text.as_str()).collect();
    let sections = [
        ("Oracle text", face.oracle_text.clone().unwrap_or_default()),
        ("Read as", english::face(face)),
        ("Abilities", abilities.map_err(Failure::new)?.join("\n")),
        ("Unread", unread.join("\n")),
    ];
    for (title, text) in sections.iter().filter(|(_, text)| !text.is_empty()) {
        say(format_args!("{title}:\n  {}", text.replace('\n', "\n  ")))?;
    }
    say("")
}
