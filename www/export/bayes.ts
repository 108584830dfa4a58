// The Python that works out the exact posterior on `grid`, and corrects a fit's priors.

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

export const CORRECTED = `def corrected(outputs, training, world):
    """From the training priors to the world's. Where no output is positive, the priors are all that is known."""
    training, world = np.array(training) / sum(training), np.array(world) / sum(world)
    scaled = outputs.clip(min=0) * np.divide(world, training, out=np.zeros(len(world)), where=training > 0)
    scaled[scaled.sum(axis=1) == 0] = world
    return scaled / scaled.sum(axis=1, keepdims=True)`;
