//! Data split by class: a list with one [`Data`] for each.

use super::Data;
use crate::numeric::vector;
use crate::task;

/// Each class's points, with weights that sum to one over all classes.
pub async fn split(data: &Data) -> Vec<Data> {
    let total = vector::sum(&data.weight);
    let mut classes = Vec::new();
    for class in 0..data.classes {
        let mut own = data.select(|i| usize::from(data.y[i]) == class);
        own.weight.iter_mut().for_each(|weight| *weight /= total);
        classes.push(own);
        task::yield_if_due().await;
    }
    classes
}

/// The number of points in all.
pub fn size(classes: &[Data]) -> usize {
    classes.iter().map(Data::len).sum()
}
