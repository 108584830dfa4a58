//! Labelled, weighted points: the one input of every method.

pub mod classes;
pub mod coreset;
pub mod moments;
pub mod robust;

mod extent;
mod points;
mod tally;

pub use extent::{Axis, Extent, Span};
pub use points::{BLOCK, Point, Points};
pub use tally::{ByClass, Tally, by_class};

use crate::error::{Accepted, Cause, Result};
use crate::json::Json;
use crate::numeric::lanes::{self, Lanes};
use crate::numeric::vector;
use std::collections::HashMap;
use std::ops::Range;

pub const MAX_CLASSES: usize = 5;
pub const MAX_FEATURES: usize = 2;
pub const MAX_COORDINATE: f64 = 1e15;
/// The least width or spread.
pub const MIN_LENGTH: f64 = 1e-15;
const MAX_WEIGHT: f64 = 1e15;

/// One list for each class, with a value for each point.
pub type Outputs = Vec<Vec<f64>>;

/// Every weight is positive. A class may have no points.
#[derive(Clone, Debug, PartialEq)]
pub struct Data {
    pub x: Points,
    pub y: Vec<u8>,
    pub weight: Vec<f64>,
    pub classes: usize,
    /// Whether this is a quadrature grid that stands for infinite data. Its weights then sum to one.
    pub infinite: bool,
}

impl Data {
    pub fn empty(features: usize, classes: usize) -> Self {
        Data { x: Points::empty(features), y: Vec::new(), weight: Vec::new(), classes, infinite: false }
    }

    /// Data from outside. Points of no weight are left out.
    pub fn checked(x: Points, y: &[f64], weight: Option<Vec<f64>>) -> Result<Self> {
        let n = x.len();
        for (name, length) in [("y", y.len()), ("weight", weight.as_ref().map_or(n, Vec::len))] {
            if length != n {
                return Err(Cause::LengthsDiffer { of_x: n, own: length }.of(name));
            }
        }
        if n == 0 {
            return Err(Cause::NoPoints.of("x"));
        }
        let (y, classes) = class_numbers(y)?;
        let Some(weight) = weight else {
            return Ok(Data { x, y, weight: vector::ones(n), classes, infinite: false });
        };
        check_each("weight", &weight, Accepted::Number(0.0..=MAX_WEIGHT), &|w| (0.0..=MAX_WEIGHT).contains(&w))?;
        let all = Data { x, y, weight, classes, infinite: false };
        let data = all.select(|i| all.weight[i] > 0.0);
        if data.is_empty() {
            return Err(Cause::WeightlessPoints.of("weight"));
        }
        Ok(data)
    }

    pub fn features(&self) -> usize {
        self.x.features()
    }

    pub fn len(&self) -> usize {
        self.y.len()
    }

    pub fn is_empty(&self) -> bool {
        self.y.is_empty()
    }

    pub fn push(&mut self, point: Point, class: usize, weight: f64) {
        self.x.push(point);
        self.y.push(class as u8);
        self.weight.push(weight);
    }

    /// The points whose index `keep` accepts.
    pub fn select(&self, keep: impl Fn(usize) -> bool) -> Self {
        self.pick(&(0..self.len()).filter(|&i| keep(i)).collect::<Vec<_>>())
    }

    /// The points for which `is_second` is false, and those for which it is true.
    pub fn partition(&self, is_second: impl Fn(usize) -> bool) -> [Self; 2] {
        let mut sides = [Vec::with_capacity(self.len()), Vec::with_capacity(self.len())];
        (0..self.len()).for_each(|i| sides[usize::from(is_second(i))].push(i));
        sides.map(|rows| self.pick(&rows))
    }

    /// About `count` evenly spaced rows, with weights that stand for all. None if that would save little.
    pub fn thinned(&self, count: usize) -> Option<Self> {
        // An odd stride meets both classes where they take turns.
        let stride = (self.len() / count) | 1;
        let mut few = (stride > 4).then(|| self.pick(&(0..self.len()).step_by(stride).collect::<Vec<_>>()))?;
        vector::rescale(&mut few.weight, 0.0, stride as f64);
        Some(few)
    }

