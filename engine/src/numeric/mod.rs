//! What the methods and the scores share.

pub mod lanes;
pub mod linear;
pub mod quadrature;
pub mod random;
pub mod round;
pub mod vector;
