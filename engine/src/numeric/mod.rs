//! What the methods and the scores share.

pub mod angle;
pub mod bfgs;
pub mod lanes;
pub mod linear;
pub mod moments;
pub mod quadrature;
pub mod random;
pub mod round;
pub mod vector;
