//! Counting: the frequency of each class in the bin ⌊(x − origin) / width⌋.

use super::{Fit, Idea, Job, Kind, Method, Model, Setting, thaw};
use crate::data::{MAX_CLASSES, Outputs, Point, Points};
use crate::numeric::lanes::{self, both};
use crate::numeric::{quadrature, vector};
use crate::task;
use serde::{Deserialize, Serialize};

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
    thaw: thaw::<Histogram>,
};

#[derive(Serialize, Deserialize)]
struct Histogram {
    classes: usize,
    width: Point,
    origin: Point,
    /// All of the data, which an empty bin falls back on; then the occupied bins only, so a far outlier costs nothing.
    bins: Vec<Bin>,
    /// A hash table of places in `bins`, with 0 for none. The standard maps take several times as long for each point.
    slots: Vec<usize>,
}

#[derive(Default, Serialize, Deserialize)]
struct Bin {
    /// Along each axis. It can be too large for any integer. On a line, the one number stands twice.
    number: [f64; 2],
    weights: [f64; MAX_CLASSES],
}

async fn train(job: Job) -> Fit {
    let (data, width, origin) = (&*job.data, job.settings.point(&WIDTH), job.settings.point(&ORIGIN));
    let mut histogram =
        Histogram { classes: data.classes, width, origin, bins: vec![Bin::default()], slots: vec![0; 256] };
    for block in data.blocks() {
        histogram.count(data.x.slice(block.clone()), &data.y[block.clone()], &data.weight[block]);
        task::breathe().await;
    }
    if let [all, occupied @ ..] = &mut histogram.bins[..] {
        occupied.iter().for_each(|bin| vector::add_scaled(&mut all.weights, 1.0, &bin.weights));
    }
    Fit::new(histogram, Vec::new())
}

impl Histogram {
    fn count(&mut self, x: Points, y: &[u8], weight: &[f64]) {
        let numbers = self.numbers(x);
        let (first, second) = (&numbers[0], &numbers[numbers.len() - 1]);
        for i in 0..y.len() {
            let number = [first[i], second[i]];
            let place = match self.slots[self.slot(number)] {
                0 => self.open(number),
                place => place,
            };
            self.bins[place].weights[usize::from(y[i])] += weight[i];
        }
    }

    /// Along each axis, the number of each point's bin.
    fn numbers(&self, Points { mut columns }: Points) -> Vec<Vec<f64>> {
        for (axis, x) in columns.iter_mut().enumerate() {
            let (origin, width) = (both(self.origin[axis]), both(self.width[axis]));
            // Adding 0 turns −0 into 0.
            lanes::map(x, move |x| ((x - origin) / width).floor() + 0.0);
        }
        columns
    }

    /// The slot that holds a bin, or would.
    #[inline(always)]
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

    /// Adds an empty bin, and returns its place.
    #[inline(never)]
    fn open(&mut self, number: [f64; 2]) -> usize {
        let mut unlisted = self.bins.len();
        self.bins.push(Bin { number, ..Bin::default() });
        if 8 * self.bins.len() > self.slots.len() {
            (self.slots, unlisted) = (vec![0; 2 * self.slots.len()], 1);
        }
        for place in unlisted..self.bins.len() {
            let slot = self.slot(self.bins[place].number);
            self.slots[slot] = place;
        }
        self.bins.len() - 1
    }

    /// Where in `bins` each point falls.
    fn places(&self, at: Points) -> Vec<usize> {
        let numbers = self.numbers(at);
        numbers[0].iter().zip(&numbers[numbers.len() - 1]).map(|(&a, &b)| self.slots[self.slot([a, b])]).collect()
    }
}

impl Model for Histogram {
    fn outputs(&self, at: &Points) -> Outputs {
        let places = self.places(at.clone());
        let weights = |class: usize| places.iter().map(|&place| self.bins[place].weights[class]).collect();
        let mut outputs: Outputs = (0..self.classes).map(weights).collect();
        vector::normalise(&mut outputs);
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
        self.places(Points::of(at.len(), [at]))[0] > 0
    }
}
