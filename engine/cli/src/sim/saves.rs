//! `sim --save` and `sim --resume`.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use rummage_catalog::write_atomically;
use rummage_engine::{Save, Table};

use super::report::Row;
use super::{Command, Series};
use crate::output::{Failure, Outcome, Verdict};
use crate::{Options, on_a_deep_stack};

/// Plays the first game as far as the save. The series then plays it from its beginning, and it goes the same way.
pub(super) fn save(series: &Series, file: &Path, decisions: u64) -> Result<(), Failure> {
    on_a_deep_stack(|| {
        let seed = series.seed(0);
        let game = series.game(seed).map_err(Failure::new)?;
        let mut table = Table::of_bots(game, series.rules(), &series.levels, seed, Instant::now());
        table.play_until(decisions);
        let bytes = if table.has_failed() { table.report() } else { table.save(&format!("Seed {seed}")) };
        bytes.and_then(|bytes| write_atomically(file, &bytes)).map_err(|cause| Failure::in_file(file, cause))
    })
}

pub(super) fn resume(options: &Options, command: &Command, file: &Path) -> Outcome {
    on_a_deep_stack(|| {
        let save = Save::open(file).map_err(Failure::new)?;
        let table = Table::resume(save, Instant::now()).map_err(|cause| Failure::in_file(file, cause))?;
        if let Some(resume_notice) = table.resume_notice() {
            let _ = writeln!(io::stderr(), "note: {}: {resume_notice}", file.display());
        }
        let seen = table.game().seen_by(None, None);
        let names: Vec<String> = table.game().seat_ids().map(|seat| seen.name(seat).to_owned()).collect();
        let (seed, variant) = (table.bots_seed(), table.rules().variant);
        let playout = table.play_out(command.watch());
        Row::new(seed, variant, &playout, command.log.then_some(&names)).print(options, &names)?;
        Ok(if playout.fault.is_some() { Verdict::No } else { Verdict::Done })
    })
}
