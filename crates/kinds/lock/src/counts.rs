//! How often each plate must move if the ends are ignored, and the lower bound that follows from it.

use std::ops::{Add, Sub};

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};
use unstuck_base::budget::Budget;
use unstuck_base::error::{Error, Result};
use unstuck_base::words::listed;
use unstuck_engines::integer::{self, Solution};
use unstuck_engines::parts::connected;

use super::{Lock, plate_id};

/// Keeps all sums of counts far inside 64 bits. No search would finish an answer this long.
const MOST_MOVES: i64 = 1_000_000;

/// Ordered as answers are: by moves, then by runs of moves on one plate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub moves: i64,
    pub runs: i64,
}

impl Cost {
    pub fn of_run(count: i64) -> Self {
        Self { moves: count.abs(), runs: i64::from(count != 0) }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { moves: self.moves + other.moves, runs: self.runs + other.runs }
    }
}

impl Sub for Cost {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { moves: self.moves - other.moves, runs: self.runs - other.runs }
    }
}

/// Plates whose moves can stand in for each other. In most locks every plate is a team of its own.
struct Team {
    plates: Vec<usize>,
    /// Counts of moves that together shift nothing.
    idle: Vec<Vec<i64>>,
}

pub struct Counts<'a> {
    lock: &'a Lock,
    /// Moves to the left, less those to the right, that take each plate from the start to the goal.
    pub at_start: Vec<i64>,
    teams: Vec<Team>,
    team_of: Vec<usize>,
}

impl<'a> Counts<'a> {
    /// `numbers` are the plates' places in the whole lock, of which `lock` may be a part.
    pub fn new(lock: &'a Lock, numbers: &[usize], budget: &Budget) -> Result<Self> {
        let target: Vec<i64> = lock.plates().map(|i| i64::from(lock.goal[i]) - i64::from(lock.start[i])).collect();
        let (counts, idle) = match integer::solve(&lock.shifts, &target, budget)? {
            Solution::Counts { counts, idle } => (counts, idle),
            Solution::Invariant { weights, modulus } => return Err(unchanging(lock, numbers, &weights, &modulus)),
        };
        let narrow = |counts: &Vec<BigInt>| {
            let narrow = counts.iter().map(|count| count.to_i64().filter(|count| count.abs() <= MOST_MOVES));
            narrow.collect::<Option<Vec<i64>>>().ok_or_else(|| {
                Error::stopped(format!("These links call for over {MOST_MOVES} moves, which is past the limit."))
            })
        };
        let idle: Vec<Vec<i64>> = idle.iter().map(narrow).collect::<Result<_>>()?;
        let ties = idle.iter().map(|counts| lock.plates().filter(|&plate| counts[plate] != 0));
        let (mut teams, mut team_of) = (Vec::new(), vec![0; target.len()]);
        for plates in connected(target.len(), ties) {
            plates.iter().for_each(|&plate| team_of[plate] = teams.len());
            let idle = idle.iter().filter(|counts| plates.iter().any(|&plate| counts[plate] != 0)).cloned().collect();
            teams.push(Team { plates, idle });
        }
        Ok(Self { lock, at_start: narrow(&counts)?, teams, team_of })
    }

    /// No answer costs less, where `left` is `at_start` less the moves made. One run lowers it by at most its own cost.
    pub fn bound(&self, left: &[i64]) -> Cost {
        self.teams.iter().fold(Cost::default(), |sum, team| sum + self.team_bound(team, left))
    }

    /// The only part of [`Self::bound`] that moving `plate` changes.
    pub fn share(&self, plate: usize, left: &[i64]) -> Cost {
        self.team_bound(&self.teams[self.team_of[plate]], left)
    }

    fn team_bound(&self, Team { plates, idle }: &Team, left: &[i64]) -> Cost {
        match &idle[..] {
            // No run is longer than its plate.
            [] => {
                let (moves, longest) = (left[plates[0]].abs(), i64::from(self.lock.holes.max(2)) - 1);
                Cost { moves, runs: (moves + longest - 1) / longest }
            }
            // The cost is least where some plate's count is nearest to nothing.
            [idle] => {
                let cost = |times: i64| {
                    plates.iter().fold(Cost::default(), |sum, &i| sum + Cost::of_run(left[i] - times * idle[i]))
                };
                let nearest = plates.iter().flat_map(|&i| [-1, 0, 1].map(|by| left[i] / idle[i] + by));
                nearest.map(cost).min().unwrap_or_default()
            }
            // A move shifts a pin by one hole at most.
            _ => {
                let owed =
                    |pin: usize| plates.iter().map(|&i| left[i] * i64::from(self.lock.shifts[i][pin])).sum::<i64>();
                Cost::of_run(self.lock.plates().map(|pin| owed(pin).abs()).max().unwrap_or(0))
            }
        }
    }
}

/// Says which sum of pins no move can bring to its value in the open lock.
fn unchanging(lock: &Lock, numbers: &[usize], weights: &[BigInt], modulus: &BigInt) -> Error {
    let involved: Vec<usize> = lock.plates().filter(|&plate| !weights[plate].is_zero()).collect();
    let sign = weights[involved[0]].signum();
    let sum = |pins: &[u8]| involved.iter().map(|&i| &weights[i] * &sign * pins[i]).sum::<BigInt>();
    let term = |&plate: &usize| {
        let (weight, pin) = (&weights[plate] * &sign, numbers[plate] + 1);
        let factor = if weight.abs().is_one() { String::new() } else { format!("{} × ", weight.abs()) };
        format!(" {} {factor}pin {pin}", if weight.is_negative() { '−' } else { '+' })
    };
    let formula: String = involved.iter().map(term).collect();
    let rule = if modulus.is_zero() { "never changes".into() } else { format!("changes only in steps of {modulus}") };
    let reason = if formula.len() > 200 {
        let plates = listed(involved.iter().map(|&plate| numbers[plate] + 1), "and");
        format!("The links never bring plates {plates} to their goals together, even if the plates had no ends.")
    } else {
        let (now, open) = (sum(&lock.start), sum(&lock.goal));
        format!("With these links, {} {rule}. It is {now} now and would have to be {open}.", &formula[3..])
    };
    Error::unsolvable(reason).marking(involved.iter().map(|&plate| plate_id(numbers[plate])))
}
