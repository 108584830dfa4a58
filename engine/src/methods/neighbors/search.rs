//! The nearest places by weight, from a k-d tree (Friedman, Bentley and Finkel, 1977).
//!
//! A library's tree would count places and not their weights, and would break ties.

use crate::data::{Point, Tally};
use crate::numeric::lanes::Lanes;
use std::ops::Range;

const MOST_IN_LEAF: usize = 24;
/// Squared distances that differ by less than this share are equal but for rounding, as those from 0.2 to 0.1 and 0.3.
const TIE: f64 = 1e-10;
/// From far away all distances are nearly equal, so there the share shrinks, down to that of a few roundings.
const LEAST_TIE: f64 = 8.0 * f64::EPSILON;
/// The bound is narrowed once this many times k have come in. It takes a selection, which is wasted on fewer.
const BATCH: f64 = 1.3;

#[derive(Clone, Copy)]
struct Place {
    x: [f64; 2],
    weight: f64,
    /// In the tally.
    index: usize,
}

struct Node {
    /// The low and the high corner of the box around its places.
    corners: [[f64; 2]; 2],
    places: Range<usize>,
    /// The node of its first half, after which comes that of its second.
    halves: Option<usize>,
}

pub struct KdTree {
    places: Vec<Place>,
    /// The root comes first.
    nodes: Vec<Node>,
    /// 1 / the scale of each feature.
    factors: [f64; 2],
}

impl KdTree {
    /// Halves each box across its longer side.
    pub fn new(tally: &Tally, scale: Point) -> Self {
        let columns = &tally.x.columns;
        let place = |index: usize| Place {
            x: [columns[0][index], columns.get(1).map_or(0.0, |second| second[index])],
            weight: tally.counts[index].iter().sum(),
            index,
        };
        let mut places: Vec<_> = (0..tally.counts.len()).map(place).collect();
        let factors = [scale[0], scale[scale.len() - 1]].map(f64::recip);
        // On the line a tally is in order already, so no box has to look at all of its places.
        let is_sorted = tally.x.features() == 1;
        let mut nodes = vec![Node::around(&places, 0..places.len(), is_sorted)];
        let mut pending = vec![0];
        while let Some(i) = pending.pop() {
            let Node { corners: [low, high], places: Range { start, end }, .. } = nodes[i];
            if end - start <= MOST_IN_LEAF {
                continue;
            }
            let axis =
                usize::from((high[1] - low[1]) * factors[1] > (high[0] - low[0]) * factors[0] || high[0] == low[0]);
            let threshold = low[axis].midpoint(high[axis]).min(high[axis].next_down());
            let middle = match is_sorted {
                true => start.midpoint(end),
                false => start + partition(&mut places[start..end], |place| place.x[axis] <= threshold),
            };
            nodes[i].halves = Some(nodes.len());
            pending.extend([nodes.len(), nodes.len() + 1]);
            nodes.extend([start..middle, middle..end].map(|half| Node::around(&places, half, is_sorted)));
        }
        KdTree { places, nodes, factors }
    }

    fn squared_distance(&self, from: [f64; 2], to: [f64; 2]) -> f64 {
        let [across, up] = [(to[0] - from[0]) * self.factors[0], (to[1] - from[1]) * self.factors[1]];
        across * across + up * up
    }

    fn tie_at(&self, x: [f64; 2]) -> f64 {
        let [low, high] = self.nodes[0].corners;
        let size_over_distance = (self.squared_distance(low, high) / self.reach(0, x).1).sqrt();
        (TIE * size_over_distance.min(1.0)).max(LEAST_TIE)
    }

    /// A node, and the squared distance from x to its box.
    fn reach(&self, node: usize, x: [f64; 2]) -> (usize, f64) {
        let [low, high] = self.nodes[node].corners;
        (node, self.squared_distance(x, least(greatest(x, low), high)))
    }
}

impl Node {
    fn around(all: &[Place], places: Range<usize>, is_sorted: bool) -> Self {
        let widened = |[low, high]: [[f64; 2]; 2], place: &Place| [least(low, place.x), greatest(high, place.x)];
        let corners = match &all[places.clone()] {
            [first, .., last] if is_sorted => [first.x, last.x],
            own => own.iter().fold([[f64::MAX; 2], [f64::MIN; 2]], widened),
        };
        Node { corners, places, halves: None }
    }
}

