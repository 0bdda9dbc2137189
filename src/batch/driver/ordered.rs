//! Work on many threads whose results come out in order, in bounded memory.
//!
//! One thread produces jobs, several work on them, and the caller's consumes what they emit. Each
//! job has a short channel of its own, and the consumer drains those in the order of the jobs.

use std::sync::mpsc::{self, SyncSender};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::supervisor::{Supervisor, locked};
use crate::puzzle::{Result, Stopped};

/// Takes a job and the bytes that it will occupy until it has been consumed.
pub type Submit<'a, Job> = &'a mut dyn FnMut(Job, usize) -> Result<(), Stopped>;
pub type Emit<'a, Piece> = &'a mut dyn FnMut(Piece) -> Result<(), Stopped>;

/// The bytes of jobs that may wait for a slow one.
const WINDOW: usize = 24 << 20;
/// The pieces that a job may emit before its turn.
pub const PIECES_AHEAD: usize = 4;

#[derive(Default)]
struct Window {
    /// The number of jobs, and their bytes.
    load: Mutex<(usize, usize)>,
    relieved: Condvar,
}

impl Window {
    /// However large the jobs, each thread may have one.
    fn enter(&self, bytes: usize, threads: usize) {
        let is_full = |load: &mut (usize, usize)| load.0 >= threads && load.1 + bytes > WINDOW;
        let load = self.relieved.wait_while(locked(&self.load), is_full);
        let mut load = load.unwrap_or_else(PoisonError::into_inner);
        *load = (load.0 + 1, load.1 + bytes);
    }

    fn leave(&self, bytes: usize) {
        let mut load = locked(&self.load);
        *load = (load.0 - 1, load.1 - bytes);
        self.relieved.notify_one();
    }
}

/// glibc gives each job's buffers back to the system, and faults them in again for the next, until
/// it has seen a larger block freed (`M_MMAP_THRESHOLD` in mallopt(3)). On easy sudokus those faults
/// take as long as the solving.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}

/// The first error of `consume` or `produce` ends the run.
pub fn run<Job: Send, Piece: Send>(
    supervisor: &Supervisor,
    produce: &(dyn Fn(Submit<Job>) -> Result<()> + Sync),
    work: &(dyn Fn(Job, Emit<Piece>) + Sync),
    consume: &mut dyn FnMut(Piece) -> Result<()>,
) -> Result<()> {
    keep_freed_memory();
    let mut consumed = Ok(());
    let mut take = |piece| {
        supervisor.go_on()?;
        consumed = consume(piece).inspect_err(|_| supervisor.stop());
        supervisor.go_on()
    };
    if supervisor.threads == 1 {
        let produced = produce(&mut |job, _| {
            work(job, &mut take);
            supervisor.go_on()
        });
        return consumed.and(produced);
    }
    let window = Window::default();
    let (to_workers, jobs) = mpsc::channel::<(Job, SyncSender<Piece>)>();
    let (to_consumer, turns) = mpsc::channel();
    let jobs = Mutex::new(jobs);
    let worker = || {
        while let Some((job, pieces)) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
            if supervisor.go_on().is_ok() {
                work(job, &mut |piece| pieces.send(piece).map_err(|_| Stopped));
            }
        }
    };
    let produced = thread::scope(|scope| {
        // Where the system refuses more threads, those that it gave do the work.
        thread::Builder::new().spawn_scoped(scope, worker)?;
        let (window, mut workers) = (&window, 1);
        let producer = thread::Builder::new().spawn_scoped(scope, move || {
            produce(&mut |job, bytes| {
                window.enter(bytes, supervisor.threads);
                let (pieces, turn) = mpsc::sync_channel(PIECES_AHEAD);
                to_workers.send((job, pieces)).map_err(|_| Stopped)?;
                to_consumer.send((turn, bytes)).map_err(|_| Stopped)?;
                if workers < supervisor.threads {
                    workers += 1;
                    thread::Builder::new().spawn_scoped(scope, worker).ok();
                }
                supervisor.go_on()
            })
        })?;
        for (turn, bytes) in turns {
            turn.into_iter().try_for_each(&mut take).ok();
            window.leave(bytes);
        }
        producer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    consumed.and(produced)
}
