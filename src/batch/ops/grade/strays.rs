//! Processes that have left their solver's process group, and so are not ended with it.

/// While it lives, whatever a solver leaves behind becomes a child of this process and is ended,
/// even if it has started a session of its own. That takes Linux; elsewhere it does nothing.
///
/// It is for a program that starts no other children meanwhile: only those that it already had,
/// and those in its own process group, are spared.
#[derive(Debug)]
pub struct Strays(());

impl Strays {
    /// Begins to adopt them.
    #[must_use]
    pub fn adopt() -> Self {
        #[cfg(target_os = "linux")]
        linux::adopt();
        Self(())
    }

    /// Ends them all now, and adopts no more: for a process that is about to die.
    pub fn end_all() {
        #[cfg(target_os = "linux")]
        linux::end_all();
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        Self::end_all();
    }
}

#[cfg(target_os = "linux")]
pub(super) mod linux {
    use std::collections::{BTreeMap, BTreeSet};
    use std::fs;
    use std::sync::{Mutex, MutexGuard};
    use std::time::{Duration, Instant};

    use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

    use crate::batch::driver::supervisor::locked;

    const BETWEEN_SWEEPS: Duration = Duration::from_millis(200);

    /// A number may be used again, but not with the same time of birth.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Process {
        id: i32,
        birth: u64,
    }

    struct Adoption {
        spared: Vec<Process>,
        /// Each child, with the number of runs that had begun when it was first seen.
        seen: BTreeMap<Process, u64>,
        swept: Instant,
    }

    struct Runs {
        begun: u64,
        going: BTreeSet<u64>,
        adoption: Option<Adoption>,
    }

    fn runs() -> MutexGuard<'static, Runs> {
        static RUNS: Mutex<Runs> =
            Mutex::new(Runs { begun: 0, going: BTreeSet::new(), adoption: None });
        locked(&RUNS)
    }

    /// Our children outside our own group, from the fields that proc_pid_stat(5) lists.
    fn children() -> Vec<Process> {
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if process::waitid(WaitId::All, peek).is_err() {
            return Vec::new();
        }
        let [own, group] = [Some(process::getpid()), Some(process::getpgrp())]
            .map(|id| Pid::as_raw(id).to_string());
        let child = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.parse().ok()?;
            let stat = fs::read(entry.path().join("stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
            let birth = fields.get(19)?.parse().ok()?;
            (fields[1] == own && fields[2] != group).then_some(Process { id, birth })
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }

    /// Says whether it could. Its own children are ours afterwards.
    fn end(stray: Process) -> bool {
        let Some(id) = Pid::from_raw(stray.id) else { return false };
        // A group that it leads goes with it, so that forking cannot outrun the sweep.
        process::kill_process_group(id, Signal::KILL).ok();
        process::kill_process(id, Signal::KILL).is_ok()
            && process::waitpid(Some(id), WaitOptions::empty()).is_ok()
    }

    pub fn adopt() {
        let adoption =
            Adoption { spared: children(), seen: BTreeMap::new(), swept: Instant::now() };
        runs().adoption =
            process::set_child_subreaper(Some(process::getpid())).ok().and(Some(adoption));
    }

    pub fn end_all() {
        let Some(Adoption { spared, .. }) = runs().adoption.take() else { return };
        let strays = || children().into_iter().filter(|child| !spared.contains(child));
        while strays().filter(|&stray| end(stray)).count() > 0 {}
        process::set_child_subreaper(None).ok();
    }

    /// Held for the length of a run. A child is a stray once every run that it might serve is over.
    pub struct Ticket(u64);

    impl Ticket {
        pub fn new() -> Self {
            let runs = &mut *runs();
            runs.begun += 1;
            runs.going.insert(runs.begun);
            Self(runs.begun)
        }
    }

    impl Drop for Ticket {
        fn drop(&mut self) {
            let Runs { begun, going, adoption } = &mut *runs();
            going.remove(&self.0);
            let Some(it) = adoption.as_mut().filter(|it| it.swept.elapsed() > BETWEEN_SWEEPS)
            else {
                return;
            };
            let is_over = |seen: u64| going.first().is_none_or(|&oldest| oldest > seen);
            it.seen = (children().into_iter())
                .filter(|child| !it.spared.contains(child))
                .map(|child| (child, it.seen.get(&child).copied().unwrap_or(*begun)))
                .filter(|&(child, seen)| !(is_over(seen) && end(child)))
                .collect();
            it.swept = Instant::now();
        }
    }
}
