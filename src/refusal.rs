//! Why an action is refused. `words` puts it into a sentence for the screen.

use engine::error::Error;

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Obstacle(Obstacle),
    /// A number that was typed, or the scene that it would lead to.
    Invalid(Error),
}

/// What stands in an action's way, whatever its numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// What the action is about is not in the scene.
    Missing,
    Locked,
    AtMost(usize, Item),
    AtLeast(usize, Item),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Fit,
    Kernel,
    AddedPoint,
    Class,
    Component,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Refusal::Invalid(error)
    }
}
