//! Maximum likelihood by expectation and maximisation, for `mixture` and `implicit-pair`.
//!
//! The first pass finds each class's moments, which is all that one component needs. The second makes a summary of
//! the data, and slices it into parts. A few plain steps follow, one a pass, for those who watch. Then that start and
//! several others climb in leaps on the summary. The best of them, split and merged while that helps, goes on to
//! the top on all of the data.

mod climb;
mod family;
mod model;
mod newton;
mod part;
mod plan;
mod starts;

use crate::data::cloud::{self, Cloud};
use crate::data::robust;
use crate::data::summary::Ladder;
use crate::fit::{Concern, Fit, Job, Notice};
use crate::numeric::moments::{Frame, Moments};
use climb::Climb;
use family::{Estimate, Family};
use model::Gaussians;
use part::Part;
use plan::{EXACT, Effort, GAIN_GROWTH, Plan, QUICK, THOROUGH};

/// No part is narrower than this share of the data's scale.
const BLUR: f64 = 1e-4;

/// On infinite data, the starts are compared on the finest summary with at most so many points to a class.
const MOST_SCOUTED: usize = 6000;

/// The nodes along each axis that a part of any weight must span. The world's own parts span 12 or more.
const LEAST_NODES: f64 = 7.0;
const LEAST_WEIGHT: f64 = 1e-6;

/// With fewer points, a higher top than the starts found mostly fits the noise.
const MANY: usize = 1000;

/// A limit on each climb's steps × points × components.
const MOST_WORK: usize = 200_000_000;

/// Classes that share nothing climb apart, each a group of its own. An implicit family is one group.
struct Search<'a> {
    job: &'a Job,
    family: Family,
    /// The classes that have points. The lists here are of these alone.
    present: Vec<usize>,
    /// For each group, the best so far.
    best: Vec<Climb>,
    /// The points looked at since passes were last reported.
    looks: usize,
}

pub async fn train(components: usize, degree: Option<usize>, mut job: Job) -> Fit {
    if components > 1 {
        job.merge_copies();
    }
    let features = job.data.features();
    let classes = job.data.classes;
    job.passed(0.0, || Gaussians::ignorant(classes)).await;
    let mut clouds = Vec::new();
    let mut present = Vec::new();
    let mut moments = Vec::new();
    for (class, cloud) in Cloud::of_classes(&job.data).await.0.into_iter().enumerate() {
        let own = cloud.moments();
        if own.mass > 0.0 {
            present.push(class);
            moments.push(own);
            clouds.push(cloud);
        }
    }
    let pooled = Moments::pooled(&moments);
    let family = |components: usize, frames: &mut dyn Iterator<Item = Frame>| {
        let frame = narrowest(frames, &pooled);
        // At degree 2 a part can be a spike in one class and wide in another, which squares the strain on the M step.
        let share = if degree == Some(2) && components > 1 { 10.0 * BLUR } else { BLUR };
        let blur = [share * frame.scale[0], if features == 1 { 1.0 } else { share * frame.scale[1] }];
        Family { features, components, degree, frame, blur }
    };
    let frame_of = |class: &Moments| Frame { origin: class.mean, scale: [class.sd(0), class.sd(1)], shear: 0.0 };
    let single = family(1, &mut moments.iter().map(frame_of));
    let mut search = Search { job: &job, family: single, present, best: Vec::new(), looks: job.data.len() };
    for moments in moments.chunks(search.group_size()) {
        search.best.push(Climb::from_moments(&single, moments.to_vec(), &Estimate::default()).await);
    }

    let mut notices = Vec::new();
    if components == 1 {
        job.passed_last(1.0);
    } else {
        search.report().await;
        let ladder = Ladder::new(clouds, features).await;
        search.looks += job.data.len();
        search.family = family(components, &mut ladder.coarse.chunks(1).map(robust::frame));
        if !search.run(&ladder).await {
            let message = "The likelihood was still creeping up when EM stopped. Fewer components would settle sooner.";
            notices.push(Notice::new(Concern::NotConverged, message));
        }
    }
    if search.best.iter().any(|climb| search.spike_mass(climb) > 0.0) {
        let remedy =
            if components > 1 { "Use fewer components, or more points." } else { "Add points that spread out." };
        let shape = if features == 1 { "one spot" } else { "one spot or one line" };
        let message = format!("A Gaussian shrank on to {shape}, so its variance was held at a floor. {remedy}");
        notices.push(Notice::new(Concern::VarianceFloor, message));
    }
    Fit::new(search.model(), notices)
}

