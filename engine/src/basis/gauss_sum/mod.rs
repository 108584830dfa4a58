//! Sums of many Gaussian kernels of one width, in a time that hardly depends on how many: a fast Gauss transform.
//!
//! Each crowd of kernels is spread onto a [`Grid`]. Stragglers, and sums too small for a grid to get right,
//! are added up exactly by a [`Tree`] that skips what is too far away to matter.

mod grid;
mod tree;
mod window;

use crate::data::cloud;
use crate::data::{MAX_CLASSES, Outputs, Point, Points, stride_to_few};
use crate::numeric::{lanes, quadrature, vector};
use crate::task;
use grid::Grid;
use std::mem::replace;
use tree::Tree;

/// Enough for each class to be a crowd of its own, far from the others.
const MOST_GRIDS: usize = MAX_CLASSES + 1;

/// One kernel. On a line, the second coordinate is 0.
#[derive(Clone, Copy)]
pub struct Source {
    pub x: [f64; 2],
    pub weight: f64,
    /// Which of the sums it belongs to.
    pub class: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Accuracy {
    /// To 10⁻⁷ of all classes' sum, however small that is. The weights must be positive.
    Relative,
    /// To 10⁻¹¹ of the sizes of the weights nearby.
    Absolute,
}

pub struct GaussSum {
    classes: usize,
    /// 1 / σ
    scale: [f64; 2],
    /// For absolute accuracy, the logarithm of what is too small to matter.
    floor: Option<f64>,
    patches: Vec<(Option<Grid>, Tree)>,
}

/// The sums at one place, each e^shift × total, so that none underflows.
struct Sums {
    shift: f64,
    /// Not an array, which V8 would clear and copy by slow calls.
    totals: Vec<f64>,
}

impl Source {
    pub fn at(points: &Points, i: usize, weight: f64, class: u8) -> Self {
        Source { x: cloud::place(points, i), weight, class }
    }
}

impl GaussSum {
    pub async fn new(mut sources: Vec<Source>, classes: usize, sigma: Point, accuracy: Accuracy) -> Self {
        let scale = [1.0 / sigma[0], sigma.get(1).map_or(0.0, |sigma| 1.0 / sigma)];
        let floor = (accuracy == Accuracy::Absolute).then(|| size(&sources).ln() - 30.0);
        let mut patches = Vec::new();
        while !sources.is_empty() {
            let mut crowd = std::mem::take(&mut sources);
            let mut grid = None;
            if patches.len() < MOST_GRIDS {
                let [low, high] = bulk(&crowd, scale);
                let count = partition(&mut crowd, |x| (0..2).all(|axis| low[axis] <= x[axis] && x[axis] <= high[axis]));
                sources = crowd.split_off(count);
                task::yield_if_due().await;
                grid = Grid::new(&crowd, classes, scale, accuracy).await;
            }
            if grid.is_some() && accuracy == Accuracy::Absolute {
                crowd = Vec::new();
            }
            patches.push((grid, Tree::new(crowd, scale).await));
        }
        GaussSum { classes, scale, floor, patches }
    }

    /// Each class's sum at each point is e^(first list) × (its own list).
    pub fn scaled(&self, at: &Points) -> (Vec<f64>, Outputs) {
        let (mut shifts, mut outputs) = (vec![0.0; at.len()], vec![vec![0.0; at.len()]; self.classes]);
        let (mut windows, mut stack) = Default::default();
        let [sums, more] = &mut [(); 2].map(|()| Sums { shift: f64::MIN, totals: vec![0.0; self.classes] });
        for (i, shift) in shifts.iter_mut().enumerate() {
            let x = cloud::place(at, i);
            for (grid, tree) in &self.patches {
                if !grid.as_ref().is_some_and(|grid| grid.add_to(sums, more, x, &mut windows)) {
                    tree.add_to(sums, more, x, self.scale, self.floor, &mut stack);
                }
            }
            *shift = replace(&mut sums.shift, f64::MIN);
            for (class, outputs) in outputs.iter_mut().enumerate() {
                outputs[i] = replace(&mut sums.totals.as_mut_slice()[class], 0.0);
            }
        }
        (shifts, outputs)
    }

    pub fn values(&self, at: &Points) -> Outputs {
        let (mut factors, mut outputs) = self.scaled(at);
        vector::exp(&mut factors);
        outputs.iter_mut().for_each(|outputs| vector::multiply(outputs, &factors));
        outputs
    }
}

impl Sums {
    /// Leaves nothing of use in `other`.
    fn add(&mut self, other: &mut Sums) {
        if other.shift > self.shift {
            std::mem::swap(self, other);
        }
        if other.shift > self.shift - 700.0 {
            vector::add_scaled(&mut self.totals, (other.shift - self.shift).exp(), &other.totals);
        }
    }

    fn size(&self) -> f64 {
        self.totals.iter().sum::<f64>().abs()
    }
}

/// Panel edges that resolve kernels at these centers. Of very many, a few hundred stand for all.
pub fn landmarks(centers: &[f64], sigma: f64) -> Vec<f64> {
    quadrature::edges_around(centers.iter().copied().step_by(centers.len() / 300 + 1), 3.0 * sigma, 3.0 * sigma)
}

fn size(sources: &[Source]) -> f64 {
    sources.iter().map(|source| source.weight.abs()).sum()
}

/// The corners of the least box around the sources.
fn bounds(sources: &[Source]) -> [[f64; 2]; 2] {
    let mut low = lanes::both(f64::INFINITY);
    let mut high = lanes::both(f64::NEG_INFINITY);
    for source in sources {
        low = low.fast_min(source.x.into());
        high = high.fast_max(source.x.into());
    }
    [low.to_array(), high.to_array()]
}

/// A box around the largest crowd of sources, and at least one of them. Far outliers would stretch a grid.
fn bulk(sources: &[Source], scale: [f64; 2]) -> [[f64; 2]; 2] {
    let mut some = Points::empty(2);
    sources.iter().step_by(stride_to_few(sources.len())).for_each(|source| some.push(Point::new(&source.x)));
    let ((center, gaps), mut corners) = (some.spread(), [[0.0; 2]; 2]);
    for (axis, gaps) in gaps.iter().enumerate() {
        // The lowest sixth of the gaps are within the crowd, even if each class is a crowd of its own.
        let reach = 40.0 * gaps[gaps.len() / 6] + (0.1 / scale[axis]).min(f64::MAX);
        corners[0][axis] = center[axis] - reach;
        corners[1][axis] = center[axis] + reach;
    }
    corners
}

/// Moves the sources whose place `is_first` accepts to the front, and counts them.
fn partition(sources: &mut [Source], is_first: impl Fn([f64; 2]) -> bool) -> usize {
    let mut count = 0;
    for i in 0..sources.len() {
        // Always swapping spares a branch that could not be predicted.
        sources.swap(i, count);
        count += usize::from(is_first(sources[count].x));
    }
    count
}