fn least(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    Lanes::new(a).fast_min(b.into()).into()
}

fn greatest(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    Lanes::new(a).fast_max(b.into()).into()
}

/// A place that may be among the nearest.
#[derive(Clone, Copy, Default)]
struct Candidate {
    squared_distance: f64,
    weight: f64,
    index: usize,
}

/// Keeps its lists from one search to the next.
///
/// No processor can predict which places are near enough, so the loops here write each one and then count only those.
/// With a heap of the nearest so far, the benchmark takes a third longer.
pub struct Search<'a> {
    tree: &'a KdTree,
    pending: Vec<(usize, f64)>,
    candidates: Vec<Candidate>,
}

impl<'a> Search<'a> {
    pub fn new(tree: &'a KdTree) -> Self {
        Search { tree, pending: Vec::new(), candidates: Vec::new() }
    }

    /// The places out to the distance at which their weight reaches k, and whether each is at that very distance.
    pub fn nearest(&mut self, x: Point, k: f64) -> impl Iterator<Item = (usize, bool)> {
        let Search { tree, pending, candidates } = self;
        let x = [x[0], x.get(1).copied().unwrap_or(0.0)];
        let tie = tree.tie_at(x);
        let mut bound = f64::INFINITY;
        let mut count = 0;
        // The weight that has come in since the bound was last narrowed.
        let mut fresh = 0.0;
        pending.push((0, 0.0));
        while let Some((mut node, reach)) = pending.pop() {
            if reach > bound {
                continue;
            }
            while let Some(first) = tree.nodes[node].halves {
                let halves = [tree.reach(first, x), tree.reach(first + 1, x)];
                let nearer = usize::from(halves[1].1 < halves[0].1);
                pending.push(halves[1 - nearer]);
                node = halves[nearer].0;
            }
            if candidates.len() < count + MOST_IN_LEAF {
                candidates.resize(2 * count + MOST_IN_LEAF, Candidate::default());
            }
            let before = count;
            for &Place { x: place, weight, index } in &tree.places[tree.nodes[node].places.clone()] {
                let squared_distance = tree.squared_distance(x, place);
                candidates[count] = Candidate { squared_distance, weight, index };
                count += usize::from(squared_distance <= bound);
            }
            fresh += candidates[before..count].iter().map(|candidate| candidate.weight).sum::<f64>();
            if fresh >= BATCH * k {
                bound = squared_radius(&mut candidates[..count], k) * (1.0 + tie);
                count = partition(&mut candidates[..count], |candidate| candidate.squared_distance <= bound);
                fresh = 0.0;
            }
        }
        if fresh > 0.0 {
            bound = squared_radius(&mut candidates[..count], k) * (1.0 + tie);
        }
        let within = candidates[..count].iter().filter(move |candidate| candidate.squared_distance <= bound);
        within.map(move |candidate| (candidate.index, candidate.squared_distance >= bound * (1.0 - 2.0 * tie)))
    }
}

/// The squared distance at which the weight reaches k. By Hoare's quickselect.
fn squared_radius(mut candidates: &mut [Candidate], mut k: f64) -> f64 {
    let mut radius = f64::INFINITY;
    while let Some(middle) = candidates.get(candidates.len() / 2).copied() {
        candidates.swap(0, candidates.len() / 2);
        let rest = &mut candidates[1..];
        let count = partition(rest, |candidate| candidate.squared_distance < middle.squared_distance);
        let (nearer, further) = rest.split_at_mut(count);
        let weight: f64 = nearer.iter().map(|candidate| candidate.weight).sum();
        if weight + middle.weight < k {
            k -= weight + middle.weight;
            candidates = further;
            continue;
        }
        radius = middle.squared_distance;
        candidates = if weight >= k { nearer } else { &mut [] };
    }
    radius
}

/// Moves the items that `is_first` accepts to the front, and counts them (Lomuto's scheme).
#[inline(always)]
fn partition<T>(items: &mut [T], is_first: impl Fn(&T) -> bool) -> usize {
    let mut count = 0;
    for i in 0..items.len() {
        let goes_first = is_first(&items[i]);
        items.swap(i, count);
        count += usize::from(goes_first);
    }
    count
}
