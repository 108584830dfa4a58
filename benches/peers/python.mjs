// Talks to native.py, a line of JSON at a time. It times itself, so the talk costs it nothing.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fail } from "../../scripts/steps/run.mjs";
import { installPython } from "./install.mjs";
import { BUDGET } from "./measure.mjs";

export async function startPython() {
  // These would keep OpenBLAS from the processor's widest vectors.
  const env = { ...process.env, OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };
  // One thread, like ours. On a busy machine more of them wait for each other, and take many times as long.
  env.OPENBLAS_NUM_THREADS = env.OMP_NUM_THREADS = "1";
  const child = spawn(installPython(), ["benches/peers/native.py"], { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const read = async () => JSON.parse((await lines.next()).value ?? fail("Python stopped."));
  const send = (message) => {
    child.stdin.write(`${JSON.stringify(message)}\n`);
    return read();
  };
  const { versions, peers } = await read();
  let loaded;
  const load = async (peer, sample, method) => {
    if (sample !== loaded) await send({ x: sample.x, y: sample.y, at: sample.at, method });
    loaded = sample;
    return {
      once: (effort) => send({ peer, effort, budget: 0 }),
      best: async (effort) => (await send({ peer, effort, budget: BUDGET })).time,
    };
  };
  const loadable = peers.map((peer, index) => ({ ...peer, load: (sample, method) => load(index, sample, method) }));
  return { versions, peers: (job) => loadable.filter((peer) => peer.job === job), stop: () => child.stdin.end() };
}
