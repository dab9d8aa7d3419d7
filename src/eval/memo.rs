//! Results that the next positions of a search are likely to need again.

const SLOTS: usize = 512;

pub(super) struct Memo<T>(Box<[Option<(u64, T)>]>);

impl<T: Copy> Memo<T> {
    pub fn new() -> Self {
        Memo(vec![None; SLOTS].into())
    }

    /// `key` must cover all that `work` reads.
    #[inline(always)]
    pub fn recall(&mut self, key: u64, work: impl FnOnce() -> T) -> &T {
        let slot = &mut self.0[key as usize % SLOTS];
        slot.take_if(|(known, _)| *known != key);
        match slot {
            Some((_, result)) => result,
            None => &slot.insert((key, work())).1,
        }
    }
}
