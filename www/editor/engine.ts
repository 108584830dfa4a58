// The page's side of the worker.

import { newQueue } from "../core/queue.js";
import { words } from "../words/editor.js";
import { type Measure, remembering } from "../worksheet/facts.js";
import type { Jobs } from "./jobs.js";

const SECONDS_ALLOWED = 60;

const address = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
let worker: Worker | undefined;
const inTurn = newQueue();

function send<T>(message: unknown): Promise<T> {
  worker ??= new Worker(address);
  const running = worker;
  return new Promise((resolve, reject) => {
    const giveUp = (reason: string): void => {
      clearTimeout(timer);
      running.terminate();
      worker = undefined;
      reject(new Error(reason));
    };
    const timer = setTimeout(() => giveUp(words.tooSlow(SECONDS_ALLOWED)), 1000 * SECONDS_ALLOWED);
    running.onerror = () => giveUp(words.noWorker);
    running.onmessage = ({ data }) => {
      clearTimeout(timer);
      if ("problem" in data) reject(new Error(data.problem));
      else resolve(data.result);
    };
    running.postMessage(message);
  });
}

/** Jobs run one at a time, so that one which takes too long can be stopped alone. */
export function run<Job extends keyof Jobs>(job: Job, ...input: Parameters<Jobs[Job]>): Promise<ReturnType<Jobs[Job]>> {
  return inTurn(() => send([job, input]));
}

export const measure: Measure = remembering((scene) => run("measure", scene));