/// Along each axis, the center and the scale of the narrowest class that has any spread.
fn narrowest(classes: &mut dyn Iterator<Item = Frame>, pooled: &Moments) -> Frame {
    const LEAST: f64 = 1e-30;
    let mut frame = Frame { origin: pooled.mean, scale: [f64::INFINITY; 2], shear: 0.0 };
    for class in classes {
        for axis in 0..2 {
            if (LEAST..frame.scale[axis]).contains(&class.scale[axis]) {
                frame.origin[axis] = class.origin[axis];
                frame.scale[axis] = class.scale[axis];
            }
        }
    }
    for (axis, scale) in frame.scale.iter_mut().enumerate().filter(|(_, scale)| scale.is_infinite()) {
        *scale = if pooled.sd(axis) >= LEAST { pooled.sd(axis) } else { 1.0 };
    }
    frame
}

impl Search<'_> {
    fn group_size(&self) -> usize {
        if self.family.degree.is_some() { self.present.len() } else { 1 }
    }

    fn group<'c>(&self, group: usize, clouds: &'c [Cloud]) -> &'c [Cloud] {
        &clouds[group * self.group_size()..][..self.group_size()]
    }

    fn model(&self) -> Gaussians {
        let mut estimate = self.best[0].estimate.clone();
        self.best[1..].iter().for_each(|climb| estimate.parts.extend(&climb.estimate.parts));
        Gaussians::new(&self.family, &estimate, &self.present, self.job.data.classes)
    }

    async fn report(&mut self) {
        let passes = std::mem::take(&mut self.looks) as f64 / self.job.data.len() as f64;
        self.job.passed(passes, || self.model()).await;
    }

    /// The weight of the parts at the variance floor, once for each direction in which they are.
    fn spike_mass(&self, climb: &Climb) -> f64 {
        let flat =
            |part: &Part| part.flat_directions(self.family.blur_at(part.frame.origin), self.family.features) as f64;
        let parts = climb.estimate.parts.iter().zip(&climb.moments).filter(|(_, moments)| moments.mass > 1e-12);
        parts.map(|(part, moments)| moments.mass * flat(part)).sum()
    }

    /// The likelihood, without what spikes gain by being narrow: any point would make a fine spike.
    fn merit(&self, climb: &Climb, clouds: &[Cloud]) -> f64 {
        if self.fits_the_grid(climb, clouds) {
            return f64::NEG_INFINITY;
        }
        climb.likelihood + self.spike_mass(climb) * BLUR.ln()
    }

    /// On infinite data, a part that rests on a few nodes has fitted the grid and not the world.
    fn fits_the_grid(&self, climb: &Climb, clouds: &[Cloud]) -> bool {
        let least = LEAST_NODES.powi(self.family.features as i32);
        let mut classes = climb.estimate.parts.chunks(self.family.components).zip(clouds);
        let is_thin = |part: &Part, cloud| part.log_weight > LEAST_WEIGHT.ln() && part.effective_points(cloud) < least;
        self.job.data.infinite && classes.any(|(parts, cloud)| parts.iter().any(|part| is_thin(part, cloud)))
    }

    /// Gives whether every group reached its top.
    async fn run(&mut self, ladder: &Ladder) -> bool {
        let groups = self.best.len();
        let is_warm = self.resume();
        let plan = match (self.family.degree, self.job.data.infinite) {
            _ if is_warm => &QUICK,
            (Some(_), _) => &THOROUGH,
            (None, true) => &EXACT,
            (None, false) => &QUICK,
        };
        for step in 0..if is_warm { 0 } else { 1 + plan.plain_steps } {
            for group in 0..groups {
                self.best[group] = match step {
                    0 => self.start(0, self.group(group, &ladder.coarse)).await,
                    _ => self.step(&self.best[group].clone(), self.group(group, ladder.data())).await,
                };
            }
            self.report().await;
        }
        let starts = if is_warm { 0 } else { plan.starts };
        // A summary's ripples outweigh the small differences between the tops of an exact likelihood.
        let is_affordable =
            |rung: &Vec<Cloud>| self.job.data.infinite && cloud::size(rung) <= MOST_SCOUTED * rung.len();
        let rungs = &ladder.rungs[ladder.rungs.iter().rposition(is_affordable).unwrap_or(0)..];
        let mut converged = true;
        for group in 0..groups {
            for number in 0..starts {
                let rival = match number {
                    0 => None,
                    _ => Some(self.start(number, self.group(group, &ladder.coarse)).await),
                };
                self.climb(group, rival, &rungs[0], &mut { plan.scouting }).await;
            }
            if !is_warm && (self.job.data.infinite || self.job.data.len() >= MANY) {
                self.rearrange(group, &rungs[0], plan).await;
            }
            let mut at_top = false;
            let mut effort = plan.full;
            let scouted = self.best[group].clone();
            for rung in rungs {
                at_top = self.climb(group, None, rung, &mut effort).await;
            }
            if self.fits_the_grid(&self.best[group], self.group(group, ladder.data())) && !is_warm {
                self.best[group] = scouted;
                at_top = false;
            }
            converged &= at_top;
        }
        converged
    }

    /// Splits and merges a group's parts, for as long as that leads higher.
    async fn rearrange(&mut self, group: usize, rung: &[Cloud], plan: &Plan) {
        for _ in 0..self.family.components {
            let before = self.best[group].likelihood;
            for moments in starts::split_and_merge(&self.best[group].moments, &self.family) {
                let rival = Climb::from_moments(&self.family, moments, &Estimate::default()).await;
                self.climb(group, Some(rival), rung, &mut { plan.scouting }).await;
            }
            if self.best[group].likelihood == before {
                break;
            }
        }
    }

    /// Takes up the parts of the frame before, if there is one like this.
    fn resume(&mut self) -> bool {
        let Some(Gaussians { world, .. }) = self.job.warm() else { return false };
        let (parts, size): (Vec<_>, _) = (world.components().map(Part::from_gaussian).collect(), self.group_size());
        let is_alike = parts.len() == self.present.len() * self.family.components
            && self.present.iter().all(|&class| world.classes.get(class).is_some_and(|parts| !parts.is_empty()));
        for (climb, parts) in self.best.iter_mut().zip(parts.chunks(size * self.family.components)).filter(|_| is_alike)
        {
            climb.estimate = Estimate { parts: parts.to_vec(), ..Estimate::default() };
        }
        is_alike
    }

    async fn start(&mut self, number: u32, clouds: &[Cloud]) -> Climb {
        let (moments, looks) = starts::start(number, clouds, self.family.components, self.family.blur);
        self.looks += looks;
        Climb::from_moments(&self.family, moments, &Estimate::default()).await
    }

    async fn step(&mut self, from: &Climb, clouds: &[Cloud]) -> Climb {
        self.looks += cloud::size(clouds);
        from.step(&self.family, clouds).await
    }

    /// Climbs on from a group's best, or from a rival that takes its place if it ends higher. Gives whether it reached
    /// the top. Every third step is from a leap, and counts only if the likelihood has risen.
    async fn climb(&mut self, group: usize, rival: Option<Climb>, rung: &[Cloud], effort: &mut Effort) -> bool {
        let clouds = self.group(group, rung);
        let is_rival = rival.is_some();
        let mut here = rival.unwrap_or_else(|| self.best[group].clone());
        // What it had was measured on other points.
        here.likelihood = f64::NEG_INFINITY;
        let mass = Moments::pooled(&here.moments).mass;
        let mut trail = Vec::<Vec<Moments>>::new();
        let mut longest = 4.0;
        let mut at_top = false;
        let mut steps_left = effort.steps.min(MOST_WORK / (1 + cloud::size(clouds) * self.family.components));
        while steps_left > 0 && !at_top {
            if let [first, second] = &trail[..] {
                let (moments, length) = climb::leap([first, second, &here.moments], longest, &self.family);
                let ahead = Climb::from_moments(&self.family, moments, &here.estimate).await;
                let landed = self.step(&ahead, clouds).await;
                if landed.likelihood >= here.likelihood {
                    here = landed;
                    longest = f64::max(longest, 4.0 * length);
                } else {
                    longest = f64::max(length / 4.0, 2.0);
                }
                trail.clear();
            } else {
                let next = self.step(&here, clouds).await;
                at_top = next.likelihood - here.likelihood < effort.gain * mass;
                let last = std::mem::replace(&mut here, next);
                trail.extend(last.likelihood.is_finite().then_some(last.moments));
            }
            effort.gain = effort.most_gain.min(GAIN_GROWTH * effort.gain);
            if !is_rival {
                self.best[group] = here.clone();
            }
            self.report().await;
            // An M step that struggles with rounding counts as several steps.
            steps_left = steps_left.saturating_sub(1 + here.estimate.newton_steps / 8 * 2);
        }
        if is_rival && self.merit(&here, clouds) > self.merit(&self.best[group], clouds) + effort.gain * mass {
            self.best[group] = here;
        }
        at_top
    }
}
