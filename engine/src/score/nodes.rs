//! Fixed nodes that cover a world finely, each with the mass of every class that it stands for.

use super::Quality;
use crate::data::{Outputs, Points};
use crate::fit::Model;
use crate::numeric::{quadrature, vector};
use crate::task::{self, Task};
use crate::world::World;
use std::f64::consts::TAU;

/// How far the cells of a line go from each component, in standard deviations.
const REACH: f64 = 6.0;
/// The part of the golden ratio past 1. Of all turns it is the slowest to repeat itself.
const GOLDEN: f64 = 0.618_033_988_749_894_9;

/// In the plane an adaptive integral takes time as the cube of the number of components, and past so many it takes seconds.
const MOST_FOR_INTEGRAL: usize = 24;

/// Whether a model is scored on these nodes, and not by an adaptive integral. That follows an unbounded output further
/// into the tails, and gives more digits.
pub fn are_needed(world: &World, model: &dyn Model) -> bool {
    let is_crowded = world.features() > 1 && world.components().count() > MOST_FOR_INTEGRAL;
    model.has_steps() || (is_crowded && model.scores(&Points::empty(2)).is_none())
}

/// The masses are only in proportion.
pub fn covering<'a>(world: &'a World, model: &'a dyn Model, quality: Quality) -> Task<'a, (Points, Outputs)> {
    let give_scores = are_needed(world, model);
    Box::pin(async move {
        match (world.features(), quality) {
            (1, _) => {
                cells(world, &model.landmarks(0), if give_scores || quality == Quality::Fine { 0.002 } else { 0.01 })
            }
            (_, Quality::Draft) => spirals(world, 1500).await,
            _ => spirals(world, if give_scores { 120_000 } else { 40_000 }).await,
        }
    })
}

/// For a model that may jump anywhere, and does not say where.
pub async fn dense(world: &World) -> (Points, Outputs) {
    if world.features() == 1 { cells(world, &[], 0.0001) } else { spirals(world, 400_000).await }
}

/// The midpoint rule, on cells `step` standard deviations wide. They end wherever the outputs jump.
fn cells(world: &World, landmarks: &[f64], step: f64) -> (Points, Outputs) {
    // Many components share the cells of about three.
    let crowding = (world.edges(0, 1.0, REACH).len() as f64 / 40.0).max(1.0);
    let mut edges = world.edges(0, (step * crowding).min(1.0), REACH);
    let within = edges[0]..edges[edges.len() - 1];
    edges.extend(landmarks.iter().filter(|x| within.contains(x)));
    let edges = quadrature::sorted_edges(edges);
    let (x, widths): (_, Vec<_>) = edges.array_windows().map(|&[low, high]| (low.midpoint(high), high - low)).unzip();
    let at = Points::on_line(x);
    let mut mass = world.joint(&at);
    mass.iter_mut().for_each(|mass| vector::multiply(mass, &widths));
    (at, mass)
}

/// Quasi-Monte Carlo: for each component the golden lattice, which the Box–Muller transform winds into a sunflower's spiral. Unlike a grid,
/// it lines up with no split of a tree, and spends its nodes where the mass is.
async fn spirals(world: &World, count: usize) -> (Points, Outputs) {
    // Light components get more than their share, or a rare class would have too few nodes.
    let roots: f64 = world.components().map(|component| component.weight.sqrt()).sum();
    // The same mixture, with each component's count of nodes for its weight.
    let mut density_of_nodes = world.clone();
    let mut at = Points::empty(2);
    for component in density_of_nodes.classes.iter_mut().flatten() {
        component.weight = (count as f64 * component.weight.sqrt() / roots).ceil();
        let count = component.weight as usize;
        // Each ring of nodes is listed in order of angle, as trees and neighbors answer sooner for points that are close.
        let per_ring = 2 * count.isqrt() + 1;
        for start in (0..count).step_by(per_ring) {
            let turns: Vec<_> = (start..count.min(start + per_ring)).map(|i| (i as f64 * GOLDEN).fract()).collect();
            for i in vector::order(&turns) {
                let radius = (-2.0 * (1.0 - ((start + i) as f64 + 0.5) / component.weight).ln()).sqrt();
                let (sin, cos) = (TAU * turns[i]).sin_cos();
                at.push(component.at_standard([radius * cos, radius * sin]));
            }
            task::yield_if_due().await;
        }
    }
    let mut mass = vec![Vec::with_capacity(at.len()); world.classes.len()];
    for block in at.blocks().map(|rows| at.slice(rows)) {
        let nodes_per_area = density_of_nodes.posterior_and_density(&block).1;
        for (mass, joint) in mass.iter_mut().zip(world.joint(&block)) {
            mass.extend(joint.iter().zip(&nodes_per_area).map(|(joint, nodes)| joint / nodes.max(f64::MIN_POSITIVE)));
        }
        task::yield_if_due().await;
    }
    (at, mass)
}
