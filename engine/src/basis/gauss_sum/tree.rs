//! Exact sums, over only those boxes of a k-d tree that are near enough to matter.

use super::Sums;
use crate::basis::gauss;
use crate::data::{Data, Point};
use crate::numeric::vector;
use crate::task;

const MOST_IN_LEAF: usize = 64;
/// For relative accuracy, a box is skipped if the logarithm of its share of the sum so far must be under this.
const LOG_NEGLIGIBLE_SHARE: f64 = -21.0;

pub struct Tree {
    sigma: Point,
    /// The root comes first.
    nodes: Vec<Node>,
}

struct Node {
    corners: [Point; 2],
    log_weight: f64,
    content: Content,
}

enum Content {
    Leaf(Data),
    Children([usize; 2]),
}

impl Tree {
    /// Halves each box across its longer side.
    pub async fn new(data: Data, sigma: Point) -> Self {
        let mut nodes = Vec::from_iter((!data.is_empty()).then(|| Node::leaf(data)));
        let mut pending = vec![0; nodes.len()];
        while let Some(i) = pending.pop() {
            let Node { corners: [low, high], content: Content::Leaf(data), .. } = &nodes[i] else { continue };
            if data.len() <= MOST_IN_LEAF {
                continue;
            }
            if low == high {
                nodes[i] = Node::leaf(data.without_copies(MOST_IN_LEAF).unwrap_or_else(|| data.clone()));
                continue;
            }
            let side = |axis: usize| if high[axis] > low[axis] { (high[axis] - low[axis]) / sigma[axis] } else { -1.0 };
            let (axis, _) = vector::argmax((0..sigma.len()).map(side));
            let middle = low[axis].midpoint(high[axis]).min(high[axis].next_down());
            let column = &data.x.columns[axis];
            let halves = data.partition(|row| column[row] > middle);
            let children = [nodes.len(), nodes.len() + 1];
            nodes[i].content = Content::Children(children);
            nodes.extend(halves.map(Node::leaf));
            pending.extend(children);
            task::yield_if_due().await;
        }
        Tree { sigma, nodes }
    }

    /// Visits the nearer child first, so that the sum soon rules the other out.
    pub fn add_to(&self, sums: &mut Sums, x: Point, log_negligible: Option<f64>) {
        let least_needed =
            |sums: &Sums| log_negligible.unwrap_or_else(|| sums.log_scale + sums.log_total() + LOG_NEGLIGIBLE_SHARE);
        let with_bound = |i: usize| (i, self.nodes[i].largest_log_kernel(x, self.sigma));
        let mut pending = Vec::from_iter((!self.nodes.is_empty()).then(|| with_bound(0)));
        let mut needed = least_needed(sums);
        while let Some((i, bound)) = pending.pop() {
            match &self.nodes[i].content {
                _ if bound + self.nodes[i].log_weight < needed => {}
                Content::Children(children) => {
                    let [first, second] = children.map(with_bound);
                    pending.extend(if first.1 > second.1 { [second, first] } else { [first, second] });
                }
                Content::Leaf(data) => {
                    sums.add(direct_sums(data, x, self.sigma));
                    needed = least_needed(sums);
                }
            }
        }
    }
}

impl Node {
    fn leaf(data: Data) -> Self {
        Node { corners: data.x.bounds(), log_weight: vector::sum(&data.weight).ln(), content: Content::Leaf(data) }
    }

    /// The logarithm of the kernel between x and the nearest point of the box.
    fn largest_log_kernel(&self, x: Point, sigma: Point) -> f64 {
        let [low, high] = &self.corners;
        let gap = |axis: usize| (x[axis] - x[axis].clamp(low[axis], high[axis])) / sigma[axis];
        (0..x.len()).map(|axis| -0.5 * gap(axis).powi(2)).sum()
    }
}

fn direct_sums(data: &Data, x: Point, sigma: Point) -> Sums {
    let mut kernels = gauss::log_kernel(&data.x, x, sigma);
    let mut sums = Sums { log_scale: vector::range(&kernels)[1], ..Sums::ZERO };
    vector::rescale(&mut kernels, sums.log_scale, 1.0);
    vector::exp(&mut kernels);
    for ((&class, weight), kernel) in data.y.iter().zip(&data.weight).zip(kernels) {
        sums.totals[usize::from(class)] += weight * kernel;
    }
    sums
}
