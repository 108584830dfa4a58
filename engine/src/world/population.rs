//! Infinite data, as a quadrature grid: each node once for each class, weighted by prior × density × spacing.
//!
//! Along an axis, intervals called panels follow the densities. A lattice, whose lines are the edges of a fit's bins or
//! lie two kernel widths apart, cuts them again. Each piece then gets the nodes of a Gauss rule.

use super::World;
use crate::data::{Data, Point, Points};
use crate::numeric::quadrature::{self, GaussRule};
use crate::task;

/// A fit whose bins or kernels would need more nodes than this is refused.
pub const MOST_NODES: usize = 1_000_000;

/// The finest detail that a fit can have. The grid's panels end on the lines of a lattice that follows it.
#[derive(Clone, Copy)]
pub enum Detail {
    Smooth,
    /// Steps, which can only lie between the nodes.
    Steps,
    Bins {
        origin: Point,
        width: Point,
    },
    Kernels {
        sigma: Point,
    },
}

/// How fine the grid is, for one and for two features.
struct Grid {
    /// In standard deviations. A polynomial of degree 20 still feels the density 11 out.
    step: f64,
    reach: f64,
    /// The grid is so many times finer for a fit of steps.
    steps_factor: f64,
    /// So many lines of a lattice along an axis cost little.
    cheap_lines: f64,
    least_weight: f64,
}

const GRIDS: [Grid; 2] = [
    Grid { step: 0.5, reach: 12.0, steps_factor: 8.0, cheap_lines: 4000.0, least_weight: 1e-40 },
    Grid { step: 2.0, reach: 8.0, steps_factor: 2.0, cheap_lines: 32.0, least_weight: 1e-16 },
];

#[derive(Clone, Copy, PartialEq)]
enum Resolution {
    /// Every bin and kernel has nodes of its own, as a fit must have to learn from.
    Full,
    /// A fine lattice keeps only every few lines, which is enough to average over a fit.
    Cheap,
}

impl World {
    /// Nodes for the means of a fit's outputs, and the length or area that each stands for.
    pub async fn nodes(&self, detail: Detail) -> (Points, Vec<f64>) {
        self.grid(detail, Resolution::Cheap).await.expect("a cheap grid has no limit")
    }

    /// The data for a fit to learn from, unless that would take more than [`MOST_NODES`].
    pub async fn training_population(&self, detail: Detail) -> Option<Data> {
        Some(self.weighted(self.grid(detail, Resolution::Full).await?).await)
    }

    async fn weighted(&self, (nodes, sizes): (Points, Vec<f64>)) -> Data {
        let mut data = Data { infinite: true, ..Data::empty(self.features(), self.classes.len()) };
        let least_weight = GRIDS[self.features() - 1].least_weight;
        for block in nodes.blocks() {
            task::yield_if_due().await;
            for (class, joint) in self.joint(&nodes.slice(block.clone())).iter().enumerate() {
                for (i, density) in block.clone().zip(joint).filter(|&(i, density)| density * sizes[i] > least_weight) {
                    data.push(nodes.get(i), class, density * sizes[i]);
                }
            }
        }
        data
    }

    async fn grid(&self, detail: Detail, resolution: Resolution) -> Option<(Points, Vec<f64>)> {
        let mut rules = Rules { features: self.features(), detail, resolution, is_fine: false };
        if self.features() == 1 {
            let (x, lengths) = rules.along(self, 0)?.into_iter().unzip();
            return Some((Points::on_line(x), lengths));
        }
        let mut nodes = Points::empty(2);
        let mut areas = Vec::new();
        for (height, thickness) in rules.along(self, 1)? {
            task::yield_if_due().await;
            for (x, length) in rules.along(&self.slice(height).0.without_negligible(), 0)? {
                nodes.push(Point::new(&[x, height]));
                areas.push(length * thickness);
            }
            if rules.is_fine && areas.len() > MOST_NODES {
                return None;
            }
        }
        Some((nodes, areas))
    }

