//! Labelled, weighted points: the one input of every method.

use crate::format;
use crate::input::{Error, Result};
use crate::numeric::lanes::{self, Lanes};
use crate::numeric::vector;
use serde::{Deserialize, Serialize, Serializer};
use std::ops::{Deref, DerefMut, Range};

pub const MAX_CLASSES: usize = 5;
pub const MAX_FEATURES: usize = 2;
pub const MAX_COORDINATE: f64 = 1e15;
/// The least width or spread.
pub const MIN_LENGTH: f64 = 1e-15;
pub const MAX_POINTS: usize = 1_000_000;
const MAX_WEIGHT: f64 = 1e15;

/// One list for each class, with a value for each point.
pub type Outputs = Vec<Vec<f64>>;

/// A position on the line or in the plane. It reads as a slice of its coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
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

/// People read a number or a pair. A frozen model keeps both fields, for `Deserialize` to read back.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match (serializer.is_human_readable(), self.features) {
            (false, _) => (self.coordinates, self.features).serialize(serializer),
            (true, 1) => self[0].serialize(serializer),
            (true, _) => self.coordinates.serialize(serializer),
        }
    }
}

/// Many points, stored a feature at a time so that loops over them vectorise.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Points {
    pub columns: Vec<Vec<f64>>,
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
            check_each(name, column, "a number from −10¹⁵ to 10¹⁵", &|x| x.abs() <= MAX_COORDINATE)?;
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

    /// A few evenly spaced rows, for a quick and robust idea of where the points lie.
    pub fn some_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).step_by(self.len() / 32 + 1)
    }

    /// The index of a point among the bulk of them, never a far outlier.
    pub fn central(&self) -> usize {
        let rows: Vec<_> = self.some_rows().collect();
        // Any direction will do, but for those along which people like to place outliers.
        let along: Vec<_> = rows.iter().map(|&i| vector::dot(&self.get(i), &[1.0, 0.37])).collect();
        rows[vector::order(&along)[rows.len() / 2]]
    }

    /// The rows, in blocks that are small enough to stay in the cache and to be done in a moment.
    pub fn blocks(&self) -> impl Iterator<Item = Range<usize>> {
        const BLOCK: usize = 512;
        (0..self.len().div_ceil(BLOCK)).map(|i| i * BLOCK..self.len().min((i + 1) * BLOCK))
    }

    pub fn pick(&self, indices: &[usize]) -> Self {
        Points { columns: self.columns.iter().map(|column| vector::pick(column, indices)).collect() }
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        Points { columns: self.columns.iter().map(|column| column[range.clone()].to_vec()).collect() }
    }
}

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
                return Err(Error(format!("x and {name} must have the same length, not {n} and {length}.")));
            }
        }
        if !(1..=MAX_POINTS).contains(&n) {
            let (limit, given) = (format::grouped(MAX_POINTS), format::grouped(n));
            return Err(Error(format!("x must have at least 1 and at most {limit} points, not {given}.")));
        }
        let (y, classes) = class_numbers(y)?;
        let Some(weight) = weight else {
            return Ok(Data { x, y, weight: vec![1.0; n], classes, infinite: false });
        };
        check_each("weight", &weight, "a number from 0 to 10¹⁵", &|w| (0.0..=MAX_WEIGHT).contains(&w))?;
        let all = Data { x, y, weight, classes, infinite: false };
        let data = all.select(|i| all.weight[i] > 0.0);
        if data.is_empty() {
            return Err(Error(
                "Every weight is 0, so there are no points to fit. At least one must be positive.".into(),
            ));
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
        let mut kept = Data { infinite: self.infinite, ..Self::empty(self.features(), self.classes) };
        (0..self.len()).filter(|&i| keep(i)).for_each(|i| kept.push(self.x.get(i), self.y[i].into(), self.weight[i]));
        kept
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

    /// Whether these rows all have weight 1.
    pub fn is_unweighted(&self, rows: Range<usize>) -> bool {
        // No weight is above 1, and they sum to their count.
        let weights = &self.weight[rows];
        vector::largest_product(weights, weights) == 1.0 && vector::sum(weights) == weights.len() as f64
    }

    /// The total weight of each class.
    pub fn class_weights(&self) -> Vec<f64> {
        let (mut totals, mut start) = (vec![0.0; self.classes], 0);
        // Samples come a class at a time. A sum that stays in a register is then much the quicker.
        while let Some(&class) = self.y.get(start) {
            let mut total = totals[usize::from(class)];
            while self.y.get(start) == Some(&class) {
                (total, start) = (total + self.weight[start], start + 1);
            }
            totals[usize::from(class)] = total;
        }
        totals
    }
}

/// The labels as bytes, and how many classes they imply.
fn class_numbers(y: &[f64]) -> Result<(Vec<u8>, usize)> {
    let mut codes = vec![0; y.len() + 1];
    let (pairs, odd) = y.as_chunks::<2>();
    let (mut most, mut faults) = (Lanes::ONE, Lanes::ZERO);
    for (part, start) in [(pairs, 0), (&[[odd.first().copied().unwrap_or_default(); 2]], 2 * pairs.len())] {
        let codes = codes[start..].as_chunks_mut::<2>().0;
        for i in 0..part.len().min(codes.len()) {
            let pair = Lanes::new(part[i]);
            (most, faults) = (most.fast_max(pair), faults + (pair - pair.abs().floor()).abs());
            codes[i] = [lanes::index(part[i][0]) as u8, lanes::index(part[i][1]) as u8];
        }
    }
    let most = vector::range(most.as_array())[1];
    if faults.reduce_add() != 0.0 || most >= MAX_CLASSES as f64 {
        check_each("y", y, "a class number from 0 to 4", &|y| {
            y.fract() == 0.0 && (0.0..MAX_CLASSES as f64).contains(&y)
        })?;
    }
    codes.pop();
    Ok((codes, most as usize + 1))
}

fn check_each(name: &str, values: &[f64], accepted: &str, is_good: &dyn Fn(f64) -> bool) -> Result<()> {
    let Some(i) = values.iter().position(|&value| !is_good(value)) else { return Ok(()) };
    Err(Error(format!("{name}[{i}] must be {accepted}, not {}.", format::significant(values[i], 6))))
}
