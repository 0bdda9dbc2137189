//! Work on a thread of its own, which never touches Python and stays only a little ahead of its reader.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use puzzlekit::Stopped;
use puzzlekit::batch::{self, Progress};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::interrupts::PULSE;
use crate::values::Notice;

/// The events that may wait to be taken.
const AHEAD: usize = 256;
/// How long cancelled work is given to remove its temporary files. A read from a pipe may never end.
const GRACE: Duration = Duration::from_secs(1);
/// As much as the command's own thread has.
const STACK: usize = 8 << 20;

/// A value that running work sends, and that becomes Python's once the reader takes it.
type Event = Box<dyn FnOnce(Python) -> PyResult<Py<PyAny>> + Send>;

#[derive(Clone, Copy)]
pub struct Sender<'a>(&'a SyncSender<Event>);

impl Sender<'_> {
    pub fn send(
        self,
        value: impl for<'py> IntoPyObject<'py> + Send + 'static,
    ) -> Result<(), Stopped> {
        self.0.send(Box::new(|py| value.into_py_any(py))).map_err(|_| Stopped)
    }

    pub fn notify(self, notice: batch::Notice) {
        self.send(Notice::new(notice.severity, &notice.error)).ok();
    }
}

impl Write for Sender<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.send(bytes.to_vec());
        sent.map(|()| bytes.len()).map_err(|Stopped| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Running {
    events: Receiver<Event>,
    /// It gets a word when the work has ended without a panic.
    ended: Receiver<()>,
}

/// An iterator over lists of events.
#[pyclass(frozen, module = "puzzlekit._native")]
pub struct Stream {
    running: Mutex<Option<Running>>,
    progress: Arc<Progress>,
    /// The process that has the thread. A child that `fork` made has only a copy of this value.
    #[pyo3(get)]
    process: u32,
}

impl Stream {
    /// An error of the work is its last event.
    pub fn of(
        progress: Arc<Progress>,
        work: impl FnOnce(Sender) -> Result<(), puzzlekit::Error> + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, events), (end, ended)) = (mpsc::sync_channel(AHEAD), mpsc::channel());
        thread::Builder::new().stack_size(STACK).spawn(move || {
            if let Err(error) = work(Sender(&sender)) {
                Sender(&sender).send(Notice::fatal(&error)).ok();
            }
            end.send(()).ok();
        })?;
        let running = Mutex::new(Some(Running { events, ended }));
        Ok(Self { running, progress, process: process::id() })
    }

    fn is_forked(&self) -> bool {
        self.process != process::id()
    }

    /// The events that come within a pulse, or nothing at the end.
    fn wait(&self) -> PyResult<Option<Vec<Event>>> {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(Running { events, .. }) = &*running else { return Ok(None) };
        match events.recv_timeout(PULSE) {
            Ok(first) => {
                Ok(Some([first].into_iter().chain(events.try_iter().take(AHEAD)).collect()))
            }
            Err(RecvTimeoutError::Timeout) => Ok(Some(Vec::new())),
            Err(RecvTimeoutError::Disconnected) => match running.take().map(|it| it.ended.recv()) {
                Some(Ok(())) => Ok(None),
                _ => Err(PyRuntimeError::new_err("puzzlekit has a bug: its thread panicked")),
            },
        }
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Vec<Py<PyAny>>>> {
        py.check_signals()?;
        let events = py.detach(|| self.wait())?;
        events.map(|events| events.into_iter().map(|event| event(py)).collect()).transpose()
    }

    /// Cancels the work, and waits a moment for it to end.
    fn close(&self, py: Python) {
        if self.is_forked() {
            return;
        }
        self.progress.cancel();
        py.detach(|| {
            let running = self.running.lock().unwrap_or_else(PoisonError::into_inner).take();
            if let Some(Running { events, ended }) = running {
                drop(events);
                ended.recv_timeout(GRACE).ok();
            }
        });
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.is_forked() {
            // Closing a channel takes a lock, which the parent's thread may have held at the fork.
            mem::forget(mem::take(&mut self.running));
        }
        self.progress.cancel();
    }
}
