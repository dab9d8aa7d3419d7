//! Work on several threads, with the results in the order of the jobs.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, mpsc};

use anyhow::{Context, ensure};

use super::interrupt;
use crate::search::Signals;
use crate::search::mate::STACK_BYTES;

/// Each of the `workers` has a thread, on which `work` gets it with a job and the job's index. `signals` are stopped
/// at the end, so that work which is no longer wanted ends soon. Ctrl-C is an error.
pub(super) fn in_order<Worker: Send, Job: Send, T: Send>(
    workers: Vec<Worker>,
    jobs: impl Iterator<Item = anyhow::Result<Job>>,
    signals: &Signals,
    work: impl Fn(&mut Worker, usize, Job) -> T + Sync,
    mut take: impl FnMut(T) -> anyhow::Result<ControlFlow<()>>,
) -> anyhow::Result<()> {
    let (mut jobs, most_open) = (jobs.fuse(), 2 * workers.len());
    let (sender, queue) = mpsc::channel();
    let (queue, (finished, results)) = (Mutex::new(queue), mpsc::channel());
    let serve = |mut worker: Worker, finished: mpsc::Sender<_>| {
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
        while let Ok((index, job)) = next() {
            let _ = finished.send((index, work(&mut worker, index, job)));
        }
    };
    std::thread::scope(|scope| {
        // Leaving the scope, for whatever reason, lets the threads go.
        let (sender, _stop) = (sender, StopOnDrop(signals));
        for (finished, worker) in std::iter::repeat_n(finished, workers.len()).zip(workers) {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            let started = thread.spawn_scoped(scope, || serve(worker, finished));
            started.context("cannot start a thread")?;
        }
        let (mut sent, mut taken, mut early) = (0, 0, BTreeMap::new());
        loop {
            for job in jobs.by_ref().take(taken + most_open - sent) {
                let _ = sender.send((sent, job?));
                sent += 1;
            }
            if taken == sent {
                return Ok(());
            }
            let (index, result) = results.recv()?;
            ensure!(!interrupt::pressed(), "interrupted; no file is written");
            early.insert(index, result);
            while let Some(result) = early.remove(&taken) {
                taken += 1;
                if take(result)?.is_break() {
                    return Ok(());
                }
            }
        }
    })
}

struct StopOnDrop<'a>(&'a Signals);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}
