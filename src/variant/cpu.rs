//! Run-time choice of instructions, so that a plain build gets popcount, bit scans and wide vectors.

/// What the processor offers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    avx2: Option<fearless_simd::Avx2>,
}

impl Cpu {
    pub fn detect() -> Cpu {
        #[cfg(feature = "tuning")]
        if std::env::var_os("KOMADAI_PLAIN").is_some() {
            return Cpu::plain();
        }
        Cpu {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            avx2: fearless_simd::Level::new().as_avx2(),
        }
    }

    /// The portable code, whatever the processor.
    #[cfg(any(test, feature = "tuning"))]
    pub fn plain() -> Cpu {
        Cpu {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            avx2: None,
        }
    }

    /// A bit for each place where two arrays differ. It is fast only within [`Cpu::run`].
    #[inline(always)]
    pub fn unequal(self, one: [u8; 32], other: [u8; 32]) -> u32 {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.avx2 {
            use fearless_simd::{prelude::*, u8x32};
            let [one, other] = [u8x32::simd_from(avx2, one), u8x32::simd_from(avx2, other)];
            return !(one.simd_eq(other).to_bitmask() as u32);
        }
        (0..32).fold(0, |bits, index| {
            bits | u32::from(one[index] != other[index]) << index
        })
    }

    /// Hints that `data` will soon be read.
    #[inline(always)]
    pub fn prefetch<T>(self, data: &[T]) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2 {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            fearless_simd::kernel!(
                #[inline(always)]
                fn fetch(_avx2: Avx2, address: *const i8) {
                    _mm_prefetch::<_MM_HINT_T0>(address);
                }
            );
            fetch(avx2, data.as_ptr().cast());
        }
        let _ = data;
    }

    /// Runs `work` as compiled for the best instructions at hand.
    ///
    /// Only code inlined into `work` benefits: mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.avx2 {
            return fearless_simd::Simd::vectorize(avx2, work);
        }
        baseline(work)
    }
}

/// Kept out of line, so that callers carry no second copy of `work`.
#[inline(never)]
fn baseline<R>(work: impl FnOnce() -> R) -> R {
    work()
}