    /// Without the components that are too light beside the heaviest to need panels of their own.
    pub fn without_negligible(&self) -> World {
        let least = 1e-16 * self.components().map(|component| component.weight).fold(0.0, f64::max);
        let heavy = self
            .classes
            .iter()
            .map(|components| components.iter().filter(|component| component.weight >= least).copied().collect());
        World { classes: heavy.collect() }
    }
}

/// Makes the quadrature rule along each line of a grid.
struct Rules {
    features: usize,
    detail: Detail,
    resolution: Resolution,
    /// Whether some lattice had more than the cheap number of lines.
    is_fine: bool,
}

impl Rules {
    /// Nodes and their lengths, unless the lattice has too many lines.
    fn along(&mut self, world: &World, axis: usize) -> Option<Vec<(f64, f64)>> {
        let panels = self.panels(world, axis);
        let (origin, step) = match self.detail {
            Detail::Smooth | Detail::Steps => {
                return Some(panels.into_iter().flat_map(|panel| quadrature::SEVEN.on(panel)).collect());
            }
            Detail::Bins { origin, width } => (origin[axis], width[axis]),
            // A panel's seven nodes follow a kernel closely across two of its widths, and well enough across four.
            Detail::Kernels { sigma } => (0.0, 2.0 * sigma[axis]),
        };
        let length: f64 = panels.iter().map(|[from, to]| to - from).sum();
        let cheap_stride = (length / step / GRIDS[self.features - 1].cheap_lines).ceil().max(1.0);
        let stride = match (self.resolution, self.detail) {
            (Resolution::Cheap, _) => cheap_stride,
            (Resolution::Full, Detail::Kernels { .. }) => cheap_stride.min(2.0),
            (Resolution::Full, _) => 1.0,
        };
        self.is_fine |= stride < cheap_stride;
        let step = stride * step;

        let mut nodes = Vec::new();
        for [from, to] in panels {
            let rule = self.rule((to - from) / step);
            let first = ((from - origin) / step).ceil();
            let count = (to - from) / step + 1.0;
            if self.is_fine && nodes.len() as f64 + count * rule.size() as f64 > MOST_NODES as f64 {
                return None;
            }
            let lines = (0..=count as usize).map(|i| origin + (first + i as f64) * step);
            let mut edges = vec![from];
            edges.extend(lines.filter(|&line| from < line && line < to).chain([to]));
            edges.dedup();
            nodes.extend(edges.windows(2).flat_map(|pair| rule.on([pair[0], pair[1]])));
        }
        Some(nodes)
    }

    /// The panels that the densities need, less the empty stretches between components that lie far apart.
    fn panels(&self, world: &World, axis: usize) -> Vec<[f64; 2]> {
        let Grid { mut step, reach, steps_factor, .. } = GRIDS[self.features - 1];
        if matches!(self.detail, Detail::Steps) {
            step /= steps_factor;
        }
        let mut edges = world.edges(axis, step, reach);
        // In the plane, with over four times the edges of one Gaussian, the step is widened, by at most 2.
        let most = (8.0 * reach / step) as usize;
        if self.features > 1 && edges.len() > most {
            edges = world.edges(axis, step * f64::min(edges.len() as f64 / most as f64, 2.0), reach);
        }
        let has_mass = |&[from, to]: &[f64; 2]| {
            let middle = from.midpoint(to);
            world
                .components()
                .any(|component| (middle - component.mean[axis]).abs() <= (reach + 2.0 * step) * component.sd[axis])
        };
        edges.windows(2).map(|pair| [pair[0], pair[1]]).filter(has_mass).collect()
    }

    /// Within a bin a histogram is level, so the less the density bends there, the fewer nodes give six digits.
    fn rule(&self, bins_in_panel: f64) -> GaussRule {
        let is_level = matches!(self.detail, Detail::Bins { .. }) && self.resolution == Resolution::Full;
        match bins_in_panel {
            16.0.. if is_level => quadrature::TWO,
            4.0.. if is_level => quadrature::THREE,
            _ => quadrature::SEVEN,
        }
    }
}
