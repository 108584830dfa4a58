"""The peers in NumPy and scikit-learn. Each takes points as rows, and gives class 1's output at `at`."""

import json
import sys
import time
import warnings

import lightgbm
import numpy as np
import sklearn
from scipy.special import expit
from sklearn.calibration import CalibratedClassifierCV
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KernelDensity, KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

# Iterative peers are stopped early on purpose.
warnings.simplefilter("ignore")
PEERS = []


def peer(job, name, **limits):
    return lambda run: PEERS.append(({"job": job, "name": name, **limits}, run)) or run


def gaussians(x, centers, sigma):
    squares = sum((x[:, [axis]] - centers[:, axis]) ** 2 for axis in range(x.shape[1]))
    squares *= -0.5 / sigma**2
    return np.exp(squares, out=squares)


def bayes(density, x, y, at):
    log_joint = [density.fit(x[y == k]).score_samples(at) + np.log(np.mean(y == k)) for k in (0, 1)]
    return expit(log_joint[1] - log_joint[0])


def machine(method):
    return SVC(C=method["c"], gamma=0.5 / method["sigma"] ** 2)


@peer("Histogram", "`bincount`")
def histogram(x, y, at, method, effort):
    # Like ours, it knows nothing of the range beforehand. The outermost bins stay empty, for places beyond the data.
    own, theirs, size = 0, 0, 1
    for column, places in zip(x.T, at.T):
        numbers, wanted = (np.floor((v - method["origin"]) / method["width"]).astype(np.intp) for v in (column, places))
        low, high = numbers.min() - 1, numbers.max() + 1
        numbers -= low
        wanted = np.minimum(np.maximum(wanted, low), high) - low
        own, theirs = (numbers, wanted) if size == 1 else (own + size * numbers, theirs + size * wanted)
        size *= high - low + 1
    counts, ones = np.bincount(own, minlength=size), np.bincount(own, y, size)
    return np.where(counts > 0, ones / counts, ones.sum() / len(y))[theirs]


@peer("Quintic", "NumPy")
def polynomial(x, y, at, method, effort):
    degree = method["degree"]
    if x.shape[1] == 1:
        return np.polyval(np.polyfit(x[:, 0], y, degree), at[:, 0])

    def monomials(points):
        first, second = (np.vander(column, degree + 1, increasing=True).T for column in points.T)
        return np.array([first[a] * second[b] for a in range(degree + 1) for b in range(degree + 1 - a)]).T

    return monomials(at) @ np.linalg.lstsq(monomials(x), y)[0]


@peer("Kernels", "`lstsq`")
def kernels(x, y, at, method, effort):
    centers, sigma = np.reshape(method["centers"], (-1, x.shape[1])), method["sigma"]
    return gaussians(centers, at, sigma).T @ np.linalg.lstsq(gaussians(centers, x, sigma).T, y)[0]


@peer("Logistic", "scikit-learn, L-BFGS")
def logistic(x, y, at, method, effort, solver="lbfgs"):
    return LogisticRegression(C=1e12, solver=solver).fit(x, y).predict_proba(at)[:, 1]


@peer("Logistic", "scikit-learn, Newton")
def logistic_by_newton(*arguments):
    return logistic(*arguments, solver="newton-cholesky")


@peer("Network", "scikit-learn, L-BFGS", efforts=[5, 10, 15, 25, 40, 60, 100, 200, 400])
def network(x, y, at, method, effort):
    mean, sd = x.mean(0), x.std(0)
    options = {"activation": "tanh", "solver": "lbfgs", "alpha": method["decay"], "tol": 1e-7, "random_state": 1}
    model = MLPClassifier(method["hidden"], max_iter=effort, **options).fit((x - mean) / sd, y)
    return model.predict_proba((at - mean) / sd)[:, 1]


@peer("SVM", "scikit-learn", most=20_000)
def svm(x, y, at, method, effort):
    return (1 + machine(method).fit(x, y).decision_function(at)) / 2


@peer("Calibrated SVM", "scikit-learn", most=20_000)
def calibrated_svm(x, y, at, method, effort):
    return CalibratedClassifierCV(machine(method), cv=5, ensemble=False).fit(x, y).predict_proba(at)[:, 1]


