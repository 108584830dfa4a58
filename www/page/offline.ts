// The offline file's own script.

import type { PosteriorLab } from "../element/index.js";
import { keepWork } from "./work.js";

const lab = document.querySelector("posterior-lab") as PosteriorLab;
const resume = keepWork(lab);
// The element shows its own errors.
lab.ready().then(
  () => resume(JSON.parse(lab.getAttribute("scene") as string)),
  () => {},
);
