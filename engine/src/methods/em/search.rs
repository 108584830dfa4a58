//! The search among a mixture's local optima.
//!
//! The first start takes a few plain steps on the data, one a pass, for those who watch the fit. Then it and several
//! other starts get a short run each on a coreset. The best runs to convergence on ever more points.

use super::component::Component;
use super::family::{Coupling, Estimate, Family, RELATIVE_FLOOR};
use super::model::Gaussians;
use super::squarem::{Squarem, Stopping};
use super::starts;
use super::steps::Iterate;
use crate::data::coreset::Coresets;
use crate::data::{Data, classes};
use crate::fit::Job;

struct Effort {
    plain_steps: usize,
    starts: usize,
    short_run: Stopping,
    long_run: Stopping,
}

const QUICK: Effort = Effort {
    plain_steps: 3,
    starts: 6,
    short_run: Stopping { tolerance: 1e-5, max_tolerance: 1e-4, steps: 18 },
    long_run: Stopping { tolerance: 1e-9, max_tolerance: 3e-7, steps: 3000 },
};

/// For implicit families, which have many local optima.
const THOROUGH: Effort = Effort {
    plain_steps: 6,
    starts: 10,
    short_run: Stopping { tolerance: 1e-6, max_tolerance: 1e-5, steps: 30 },
    long_run: Stopping { tolerance: 1e-10, max_tolerance: 1e-8, steps: 3000 },
};

/// For free mixtures on infinite data. There the right family is exact, but only at the end of a long, flat ridge.
const EXACT: Effort = Effort {
    plain_steps: 6,
    starts: 10,
    short_run: Stopping { tolerance: 1e-8, max_tolerance: 1e-8, steps: 100 },
    long_run: Stopping { tolerance: 1e-12, max_tolerance: 1e-11, steps: 3000 },
};

/// A free mixture is searched a class at a time, and a coupled family all at once. Those classes are a group.
pub struct Search<'a> {
    pub job: &'a Job,
    pub family: Family,
    /// The labels of the classes that have points. Every list here is of those alone.
    pub labels: Vec<usize>,
    /// For each group, the best iterate so far.
    pub best: Vec<Iterate>,
    /// The points visited since passes were last reported.
    pub visited: usize,
}

