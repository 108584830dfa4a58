//! What an experiment has found so far, in a few shapes that one chart and one table can show.

use crate::data::Axis;
use crate::format;
use crate::scene::Experiment;
use serde::Serialize;
use std::rc::Rc;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Findings {
    pub name: Experiment,
    /// From 0 to 1.
    pub progress: f64,
    /// How many fits it has made so far.
    pub refits: usize,
    pub rows: Vec<Finding>,
    /// What the rows are measured against.
    #[serde(skip)]
    pub guide: Series,
}

/// One fit, or one runner in the race.
#[derive(Clone, Serialize, Tsify)]
pub struct Finding {
    pub name: String,
    pub style: usize,
    pub cells: Vec<Cell>,
    pub series: Vec<Series>,
    /// Single refits, at the x of the first series.
    #[serde(skip)]
    pub curves: Vec<Rc<[f64]>>,
}

#[derive(Clone, Serialize, Tsify)]
pub struct Cell {
    #[tsify(type = "string")]
    pub column: &'static str,
    pub value: f64,
    pub text: String,
}

#[derive(Clone, Default, Serialize, Tsify)]
pub struct Series {
    pub role: Role,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
    /// The edges of a median's band.
    pub low: Vec<f64>,
    pub high: Vec<f64>,
    /// The share of the points that each dot stands for.
    pub share: Vec<f64>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A row's main curve, and a chart's guide.
    #[default]
    Median,
    /// Where infinite data would bring the median.
    Floor,
    /// Two lengths, which are in `x`, end to end.
    Stack,
    /// Dots for the points that the fit learned from, and for those that it never saw.
    Training,
    Unseen,
    /// Dots for a test sample.
    Test,
    /// The true frequency at each output.
    Curve,
}

impl Finding {
    pub fn new(name: &str, style: usize) -> Self {
        Finding { name: name.into(), style, cells: Vec::new(), series: Vec::new(), curves: Vec::new() }
    }

    /// NaN stands for a number that there is none of.
    pub fn put(&mut self, column: &'static str, value: f64, write: fn(f64) -> String) {
        let text = if value.is_nan() { "–".into() } else { write(value) };
        self.cells.push(Cell { column, value, text });
    }
}

impl Series {
    pub fn new(role: Role, x: &[f64], y: &[f64]) -> Self {
        Series { role, x: x.to_vec(), y: y.to_vec(), ..Series::default() }
    }

    /// The median at each x that has values, in a band that leaves out `tail` of them on each side.
    pub fn median(x: &[f64], samples: &[Quantiles], tail: f64) -> Self {
        let mut series = Series::default();
        for (&x, sample) in x.iter().zip(samples).filter(|(_, sample)| sample.count() > 0) {
            series.x.push(x);
            series.y.push(sample.quantile(0.5));
            series.low.push(sample.quantile(tail));
            series.high.push(sample.quantile(1.0 - tail));
        }
        series
    }

    pub fn level(role: Role, across: Axis, y: f64) -> Self {
        Self::new(role, &across, &[y, y])
    }
}

/// One number from each of many samples, kept in order.
#[derive(Clone, Default)]
pub struct Quantiles(Vec<f64>);

impl Quantiles {
    pub fn add(&mut self, value: f64) {
        self.0.insert(self.0.partition_point(|&other| other < value), value);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Interpolated between neighbours, as NumPy's is. NaN if there are no values.
    pub fn quantile(&self, share: f64) -> f64 {
        let Some(last) = self.0.len().checked_sub(1) else { return f64::NAN };
        let place = share * last as f64;
        let below = self.0[place as usize];
        let above = self.0[place.ceil() as usize];
        below + place.fract() * (above - below)
    }
}

/// Squared errors are small, and need a decimal more than other scores.
pub fn squared(value: f64) -> String {
    if value < 10.0 { format!("{value:.4}") } else { format::significant(value, 2) }
}

pub fn plain(value: f64) -> String {
    format::significant(value, 3)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_interpolate() {
        let mut sample = Quantiles::default();
        assert!(sample.quantile(0.5).is_nan());
        [10.0, 1.0, 4.0, 2.0].into_iter().for_each(|value| sample.add(value));
        assert_eq!([0.0, 0.25, 0.5, 1.0].map(|share| sample.quantile(share)), [1.0, 1.75, 3.0, 10.0]);
    }
}
