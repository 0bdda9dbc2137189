//! The threads, the clock and the progress of a run, as a search sees them.

use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::batch::options::Batch;
use crate::batch::progress::Progress;
use crate::puzzle::{Result, Stopped};
use crate::solve::{Control, CountPart};

/// WebAssembly in a browser has neither, and the standard library panics when asked for the time.
pub const HAS_CLOCK_AND_THREADS: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

const MOST_THREADS: usize = 1024;

/// A thread's panic reaches the caller when the thread is joined, so a lock need not report it.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The threads and the time limit of a run, and whether it has been stopped.
pub struct Supervisor<'a> {
    pub threads: usize,
    pub progress: &'a Progress,
    timeout: Option<Duration>,
    stopped: AtomicBool,
    /// Held by the one job that has helpers, so that threads do not multiply.
    helpers: Mutex<()>,
}

impl<'a> Supervisor<'a> {
    pub fn new(batch: &'a Batch) -> Self {
        let threads = match batch.threads {
            _ if !HAS_CLOCK_AND_THREADS => 1,
            0 => thread::available_parallelism().map_or(1, NonZero::get),
            threads => threads.min(MOST_THREADS),
        };
        let (progress, timeout) = (&*batch.progress, batch.timeout);
        Self { threads, progress, timeout, stopped: false.into(), helpers: Mutex::new(()) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn go_on(&self) -> Result<(), Stopped> {
        let is_stopped = self.stopped.load(Relaxed) || self.progress.cancelled.load(Relaxed);
        if is_stopped { Err(Stopped) } else { Ok(()) }
    }

    /// The surroundings of a puzzle whose time starts now.
    pub fn watch(&self) -> Watch<'_> {
        let deadline = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Watch { supervisor: self, deadline, waits: None }
    }

    /// The results of so many tasks, in order, from all threads if no other job has them.
    pub fn map<T: Send>(&self, tasks: usize, task: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(tasks)));
        let take_tasks = || {
            let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let mine: Vec<_> = numbers.take_while(|&n| n < tasks).map(|n| (n, task(n))).collect();
            locked(&done).extend(mine);
        };
        let lease = self.helpers.try_lock();
        thread::scope(|scope| {
            for _ in 1..if lease.is_ok() { self.threads.min(tasks) } else { 0 } {
                thread::Builder::new().spawn_scoped(scope, take_tasks).ok();
            }
            take_tasks();
        });
        let mut done = done.into_inner().unwrap_or_default();
        done.sort_unstable_by_key(|&(number, _)| number);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

/// The microseconds spent waiting to hand results over, which are no work on a puzzle.
#[derive(Clone, Default)]
pub struct Waits(Arc<AtomicU64>);

impl Waits {
    pub fn during<T>(&self, wait: impl FnOnce() -> T) -> T {
        let (started, result) = (HAS_CLOCK_AND_THREADS.then(Instant::now), wait());
        self.0.fetch_add(started.map_or(0, |it| it.elapsed().as_micros() as u64), Relaxed);
        result
    }
}

pub struct Watch<'a> {
    supervisor: &'a Supervisor<'a>,
    deadline: Option<Instant>,
    waits: Option<Waits>,
}

impl Watch<'_> {
    /// The same watch, whose clock stands still during the waits from now on.
    pub fn apart_from(self, waits: &Waits) -> Self {
        waits.0.store(0, Relaxed);
        Self { waits: Some(waits.clone()), ..self }
    }

    /// Holds all that is written back, so that what runs out of time leaves no half picture.
    pub fn hold(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<Result<Vec<u8>>, Stopped> {
        let mut held = BufWriter::new(Held { bytes: Vec::new(), watch: self });
        let written = write(&mut held).and_then(|()| Ok(held.flush()?));
        self.tick()?;
        Ok(written.map(|()| held.into_parts().0.bytes))
    }
}

struct Held<'a> {
    bytes: Vec<u8>,
    watch: &'a Watch<'a>,
}

impl Write for Held<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch.tick().map_err(|_| io::ErrorKind::TimedOut)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Control for Instant {
    fn tick(&self) -> Result<(), Stopped> {
        if Self::now() >= *self { Err(Stopped) } else { Ok(()) }
    }
}

impl Control for Watch<'_> {
    fn tick(&self) -> Result<(), Stopped> {
        let waited = Duration::from_micros(self.waits.as_ref().map_or(0, |it| it.0.load(Relaxed)));
        let deadline = self.deadline.and_then(|deadline| deadline.checked_add(waited));
        deadline.iter().try_for_each(Instant::tick).and(self.supervisor.go_on())
    }

    fn progress(&self, done: usize, parts: usize) {
        self.supervisor.progress.parts.whole.store(parts as u64, Relaxed);
        self.supervisor.progress.parts.done.store(done as u64, Relaxed);
    }

    fn sum(&self, parts: usize, count: CountPart) -> Result<u128, Stopped> {
        let shown = &self.supervisor.progress.parts;
        shown.whole.fetch_add(parts as u64, Relaxed);
        let counts = self.supervisor.map(parts, |part| {
            let found = count(part);
            shown.done.fetch_add(1, Relaxed);
            found
        });
        counts.into_iter().sum()
    }
}
