// The Python that works out the exact posterior on `grid`.

export const BAYES = `def log_component(mean, sd, weight, correlation):
    """The log of a Gaussian's weight times its density."""
    z, R = (grid - mean) / sd, np.where(np.eye(len(features)), 1, correlation)
    return np.log(weight / np.prod(sd)) - (np.log(np.linalg.det(2 * np.pi * R)) + (z @ np.linalg.inv(R) * z).sum(1)) / 2


def bayes(world):
    """The exact posterior, by Bayes' rule in logs."""
    with np.errstate(divide="ignore"):
        joint = np.column_stack([
            np.log(prior / sum(c["weight"] for c in mixture)) + np.logaddexp.reduce([log_component(**c) for c in mixture])
            for prior, mixture in world
        ])
    return np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))`;
