//! Exact sums, over only those boxes of a k-d tree that are near enough to matter.

use super::{Sums, log_weight};
use crate::basis::gauss;
use crate::data::{Data, Point};
use crate::numeric::vector;
use crate::task;

const MOST_IN_LEAF: usize = 64;
/// In units of σ. A smaller box is as good as one spot, and halving it on and on could overflow the stack.
const LEAST_SIDE: f64 = 1e-9;
/// For relative accuracy, a box is skipped if the logarithm of its share of the sum so far must be under this.
const LOG_NEGLIGIBLE_SHARE: f64 = -21.0;

pub struct Tree {
    corners: [Point; 2],
    log_weight: f64,
    content: Content,
}

enum Content {
    Leaf(Data),
    Halves(Box<[Tree; 2]>),
}

impl Tree {
    /// Halves each box across its longer side.
    pub async fn new(data: Data, sigma: Point) -> Self {
        task::yield_if_due().await;
        let corners @ [low, high] = data.x.bounds();
        let log_weight = log_weight(&data);
        let (axis, longest) = vector::argmax((0..sigma.len()).map(|axis| (high[axis] - low[axis]) / sigma[axis]));
        let content = if data.len() <= MOST_IN_LEAF {
            Content::Leaf(data)
        } else if longest < LEAST_SIDE {
            Content::Leaf(data.without_copies(MOST_IN_LEAF).unwrap_or(data))
        } else {
            let middle = low[axis].midpoint(high[axis]).min(high[axis].next_down());
            let halves = data.partition(|row| data.x.columns[axis][row] > middle);
            drop(data);
            let [first, second] = halves.map(|half| Box::pin(Tree::new(half, sigma)));
            Content::Halves(Box::new([first.await, second.await]))
        };
        Tree { corners, log_weight, content }
    }

    /// Visits the nearer half first, so that the sum soon rules the other out.
    pub fn add_to(&self, sums: &mut Sums, x: Point, sigma: Point, log_negligible: Option<f64>) {
        let needed = log_negligible.unwrap_or_else(|| sums.log_scale + sums.log_total() + LOG_NEGLIGIBLE_SHARE);
        match &self.content {
            _ if self.largest_log_kernel(x, sigma) + self.log_weight < needed => {}
            Content::Leaf(data) => sums.add(direct_sums(data, x, sigma)),
            Content::Halves(halves) => {
                let (nearer, _) = vector::argmax(halves.iter().map(|half| half.largest_log_kernel(x, sigma)));
                halves[nearer].add_to(sums, x, sigma, log_negligible);
                halves[1 - nearer].add_to(sums, x, sigma, log_negligible);
            }
        }
    }

    /// The logarithm of the kernel between x and the nearest point of the box.
    fn largest_log_kernel(&self, x: Point, sigma: Point) -> f64 {
        let [low, high] = &self.corners;
        let gap = |axis: usize| (x[axis] - x[axis].max(low[axis]).min(high[axis])) / sigma[axis];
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