@peer("Parzen", "NumPy")
def parzen(x, y, at, method, effort):
    # Blocks that stay in the cache are several times quicker than one matrix.
    targets, rows = np.eye(2)[y], max(1, 50_000 // len(y))
    sums = np.vstack([gaussians(at[i : i + rows], x, method["sigma"]) @ targets for i in range(0, len(at), rows)])
    return sums[:, 1] / sums.sum(1)


@peer("Parzen", "scikit-learn", most=20_000)
def parzen_by_tree(x, y, at, method, effort):
    return bayes(KernelDensity(bandwidth=method["sigma"], rtol=1e-6), x, y, at)


@peer("QDA", "scikit-learn")
def quadratic_discriminant(x, y, at, method, effort):
    return QuadraticDiscriminantAnalysis().fit(x, y).predict_proba(at)[:, 1]


@peer("Mixtures of 2", "scikit-learn", efforts=[1, 2, 4, 8, 16, 32, 64, 128])
def mixture(x, y, at, method, effort):
    return bayes(GaussianMixture(method["components"], tol=0, max_iter=effort, random_state=1), x, y, at)


@peer("LDA", "scikit-learn")
@peer("Gaussian pair", "scikit-learn")
def linear_discriminant(x, y, at, method, effort):
    return LinearDiscriminantAnalysis(solver="lsqr").fit(x, y).predict_proba(at)[:, 1]


@peer("Naive Bayes", "scikit-learn")
def naive_bayes(x, y, at, method, effort):
    return GaussianNB().fit(x, y).predict_proba(at)[:, 1]


@peer("15 neighbors", "scikit-learn")
def neighbors(x, y, at, method, effort):
    return KNeighborsClassifier(method["k"]).fit(x, y).predict_proba(at)[:, 1]


@peer("Tree", "scikit-learn")
def tree(x, y, at, method, effort):
    return DecisionTreeClassifier(max_depth=method["depth"]).fit(x, y).predict_proba(at)[:, 1]


@peer("Forest", "scikit-learn", most=20_000)
def forest(x, y, at, method, effort):
    return RandomForestClassifier(method["trees"]).fit(x, y).predict_proba(at)[:, 1]


def boosted(model, rounds, x, y, at, method, **options):
    settings = {rounds: method["rounds"], "max_depth": method["depth"], "learning_rate": method["rate"]}
    return model(**settings, **options).fit(x, y).predict_proba(at)[:, 1]


@peer("Boosting", "scikit-learn", most=20_000)
def boosting(x, y, at, method, effort):
    return boosted(GradientBoostingClassifier, "n_estimators", x, y, at, method)


@peer("Boosting, against binned", "scikit-learn")
def binned_boosting(x, y, at, method, effort):
    return boosted(HistGradientBoostingClassifier, "max_iter", x, y, at, method, early_stopping=False)


@peer("Boosting, against binned", "LightGBM")
def light_boosting(x, y, at, method, effort):
    return boosted(lightgbm.LGBMClassifier, "n_estimators", x, y, at, method, n_jobs=1, verbose=-1)


def best_time(run, budget):
    best, end = np.inf, time.perf_counter() + budget / 1000
    while best == np.inf or time.perf_counter() < end:
        start = time.perf_counter()
        outputs = run()
        best = min(best, time.perf_counter() - start)
    return {"outputs": np.nan_to_num(outputs).tolist(), "time": 1000 * best}


def say(message):
    print(json.dumps(message), flush=True)


versions = f"NumPy {np.__version__} and scikit-learn {sklearn.__version__}"
say({"versions": versions, "peers": [about for about, _ in PEERS]})
for message in map(json.loads, sys.stdin):
    if "x" in message:
        x, at = (np.asfortranarray(np.reshape(message[name], (len(message[name]), -1))) for name in ("x", "at"))
        problem = (x, np.array(message["y"]), at, message["method"])
        say(None)
    else:
        say(best_time(lambda: PEERS[message["peer"]][1](*problem, message["effort"]), message["budget"]))
