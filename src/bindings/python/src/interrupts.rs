//! Lets Ctrl-C stop work that runs on the caller's thread without the GIL.

use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use puzzlekit::Stopped;
use pyo3::prelude::*;

/// How often long work lets Python handle its signals.
pub const PULSE: Duration = Duration::from_millis(50);

pub struct Interrupts {
    /// Python runs its signal handlers only on its main thread, so no worker asks for them.
    caller: thread::ThreadId,
    last_poll: Mutex<Instant>,
    raised: OnceLock<PyErr>,
}

impl Interrupts {
    /// Runs the work without the GIL. What a signal handler raises takes the place of its result.
    pub fn during<T: Send>(py: Python, work: impl FnOnce(&Self) -> T + Send) -> PyResult<T> {
        let (caller, last_poll) = (thread::current().id(), Mutex::new(Instant::now()));
        let interrupts = Self { caller, last_poll, raised: OnceLock::new() };
        let result = py.detach(|| work(&interrupts));
        interrupts.raised.into_inner().map_or(Ok(result), Err)
    }

    /// Fails once a signal handler has raised. Any thread may ask.
    pub fn poll(&self) -> Result<(), Stopped> {
        if thread::current().id() == self.caller {
            let mut last_poll = self.last_poll.lock().unwrap_or_else(PoisonError::into_inner);
            if last_poll.elapsed() >= PULSE {
                *last_poll = Instant::now();
                if let Err(error) = Python::attach(|py| py.check_signals()) {
                    self.raised.set(error).ok();
                }
            }
        }
        if self.raised.get().is_some() { Err(Stopped) } else { Ok(()) }
    }
}
