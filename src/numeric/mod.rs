//! What the methods and the scores share.

pub mod quadrature;
pub mod random;
pub mod round;
pub mod vector;
