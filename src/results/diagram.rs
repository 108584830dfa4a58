//! What Calibrate shows of a model: its reliability diagram, for the class on show.

use engine::data::Data;
use engine::experiment::{Finding, Role, Series, squared};
use engine::fit::{self, Model};
use engine::format;
use engine::score::{Cases, Quality, Reliability};
use engine::world::World;

/// Across 0…1, as in the usual ECE.
const BINS: usize = 10;
pub const SPREAD_BINS: usize = 20;
pub const TEST_SIZE: usize = 1000;
/// A far tail of the world is not worth a dot. One point of the largest sample is.
const LEAST_SHARE: f64 = 5e-6;

pub struct Diagram {
    /// On the points that the fit learned from, unless they are infinite.
    pub training: Option<Binned>,
    /// On all that the world holds or, where that is unknown, on held-out points.
    pub unseen: Binned,
    /// Finer bins of the same, which show how the outputs are spread.
    pub spread: Reliability,
    pub exact: Option<Exact>,
}

pub struct Binned {
    pub bins: Reliability,
    pub brier: f64,
    log_loss: f64,
}

/// What only a known world can tell.
pub struct Exact {
    pub curve: Reliability,
    /// The curve before the fit was recalibrated.
    pub ghost: Option<Reliability>,
    pub distance: f64,
    /// What a test sample would make of the curve.
    pub test: Reliability,
}

impl Binned {
    fn of(cases: &Cases, class: usize) -> Self {
        let losses = cases.losses();
        Binned { bins: cases.bins(class, BINS), brier: losses.brier[class], log_loss: losses.log_loss }
    }
}

impl Exact {
    /// distance² as miscalibration², and what is left: the differences of posterior that the fit cannot tell apart.
    pub fn split(&self) -> [f64; 2] {
        let miscalibration = self.curve.miscalibration().min(self.distance);
        [miscalibration.powi(2), self.distance.powi(2) - miscalibration.powi(2)]
    }
}

/// Its seed is the scene's with every bit flipped, so no nearby seed trains on it.
pub fn test_sample(world: &World, seed: u32) -> Data {
    world.sample(TEST_SIZE, !seed)
}

/// The test sample's bins.
pub async fn tested(world: &World, model: &dyn Model, class: usize, seed: u32) -> Reliability {
    on_points(&test_sample(world, seed), model).await.bins(class, BINS)
}

async fn on_points(data: &Data, model: &dyn Model) -> Cases {
    Cases::of_points(data, fit::predict(model, &data.x).await)
}

/// A model, the points that it learned from, and the class on show.
pub struct Subject<'a> {
    pub model: &'a dyn Model,
    pub sample: &'a Data,
    pub class: usize,
}

impl Subject<'_> {
    /// `cases` are the model's in that world.
    pub async fn in_world(&self, world: &World, cases: &Cases, distance: f64, seed: u32, quality: Quality) -> Diagram {
        let Subject { model, class, .. } = *self;
        let mut diagram = self.diagram(cases).await;
        // The distance comes from further out in the tails than the cases do, which matters for a wild fit.
        diagram.unseen.brier = cases.noise(class) + distance * distance;
        let mut exact =
            Exact { curve: cases.slices(class), ghost: None, distance, test: tested(world, model, class, seed).await };
        if let Some(before) = model.uncalibrated() {
            exact.ghost = Some(Cases::of_world(world, before, quality).await.slices(class));
        }
        Diagram { exact: Some(exact), ..diagram }
    }

    pub async fn diagram(&self, unseen: &Cases) -> Diagram {
        let Subject { model, sample, class } = *self;
        let training = on_points(sample, model).await;
        let training = (!sample.is_empty()).then(|| Binned::of(&training, class));
        Diagram { training, unseen: Binned::of(unseen, class), spread: unseen.bins(class, SPREAD_BINS), exact: None }
    }
}

impl Diagram {
    /// Its numbers and its series, as a row of the experiment `Reliability`.
    pub fn row(&self, mut row: Finding, is_infinite: bool) -> Finding {
        let names =
            if self.exact.is_some() { ["trueBrier", "trueLogLoss"] } else { ["heldOutBrier", "heldOutLogLoss"] };
        let training = (Role::Training, ["trainingBrier", "trainingLogLoss"], self.training.as_ref());
        for &(role, [brier, log_loss], binned) in
            &[training, (Role::Unseen, names, Some(&self.unseen))][usize::from(is_infinite)..]
        {
            row.put(brier, binned.map_or(f64::NAN, |binned| binned.brier), squared);
            row.put(log_loss, binned.map_or(f64::NAN, |binned| binned.log_loss), format::score);
            row.series.push(dots(role, binned.map_or(&Reliability(Vec::new()), |binned| &binned.bins)));
        }
        let outside = self.unseen.bins.0.iter().filter(|pool| (pool.mean_output - 0.5).abs() > 0.5 + 1e-12);
        row.put("outside", outside.fold(0.0, |sum, pool| sum + pool.share), format::percent);
        let Some(exact) = &self.exact else {
            row.put("heldOutEce", self.unseen.bins.ece(), format::score);
            return row;
        };
        row.put("trueEce", exact.curve.ece(), format::score);
        row.put("testEce", exact.test.ece(), format::score);
        ["miscalibrationSquared", "unresolved"]
            .into_iter()
            .zip(exact.split())
            .for_each(|(name, part)| row.put(name, part, squared));
        row.series.extend([dots(Role::Test, &exact.test), dots(Role::Curve, &exact.curve)]);
        row
    }
}

pub fn dots(role: Role, Reliability(pools): &Reliability) -> Series {
    let mut dots = Series::new(role, &[], &[]);
    for pool in pools.iter().filter(|pool| pool.share > LEAST_SHARE) {
        dots.x.push(pool.mean_output);
        dots.y.push(pool.frequency);
        dots.share.push(pool.share);
    }
    dots
}
