//! Counting: the frequency of each class in the bin ⌊(x − origin) / width⌋.

use super::{Fit, Idea, Job, Kind, Method, Model, Setting, thaw};
use crate::data::{Data, MAX_CLASSES, Outputs, Point, Points};
use crate::numeric::lanes::{self, both};
use crate::numeric::{linear, quadrature, vector};
use crate::task;
use serde::{Deserialize, Serialize};
use std::ops::Range;

const WIDTH: Setting = Setting::new("width", "Bin width", Kind::Length { default: 1.0 });
const ORIGIN: Setting = Setting::new("origin", "Origin", Kind::Position { default: 0.0 });

pub static METHOD: Method = Method {
    name: "histogram",
    label: "Histogram",
    explanation: "Count how many points in each bin belong to each class.",
    idea: Idea::Counting,
    settings: &[&WIDTH, &ORIGIN],
    title: |_| "Histogram".into(),
    train: |job| Box::pin(train(job)),
    pace: |_| super::QUICK,
    thaw: thaw::<Histogram>,
};

/// The cells of the [`Window`].
const CELLS: usize = 1024;

#[derive(Serialize, Deserialize)]
struct Histogram {
    classes: usize,
    width: Point,
    origin: Point,
    /// All of the data, which an empty bin falls back on; then the occupied bins only, so a far outlier costs nothing.
    bins: Vec<Bin>,
    /// A hash table of places in `bins`, with 0 for none. The standard maps would add kilobytes.
    slots: Vec<usize>,
    /// The number of the bin in the middle of the [`Window`].
    middle: [f64; 2],
}

#[derive(Default, Serialize, Deserialize)]
struct Bin {
    /// Along each axis. It can be too large for any integer. On a line, the one number stands twice.
    number: [f64; 2],
    /// Each class's weight, and once all are counted, its share.
    weights: [f64; MAX_CLASSES],
}

/// Most points fall in a few neighbouring bins. This remembers their places, which spares those points the hash table.
/// It has 0 for a cell not yet met. The extra cell stands for everywhere outside, and is never trusted.
type Window = [u32; CELLS + 1];

async fn train(job: Job) -> Fit {
    let (data, width, origin) = (&*job.data, job.settings.point(&WIDTH), job.settings.point(&ORIGIN));
    let (bins, slots) = (vec![Bin::default()], vec![0; 32]);
    let mut histogram = Histogram { classes: data.classes, width, origin, bins, slots, middle: [0.0; 2] };
    histogram.middle = histogram.number(data.x.get(0));
    let mut window = Box::new([0; _]);
    for block in data.blocks() {
        histogram.count(data, block, &mut window);
        task::breathe().await;
    }
    if let [all, occupied @ ..] = &mut histogram.bins[..] {
        occupied.iter().for_each(|bin| vector::add_scaled(&mut all.weights, 1.0, &bin.weights));
    }
    for Bin { weights, .. } in &mut histogram.bins {
        let total: f64 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= total);
    }
    Fit::new(histogram, Vec::new())
}

impl Histogram {
    #[inline(never)]
    fn count(&mut self, data: &Data, rows: Range<usize>, window: &mut Window) {
        let cells = self.cells(&data.x, rows.clone());
        let (y, weight) = (&data.y[rows.start..][..cells.len()], &data.weight[rows.start..][..cells.len()]);
        for i in 0..cells.len() {
            let cell = lanes::index(cells[i]);
            if window[cell] == 0 || cell == CELLS {
                window[cell] = self.place_or_open(&data.x, rows.start + i) as u32;
            }
            self.bins.as_mut_slice()[window[cell] as usize].weights[usize::from(y[i])] += weight[i];
        }
    }

    /// The number of a point's bin.
    fn number(&self, at: Point) -> [f64; 2] {
        // Adding 0 turns −0 into 0.
        let along = |axis: usize| ((at[axis] - self.origin[axis]) / self.width[axis]).floor() + 0.0;
        [along(0), along(at.len() - 1)]
    }

    /// Each point's cell of the [`Window`].
    fn cells(&self, at: &Points, rows: Range<usize>) -> Vec<f64> {
        let side = if at.features() == 1 { CELLS } else { CELLS.isqrt() } as f64;
        let mut cells = vec![0.0; rows.len()];
        for (axis, x) in at.columns.iter().enumerate() {
            let (origin, width, middle) = (both(self.origin[axis]), both(self.width[axis]), both(self.middle[axis]));
            let (half, side, outside) = (both(side / 2.0), both(side), both(CELLS as f64));
            lanes::zip(&mut cells, &x[rows.clone()], move |cell, x| {
                let offset = ((x - origin) / width).floor() - middle;
                offset.abs().simd_lt(half).select(cell * side + half + offset, outside).fast_min(outside)
            });
        }
        cells
    }

    /// The slot that holds a bin, or would.
    fn slot(&self, number: [f64; 2]) -> usize {
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = mix(mix(number[0].to_bits()) ^ number[1].to_bits());
        let mut slot = (hash >> 40) as usize;
        loop {
            slot &= self.slots.len() - 1;
            let place = self.slots[slot];
            if place == 0 || (self.bins[place].number[0] == number[0] && self.bins[place].number[1] == number[1]) {
                return slot;
            }
            slot += 1;
        }
    }

    /// Where in `bins` a point falls. Its bin is added if need be.
    #[cold]
    #[inline(never)]
    fn place_or_open(&mut self, at: &Points, i: usize) -> usize {
        let number = self.number(at.get(i));
        if let place @ 1.. = self.slots[self.slot(number)] {
            return place;
        }
        let mut unlisted = self.bins.len();
        self.bins.push(Bin { number, ..Bin::default() });
        if 4 * self.bins.len() > self.slots.len() {
            (self.slots, unlisted) = (vec![0; 2 * self.slots.len()], 1);
        }
        for place in unlisted..self.bins.len() {
            let slot = self.slot(self.bins[place].number);
            self.slots[slot] = place;
        }
        self.bins.len() - 1
    }

    /// Where in `bins` a point falls.
    #[inline(never)]
    fn place(&self, at: Point) -> usize {
        self.slots[self.slot(self.number(at))]
    }
}

impl Model for Histogram {
    fn outputs(&self, at: &Points) -> Outputs {
        let (cells, mut window): (_, Window) = (self.cells(at, 0..at.len()), [0; _]);
        let places = &mut vec![0; cells.len()][..cells.len()];
        for i in 0..cells.len() {
            let cell = lanes::index(cells[i]);
            if window[cell] == 0 || cell == CELLS {
                window[cell] = self.place(at.get(i)) as u32;
            }
            places[i] = window[cell] as usize;
        }
        let mut outputs = linear::zeros(self.classes, places.len());
        for (class, outputs) in outputs.iter_mut().enumerate() {
            let (outputs, bins) = (&mut outputs[..places.len()], &self.bins[..]);
            for i in 0..places.len() {
                outputs[i] = bins[places[i]].weights[class];
            }
        }
        outputs
    }

    fn formula(&self, _: usize) -> String {
        "g(x) = points of the class in x’s bin / all points in that bin".into()
    }

    fn landmarks(&self, axis: usize) -> Vec<f64> {
        let sides = self.bins[1..].iter().flat_map(|bin| [bin.number[axis], bin.number[axis] + 1.0]);
        quadrature::sorted_edges(sides.map(|number| self.origin[axis] + number * self.width[axis]).collect())
    }

    fn covers(&self, at: Point) -> bool {
        self.place(at) > 0
    }
}
