//! One run of a program, which can neither hang us nor fill our memory.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use crate::batch::driver::supervisor::Supervisor;

/// How much of the end of standard error is kept.
const ERROR_BYTES: usize = 2048;
/// The longest that an exit or a cancelled run goes unnoticed.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Limits<'a> {
    pub time: Duration,
    pub output: u64,
    pub supervisor: &'a Supervisor<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    Timeout,
    Flood,
    Cancelled,
}

pub struct Ran {
    pub end: End,
    pub output: Vec<u8>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
    pub time: Duration,
}

impl Limits<'_> {
    fn passed(&self, started: Instant, output: u64) -> Option<End> {
        let flood = (output > self.output).then_some(End::Flood);
        let timeout = (started.elapsed() >= self.time).then_some(End::Timeout);
        self.supervisor.go_on().err().map(|_| End::Cancelled).or(flood).or(timeout)
    }
}

/// Waits that begin short, since a program that has closed its output is about to end.
fn pauses() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(Duration::from_micros(30)), |pause| {
        Some(pause.mul_f32(1.5).min(POLL_INTERVAL))
    })
}

#[cfg(unix)]
pub use pipes::run;
#[cfg(not(unix))]
pub use spooled::run;

/// The program leads a process group, and one thread serves its three pipes.
#[cfg(unix)]
mod pipes {
    use std::io::{ErrorKind, Read, Write};
    use std::os::fd::AsFd;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Stdio};

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::ioctl_fionbio;
    use rustix::process::{Pid, Signal, kill_process_group};

    use super::*;

    /// The most that is read from one pipe before the clock is looked at again. No pipe holds more.
    const READ_SIZE: u64 = 1 << 20;

    /// How long output is awaited after the program has ended, while something that it started, such
    /// as `tee`, still holds the pipe.
    const LATE_OUTPUT: Duration = Duration::from_millis(500);

    /// Ends a program and its group, however the run is left.
    struct Group(Child);

    impl Drop for Group {
        fn drop(&mut self) {
            kill_process_group(Pid::from_child(&self.0), Signal::KILL).ok();
            // One that runs as another user cannot be killed, and so is not waited for.
            if self.0.kill().is_ok() {
                self.0.wait().ok();
            }
        }
    }

    /// Takes what is there, and lets go of a pipe that has ended.
    fn read_some(pipe: &mut Option<impl Read>, bytes: &mut Vec<u8>) {
        match pipe.as_mut().map(|pipe| pipe.take(READ_SIZE).read_to_end(bytes)) {
            Some(Err(error)) if error.kind() == ErrorKind::WouldBlock => {}
            Some(Ok(read)) if read as u64 == READ_SIZE => {}
            _ => *pipe = None,
        }
    }

    fn feed(pipe: &mut Option<impl Write>, input: &mut &[u8]) {
        match pipe.as_mut().map(|pipe| pipe.write(input)) {
            Some(Ok(written)) if written < input.len() => *input = &input[written..],
            Some(Err(error))
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
            _ => *pipe = None,
        }
    }

    pub fn run(command: &mut Command, mut input: &[u8], limits: &Limits) -> io::Result<Ran> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        #[cfg(target_os = "linux")]
        let _ticket = crate::batch::ops::grade::strays::linux::Ticket::new();
        let started = Instant::now();
        let mut group = Group(command.process_group(0).spawn()?);
        let child = &mut group.0;
        let (mut stdin, mut stdout, mut stderr) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take());
        stdin.iter().try_for_each(|pipe| ioctl_fionbio(pipe, true))?;
        stdout.iter().try_for_each(|pipe| ioctl_fionbio(pipe, true))?;
        stderr.iter().try_for_each(|pipe| ioctl_fionbio(pipe, true))?;
        let (mut output, mut errors, mut pauses) = (Vec::new(), Vec::new(), pauses());
        let mut ended = None;
        let end = loop {
            // Whatever it wrote before it ended is in the pipes by now.
            let status = child.try_wait()?;
            feed(&mut stdin, &mut input);
            read_some(&mut stdout, &mut output);
            read_some(&mut stderr, &mut errors);
            errors.drain(..errors.len().saturating_sub(ERROR_BYTES));
            match (limits.passed(started, output.len() as u64), status) {
                (None | Some(End::Timeout), Some(status)) => {
                    let since = ended.get_or_insert_with(Instant::now).elapsed();
                    if stdout.is_none() || since >= LATE_OUTPUT {
                        break End::Exited(status);
                    }
                }
                (Some(end), _) => break end,
                (None, None) => {}
            }
            let open = [
                stdin.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::OUT)),
                stdout.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN)),
                stderr.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN)),
            ];
            let open = open.into_iter().flatten();
            let mut open: Vec<_> = open.map(|(fd, on)| PollFd::from_borrowed_fd(fd, on)).collect();
            if open.is_empty() {
                std::thread::sleep(pauses.next().unwrap_or(POLL_INTERVAL));
            } else {
                let left = limits.time.saturating_sub(started.elapsed());
                let wait = if ended.is_some() { POLL_INTERVAL } else { POLL_INTERVAL.min(left) };
                poll(&mut open, Some(&Timespec::try_from(wait).unwrap_or_default())).ok();
            }
        };
        let time = ended.unwrap_or_else(Instant::now) - started;
        Ok(Ran { end, output, errors, time })
    }
}

