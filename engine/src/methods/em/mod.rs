//! Gaussian mixtures of the greatest likelihood, by expectation and maximisation (EM).

mod component;
mod family;
mod model;
mod newton;
mod quadratic;
mod search;
mod squarem;
mod starts;
mod steps;

pub use family::Coupling;

use crate::data::coreset::Coresets;
use crate::data::moments::{Frame, MIN_MASS, Moments};
use crate::data::{classes, robust};
use crate::fit::{Concern, Fit, Job, Notice};
use family::{Estimate, Family};
use model::Gaussians;
use search::Search;
use steps::Iterate;

pub async fn train(components: usize, coupling: Coupling, mut job: Job) -> Fit {
    if components > 1 {
        job.merge_copies();
    }
    let features = job.data.features();
    job.passed(0.0, || Gaussians::untrained(job.data.classes)).await;

    // The first pass fits one component to each class.
    let mut classes = classes::split(&job.data).await;
    // A class counts only if its coreset, which may split a weight twice by three, will have some mass.
    classes.retain(|class| class.weight.iter().any(|&weight| weight >= 10.0 * MIN_MASS));
    let labels = classes.iter().map(|class| class.y[0].into()).collect();
    let moments: Vec<_> = classes.iter().map(|class| Moments::of(&class.x, &class.weight)).collect();
    let pooled = Moments::pooled(&moments);
    let frames: Vec<_> = moments.iter().map(|own| Frame { origin: own.mean, scale: own.sd(), shear: 0.0 }).collect();
    let family = Family::new(features, 1, coupling, &frames, &pooled);
    let mut search = Search { job: &job, family, labels, best: Vec::new(), visited: 0 };
    for group in moments.chunks(search.group_size()) {
        search.best.push(Iterate::from_moments(&family, group.to_vec(), &Estimate::default()).await);
    }

    let mut notices = Vec::new();
    if components == 1 {
        job.passed_last(1.0);
    } else {
        search.report(job.data.len()).await;
        let coresets = Coresets::new(classes).await;
        search.visited += job.data.len();
        let frames: Vec<_> = coresets.coarse.chunks(1).map(robust::frame).collect();
        search.family = Family::new(features, components, coupling, &frames, &pooled);
        if !search.run(&coresets).await {
            let message = "The likelihood was still creeping up when EM stopped. Fewer components would settle sooner.";
            notices.push(Notice::new(Concern::NotConverged, message));
        }
    }
    if search.best.iter().any(|iterate| search.collapsed_mass(iterate) > 0.0) {
        let remedy =
            if components > 1 { "Use fewer components, or more points." } else { "Add points that spread out." };
        let shape = if features == 1 { "one spot" } else { "one spot or one line" };
        let message = format!("A Gaussian shrank on to {shape}, so its variance was held at a floor. {remedy}");
        notices.push(Notice::new(Concern::VarianceFloor, message));
    }
    Fit { is_unique: components == 1, ..Fit::new(search.model(), notices) }
}
