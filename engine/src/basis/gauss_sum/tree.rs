//! Exact sums, over only those boxes of a k-d tree that are near enough to matter.

use super::{Source, Sums, bounds, partition, size};
use crate::numeric::lanes::{Lanes, both};
use crate::numeric::vector;
use crate::task;

const LEAF: usize = 32;
/// Without a floor, a box is skipped if all of it would add under e to this power of the sum so far.
const NEGLIGIBLE: f64 = -21.0;

pub struct Tree {
    sources: Vec<Source>,
    nodes: Vec<Node>,
}

struct Node {
    corners: [[f64; 2]; 2],
    log_size: f64,
    start: usize,
    end: usize,
    /// The first of two, or 0 for a leaf.
    child: usize,
}

impl Tree {
    /// Halves each box across its longer side.
    pub async fn new(mut sources: Vec<Source>, scale: [f64; 2]) -> Self {
        let mut nodes = Vec::from_iter((!sources.is_empty()).then(|| Node::new(&sources, 0)));
        // Depth first, so that a box's sources are still in the cache when its halves are halved.
        let mut pending = vec![0; nodes.len()];
        while let Some(next) = pending.pop() {
            let Node { corners: [low, high], start, end, .. } = nodes[next];
            let own = &mut sources[start..end];
            if low == high {
                nodes[next].end = start + merge(own);
            } else if own.len() > LEAF {
                let axis =
                    usize::from(low[0] == high[0] || (high[1] - low[1]) * scale[1] > (high[0] - low[0]) * scale[0]);
                let middle = low[axis].midpoint(high[axis]).min(high[axis].next_down());
                let count = partition(own, |x| x[axis] <= middle);
                nodes[next].child = nodes.len();
                pending.extend([nodes.len(), nodes.len() + 1]);
                nodes.push(Node::new(&own[..count], start));
                nodes.push(Node::new(&own[count..], start + count));
                task::yield_if_due().await;
            }
        }
        Tree { sources, nodes }
    }

    /// Visits the nearer child first, so that the sum soon rules the others out.
    /// `leaf` and `stack` are only room to work in.
    pub fn add_to(
        &self,
        sums: &mut Sums,
        leaf: &mut Sums,
        x: [f64; 2],
        scale: [f64; 2],
        floor: Option<f64>,
        stack: &mut Vec<(usize, f64)>,
    ) {
        let x = Lanes::from(x);
        let scale = Lanes::from(scale);
        let log_kernel = |offset: Lanes| -0.5 * (offset * scale * (offset * scale)).reduce_add();
        let nearest = |i: usize| {
            let [low, high] = self.nodes[i].corners;
            (i, log_kernel((Lanes::from(low) - x).fast_max(x - Lanes::from(high)).fast_max(both(0.0))))
        };
        let least = |sums: &Sums| floor.unwrap_or_else(|| sums.shift + sums.size().ln() + NEGLIGIBLE);
        if !self.nodes.is_empty() {
            stack.push(nearest(0));
        }
        let mut needed = least(sums);
        while let Some((i, log_nearest)) = stack.pop() {
            let node = &self.nodes[i];
            if log_nearest + node.log_size < needed {
                continue;
            }
            if node.child > 0 {
                let first = nearest(node.child);
                let second = nearest(node.child + 1);
                stack.extend_from_slice(&if first.1 > second.1 { [second, first] } else { [first, second] });
                continue;
            }
            let sources = &self.sources[node.start..node.end];
            let kernels = &mut [0.0; LEAF][..sources.len()];
            kernels.iter_mut().zip(sources).for_each(|(log, source)| *log = log_kernel(x - Lanes::from(source.x)));
            leaf.shift = vector::range(kernels)[1];
            leaf.totals.fill(0.0);
            vector::rescale(kernels, leaf.shift, 1.0);
            vector::exp(kernels);
            for (source, kernel) in sources.iter().zip(kernels) {
                leaf.totals.as_mut_slice()[usize::from(source.class)] += source.weight * *kernel;
            }
            sums.add(leaf);
            needed = least(sums);
        }
    }
}

impl Node {
    fn new(sources: &[Source], start: usize) -> Self {
        Node { corners: bounds(sources), log_size: size(sources).ln(), start, end: start + sources.len(), child: 0 }
    }
}

/// Makes sources on one spot into one for each class, at the front, and counts those.
fn merge(sources: &mut [Source]) -> usize {
    let mut count = 0;
    for i in 0..sources.len() {
        let source = sources[i];
        match sources[..count].iter_mut().find(|merged| merged.class == source.class) {
            Some(merged) => merged.weight += source.weight,
            None => (sources[count], count) = (source, count + 1),
        }
    }
    count
}
