//! Newton's method on the weights that lie between their bounds.
//!
//! Their kernels are nearly dependent, so steps on two at a time zigzag for long, the more so the larger C is.
//! The test of the optimum's conditions has such a case, with C = 10⁶.

use super::smo::Dual;
use crate::numeric::vector;
use crate::task;
use nalgebra::DMatrix;

/// Added to the kernel's diagonal. It shortens steps along flat directions, and leaves the optimum where it is.
const DAMPING: f64 = 1e-9;

/// The weights, moved by the d that maximises g′d − ½ d′Kd with Σ d = 0. A weight that meets a bound on the way stays
/// there, as one more constraint on the others (an active-set method).
pub async fn improved(dual: Dual) -> Vec<f64> {
    let mut weights = dual.weights.clone();
    let size = weights.len();
    let mut kernel = DMatrix::from_iterator(size, size, (0..size).flat_map(|i| dual.column(i)));
    (0..size).for_each(|i| kernel[(i, i)] += DAMPING);
    let Some(cholesky) = kernel.cholesky() else { return weights };
    // With K = LL′, the best d is L′⁻¹ of the part of L⁻¹g that is at right angles to L⁻¹a, for each constraint
    // a′d = 0.
    let forward_solve = |values: Vec<f64>| -> Vec<f64> {
        let mut column = DMatrix::from_vec(size, 1, values);
        cholesky.l_dirty().solve_lower_triangular_unchecked_mut(&mut column);
        column.data.into()
    };
    let mut residual = forward_solve(dual.gradient.clone());
    let mut normals = Vec::<Vec<f64>>::new();
    let mut constraint = vector::ones(size);
    // 1 for a weight that is still free, and 0 for one that has met its bound.
    let mut free = vector::ones(size);
    while normals.len() + 1 < size {
        task::yield_if_due().await;
        let mut normal = forward_solve(constraint);
        // Gram–Schmidt, twice over to remove its own rounding error.
        normals.iter().chain(&normals).for_each(|earlier| project_out(&mut normal, earlier));
        let length = vector::norm(&normal);
        vector::rescale(&mut normal, 0.0, 1.0 / length);
        project_out(&mut residual, &normal);
        normals.push(normal);

        let mut direction = DMatrix::from_vec(size, 1, residual.clone());
        cholesky.l_dirty().ad_solve_lower_triangular_unchecked_mut(&mut direction);
        // The constraints must hold exactly, and not only to within the rounding of the solve.
        let mut direction = vector::product(direction.as_slice(), &free);
        let drift = vector::sum(&direction) / vector::sum(&free);
        vector::add_scaled(&mut direction, -drift, &free);

        let bound = |i: usize| dual.bound(i, direction[i]);
        let room = |i: usize| if direction[i] == 0.0 { f64::INFINITY } else { (bound(i) - weights[i]) / direction[i] };
        let (blocked, _) = vector::argmax((0..size).map(|i| -room(i)));
        let share = room(blocked).min(1.0);
        vector::add_scaled(&mut weights, share, &direction);
        if share == 1.0 {
            break;
        }
        weights[blocked] = bound(blocked);
        free[blocked] = 0.0;
        vector::rescale(&mut residual, 0.0, 1.0 - share);
        constraint = vector::unit(size, blocked);
    }
    weights
}

fn project_out(values: &mut [f64], unit: &[f64]) {
    vector::add_scaled(values, -vector::dot(values, unit), unit);
}
