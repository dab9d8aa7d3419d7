//! Long work that frees the GIL and obeys Ctrl-C, and our errors as Python's.

use std::fmt::Display;
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::search::mate::STACK_BYTES;
use crate::search::{Limits, Signals};

/// How often the waiting thread looks for a signal.
const POLL: Duration = Duration::from_millis(50);

pub(super) fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub(super) fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| value_error(format!("{seconds} is not a length of time")))
}

/// The limits that were given, or else `usual` seconds.
pub(super) fn limits(
    time: Option<f64>,
    nodes: Option<u64>,
    depth: Option<u32>,
    usual: f64,
) -> PyResult<Limits> {
    let time = time.or((nodes.is_none() && depth.is_none()).then_some(usual));
    Ok(Limits {
        time: time.map(duration).transpose()?,
        nodes,
        depth,
        ..Limits::default()
    })
}

/// One piece of work. The first exception, from a signal or a callback, stops it and is raised at its end.
#[derive(Clone, Default)]
pub(super) struct Task {
    pub signals: Signals,
    exception: Arc<Mutex<Option<PyErr>>>,
}

impl Task {
    fn fail(&self, exception: PyErr) {
        self.signals.stop();
        self.exception
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .get_or_insert(exception);
    }

    /// Runs Python code from any thread, unless the work has been stopped.
    pub fn attach<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        let run = || {
            Python::attach(code)
                .map_err(|exception| self.fail(exception))
                .ok()
        };
        (!self.signals.is_stopped()).then(run).flatten()
    }

    /// Calls a progress callback, if there is one.
    pub fn report(&self, callback: Option<&Py<PyAny>>, arguments: impl for<'py> PyCallArgs<'py>) {
        if let Some(callback) = callback {
            self.attach(|py| callback.call1(py, arguments).map(drop));
        }
    }

    /// Python runs signal handlers only on its main thread, so the work gets another.
    pub fn run<T: Send>(&self, py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let result = py.detach(|| {
            std::thread::scope(|scope| {
                let (running, ended) = mpsc::channel::<()>();
                let worker = std::thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, || {
                        let _running = running;
                        work()
                    })?;
                while ended.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                    self.attach(|py| py.check_signals());
                }
                Ok(worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            })
        });
        self.exception
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .map_or(result, Err)
    }
}
