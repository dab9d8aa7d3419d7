//! Runs a target on mutated inputs, and reports the smallest input of each kind of failure.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Seek, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::mutate::Mutator;

/// How many mutated inputs are kept to be mutated further.
const POOL: usize = 500;
/// How many runs may go into making one failing input smaller.
const SHRINK_RUNS: usize = 600;

/// Whether an input was accepted, or the message that refused it. Only a panic is a failure.
pub(super) type Verdict = Result<(), String>;
type Check = dyn Fn(&[u8]) -> Verdict;

pub(super) struct Target {
    seeds: Vec<Vec<u8>>,
    /// Parts of the grammar that the seeds may lack, with `|` between.
    words: &'static str,
    check: Box<Check>,
}

/// Where a check panicked, and with what words.
struct Failure {
    place: String,
    message: String,
}

impl Failure {
    fn kind(&self) -> String {
        format!("{} {:.12}", self.place, gist(&self.message))
    }
}

thread_local! {
    /// While a check runs, its panic is noted here and not printed.
    static PLACE: RefCell<Option<String>> = RefCell::default();
}

impl Target {
    pub fn new(
        seeds: impl IntoIterator<Item = impl Into<Vec<u8>>>,
        words: &'static str,
        check: impl Fn(&[u8]) -> Verdict + 'static,
    ) -> Target {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                PLACE.with_borrow_mut(|place| match (place, info.location()) {
                    (Some(place), Some(location)) => *place = location.to_string(),
                    _ => usual(info),
                })
            }));
        });
        Target {
            seeds: seeds.into_iter().map(Into::into).collect(),
            words,
            check: Box::new(check),
        }
    }

    fn run(&self, input: &[u8]) -> Result<Verdict, Failure> {
        PLACE.set(Some(String::new()));
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| (self.check)(input)));
        let place = PLACE.take().unwrap_or_default();
        outcome.map_err(|payload| {
            let fixed = payload.downcast_ref::<&str>().map(|text| text.to_string());
            let message = fixed.or(payload.downcast_ref::<String>().cloned());
            let message = message.unwrap_or_default();
            Failure { place, message }
        })
    }

    /// Takes ever smaller pieces out of an input, as long as it fails in the same way.
    fn shrink(&self, mut input: Vec<u8>, mut failure: Failure) -> (Vec<u8>, Failure) {
        let (mut size, mut at) = (input.len() / 2, 0);
        for _ in 0..SHRINK_RUNS {
            if at >= input.len() {
                (size, at) = (size / 2, 0);
            }
            if size == 0 {
                break;
            }
            let smaller = [&input[..at], &input[input.len().min(at + size)..]].concat();
            match self.run(&smaller) {
                Err(same) if same.kind() == failure.kind() => (input, failure) = (smaller, same),
                _ => at += size,
            }
        }
        (input, failure)
    }

    /// Tries inputs while `more` agrees to the next, and gives how many were accepted and refused.
    fn fuzz(&self, seed: u64, mut more: impl FnMut(&[u8]) -> bool) -> [usize; 2] {
        let (mutator, mut random) = (Mutator::new(&self.seeds, self.words), Rng::with_seed(seed));
        let (mut pool, mut refusals) = (Vec::<Vec<u8>>::new(), BTreeSet::new());
        let (mut failures, mut counts) = (BTreeMap::new(), [0; 2]);
        loop {
            let parent = random.choice(&pool).filter(|_| random.u8(..3) > 0);
            let parent = parent.or(random.choice(&self.seeds)).expect("a seed");
            let input = mutator.mutate(parent, &mut random);
            if !more(&input) {
                break;
            }
            match self.run(&input) {
                Ok(verdict) => {
                    counts[usize::from(verdict.is_err())] += 1;
                    if verdict.err().is_none_or(|why| refusals.insert(gist(&why))) {
                        if pool.len() == POOL {
                            pool.swap_remove(random.usize(..POOL));
                        }
                        pool.push(input);
                    }
                }
                Err(failure) => {
                    let known = failures.entry(failure.kind());
                    known.or_insert_with(|| self.shrink(input, failure));
                }
            }
        }
        let clip = |text: &str| text.chars().take(1500).collect::<String>();
        let reports = failures
            .values()
            .map(|(input, Failure { place, message })| {
                let input = format!("{:?}", String::from_utf8_lossy(input));
                format!(
                    "{place}: {}\non the input {}\n\n",
                    clip(message),
                    clip(&input)
                )
            });
        let reports: String = reports.collect();
        assert!(reports.is_empty(), "seed {seed}, {counts:?}\n{reports}");
        counts
    }
}

/// A message without what it quotes, so that a new one shows that an input has reached new code.
fn gist(message: &str) -> String {
    let own = message.lines().next().unwrap_or_default().split('`');
    (own.step_by(2)
        .flat_map(str::chars)
        .filter(char::is_ascii_lowercase)
        .take(40))
    .collect()
}

pub(super) fn short(target: &Target, cases: usize) {
    let mut left = 0..cases;
    let [accepted, refused] = target.fuzz(0, |_| left.next().is_some());
    assert!(
        accepted > 0 && refused > 0,
        "{accepted} accepted, {refused} refused"
    );
}

pub(super) fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect(name))
}

pub(super) fn long(target: &Target, name: &str) {
    let seconds = setting("KOMADAI_FUZZ_SECONDS", 10);
    // A hang or an abort reports nothing, but leaves its input here.
    let mut latest = tempfile::NamedTempFile::with_prefix(format!("komadai-fuzz-{name}-")).unwrap();
    let (began, mut slowest) = (Instant::now(), Duration::ZERO);
    let mut last = began;
    let [accepted, refused] = target.fuzz(setting("KOMADAI_FUZZ_SEED", 1), |input| {
        slowest = slowest.max(std::mem::replace(&mut last, Instant::now()).elapsed());
        latest.rewind().and(latest.write_all(input)).unwrap();
        latest.as_file().set_len(input.len() as u64).unwrap();
        began.elapsed().as_secs() < seconds
    });
    println!(
        "{name}: {accepted} accepted and {refused} refused in {seconds} s, the slowest in {slowest:.1?}"
    );
}
