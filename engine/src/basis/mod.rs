//! Functions of x that methods are built from, and least squares on them.

pub mod gauss;
pub mod gauss_sum;
pub mod least_squares;
pub mod monomials;
pub mod newton_basis;
