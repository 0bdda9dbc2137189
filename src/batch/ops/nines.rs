//! Solving 9×9 sudokus that are in memory, without reading or writing any text.

use std::sync::Mutex;

use crate::batch::driver::chunks::Chunk;
use crate::batch::driver::items::Item;
use crate::batch::driver::kernel::Kernel;
use crate::batch::driver::run::Run;
use crate::batch::driver::supervisor::locked;
use crate::batch::options::Batch;
use crate::parse::Nines;
use crate::puzzle::{Nine, Result, Status};

/// It stands in for what is no grid, since the kernel gives it up at once.
const CLASHING: Nine = [1; 81];

/// Solves classic 9×9 sudokus, given as their values in reading order with 0 for a blank. Each becomes
/// its smallest solution, or else all 0. One with a value above 9 has [`Status::Error`]. The batch gives
/// the threads and the time limit.
///
/// # Errors
/// When the batch is cancelled.
pub fn solve_nines(batch: &Batch, grids: &mut [[u8; 81]]) -> Result<Vec<Status>> {
    let batch = &Batch { solving: Default::default(), convert: false, ..batch.clone() };
    let run = Run::new(batch, &[], &mut drop)?;
    let length = Nines::chunk_after(grids.len() as u64);
    let parts: Vec<_> = grids.chunks_mut(length).map(Mutex::new).collect();
    let statuses = run.supervisor.map(parts.len(), |number| {
        run.supervisor.go_on().map_or(Vec::new(), |()| solve(&run, &mut locked(&parts[number])))
    });
    run.unless_cancelled().map(|()| statuses.concat())
}

fn solve(run: &Run, grids: &mut [Nine]) -> Vec<Status> {
    let is_grid = |grid: &Nine| grid.iter().fold(0, |highest, &value| value.max(highest)) <= 9;
    let admitted = grids.iter().map(|grid| if is_grid(grid) { *grid } else { CLASHING });
    let nines = Nines { grids: admitted.collect(), ..Nines::default() };
    let mut kernel = Kernel::solve(&Chunk::of(vec![(0, Item::Plain(nines))]), run);
    let each = |grid: &mut Nine| {
        if let Some(found) = kernel.take_solved() {
            *grid = found.solution;
            return if found.solutions > 1 { Status::Multiple } else { Status::Solved };
        }
        let answer = kernel.answer(if is_grid(grid) { grid } else { &CLASHING }, run.batch);
        let answer = answer.filter(|_| is_grid(grid));
        let status = answer.as_ref().map_or(Status::Error, |answer| answer.status());
        let solution = answer.as_ref().and_then(|answer| answer.sudokus().first()?.as_nine());
        *grid = solution.copied().filter(|_| status.has_solution()).unwrap_or([0; 81]);
        status
    };
    grids.iter_mut().map(each).collect()
}
