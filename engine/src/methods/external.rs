//! Someone else's classifier. A scene holds only its name, and whoever runs the scene supplies the rest.

use crate::fit::{Concern, Fit, Job, Method, Notice};
use crate::task::Task;
use crate::words;

pub static METHOD: Method = Method {
    name: "external",
    label: "External",
    explanation: "Your own classifier, which the page provides under the fit’s name.",
    ..Method::trained_by(train)
};

fn train(job: Job) -> Task<'static, Fit> {
    let Some(provider) = &job.settings.provider else {
        let classes = job.data.classes;
        let notice = Notice::new(Concern::NoProvider, words::NO_PROVIDER);
        return Box::pin(async move { Fit::constant(vec![1.0 / classes as f64; classes], [notice]) });
    };
    provider(job.data.clone())
}
