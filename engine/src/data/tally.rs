//! Each distinct place of some data, with the weight of each class there.
//!
//! The places are in order, so a method that works on a tally cannot depend on the order of the rows, and cannot tell
//! a weight from copies.

use super::{Data, MAX_CLASSES, Outputs, Points};
use crate::numeric::vector;

/// A number for each class, and 0 past the last.
pub type ByClass = [f64; MAX_CLASSES];

/// Infinite data counts as so many points.
const INFINITE_COUNT: f64 = 10_000.0;
/// The far tails of infinite data would add many places, and nothing that shows.
const LEAST_SHARE: f64 = 1e-9;

pub struct Tally {
    /// By the first feature, and then by the second.
    pub x: Points,
    pub counts: Vec<ByClass>,
    pub classes: usize,
}

impl Tally {
    pub fn of(data: &Data) -> Self {
        // Adding 0 turns −0 into 0.
        let keys = |axis: usize| data.x.columns[axis].iter().map(|x| x + 0.0).collect::<Vec<_>>();
        let first = keys(0);
        let mut order = vector::order(&first);
        if data.features() > 1 {
            let second = keys(1);
            for tied in order.chunk_by_mut(|&a, &b| first[a] == first[b]).filter(|tied| tied.len() > 1) {
                let within = vector::order(&vector::pick(&second, tied));
                tied.copy_from_slice(&within.into_iter().map(|i| tied[i]).collect::<Vec<_>>());
            }
        }
        order.retain(|&i| !data.infinite || data.weight[i] > LEAST_SHARE);

        let Data { x, y, weight, .. } = data.pick(&order);
        let unit = if data.infinite { INFINITE_COUNT } else { 1.0 };
        let mut rows = Vec::with_capacity(order.len());
        let mut counts = vec![ByClass::default(); order.len()];
        for i in 0..order.len() {
            if i == 0 || x.columns.iter().any(|column| column[i] != column[i - 1]) {
                rows.push(i);
            }
            counts[rows.len() - 1][usize::from(y[i])] += unit * weight[i];
        }
        counts.truncate(rows.len());
        Tally { x: x.pick(&rows), counts, classes: data.classes }
    }

    /// As data again, class by class. `arrange` puts the places that have a class in the order that is wanted.
    pub fn points(&self, arrange: &dyn Fn(Vec<usize>) -> Vec<usize>) -> Data {
        let mut data = Data::empty(self.x.features(), self.classes);
        for class in 0..self.classes {
            let places = arrange((0..self.counts.len()).filter(|&i| self.counts[i][class] > 0.0).collect());
            places.into_iter().for_each(|i| data.push(self.x.get(i), class, self.counts[i][class]));
        }
        data
    }

    /// The weight at each place.
    pub fn totals(&self) -> Vec<f64> {
        self.counts.iter().map(|counts| counts.iter().sum()).collect()
    }
}

/// From a row for each point to a list for each class.
pub fn by_class(rows: &[ByClass], classes: usize) -> Outputs {
    (0..classes).map(|class| rows.iter().map(|row| row[class]).collect()).collect()
}
