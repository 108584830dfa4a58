//! What the methods and the scores share.

pub mod angle;
pub mod bfgs;
pub mod cloud;
pub mod gauss;
pub mod gauss_sum;
pub mod lanes;
pub mod least_squares;
pub mod linear;
pub mod moments;
pub mod monomials;
pub mod newton_basis;
pub mod quadrature;
pub mod random;
pub mod robust;
pub mod round;
pub mod summary;
pub mod vector;
