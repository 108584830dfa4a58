//! A model that is known only by its outputs at a list of points.

use crate::words;
use engine::data::{Axis, Outputs, Point, Points};
use engine::fit::Model;
use engine::numeric::vector;
use engine::task;
use std::collections::HashMap;

/// The points are those of a grid across the axes, and then any others. Elsewhere the grid's nearest stands in.
pub struct Tabulated {
    axes: Vec<Axis>,
    side: usize,
    /// Its jumps are unknown, so even landmarks stand in for them, and make the scores' cells on the line finer.
    landmarks: Vec<f64>,
    rows_off_grid: HashMap<[u64; 2], usize>,
    outputs: Outputs,
}

/// Adding 0 makes −0 and 0 one point.
fn key(at: Point) -> [u64; 2] {
    [0, at.len() - 1].map(|axis| (at[axis] + 0.0).to_bits())
}

impl Tabulated {
    /// It has no outputs yet, but it knows where the scores will ask for them.
    pub fn blank(axes: &[Axis], side: usize, landmarks: Vec<f64>) -> Self {
        Tabulated { axes: axes.into(), side, landmarks, rows_off_grid: HashMap::new(), outputs: Vec::new() }
    }

    /// `at` begins with `Points::grid(axes, side)`.
    pub async fn fill(&mut self, at: &Points, outputs: Outputs) {
        let on_grid = self.side.pow(self.axes.len() as u32);
        for block in at.blocks() {
            for row in block.filter(|&row| row >= on_grid) {
                self.rows_off_grid.insert(key(at.get(row)), row);
            }
            task::yield_if_due().await;
        }
        self.outputs = outputs;
    }

    fn row(&self, at: Point) -> usize {
        let last = (self.side - 1) as f64;
        let nearest = |row: usize, (axis, &[low, high]): (usize, &Axis)| {
            row * self.side + (last * ((at[axis] - low) / (high - low)).clamp(0.0, 1.0) + 0.5) as usize
        };
        self.rows_off_grid.get(&key(at)).copied().unwrap_or_else(|| self.axes.iter().enumerate().rfold(0, nearest))
    }
}

impl Model for Tabulated {
    fn outputs(&self, at: &Points) -> Outputs {
        let rows: Vec<_> = (0..at.len()).map(|i| self.row(at.get(i))).collect();
        self.outputs.iter().map(|outputs| vector::pick(outputs, &rows)).collect()
    }

    fn formula(&self, _: usize) -> String {
        words::EXTERNAL_FORMULA.into()
    }

    fn landmarks(&self, _: usize) -> Vec<f64> {
        self.landmarks.clone()
    }

    fn has_steps(&self) -> bool {
        true
    }

    /// Nothing is known of the far zones. The last point of a grid may be rounded to just past its axis.
    fn covers(&self, at: Point) -> bool {
        self.axes.iter().zip(at.iter()).all(|([low, high], x)| ((x - low) / (high - low) - 0.5).abs() < 0.501)
    }
}
