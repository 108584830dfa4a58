//! The nearest places by weight, from a k-d tree (Friedman, Bentley and Finkel, 1977).
//!
//! A library's tree would count places and not their weights, and would break ties.

use crate::data::{Point, Tally};
use crate::numeric::lanes::Lanes;
use nalgebra::Vector2;
use std::collections::BinaryHeap;
use std::ops::Range;

const MOST_IN_LEAF: usize = 12;
/// Squared distances that differ by less than this share are equal but for rounding, as those from 0.2 to 0.1 and 0.3.
const TIE: f64 = 1e-10;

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
        let place = |(index, (x, weight)): (usize, (Vector2<f64>, f64))| Place { x: x.into(), weight, index };
        let mut places: Vec<_> = tally.x.vectors().zip(tally.totals()).enumerate().map(place).collect();
        let factors = [scale[0], scale[scale.len() - 1]].map(f64::recip);
        let mut nodes = vec![Node::around(&places, 0..places.len())];
        let mut pending = vec![0];
        while let Some(i) = pending.pop() {
            let Node { corners: [low, high], places: Range { start, end }, .. } = nodes[i];
            if end - start <= MOST_IN_LEAF {
                continue;
            }
            let axis =
                usize::from((high[1] - low[1]) * factors[1] > (high[0] - low[0]) * factors[0] || high[0] == low[0]);
            let threshold = low[axis].midpoint(high[axis]).min(high[axis].next_down());
            let mut middle = start;
            for j in start..end {
                places.swap(j, middle);
                middle += usize::from(places[middle].x[axis] <= threshold);
            }
            nodes[i].halves = Some(nodes.len());
            pending.extend([nodes.len(), nodes.len() + 1]);
            nodes.extend([Node::around(&places, start..middle), Node::around(&places, middle..end)]);
        }
        KdTree { places, nodes, factors }
    }

    fn squared_distance(&self, from: [f64; 2], to: [f64; 2]) -> f64 {
        let [across, up] = [(to[0] - from[0]) * self.factors[0], (to[1] - from[1]) * self.factors[1]];
        across * across + up * up
    }

    /// A node, and the squared distance from x to its box.
    fn reach(&self, node: usize, x: [f64; 2]) -> (usize, f64) {
        let [low, high] = self.nodes[node].corners;
        (node, self.squared_distance(x, least(greatest(x, low), high)))
    }
}

impl Node {
    fn around(all: &[Place], places: Range<usize>) -> Self {
        let widened = |[low, high]: [[f64; 2]; 2], place: &Place| [least(low, place.x), greatest(high, place.x)];
        let corners = all[places.clone()].iter().fold([[f64::MAX; 2], [f64::MIN; 2]], widened);
        Node { corners, places, halves: None }
    }
}

fn least(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    Lanes::new(a).fast_min(b.into()).into()
}

fn greatest(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    Lanes::new(a).fast_max(b.into()).into()
}

/// Keeps its lists from one search to the next.
pub struct Search<'a> {
    tree: &'a KdTree,
    pending: Vec<(usize, f64)>,
    /// The nearest places so far, with the farthest on top. The bits of a squared distance sort as it does.
    best: BinaryHeap<(u64, usize)>,
    /// Every place that was near enough when it was met, with its squared distance.
    met: Vec<(usize, f64)>,
}

impl<'a> Search<'a> {
    pub fn new(tree: &'a KdTree) -> Self {
        Search { tree, pending: Vec::new(), best: BinaryHeap::new(), met: Vec::new() }
    }

    /// The places out to the distance at which their weight reaches k, and whether each is at that very distance.
    pub fn nearest(&mut self, x: Point, k: f64) -> impl Iterator<Item = (usize, bool)> {
        let Search { tree, pending, best, met } = self;
        let x = [x[0], x.get(1).copied().unwrap_or(0.0)];
        let mut weight = 0.0;
        let mut bound = f64::INFINITY;
        best.clear();
        met.clear();
        pending.push((0, 0.0));
        while let Some((node, reach)) = pending.pop() {
            if reach > bound {
                continue;
            }
            if let Some(first) = tree.nodes[node].halves {
                let halves = [tree.reach(first, x), tree.reach(first + 1, x)];
                let nearer = usize::from(halves[1].1 < halves[0].1);
                pending.extend([halves[1 - nearer], halves[nearer]]);
                continue;
            }
            for i in tree.nodes[node].places.clone() {
                let place = &tree.places[i];
                let distance = tree.squared_distance(x, place.x);
                if distance > bound {
                    continue;
                }
                met.push((place.index, distance));
                best.push((distance.to_bits(), i));
                weight += place.weight;
                while let Some(&(bits, farthest)) = best.peek().filter(|_| weight >= k) {
                    if weight - tree.places[farthest].weight < k {
                        bound = f64::from_bits(bits) * (1.0 + TIE);
                        break;
                    }
                    weight -= tree.places[farthest].weight;
                    best.pop();
                }
            }
        }
        let within = met.iter().filter(move |&&(_, distance)| distance <= bound);
        within.map(move |&(index, distance)| (index, distance >= bound * (1.0 - 2.0 * TIE)))
    }
}
