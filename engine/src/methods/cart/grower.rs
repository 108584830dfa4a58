//! Grows a tree by least squares. Each feature is sorted once, and a split keeps both sides in order.

use super::ensemble::Node;
use crate::data::{Points, Tally};
use crate::numeric::vector;
use crate::task;
use rand::RngExt;
use rand_pcg::Pcg32;
use std::ops::Range;

/// Gains that differ by less than this share are equal but for rounding. The first feature, and then the lowest
/// threshold, wins such a tie.
const TIE: f64 = 1e-10;

/// A place is a distinct value of x. Entry 0 is the weight of its points, and the others are the sums of their targets.
pub type Sums<const N: usize> = [f64; N];

pub struct Limits {
    pub depth: usize,
    /// A leaf must have more weight than this.
    pub leaf_above: f64,
    /// With this, each split tries one feature drawn at random, and the other only if that cannot be split.
    pub random: Option<Pcg32>,
}

pub struct Grower {
    x: Points,
    /// For each feature, the places in its order.
    sorted: Vec<Vec<u32>>,
    /// The same for the places of the tree that is growing. Each node has one range of these.
    orders: Vec<Vec<u32>>,
    scratch: Vec<u32>,
    pub limits: Limits,
    /// Whether some split was no better than another.
    pub has_broken_tie: bool,
}

/// A node that is yet to be split.
struct Pending<const N: usize> {
    node: usize,
    /// Its places are this range of that axis's order.
    range: Range<usize>,
    axis: usize,
    total: Sums<N>,
    depth: usize,
}

#[derive(Clone, Copy)]
struct Split<const N: usize> {
    axis: usize,
    /// How many places go below, and their sums.
    count: usize,
    below: Sums<N>,
    gain: f64,
    is_tied: bool,
}

impl Grower {
    pub fn new(tally: &Tally, limits: Limits) -> Self {
        let order = |column: &Vec<f64>| vector::order(column).into_iter().map(|i| i as u32).collect();
        let sorted: Vec<Vec<_>> = tally.x.columns.iter().map(order).collect();
        let scratch = sorted[0].clone();
        Grower { x: tally.x.clone(), orders: sorted.clone(), sorted, scratch, limits, has_broken_tie: false }
    }

    /// Places of no weight take no part. `leaf` is given each leaf's places, and returns the index of its value.
    pub async fn grow<const N: usize>(&mut self, sums: &[Sums<N>], leaf: &mut dyn FnMut(&[u32]) -> u32) -> Vec<Node> {
        let mut count = 0;
        for (order, sorted) in self.orders.iter_mut().zip(&self.sorted) {
            order.copy_from_slice(sorted);
            count = partition(order, &mut self.scratch, |i| sums[i][0] > 0.0);
        }
        let total = self.orders[0][..count].iter().fold([0.0; N], |total, &i| plus(total, 1.0, &sums[i as usize]));
        let mut nodes = vec![Node::Leaf(0)];
        let mut pending = vec![Pending { node: 0, range: 0..count, axis: 0, total, depth: 0 }];
        while let Some(Pending { node, range, axis, total, depth }) = pending.pop() {
            let may_split = depth < self.limits.depth && !is_pure(&self.orders[axis][range.clone()], sums);
            let Some(split) = may_split.then(|| self.best_split(&range, sums, &total)).flatten() else {
                nodes[node] = Node::Leaf(leaf(&self.orders[axis][range]));
                continue;
            };
            self.has_broken_tie |= split.is_tied;
            let middle = range.start + split.count;
            let column = &self.x.columns[split.axis];
            let [low, high] = [middle - 1, middle].map(|i| column[self.orders[split.axis][i] as usize]);
            let threshold = low.midpoint(high).min(high.next_down());
            if self.orders.len() > 1 && depth + 1 < self.limits.depth {
                partition(&mut self.orders[1 - split.axis][range.clone()], &mut self.scratch, |i| {
                    column[i] <= threshold
                });
            }
            let below = nodes.len();
            nodes[node] = Node::Split { axis: split.axis as u8, threshold, below: below as u32 };
            nodes.extend([Node::Leaf(0); 2]);
            let child = |node, range, total| Pending { node, range, axis: split.axis, total, depth: depth + 1 };
            pending.push(child(below + 1, middle..range.end, plus(total, -1.0, &split.below)));
            pending.push(child(below, range.start..middle, split.below));
            if range.len() > 4000 {
                task::yield_if_due().await;
            }
        }
        nodes.shrink_to_fit();
        nodes
    }