/// Where pipes cannot be polled, nameless files stand for them.
#[cfg(any(test, not(unix)))]
mod spooled {
    use std::io::{Read, Seek, SeekFrom, Write};

    use super::*;

    pub fn run(command: &mut Command, input: &[u8], limits: &Limits) -> io::Result<Ran> {
        let (mut stdin, mut stdout, mut stderr) =
            (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
        stdin.write_all(input).and_then(|()| stdin.rewind())?;
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let (started, mut child, mut pauses) = (Instant::now(), command.spawn()?, pauses());
        let size = |file: &std::fs::File| file.metadata().map_or(0, |metadata| metadata.len());
        let end = loop {
            let status = child.try_wait()?;
            match (limits.passed(started, size(&stdout)), status) {
                (None | Some(End::Timeout), Some(status)) => break End::Exited(status),
                (Some(end), _) => break end,
                (None, None) => std::thread::sleep(pauses.next().unwrap_or(POLL_INTERVAL)),
            }
        };
        let time = started.elapsed();
        if cfg!(windows) && child.try_wait()?.is_none() {
            let tree = ["/F", "/T", "/PID", &child.id().to_string()];
            Command::new("taskkill").args(tree).output().ok();
        }
        child.kill().and_then(|()| child.wait()).ok();
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        stdout.rewind().and_then(|()| stdout.take(limits.output).read_to_end(&mut output))?;
        stderr.seek(SeekFrom::Start(size(&stderr).saturating_sub(ERROR_BYTES as u64)))?;
        stderr.take(ERROR_BYTES as u64).read_to_end(&mut errors)?;
        Ok(Ran { end, output, errors, time })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn pipes_and_files_give_the_same() {
        let batch = crate::batch::Batch::default();
        let (supervisor, input) = (&Supervisor::new(&batch), vec![b'x'; 300_000]);
        for run in [pipes::run, spooled::run] {
            let run = |script: &str, millis| {
                let limits =
                    Limits { time: Duration::from_millis(millis), output: 400_000, supervisor };
                run(Command::new("sh").args(["-c", script]), &input, &limits).unwrap()
            };
            let echo = run("cat; yes | head -n 9000 >&2; echo last >&2; exit 3", 30_000);
            assert!(matches!(echo.end, End::Exited(status) if status.code() == Some(3)));
            assert!(echo.output == input && echo.errors.len() == ERROR_BYTES);
            assert!(echo.errors.ends_with(b"y\nlast\n"));
            assert_eq!(run("exec sleep 30", 50).end, End::Timeout);
            assert_eq!(run("exec yes", 30_000).end, End::Flood);
        }
    }
}
