//! Another program, which may at any moment die, stall or never stop talking.

use std::io::{self, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::fault::Fault;
use super::lines::{Line, excerpt, lines};
use crate::terminal;

/// More output than this in answer to one command is a flood.
const FLOOD_LINES: usize = 100_000;
const FLOOD_BYTES: usize = 16 << 20;
/// How long a program may take to leave of its own accord.
const GRACE: Duration = Duration::from_millis(500);

/// A running program. Dropping it ends the program and all that the program started.
///
/// Each pipe has a thread, so that no call here blocks beyond its deadline.
pub(super) struct Process {
    child: Child,
    _group: Group,
    input: Sender<String>,
    output: Receiver<(Line, Instant)>,
    /// A line that has come, but has not been read.
    peeked: Option<(Line, Instant)>,
    last_stderr: Arc<Mutex<String>>,
    lines_read: usize,
    bytes_read: usize,
    /// Traffic is copied to standard error under this label.
    trace: Option<String>,
}

impl Process {
    pub fn spawn(
        program: &Path,
        arguments: &[String],
        folder: Option<&Path>,
        trace: Option<&str>,
    ) -> io::Result<Process> {
        let (their_input, mut stdin) = io::pipe()?;
        let (stdout, their_output) = io::pipe()?;
        let (stderr, their_errors) = io::pipe()?;
        let mut command = Command::new(program);
        command.args(arguments);
        command
            .stdin(their_input)
            .stdout(their_output)
            .stderr(their_errors);
        if let Some(folder) = folder {
            command.current_dir(folder);
        }

        let (input, unsent) = mpsc::channel::<String>();
        thread::Builder::new().spawn(move || {
            unsent
                .iter()
                .try_for_each(|text| stdin.write_all(text.as_bytes()))
        })?;
        let (received, output) = mpsc::sync_channel(64);
        thread::Builder::new().spawn(move || {
            lines(BufReader::new(stdout)).all(|line| received.send((line, Instant::now())).is_ok())
        })?;
        let last_stderr = Arc::<Mutex<String>>::default();
        let stderr_line = Arc::clone(&last_stderr);
        thread::Builder::new().spawn(move || {
            for line in lines(BufReader::new(stderr)) {
                if let (Line::Text(text), Ok(mut last)) = (line, stderr_line.lock())
                    && !text.is_empty()
                {
                    *last = text;
                }
            }
        })?;

        let (child, group) = Group::spawn(&mut command)?;
        Ok(Process {
            trace: trace.map(|name| format!("{name}[{}]", child.id())),
            child,
            _group: group,
            input,
            output,
            peeked: None,
            last_stderr,
            lines_read: 0,
            bytes_read: 0,
        })
    }

    /// Sends one or more lines. If the program has died, the next read says so.
    pub fn send(&mut self, text: impl Into<String>) {
        let mut text = text.into();
        if let Some(label) = &self.trace {
            text.lines().for_each(|line| trace(label, '<', line));
        }
        text.push('\n');
        (self.lines_read, self.bytes_read) = (0, 0);
        let _ = self.input.send(text);
    }

    /// The next line and when it came, unless that is after `deadline`.
    pub fn read(&mut self, deadline: Instant) -> Result<(String, Instant), Fault> {
        let timeout = deadline.saturating_duration_since(Instant::now());
        let (text, at) = match self
            .peeked
            .take()
            .map_or_else(|| self.output.recv_timeout(timeout), Ok)
        {
            Ok((_, at)) if at > deadline => return Err(Fault::Timeout),
            Ok((Line::Text(text), at)) => (text, at),
            Ok((Line::TooLong, _)) => return Err(Fault::Flood("a line of over 1 MiB")),
            Err(RecvTimeoutError::Timeout) if matches!(self.child.try_wait(), Ok(None)) => {
                return Err(Fault::Timeout);
            }
            Err(_) => return Err(self.crash_report()),
        };
        if let Some(label) = &self.trace {
            trace(label, '>', &text);
        }
        self.lines_read += 1;
        self.bytes_read += text.len();
        if self.lines_read > FLOOD_LINES || self.bytes_read > FLOOD_BYTES {
            return Err(Fault::Flood("over 100,000 lines or 16 MiB in one answer"));
        }
        Ok((text, at))
    }

    /// Waits for a line, without reading it, and says whether one came before `deadline`.
    pub fn has_output_by(&mut self, deadline: Instant) -> bool {
        let timeout = deadline.saturating_duration_since(Instant::now());
        self.peeked = (self.peeked.take()).or_else(|| self.output.recv_timeout(timeout).ok());
        self.peeked.as_ref().is_some_and(|(_, at)| *at <= deadline)
    }

    /// Reads and ignores lines up to `expected`.
    pub fn expect(&mut self, expected: &str, deadline: Instant) -> Result<(), Fault> {
        while self.read(deadline)?.0 != expected {}
        Ok(())
    }

    /// Asks the program to leave, and gives it a moment to do so.
    pub fn quit(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + GRACE;
        while self.read(deadline).is_ok() {}
    }

    fn crash_report(&mut self) -> Fault {
        let deadline = Instant::now() + GRACE;
        // The thread that reads standard error lets go of its copy when it has read everything.
        while Instant::now() < deadline
            && (matches!(self.child.try_wait(), Ok(None))
                || Arc::strong_count(&self.last_stderr) > 1)
        {
            thread::sleep(Duration::from_millis(1));
        }
        let mut words = match self.child.try_wait() {
            Ok(Some(status)) => status.to_string(),
            _ => "closed its output".to_owned(),
        };
        if let Ok(stderr_line) = self.last_stderr.lock()
            && !stderr_line.is_empty()
        {
            words += &format!(", after `{}`", excerpt(&stderr_line));
        }
        Fault::Crash(words)
    }
}

/// A closed standard error must not end a match.
fn trace(label: &str, direction: char, line: &str) {
    let _ = writeln!(terminal::stderr(), "{label} {direction} {line}");
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A process group whose leader kills it once a pipe from us closes.
///
/// The pipe closes however we end, so not even `kill -9` leaves an engine or its children behind.
#[cfg(unix)]
struct Group(Child);

#[cfg(unix)]
impl Group {
    fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let leader = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        command.process_group(leader.id().cast_signed());
        let group = Group(leader);
        Ok((command.spawn()?, group))
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the leader's input first.
        let _ = self.0.wait();
    }
}

/// A job whose processes Windows ends once our handle to it closes, which it does however we end.
#[cfg(windows)]
struct Group {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Group {
    fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        use win32job::{ExtendedLimitInfo, Job};

        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        // In our console, Ctrl-C would end the engine too, and its game might be logged as a crash.
        let child = command.creation_flags(CREATE_NO_WINDOW).spawn()?;
        // This fails for a program that has already ended, which the first read reports.
        let _ = job.assign_process(child.as_raw_handle() as isize);
        Ok((child, Group { _job: job }))
    }
}
