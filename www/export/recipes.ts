// The Python that fits a method again. Each function takes its settings by their names in the scene,
// and returns a row for each point of `grid` and a column for each class.

interface Recipe {
  imports: string[];
  code: string;
}

export const RECIPES: Partial<Record<string, Recipe>> = {
  histogram: {
    imports: [],
    code: `def histogram(width, origin):
    """The class frequencies in each bin. An empty bin leaves a gap."""
    def bin_of(at):
        """As in decimals. In floats 4.3 / 0.1 falls short of 43, so the most that rounding can cost is added."""
        rounding = (np.abs(at) + np.abs(origin)) * (3 * np.finfo(float).eps / np.array(width))
        return np.floor((at - origin) / width + np.minimum(rounding, 1e-3))

    bins, grid_bins = bin_of(X), bin_of(grid)
    members = ((bins == wanted).all(axis=1) for wanted in grid_bins)
    return np.array([targets[inside].mean(axis=0) if inside.any() else [np.nan] * len(classes) for inside in members])`,
  },
  polynomial: {
    imports: [],
    code: `def polynomial(degree, clip):
    """Least squares on polynomials made orthonormal on the data, as plain powers lose all their digits."""
    Z, n = np.vstack([X, grid]) - np.median(X, axis=0), len(X)
    basis = newest = np.full((len(Z), 1), n**-0.5)
    for _ in range(degree):
        terms = np.hstack([Z[:, :1] * newest, Z[:, 1:] * newest[:, -1:]])
        for _ in range(2):  # The second pass removes the rounding of the first.
            terms -= basis @ (basis[:n].T @ terms[:n])
        newest = terms @ np.linalg.inv(np.linalg.qr(terms[:n], mode="r"))
        basis = np.hstack([basis, newest])
    outputs = basis[n:] @ (basis[:n].T @ targets)
    return outputs.clip(0, 1) if clip else outputs`,
  },
  kernels: {
    imports: [],
    code: `def kernels(centers, sigma, constant, ridge):
    """Least squares on Gaussian bumps. The ridge spares the constant."""
    def basis(at):
        bumps = [np.exp(-(((at - center) / sigma) ** 2).sum(axis=1) / 2) for center in centers]
        return np.column_stack(bumps + [np.ones(len(at))] * constant)

    A = np.vstack([basis(X), np.sqrt(ridge) * np.eye(len(centers), len(centers) + constant)])
    b = np.vstack([targets, np.zeros((len(centers), len(classes)))])
    return basis(grid) @ np.linalg.lstsq(A, b, rcond=np.finfo(float).eps * max(len(X), A.shape[1]))[0]`,
  },
  logistic: {
    imports: [
      "from sklearn.linear_model import LogisticRegression",
      "from sklearn.pipeline import make_pipeline",
      "from sklearn.preprocessing import PolynomialFeatures, StandardScaler",
    ],
    code: `def logistic(degree, penalty):
    """Maximum likelihood. A penalty acts on the weights of x as it is, so x is only scaled without one."""
    # Before scikit-learn 1.6, "newton-cholesky" fits each of three classes against the rest, which is no softmax.
    solver = "newton-cholesky" if len(classes) == 2 else "newton-cg"
    model = make_pipeline(
        None if penalty else StandardScaler(),
        PolynomialFeatures(degree, include_bias=False),
        StandardScaler(with_std=False),
        LogisticRegression(C=1 / penalty if penalty else np.inf, solver=solver, tol=1e-12, max_iter=500),
    )
    return model.fit(X, y).predict_proba(grid)`,
  },
  svm: {
    imports: [
      "from sklearn.calibration import CalibratedClassifierCV",
      "from sklearn.model_selection import PredefinedSplit",
      "from sklearn.svm import SVC",
    ],
    code: `def svm(c, sigma, calibrate):
    """A machine for each pair of classes, and Platt's sigmoid on held-out scores."""
    Z, at = (X - X.mean(axis=0)) / sigma, (grid - X.mean(axis=0)) / sigma
    machine = SVC(C=c, gamma=0.5, tol=1e-6)
    if not calibrate:
        def f(own, other):
            pair = (y == own) | (y == other)
            return machine.fit(Z[pair], y[pair] == own).decision_function(at)

        each = range(len(classes))
        return np.column_stack([(1 + np.mean([f(k, j) for j in each if j != k], axis=0)) / 2 for k in each])
    # The lab's five folds: each class is dealt out like cards, in order of x (in the plane, in Z-order).
    cells = np.floor(X / sigma * 4096).astype(np.int64) + 2**31
    order = np.lexsort([*X.T[::-1], *(axis >> bit & 1 for bit in range(32) for axis in cells.T), y])
    folds = PredefinedSplit((np.argsort(order) - np.searchsorted(y[order], y)) % 5)
    return CalibratedClassifierCV(machine, cv=folds, ensemble=False).fit(Z, y).predict_proba(at)`,
  },
};

export const BAYES = `def log_part(mean, sd, weight, correlation):
    """The log of a Gaussian's weight times its density."""
    z, R = (grid - mean) / sd, np.where(np.eye(len(features)), 1, correlation)
    return np.log(weight / np.prod(sd)) - (np.log(np.linalg.det(2 * np.pi * R)) + (z @ np.linalg.inv(R) * z).sum(1)) / 2


def bayes(world):
    """The exact posterior, by Bayes' rule in logs."""
    with np.errstate(divide="ignore"):
        joint = np.column_stack([
            np.log(prior / sum(part["weight"] for part in parts)) + np.logaddexp.reduce([log_part(**p) for p in parts])
            for prior, parts in world
        ])
    return np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))`;
