//! What one constraint leaves of its variables' values.

use super::{Constraint, Relation};

/// A bound is moved on to the next divisor only in a range of at most so many values.
const MOST_TRIED: i64 = 4096;

/// From `low` to `high`. Of the first 128 values from `base` on, those in `holes` are missing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Domain {
    pub low: i64,
    pub high: i64,
    base: i64,
    holes: u128,
}

/// A variable has no value left.
pub struct Wiped;

impl Domain {
    pub fn new((low, high): (i64, i64)) -> Self {
        Self { low, high, base: low, holes: 0 }
    }

    pub fn is_fixed(self) -> bool {
        self.low == self.high
    }

    /// Whether it can lose any one value.
    pub fn is_narrow(self) -> bool {
        self.bit(self.high) != 0
    }

    fn bit(self, value: i64) -> u128 {
        u32::try_from(value - self.base).ok().and_then(|shift| 1_u128.checked_shl(shift)).unwrap_or(0)
    }

    pub fn size(self) -> u64 {
        let inside = self.bit(self.low).wrapping_neg() & self.bit(self.high).wrapping_sub(1);
        (self.high - self.low) as u64 + 1 - u64::from((self.holes & inside).count_ones())
    }

    pub fn within(mut self, low: i128, high: i128) -> Result<Self, Wiped> {
        if low > self.high.into() || high < self.low.into() {
            return Err(Wiped);
        }
        (self.low, self.high) = (low.max(self.low.into()) as i64, high.min(self.high.into()) as i64);
        while self.holes & self.bit(self.low) != 0 {
            self.low += 1;
        }
        while self.holes & self.bit(self.high) != 0 {
            self.high -= 1;
        }
        if self.low <= self.high { Ok(self) } else { Err(Wiped) }
    }

    /// A value deep inside a wide range stays, until a bound comes to it.
    pub fn without(mut self, value: i64) -> Result<Self, Wiped> {
        if !(self.low..=self.high).contains(&value) {
            return Ok(self);
        }
        self.holes |= self.bit(value);
        self.within(
            (self.low + i64::from(value == self.low)).into(),
            (self.high - i64::from(value == self.high)).into(),
        )
    }
}

/// Narrows `domains`, and lists the variables that it changes.
pub fn propagate(constraint: &Constraint, domains: &mut [Domain], changed: &mut Vec<usize>) -> Result<(), Wiped> {
    let mut set = |domains: &mut [Domain], variable: usize, domain: Domain| {
        if std::mem::replace(&mut domains[variable], domain) != domain {
            changed.push(variable);
        }
    };
    match *constraint {
        Constraint::Linear { ref terms, constant, relation: Relation::NotZero } => {
            let (mut total, mut open) = (i128::from(constant), None);
            for &(weight, variable) in terms {
                if domains[variable].is_fixed() {
                    total += i128::from(weight) * i128::from(domains[variable].low);
                } else if open.replace((i128::from(weight), variable)).is_some() {
                    return Ok(());
                }
            }
            let Some((weight, variable)) = open else { return if total == 0 { Err(Wiped) } else { Ok(()) } };
            let barred =
                if weight.abs() == 1 { Some(-total * weight) } else { (total % weight == 0).then(|| -total / weight) };
            if let Some(barred) = barred.and_then(|barred| i64::try_from(barred).ok()) {
                set(domains, variable, domains[variable].without(barred)?);
            }
        }
        Constraint::Linear { ref terms, constant, relation } => {
            let (mut least, mut most) = (i128::from(constant), i128::from(constant));
            for &(weight, variable) in terms {
                let ends =
                    [domains[variable].low, domains[variable].high].map(|end| i128::from(weight) * i128::from(end));
                (least, most) = (least + ends[0].min(ends[1]), most + ends[0].max(ends[1]));
            }
            // How far the sum may rise from its least, and fall from its most.
            let (rise, fall) = (-least, if relation == Relation::Zero { most } else { most - least });
            if rise < 0 || fall < 0 {
                return Err(Wiped);
            }
            for &(weight, variable) in terms {
                let (domain, size) = (domains[variable], i128::from(weight.abs()));
                if size * i128::from(domain.high - domain.low) > rise.min(fall) {
                    let (up, down) = if weight > 0 { (rise, fall) } else { (fall, rise) };
                    let (up, down) = if size == 1 { (up, down) } else { (up / size, down / size) };
                    set(domains, variable, domain.within(i128::from(domain.high) - down, i128::from(domain.low) + up)?);
                }
            }
        }
        Constraint::Product { one, other, result } => {
            let (least, most) = product_range(domains[one], domains[other]);
            set(domains, result, domains[result].within(least, most)?);
            for (factor, partner) in [(one, other), (other, one)] {
                set(domains, factor, quotient(domains[factor], domains[result], domains[partner])?);
            }
        }
    }
    Ok(())
}

pub fn product_range(one: Domain, other: Domain) -> (i128, i128) {
    let corners = [one.low, one.high].map(|it| [other.low, other.high].map(|by| i128::from(it) * i128::from(by)));
    corners.as_flattened().iter().fold((i128::MAX, i128::MIN), |(least, most), &it| (least.min(it), most.max(it)))
}

/// What is left of a factor, given the product and the other factor.
fn quotient(mut factor: Domain, product: Domain, partner: Domain) -> Result<Domain, Wiped> {
    if partner.low > 0 && product.low >= 0 {
        let least = (product.low + partner.high - 1) / partner.high;
        factor = factor.within(least.into(), (product.high / partner.low).into())?;
    }
    if product.is_fixed() && product.low != 0 && factor.high - factor.low < MOST_TRIED {
        let misses = |value: &i64| *value == 0 || product.low % value != 0;
        let low = factor.low + (factor.low..=factor.high).take_while(misses).count() as i64;
        let high = factor.high - (low..=factor.high).rev().take_while(misses).count() as i64;
        factor = factor.within(low.into(), high.into())?;
    }
    Ok(factor)
}
