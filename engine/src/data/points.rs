//! Positions on the line or in the plane, one at a time and many at once.

use super::{MAX_COORDINATE, MAX_FEATURES, check_each};
use crate::error::{Accepted, Result};
use crate::numeric::vector;
use serde::{Serialize, Serializer};
use std::ops::{Deref, DerefMut, Range};
use wasm_bindgen::prelude::wasm_bindgen;

/// So many points stay in the cache, and any model answers for them within a few milliseconds.
pub const BLOCK: usize = 512;
/// So many points are enough to tell where the bulk of them lies.
const SUBSAMPLE: usize = 32;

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
    #[inline]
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
        // A small sum of squares, which is quick to take, proves that every coordinate is in range.
        let is_in_doubt = |column: &&Vec<f64>| !(0.0..MAX_COORDINATE).contains(&vector::norm(column));
        for column in columns.iter().filter(is_in_doubt) {
            let accepted = -MAX_COORDINATE..=MAX_COORDINATE;
            check_each(name, column, Accepted::Number(accepted.clone()), &|x| accepted.contains(&x))?;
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

    /// The corners of the least box around the points: the low one and the high one.
    pub fn bounds(&self) -> [Point; 2] {
        let mut corners = [Point::splat(self.features(), 0.0); 2];
        for (axis, column) in self.columns.iter().enumerate() {
            [corners[0][axis], corners[1][axis]] = vector::range(column);
        }
        corners
    }

    fn subsample_rows(&self) -> Vec<usize> {
        (0..self.len()).step_by(self.len() / SUBSAMPLE + 1).collect()
    }

    /// A few evenly spaced rows, for a quick and robust idea of where all lie.
    pub fn subsample(&self) -> Self {
        self.pick(&self.subsample_rows())
    }

    /// The row of a point among the bulk of them, never a far outlier: the subsample's median along a slanted
    /// direction.
    pub fn central_row(&self) -> usize {
        let rows = self.subsample_rows();
        // Any direction will do, but for those along which people like to place outliers.
        let along = vector::combination(&[1.0, 0.37], &self.pick(&rows).columns);
        rows[vector::order(&along)[rows.len() / 2]]
    }

    /// |x − center| along an axis for each point of the subsample, from the least to the greatest.
    pub fn absolute_deviations(&self, center: Point, axis: usize) -> Vec<f64> {
        let mut deviations = vector::pick(&self.columns[axis], &self.subsample_rows());
        deviations.iter_mut().for_each(|x| *x = (*x - center[axis]).abs());
        vector::sort(&mut deviations);
        deviations
    }

    /// The rows, a [`BLOCK`] at a time.
    pub fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.len().div_ceil(BLOCK)).map(|i| i * BLOCK..self.len().min((i + 1) * BLOCK))
    }

    pub fn pick(&self, indices: &[usize]) -> Self {
        Points { columns: self.columns.iter().map(|column| vector::pick(column, indices)).collect() }
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        Points { columns: self.columns.iter().map(|column| column[range.clone()].to_vec()).collect() }
    }
}
