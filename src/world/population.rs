//! Infinite data, as a quadrature grid: each node once for each class, weighted by prior × density × spacing.

use super::World;
use crate::data::{Data, Point, Points};
use crate::numeric::quadrature;
use crate::task;

/// The finest detail that a fit can have: its bins, or the width of its kernels.
#[derive(Clone, Copy)]
pub struct Lattice {
    pub origin: Point,
    pub step: Point,
}

/// How fine the grid is, for one and for two features.
struct Grid {
    /// In standard deviations. A polynomial of degree 20 still feels the density 11 out.
    step: f64,
    reach: f64,
    most_lattice_edges: usize,
    least_weight: f64,
}

const GRIDS: [Grid; 2] = [
    Grid { step: 0.5, reach: 12.0, most_lattice_edges: 4000, least_weight: 1e-40 },
    Grid { step: 2.0, reach: 8.0, most_lattice_edges: 32, least_weight: 1e-16 },
];

impl World {
    /// Nodes, and the length or area that each stands for. No panel straddles a line of the lattice,
    /// unless the lattice is so fine that only every few lines can be kept.
    pub async fn nodes(&self, lattice: Option<Lattice>) -> (Points, Vec<f64>) {
        let grid = &GRIDS[self.features() - 1];
        let rule = |world: &World, axis: usize| {
            // Many parts of many widths share the edges that one Gaussian would have four times over.
            let mut edges = world.edges(axis, grid.step, grid.reach);
            let most = (8.0 * grid.reach / grid.step) as usize;
            if self.features() > 1 && edges.len() > most {
                edges = world.edges(axis, grid.step * f64::min(edges.len() as f64 / most as f64, 2.0), grid.reach);
            }
            if let Some(Lattice { origin, step }) = lattice {
                let (from, to) = (edges[0], edges[edges.len() - 1]);
                let step = step[axis] * ((to - from) / step[axis] / grid.most_lattice_edges as f64).ceil().max(1.0);
                let first = ((from - origin[axis]) / step).ceil();
                let lines = (0..=grid.most_lattice_edges).map(|i| origin[axis] + (first + i as f64) * step);
                edges.extend(lines.filter(|&line| from < line && line < to));
            }
            quadrature::nodes(&quadrature::sorted_edges(edges)).collect::<Vec<_>>()
        };
        if self.features() == 1 {
            let (x, lengths) = rule(self, 0).into_iter().unzip();
            return (Points::on_line(x), lengths);
        }
        let (mut nodes, mut areas) = (Points::empty(2), Vec::new());
        for (height, thickness) in rule(self, 1) {
            task::breathe().await;
            for (x, length) in rule(&self.slice(height).0.without_traces(), 0) {
                nodes.push(Point::new(&[x, height]));
                areas.push(length * thickness);
            }
        }
        (nodes, areas)
    }

    pub async fn population(&self, lattice: Option<Lattice>) -> Data {
        let (nodes, sizes) = self.nodes(lattice).await;
        let mut data = Data { infinite: true, ..Data::empty(self.features(), self.classes.len()) };
        let least_weight = GRIDS[self.features() - 1].least_weight;
        for block in nodes.blocks() {
            task::breathe().await;
            for (class, joint) in self.joint(&nodes.slice(block.clone())).iter().enumerate() {
                for (i, density) in block.clone().zip(joint).filter(|&(i, density)| density * sizes[i] > least_weight) {
                    data.push(nodes.get(i), class, density * sizes[i]);
                }
            }
        }
        data
    }

    /// Without the parts that are too light beside the heaviest to need panels of their own.
    pub fn without_traces(&self) -> World {
        let least = 1e-16 * self.parts().map(|part| part.weight).fold(0.0, f64::max);
        let heavy =
            self.classes.iter().map(|parts| parts.iter().filter(|part| part.weight >= least).copied().collect());
        World { classes: heavy.collect() }
    }
}
