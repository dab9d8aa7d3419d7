//! How much memory the system will grant, so that a large setting makes do with less and does not abort.

/// `count`, halved until so many items of `bytes` each could be allocated with a quarter to spare.
pub(super) fn affordable(mut count: usize, bytes: usize) -> usize {
    let granted = |total: usize| {
        let mut trial = Vec::<u8>::new();
        let reserved = trial.try_reserve_exact(total.saturating_add(total / 4));
        // An allocation that nothing reads may be optimised into a success.
        std::hint::black_box(&trial);
        reserved.is_ok()
    };
    while count > 1 && !granted(count.saturating_mul(bytes)) {
        count /= 2;
    }
    count
}