    fn best_split<const N: usize>(
        &mut self,
        range: &Range<usize>,
        sums: &[Sums<N>],
        total: &Sums<N>,
    ) -> Option<Split<N>> {
        let features = self.orders.len();
        let first = self.limits.random.as_mut().map_or(0, |random| usize::from(random.random::<bool>()));
        let mut best = None;
        for axis in (first..first + features).map(|axis| axis % features) {
            if best.is_none() || self.limits.random.is_none() {
                best = self.best_along(axis, &self.orders[axis][range.clone()], sums, total, best);
            }
        }
        best
    }

    /// With weights W and sums of targets S, a split lowers the squared error by ‖S_below W − S W_below‖² / (W_below
    /// W_above), over W.
    fn best_along<const N: usize>(
        &self,
        axis: usize,
        places: &[u32],
        sums: &[Sums<N>],
        total: &Sums<N>,
        mut best: Option<Split<N>>,
    ) -> Option<Split<N>> {
        let column = &self.x.columns[axis];
        let leaf_above = self.limits.leaf_above;
        let mut least_gain = best.map_or(0.0, |best| best.gain * (1.0 - TIE));
        let mut below = [0.0; N];
        for (i, &[place, next]) in places.array_windows().enumerate() {
            below = plus(below, 1.0, &sums[place as usize]);
            let above = total[0] - below[0];
            let gap: f64 = (1..N).map(|k| below[k] * total[0] - total[k] * below[0]).map(|gap| gap * gap).sum();
            if gap >= least_gain * (below[0] * above)
                && below[0] > leaf_above
                && above > leaf_above
                && column[place as usize] < column[next as usize]
            {
                let gain = gap / (below[0] * above);
                match &mut best {
                    Some(best) if gain <= best.gain * (1.0 + TIE) => best.is_tied = true,
                    _ => {
                        best = Some(Split { axis, count: i + 1, below, gain, is_tied: false });
                        least_gain = gain * (1.0 - TIE);
                    }
                }
            }
        }
        best
    }
}

/// a + factor × b
#[inline(always)]
fn plus<const N: usize>(mut a: Sums<N>, factor: f64, b: &Sums<N>) -> Sums<N> {
    a.iter_mut().zip(b).for_each(|(a, b)| *a += factor * b);
    a
}

/// Whether all of the places have the same mean targets.
fn is_pure<const N: usize>(places: &[u32], sums: &[Sums<N>]) -> bool {
    let first = &sums[places[0] as usize];
    places.iter().map(|&i| &sums[i as usize]).all(|own| (1..N).all(|k| own[k] * first[0] == first[k] * own[0]))
}

/// Moves the places that `is_first` accepts to the front, keeping both parts in order, and counts them.
/// No processor could predict a branch here, so each place is written to both parts, and only one of them grows.
fn partition(places: &mut [u32], scratch: &mut [u32], is_first: impl Fn(usize) -> bool) -> usize {
    let mut count = 0;
    for i in 0..places.len() {
        let place = places[i];
        places[count] = place;
        scratch[i - count] = place;
        count += usize::from(is_first(place as usize));
    }
    let rest = &mut places[count..];
    rest.iter_mut().zip(scratch).for_each(|(place, kept)| *place = *kept);
    count
}
