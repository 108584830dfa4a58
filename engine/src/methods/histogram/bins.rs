//! Gives each bin a place in a list. The bins around the bulk of the data form a table, in which a place is a matter of
//! arithmetic. Others get one only once a point falls in them, so a far outlier costs nothing.

use crate::data::{Point, Points};
use crate::numeric::lanes::{self, Lanes, both};
use crate::numeric::vector;
use std::ops::Range;

/// The most bins in the table, for each point of the data and in all.
const TABLE_LIMITS: [usize; 2] = [4, 4096];

/// In bins. Where rounding could cost more, the numbers have too many digits to have been typed.
const MOST_ROUNDING: f64 = 1e-3;

/// A bin's number along each axis, which can be too large for any integer. On a line, the one number stands twice.
type Number = [f64; 2];

/// Place 0 is for every bin that has none. The table's bins come next, and then the strays.
pub struct Bins {
    axes: Vec<Axis>,
    table_size: usize,
    strays: Vec<Number>,
    /// A hash table of indices into `strays`, plus one. The standard maps would add kilobytes.
    slots: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Axis {
    origin: f64,
    width: f64,
    /// The [`Self::rounding_at`] of the table's far end, which serves for all of the table.
    rounding: f64,
    /// The table has the bin of this number, and `reach` more on each side.
    middle: f64,
    reach: f64,
}

impl Axis {
    /// ⌊(x − origin) / width⌋, as it would be in decimals. In doubles 4.3 / 0.1 falls a hair short of 43, so the
    /// quotient is first raised by the most that rounding can have cost it.
    #[inline(always)]
    fn numbers(&self, x: Lanes, rounding: f64) -> Lanes {
        ((x - self.origin) / self.width + rounding).floor()
    }

    /// In bins, with a margin: x, the origin, the width and the two operations each round by ε / 2.
    fn rounding_at(&self, x: f64) -> f64 {
        (3.0 * f64::EPSILON * (x.abs() + self.origin.abs()) / self.width).min(MOST_ROUNDING)
    }

    fn number(&self, x: f64) -> f64 {
        // Adding 0 turns −0 into 0.
        self.numbers(both(x), self.rounding.max(self.rounding_at(x))).to_array()[0] + 0.0
    }

    fn count(&self) -> f64 {
        2.0 * self.reach + 1.0
    }
}

/// What it takes to find a place in the table, in a form that a loop can keep in registers.
pub struct Table {
    along: Axis,
    across: Option<Axis>,
    center: f64,
    stride: f64,
}

impl Table {
    /// The places of two points, from their first and last coordinates; 0 for one outside.
    #[inline(always)]
    pub fn places(&self, first: Lanes, last: Lanes) -> [usize; 2] {
        let mut offsets = self.along.numbers(first, self.along.rounding) - self.along.middle;
        let mut excess = offsets.abs() - self.along.reach;
        if let Some(across) = &self.across {
            let rows = across.numbers(last, across.rounding) - across.middle;
            offsets += rows * self.stride;
            excess = excess.fast_max(rows.abs() - across.reach);
        }
        lanes::indices((offsets + self.center) & excess.simd_le(Lanes::ZERO))
    }
}

impl Bins {
    /// The table is about twice as wide as a few of the points, if the limits allow.
    pub fn around(x: &Points, origin: Point, width: Point) -> Self {
        let most = (TABLE_LIMITS[0] * x.len()).min(TABLE_LIMITS[1]);
        let most_reach = (if x.features() == 1 { most } else { most.isqrt() } / 2) as f64;
        let some = x.some();
        let mut axes = Vec::new();
        let mut table_size = 1;
        for (i, column) in some.columns.iter().enumerate() {
            let mut axis = Axis { origin: origin[i], width: width[i], rounding: 0.0, middle: 0.0, reach: 0.0 };
            let [low, high] = vector::range(column).map(|x| axis.number(x));
            (axis.middle, axis.reach) = match high - low + 1.0 {
                reach if reach <= most_reach => (low.midpoint(high).floor(), reach),
                _ => (axis.number(column[some.central()]), most_reach),
            };
            axis.rounding = axis.rounding_at(axis.origin.abs() + (axis.middle.abs() + axis.reach + 2.0) * axis.width);
            table_size *= axis.count() as usize;
            axes.push(axis);
        }
        Bins { axes, table_size, strays: Vec::new(), slots: vec![0; 4] }
    }

    pub fn count(&self) -> usize {
        1 + self.table_size + self.strays.len()
    }

    pub fn table(&self) -> Table {
        let along = self.axes[0];
        let across = self.axes.get(1).copied();
        Table { along, across, center: 0.5 * (self.table_size + 1) as f64, stride: along.count() }
    }

    /// The table's places for these rows, but for an odd last one.
    pub fn table_places(&self, at: &Points, rows: Range<usize>) -> Vec<usize> {
        let table = self.table();
        let [first, last] = at.pairs(rows);
        let mut places = vec![[0; 2]; first.len()];
        for (i, places) in places.iter_mut().enumerate() {
            *places = table.places(first[i].into(), last[i].into());
        }
        places.into_flattened()
    }

    pub fn places_of(&self, at: &Points) -> Vec<usize> {
        let mut places = self.table_places(at, 0..at.len());
        let first_in_doubt = if self.strays.is_empty() { places.len() } else { 0 };
        places.resize(at.len(), 0);
        for (i, place) in places.iter_mut().enumerate().skip(first_in_doubt).filter(|(_, place)| **place == 0) {
            *place = self.place(at.get(i));
        }
        places
    }

    pub fn place(&self, at: Point) -> usize {
        if let place @ 1.. = self.table().places(both(at[0]), both(at[at.len() - 1]))[0] {
            return place;
        }
        let stray = self.slots[self.slot(self.number(at))] as usize;
        if stray > 0 { self.table_size + stray } else { 0 }
    }

    /// Like [`Self::place`], but gives a new place to a bin that has none.
    pub fn place_or_add(&mut self, at: Point) -> usize {
        if let place @ 1.. = self.place(at) {
            return place;
        }
        let mut unlisted = self.strays.len();
        self.strays.push(self.number(at));
        if 4 * self.strays.len() > self.slots.len() {
            (self.slots, unlisted) = (vec![0; 2 * self.slots.len()], 0);
        }
        for stray in unlisted..self.strays.len() {
            let slot = self.slot(self.strays[stray]);
            self.slots[slot] = stray as u32 + 1;
        }
        self.count() - 1
    }

    /// Where the bin at a place begins and ends along an axis.
    pub fn sides(&self, place: usize, axis: usize) -> [f64; 2] {
        let Axis { origin, width, middle, reach, .. } = self.axes[axis];
        let row = self.axes[0].count() as usize;
        let number = match (place - 1).checked_sub(self.table_size) {
            Some(stray) => self.strays[stray][axis],
            None => middle + ([(place - 1) % row, (place - 1) / row][axis] as f64 - reach),
        };
        [origin + number * width, origin + (number + 1.0) * width]
    }

    fn number(&self, at: Point) -> Number {
        [0, at.len() - 1].map(|axis| self.axes[axis].number(at[axis]))
    }

    /// The slot that holds a stray, or would.
    fn slot(&self, number: Number) -> usize {
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut slot = (mix(mix(number[0].to_bits()) ^ number[1].to_bits()) >> 40) as usize;
        loop {
            slot &= self.slots.len() - 1;
            if (self.slots[slot] as usize).checked_sub(1).is_none_or(|stray| self.strays[stray] == number) {
                return slot;
            }
            slot += 1;
        }
    }
}
