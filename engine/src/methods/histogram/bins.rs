//! Gives each bin an index into a list.
//!
//! The bins around the bulk of the data form a grid, in which an index is a matter of arithmetic: the benchmarks cannot
//! afford a hash for each point. Any other bin gets an index once a point falls in it, so a far outlier costs no
//! memory.

use super::grid::Grid;
use crate::data::{MAX_FEATURES, Point, Points};
use crate::numeric::vector;
use std::collections::HashMap;

/// The index of every bin that has none of its own. The grid's bins come next, and then the others.
pub const NO_BIN: usize = 0;

const MOST_IN_GRID: usize = 4096;
const MOST_IN_GRID_PER_POINT: usize = 4;
/// In bins. Where rounding could cost more, the numbers have too many digits to have been typed.
const MOST_ROUNDING: f64 = 1e-3;

/// The bits of a bin's number along each axis. A number can be too large for any integer.
type Key = [u64; MAX_FEATURES];

pub struct Bins {
    axes: Vec<Axis>,
    pub grid: Grid,
    in_grid: usize,
    outside_grid: HashMap<Key, usize>,
}

#[derive(Clone, Copy)]
pub struct Axis {
    pub origin: f64,
    pub width: f64,
    /// The grid has the bin of this number, and `reach` more on each side.
    pub middle: f64,
    pub reach: f64,
    /// The [`Self::rounding_at`] of the grid's far end, which serves for all of the grid.
    pub rounding: f64,
}

impl Axis {
    /// ⌊(x − origin) / width⌋, as it would be in decimals. In doubles 4.3 / 0.1 falls a hair short of 43, so the
    /// quotient is first raised by the most that rounding can have cost it.
    fn number(&self, x: f64) -> f64 {
        ((x - self.origin) / self.width + self.rounding.max(self.rounding_at(x))).floor()
    }

    /// In bins. Between the decimals and a bin's number lie at most six roundings, each by ε / 2.
    fn rounding_at(&self, x: f64) -> f64 {
        (3.0 * f64::EPSILON * (x.abs() + self.origin.abs()) / self.width).min(MOST_ROUNDING)
    }

    pub fn count(&self) -> usize {
        2 * self.reach as usize + 1
    }
}

impl Bins {
    /// The grid is about twice as wide as a subsample of the points, if its limits allow.
    pub fn around(x: &Points, origin: Point, width: Point) -> Self {
        let most = (MOST_IN_GRID_PER_POINT * x.len()).min(MOST_IN_GRID);
        let most_reach = (if x.features() == 1 { most } else { most.isqrt() } / 2) as f64;
        let mut axes = Vec::new();
        for (i, column) in x.subsample().columns.iter().enumerate() {
            let mut axis = Axis { origin: origin[i], width: width[i], middle: 0.0, reach: 0.0, rounding: 0.0 };
            let [low, high] = vector::range(column).map(|x| axis.number(x));
            (axis.middle, axis.reach) = match high - low + 1.0 {
                reach if reach <= most_reach => (low.midpoint(high).floor(), reach),
                _ => (axis.number(x.columns[i][x.central_row()]), most_reach),
            };
            axis.rounding = axis.rounding_at(axis.origin.abs() + (axis.middle.abs() + axis.reach + 2.0) * axis.width);
            if axis.rounding == MOST_ROUNDING {
                // Only a quotient is exact enough for so many digits, so no point may fall in the grid.
                axis.middle = f64::INFINITY;
            }
            axes.push(axis);
        }
        let in_grid = axes.iter().map(Axis::count).product();
        Bins { grid: Grid::new(&axes, in_grid), axes, in_grid, outside_grid: HashMap::new() }
    }

    /// How many indices there are.
    pub fn count(&self) -> usize {
        1 + self.in_grid + self.outside_grid.len()
    }

    /// The index of a point's bin, or [`NO_BIN`].
    pub fn index(&self, at: Point) -> usize {
        match self.grid.indices([at[0]; 2], [at[at.len() - 1]; 2]) {
            [NO_BIN, _] if !self.outside_grid.is_empty() => *self.outside_grid.get(&self.key(at)).unwrap_or(&NO_BIN),
            [index, _] => index,
        }
    }

    /// The same for each point.
    pub fn indices(&self, at: &Points) -> Vec<usize> {
        let mut indices =
            (0..at.len() / 2).map(self.grid.pair_lookup(at, 0..at.len())).collect::<Vec<_>>().into_flattened();
        indices.resize(at.len(), NO_BIN);
        for (i, index) in indices.iter_mut().enumerate().filter(|(_, index)| **index == NO_BIN) {
            *index = self.index(at.get(i));
        }
        indices
    }

    /// The index of a point's bin, which is given one if it has none.
    pub fn index_or_insert(&mut self, at: Point) -> usize {
        let next = self.count();
        match self.index(at) {
            NO_BIN => *self.outside_grid.entry(self.key(at)).or_insert(next),
            index => index,
        }
    }

    /// Where the occupied bins begin and end along an axis, in no order.
    pub fn edges(&self, axis: usize, is_occupied: impl Fn(usize) -> bool) -> Vec<f64> {
        let Axis { origin, width, middle, reach, .. } = self.axes[axis];
        let stride = self.axes[0].count();
        let in_grid = (0..self.in_grid).filter(|&i| is_occupied(1 + i));
        let in_grid = in_grid.map(|i| middle + ([i % stride, i / stride][axis] as f64 - reach));
        let numbers = in_grid.chain(self.outside_grid.keys().map(|key| f64::from_bits(key[axis])));
        numbers.flat_map(|number| [origin + number * width, origin + (number + 1.0) * width]).collect()
    }

    fn key(&self, at: Point) -> Key {
        // Adding 0 turns −0 into 0.
        std::array::from_fn(|i| self.axes.get(i).map_or(0, |axis| (axis.number(at[i]) + 0.0).to_bits()))
    }
}