    /// The same data with the copies of each point made one, if it has any, and at most `most` distinct points.
    pub fn without_copies(&self, most: usize) -> Option<Self> {
        let mut distinct = Data { infinite: self.infinite, ..Data::empty(self.features(), self.classes) };
        let mut rows = HashMap::with_capacity(self.len().min(most + 1));
        for (i, x) in self.x.iter().enumerate() {
            let row = *rows.entry((x[0].to_bits(), x[x.len() - 1].to_bits(), self.y[i])).or_insert(distinct.len());
            if row < distinct.len() {
                distinct.weight[row] += self.weight[i];
            } else if row < most {
                distinct.push(x, self.y[i].into(), self.weight[i]);
            } else {
                return None;
            }
        }
        (distinct.len() < self.len()).then_some(distinct)
    }

    pub fn pick(&self, rows: &[usize]) -> Self {
        let y = rows.iter().map(|&i| self.y[i]).collect();
        Data { x: self.x.pick(rows), y, weight: vector::pick(&self.weight, rows), ..*self }
    }

    pub fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        self.x.blocks()
    }

    /// The unary code of some rows: for each class, 1 on its own points and 0 elsewhere.
    pub fn targets(&self, rows: Range<usize>) -> Outputs {
        let mut targets = vec![vec![0.0; rows.len()]; self.classes];
        self.y[rows].iter().enumerate().for_each(|(i, &y)| targets[usize::from(y)][i] = 1.0);
        targets
    }

    /// The total weight of each class.
    pub fn class_weights(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.classes];
        for rows in self.class_runs() {
            totals[usize::from(self.y[rows.start])] += vector::sum(&self.weight[rows.clone()]);
        }
        totals
    }

    /// Each class's share of the weight.
    pub fn class_shares(&self) -> Vec<f64> {
        let weights = self.class_weights();
        weights.iter().map(|weight| weight / vector::sum(&weights)).collect()
    }

    /// The classes that have points.
    pub fn present_classes(&self) -> Vec<usize> {
        // Samples come a class at a time, so the last point often saves a search.
        let is_present = |class: u8| self.y.last() == Some(&class) || self.y.contains(&class);
        (0..self.classes).filter(|&class| is_present(class as u8)).collect()
    }

    /// Each run of consecutive rows that are of one class.
    pub fn class_runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.y.chunk_by(u8::eq).scan(0, |end, run| {
            *end += run.len();
            Some(*end - run.len()..*end)
        })
    }
}

/// The labels as bytes, and how many classes they imply.
fn class_numbers(labels: &[f64]) -> Result<(Vec<u8>, usize)> {
    const LAST_CLASS: Lanes = Lanes::new([(MAX_CLASSES - 1) as f64; 2]);
    // A large histogram spends much of its time here, so its benchmarks need these loops to be free of branches.
    let mut chunks = Vec::with_capacity(labels.len() / 8 + 1);
    let mut errors = 0.0;
    for block in labels.chunks(BLOCK) {
        errors += vector::sum_by(block, block, |label, _| (label - label.abs().floor().fast_min(LAST_CLASS)).abs());
        chunks.extend(block.as_chunks().0.iter().map(lanes::to_bytes));
    }
    let mut bytes = chunks.into_flattened();
    bytes.extend(labels[bytes.len()..].iter().map(|&label| label as u8));
    if errors != 0.0 {
        let is_class = |label: f64| label.fract() == 0.0 && (0.0..MAX_CLASSES as f64).contains(&label);
        check_each("y", labels, Accepted::ClassBelow(MAX_CLASSES), &is_class)?;
    }
    let classes = usize::from(bytes.iter().fold(1, |most, &class| class.max(most))) + 1;
    Ok((bytes, classes))
}

fn check_each(name: &str, values: &[f64], accepted: Accepted, is_good: &dyn Fn(f64) -> bool) -> Result<()> {
    let Some(i) = values.iter().position(|&value| !is_good(value)) else { return Ok(()) };
    Err(Cause::Invalid(accepted, Some(Json::Number(values[i]))).of(format!("{name}[{i}]")))
}
