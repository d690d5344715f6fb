//! Time, memory and the gain from threads.

use std::hint::black_box;
use std::time::{Duration, Instant};

use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    /// The most heap that the job held at once, in bytes.
    pub memory: usize,
}

pub fn once<T>(job: impl FnOnce() -> T) -> (T, Cost) {
    HEAP.reset_peak_usage();
    let (held, began) = (HEAP.current_usage(), Instant::now());
    let result = black_box(job());
    (result, Cost { time: began.elapsed(), memory: HEAP.peak_usage().saturating_sub(held) })
}

/// The fastest of several runs, which is the one that the rest of the machine disturbed least.
pub fn best_of<T>(runs: usize, mut job: impl FnMut() -> T) -> (T, Cost) {
    (0..runs).map(|_| once(&mut job)).min_by_key(|(_, cost)| cost.time).expect("at least one run")
}

/// How much faster two threads finish a loop that shares nothing: the most that any search can gain here.
pub fn perfect_gain() -> f64 {
    let spin = || (0..300_000_000u64).fold(1u64, |x, i| black_box(x.wrapping_mul(6_364_136_223_846_793_005) ^ i));
    let (_, alone) = best_of(3, || (spin(), spin()));
    let (_, together) = best_of(3, || std::thread::scope(|scope| (scope.spawn(spin), spin()).1));
    alone.time.div_duration_f64(together.time)
}

pub fn geometric_mean(times: &[Duration]) -> Duration {
    let logarithms: f64 = times.iter().map(|time| time.as_secs_f64().ln()).sum();
    Duration::from_secs_f64((logarithms / times.len() as f64).exp())
}
