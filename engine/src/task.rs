//! Slow work that can stop and carry on, without threads.
//!
//! An algorithm is a plain `async fn` that calls [`yield_if_due`] now and then. Under [`within`] it hands the
//! thread back when the time is up; under [`finish`] it never does. Its result is the same either way.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use web_time::Instant;

thread_local! {
    static DEADLINE: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// An `async fn` is compiled again in each crate that awaits it. So large ones that the figure needs return this
/// instead, and are compiled once, for speed.
pub type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Runs `work` with a deadline for every task that it advances.
pub fn within<T>(budget: Duration, work: impl FnOnce() -> T) -> T {
    let outer = DEADLINE.replace(Some(Instant::now() + budget));
    let result = work();
    DEADLINE.set(outer);
    result
}

pub fn time_is_up() -> bool {
    DEADLINE.get().is_some_and(|deadline| Instant::now() >= deadline)
}

/// A place to stop if the time is up. Call it at least once for each millisecond or two of work.
pub async fn yield_if_due() {
    if time_is_up() {
        yield_now().await;
    }
}

/// Stops once, whatever the time.
pub async fn yield_now() {
    let mut stopped = false;
    poll_fn(|_| if std::mem::replace(&mut stopped, true) { Poll::Ready(()) } else { Poll::Pending }).await;
}

/// Runs a task up to its next stop, and gives its result if that was the end.
pub fn advance<T>(task: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match task.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

pub fn finish<T>(task: impl Future<Output = T>) -> T {
    let mut task = pin!(task);
    loop {
        if let Some(result) = advance(task.as_mut()) {
            return result;
        }
    }
}

/// The result of the last task to end, which stands in while the next is under way.
pub struct Latest<T> {
    value: Option<T>,
    task: Option<Task<'static, T>>,
}

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Latest { value: None, task: None }
    }
}

impl<T> Latest<T> {
    /// Drops any task that is under way.
    pub fn start(&mut self, task: Task<'static, T>) {
        self.task = Some(task);
    }

    pub fn cancel(&mut self) {
        self.task = None;
    }

    /// Returns whether the value is now current.
    pub fn advance(&mut self) -> bool {
        if let Some(value) = self.task.as_mut().and_then(|task| advance(task.as_mut())) {
            *self = Latest { value: Some(value), task: None };
        }
        !self.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn value_mut(&mut self) -> Option<&mut T> {
        self.value.as_mut()
    }

    pub fn value(&self) -> Option<&T> {
        self.value.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn count_to_three(count: &Cell<u32>) {
        for _ in 0..3 {
            count.set(count.get() + 1);
            yield_if_due().await;
        }
    }

    #[test]
    fn stops_only_when_the_time_is_up() {
        let count = Cell::new(0);
        let mut task = pin!(count_to_three(&count));
        assert_eq!(within(Duration::ZERO, || advance(task.as_mut())), None);
        assert_eq!(count.get(), 1);
        assert_eq!(advance(task.as_mut()), Some(()));
        assert_eq!(count.get(), 3);
    }
}