impl Search<'_> {
    pub fn group_size(&self) -> usize {
        if matches!(self.family.coupling, Coupling::Free | Coupling::Diagonal) { 1 } else { self.labels.len() }
    }

    fn group<'c>(&self, group: usize, classes: &'c [Data]) -> &'c [Data] {
        &classes[group * self.group_size()..][..self.group_size()]
    }

    pub fn model(&self) -> Gaussians {
        let mut estimate = self.best[0].estimate.clone();
        self.best[1..].iter().for_each(|other| estimate.components.extend(&other.estimate.components));
        Gaussians::new(&self.family, estimate, &self.labels, self.job.data.classes)
    }

    pub async fn report(&mut self, visited: usize) {
        let passes = (std::mem::take(&mut self.visited) + visited) as f64 / self.job.data.len() as f64;
        self.job.passed(passes, || self.model()).await;
    }

    /// Returns whether every group converged.
    pub async fn run(&mut self, coresets: &Coresets) -> bool {
        let is_infinite = self.job.data.infinite;
        let is_warm = self.resume();
        let effort = match self.family.coupling {
            Coupling::Implicit { .. } if !is_warm => &THOROUGH,
            _ if is_infinite && !is_warm => &EXACT,
            _ => &QUICK,
        };
        // On infinite data the local optima differ by less than a coarse coreset's error, so a finer one compares them.
        let is_affordable = |level: &Vec<Data>| is_infinite && classes::size(level) <= 6000 * level.len();
        let levels = &coresets.levels[coresets.levels.iter().rposition(is_affordable).unwrap_or(0)..];
        if !is_warm {
            self.first_start(coresets, effort.plain_steps).await;
        }
        let mut converged = true;
        for group in 0..self.best.len() {
            if !is_warm {
                self.try_starts(group, &coresets.coarse, &levels[0], effort).await;
            }
            let before = self.best[group].clone();
            let mut stopping = effort.long_run;
            let mut has_converged = false;
            for level in levels {
                Squarem { stopping, has_converged, .. } = self.improve(group, level, stopping).await;
            }
            if !is_warm && self.fits_the_grid(&self.best[group], self.group(group, coresets.data())) {
                self.best[group] = before;
                has_converged = false;
            }
            converged &= has_converged;
        }
        converged
    }

    /// Takes up the components of the frame before, if they are of this shape.
    fn resume(&mut self) -> bool {
        let Some(warm) = self.job.warm::<Gaussians>() else { return false };
        if warm.labels != self.labels || warm.components.len() != self.labels.len() * self.family.components {
            return false;
        }
        let groups = warm.components.chunks(self.group_size() * self.family.components);
        for (best, components) in self.best.iter_mut().zip(groups) {
            best.estimate = Estimate { components: components.to_vec(), ..Estimate::default() };
        }
        true
    }

    async fn first_start(&mut self, coresets: &Coresets, plain_steps: usize) {
        for group in 0..self.best.len() {
            self.best[group] = self.start(0, self.group(group, &coresets.coarse)).await;
        }
        self.report(0).await;
        for _ in 0..plain_steps {
            for group in 0..self.best.len() {
                self.best[group] = self.best[group].next(&self.family, self.group(group, coresets.data())).await;
            }
            self.report(classes::size(coresets.data())).await;
        }
    }

    /// Assigning the points to components takes a pass.
    async fn start(&mut self, number: u32, classes: &[Data]) -> Iterate {
        self.visited += classes::size(classes);
        Iterate::from_moments(&self.family, starts::start(number, classes, &self.family), &Estimate::default()).await
    }

    /// The starts are drawn from `coarse`, and compared on `level`.
    async fn try_starts(&mut self, group: usize, coarse: &[Data], level: &[Data], effort: &Effort) {
        self.improve(group, level, effort.short_run).await;
        let classes = self.group(group, level);
        let count = self.family.components;
        // More components have more local optima. On few points, though, the best of them is mostly overfitting.
        let is_large = self.job.data.infinite || self.job.data.len() >= 1000;
        for number in 1..effort.starts + if is_large { count * (count - 2) } else { 0 } {
            let start = self.start(number as u32, self.group(group, coarse)).await;
            let mut run = Squarem::new(self.family, classes, start, effort.short_run);
            while !run.has_ended() {
                run.step().await;
                self.report(classes::size(classes)).await;
            }
            if self.merit(&run.current, classes) > self.merit(&self.best[group], classes) + run.negligible_gain() {
                self.best[group] = run.current;
            }
        }
    }

    /// Runs EM on from the group's best.
    async fn improve<'c>(&mut self, group: usize, level: &'c [Data], stopping: Stopping) -> Squarem<'c> {
        let classes = self.group(group, level);
        let mut run = Squarem::new(self.family, classes, self.best[group].clone(), stopping);
        while !run.has_ended() {
            run.step().await;
            self.best[group] = run.current.clone();
            self.report(classes::size(classes)).await;
        }
        run
    }

    /// The log-likelihood, less what components gain by collapsing. Any point would offer that gain.
    fn merit(&self, iterate: &Iterate, classes: &[Data]) -> f64 {
        if self.fits_the_grid(iterate, classes) {
            return f64::NEG_INFINITY;
        }
        iterate.log_likelihood + self.collapsed_mass(iterate) * RELATIVE_FLOOR.ln()
    }

    /// The mass of the components at the variance floor, once for each direction in which they are.
    pub fn collapsed_mass(&self, iterate: &Iterate) -> f64 {
        let mut mass = 0.0;
        for (component, moments) in iterate.estimate.components.iter().zip(&iterate.moments) {
            if moments.mass > 1e-12 {
                let floor = self.family.floor_at(component.frame.origin);
                mass += moments.mass * component.collapsed_directions(floor, self.family.features) as f64;
            }
        }
        mass
    }

    /// On infinite data, the world's own components span 12 or more quadrature nodes along each axis. One that spans
    /// under 7 has fitted the grid.
    fn fits_the_grid(&self, iterate: &Iterate, classes: &[Data]) -> bool {
        let min_points = 7f64.powi(self.family.features as i32);
        let is_thin = |component: &Component, class: &Data| {
            component.log_weight.exp() > 1e-6 && component.effective_points(&class.x) < min_points
        };
        let mut mixtures = iterate.estimate.components.chunks(self.family.components).zip(classes);
        self.job.data.infinite && mixtures.any(|(mixture, class)| mixture.iter().any(|own| is_thin(own, class)))
    }
}
