//! Directions without `sin` and `cos`, whose range reduction for huge angles adds kilobytes to the download.

/// [cos, sin] of that many whole turns.
pub fn direction(turns: f64) -> [f64; 2] {
    // (1 + it) / (1 − it) has length 1 and angle 2 atan t. Take a 32nd of the angle that way, and double it five times.
    let half = (turns - turns.round()) * std::f64::consts::TAU / 64.0;
    let t = half * (1.0 + half * half * (1.0 / 3.0 + half * half * 2.0 / 15.0));
    let small = [(1.0 - t * t) / (1.0 + t * t), 2.0 * t / (1.0 + t * t)];
    (0..5).fold(small, |[cos, sin], _| [cos * cos - sin * sin, 2.0 * sin * cos])
}

#[cfg(test)]
mod tests {
    #[test]
    fn directions_are_good_to_eight_places() {
        for turns in (-300..300).map(|i| f64::from(i) / 97.0) {
            let [cos, sin] = super::direction(turns);
            let angle = turns * std::f64::consts::TAU;
            assert!((cos - angle.cos()).abs() < 1e-8 && (sin - angle.sin()).abs() < 1e-8, "{turns}");
        }
    }
}
