//! `rummage save`.

use std::path::{Path, PathBuf};

use rummage_engine::Save;
use rummage_rules::{Contents, PlayerId};
use serde::Serialize;

use crate::output::{Failure, Outcome, Verdict, json, say};
use crate::{Options, on_a_deep_stack};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Say what a save holds, at its last checkpoint
    Show { file: PathBuf },
}

#[derive(Serialize)]
struct Row {
    whole: bool,
    #[serde(flatten)]
    contents: Contents,
    players: Vec<String>,
    dropped: Vec<String>,
}

pub fn run(options: &Options, Command::Show { file }: Command) -> Outcome {
    let row = on_a_deep_stack(|| read(&file))?;
    if options.json { json(&row) } else { describe(&row).into_iter().try_for_each(say) }?;
    Ok(Verdict::Done)
}

fn read(file: &Path) -> Result<Row, Failure> {
    let save = Save::open(file).map_err(Failure::new)?;
    let (game, dropped) = save.last_checkpoint().map_err(|cause| Failure::in_file(file, cause))?;
    let players = game.seat_ids().map(|seat| game.seen_by(None, None).name(seat).to_owned()).collect();
    Ok(Row { whole: dropped.is_empty(), contents: game.contents(), players, dropped })
}

fn describe(Row { contents, players, dropped, .. }: &Row) -> Vec<String> {
    let Contents { turn, life, hand, battlefield, stack, monarch, initiative, dungeons, effects, delayed } = contents;
    let mut lines = vec![format!("Turn {turn}")];
    for (seat, name) in players.iter().enumerate() {
        let is = |holder: &Option<PlayerId>| holder.is_some_and(|player| player.index() == seat);
        let mut facts = vec![format!("{} life", life[seat]), format!("{} in hand", hand[seat])];
        facts.extend(is(monarch).then(|| "the monarch".to_owned()));
        facts.extend(is(initiative).then(|| "has the initiative".to_owned()));
        facts.extend(dungeons[seat].map(|dungeon| format!("in {dungeon}")));
        lines.push(format!("  {name}: {}", facts.join(", ")));
    }
    lines.push(format!("Permanents: {battlefield}. On the stack: {stack}."));
    lines.push(format!("Continuous effects: {effects}. Delayed triggers: {delayed}."));
    lines.push(match &dropped[..] {
        [] => "The save opens whole.".to_owned(),
        dropped => format!("Dropped in opening: {}.", dropped.join("; ")),
    });
    lines
}
