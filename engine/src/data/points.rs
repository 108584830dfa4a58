//! Positions on the line or in the plane, one at a time and many at once.

use super::{MAX_COORDINATE, MAX_FEATURES, check_each};
use crate::error::{Accepted, Result};
use crate::numeric::vector;
use serde::{Serialize, Serializer};
use std::ops::{Deref, DerefMut, Range};
use wasm_bindgen::prelude::wasm_bindgen;

/// So many points stay in the cache, and any model answers for them within a few milliseconds.
pub const BLOCK: usize = 512;

/// Of so many points, those this far apart are enough to tell where the bulk lies.
pub fn stride_to_few(count: usize) -> usize {
    count / 32 + 1
}

#[wasm_bindgen(typescript_custom_section)]
const POINT: &str =
    "/** A number on the line, and `[x1, x2]` in the plane. */\nexport type Point = number | [number, number];";

/// A position on the line or in the plane. It reads as a slice of its coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    coordinates: [f64; MAX_FEATURES],
    features: usize,
}

impl Point {
    pub fn new(coordinates: &[f64]) -> Self {
        Self::from_fn(coordinates.len(), |axis| coordinates[axis])
    }

    pub fn from_fn(features: usize, mut coordinate: impl FnMut(usize) -> f64) -> Self {
        Point {
            coordinates: std::array::from_fn(|axis| if axis < features { coordinate(axis) } else { 0.0 }),
            features,
        }
    }

    pub fn splat(features: usize, value: f64) -> Self {
        Self::from_fn(features, |_| value)
    }
}

impl Deref for Point {
    type Target = [f64];
    fn deref(&self) -> &[f64] {
        &self.coordinates[..self.features]
    }
}

impl DerefMut for Point {
    fn deref_mut(&mut self) -> &mut [f64] {
        &mut self.coordinates[..self.features]
    }
}

/// A number or a pair.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        if self.features == 1 { self[0].serialize(serializer) } else { self.coordinates.serialize(serializer) }
    }
}

/// Many points, stored a feature at a time so that loops over them vectorise.
#[derive(Clone, Debug, PartialEq)]
pub struct Points {
    pub columns: Vec<Vec<f64>>,
}

/// A list of numbers or of pairs.
impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Points {
    pub fn empty(features: usize) -> Self {
        Points { columns: vec![Vec::new(); features] }
    }

    pub fn on_line(x: Vec<f64>) -> Self {
        Points { columns: vec![x] }
    }

    pub fn of(features: usize, points: impl IntoIterator<Item = Point>) -> Self {
        let mut all = Self::empty(features);
        points.into_iter().for_each(|point| all.push(point));
        all
    }

    /// Points from outside, which `name` stands for in a refusal.
    pub fn checked(name: &str, columns: Vec<Vec<f64>>) -> Result<Self> {
        // The sum of squares is quick to take, and vouches for all but huge numbers and NaN.
        let is_plain = |column: &[f64]| vector::dot(column, column) < MAX_COORDINATE * MAX_COORDINATE;
        for column in columns.iter().filter(|column| !is_plain(column)) {
            check_each(name, column, Accepted::Number(-MAX_COORDINATE..=MAX_COORDINATE), &|x| {
                x.abs() <= MAX_COORDINATE
            })?;
        }
        Ok(Points { columns })
    }

    /// `side` even steps from end to end of each axis, the first axis varying fastest. A single one lies midway.
    pub fn grid(axes: &[[f64; 2]], side: usize) -> Self {
        let share = |step: usize| if side > 1 { step as f64 / (side - 1) as f64 } else { 0.5 };
        let mut grid = Self::empty(axes.len());
        for (axis, [low, high]) in axes.iter().enumerate() {
            let steps = (0..side.pow(axes.len() as u32)).map(|i| if axis == 0 { i % side } else { i / side });
            grid.columns[axis].extend(steps.map(|step| low + (high - low) * share(step)));
        }
        grid
    }

    pub fn features(&self) -> usize {
        self.columns.len()
    }

    pub fn len(&self) -> usize {
        self.columns[0].len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, i: usize) -> Point {
        Point::from_fn(self.features(), |axis| self.columns[axis][i])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Point> {
        (0..self.len()).map(|i| self.get(i))
    }

    pub fn push(&mut self, point: Point) {
        self.columns.iter_mut().zip(point.iter()).for_each(|(column, &x)| column.push(x));
    }

    /// The first row, and those that follow at this stride.
    pub fn rows_apart(&self, stride: usize) -> Vec<usize> {
        (0..self.len().div_ceil(stride)).map(|i| i * stride).collect()
    }

    /// A few evenly spaced points, for a quick and robust idea of where all lie.
    pub fn some(&self) -> Self {
        self.pick(&self.rows_apart(stride_to_few(self.len())))
    }

    /// The index of a point among the bulk of them, never a far outlier.
    pub fn central(&self) -> usize {
        let rows = self.rows_apart(stride_to_few(self.len()));
        // Any direction will do, but for those along which people like to place outliers.
        let along = vector::combination(&[1.0, 0.37], &self.pick(&rows).columns);
        rows[vector::order(&along)[rows.len() / 2]]
    }

    /// The central point, and along each axis how far some points lie from it, the nearest first.
    pub fn spread(&self) -> (Point, Vec<Vec<f64>>) {
        let center = self.get(self.central());
        let mut gaps = self.some().columns;
        for (axis, gaps) in gaps.iter_mut().enumerate() {
            gaps.iter_mut().for_each(|x| *x = (*x - center[axis]).abs());
            vector::sort(gaps);
        }
        (center, gaps)
    }

    /// The rows, a [`BLOCK`] at a time.
    pub fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.len().div_ceil(BLOCK)).map(|i| i * BLOCK..self.len().min((i + 1) * BLOCK))
    }

    /// The first coordinates of these rows and the last ones, two at a time. An odd row is left out.
    #[inline(always)]
    pub fn pairs(&self, rows: Range<usize>) -> [&[[f64; 2]]; 2] {
        let first = self.columns[0][rows.clone()].as_chunks().0;
        [first, &self.columns[self.features() - 1][rows].as_chunks().0[..first.len()]]
    }

    pub fn pick(&self, indices: &[usize]) -> Self {
        Points { columns: self.columns.iter().map(|column| vector::pick(column, indices)).collect() }
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        Points { columns: self.columns.iter().map(|column| column[range.clone()].to_vec()).collect() }
    }
}
