//! Newton's method on the weights that lie between their bounds.
//!
//! Their kernels are nearly dependent, so steps on two at a time zigzag for long, the more so the larger C is.

use crate::numeric::{linear, vector};
use crate::task;

/// Added to the kernel's diagonal. It shortens steps along flat directions, and leaves the optimum where it is.
const DAMPING: f64 = 1e-9;

/// Moves `weights` towards the maximum of g′d − ½ d′Kd with Σ d = 0, and leaves each at the first bound that it meets.
pub async fn improve(mut kernel: Vec<Vec<f64>>, gradient: Vec<f64>, limits: &[f64], weights: &mut [f64]) {
    let size = weights.len();
    for i in 0..size {
        kernel[i][i] += DAMPING;
        if !linear::eliminate(&mut kernel, i) {
            return;
        }
        if i % 32 == 31 {
            task::yield_if_due().await;
        }
    }
    // With K = R′R, the best move is R⁻¹ of what is left of R′⁻¹g at right angles to each constraint's R′⁻¹a.
    let mut left = linear::forward_substitute(&kernel, gradient);
    let mut normals = Vec::<Vec<f64>>::new();
    let (mut constraint, mut moving) = (vec![1.0; size], vec![1.0; size]);
    while normals.len() + 1 < size {
        let mut normal = linear::forward_substitute(&kernel, constraint);
        normals.iter().chain(&normals).for_each(|earlier| project_out(&mut normal, earlier));
        let length = vector::dot(&normal, &normal).sqrt();
        vector::rescale(&mut normal, 0.0, 1.0 / length);
        project_out(&mut left, &normal);
        normals.push(normal);

        let mut direction = vector::product(&linear::back_substitute(&kernel, left.clone()), &moving);
        let drift = vector::sum(&direction) / vector::sum(&moving);
        vector::add_scaled(&mut direction, -drift, &moving);
        let bound = |i: usize| if direction[i] > 0.0 { limits[i].max(0.0) } else { limits[i].min(0.0) };
        let mut share = 1.0;
        let mut blocked = None;
        for i in (0..size).filter(|&i| direction[i] != 0.0) {
            let room = (bound(i) - weights[i]) / direction[i];
            if room < share {
                share = room;
                blocked = Some(i);
            }
        }
        vector::add_scaled(weights, share, &direction);
        let Some(blocked) = blocked else { return };
        weights[blocked] = bound(blocked);
        moving[blocked] = 0.0;
        vector::rescale(&mut left, 0.0, 1.0 - share);
        constraint = linear::unit(size, blocked);
        task::yield_if_due().await;
    }
}

fn project_out(values: &mut [f64], unit: &[f64]) {
    vector::add_scaled(values, -vector::dot(values, unit), unit);
}
