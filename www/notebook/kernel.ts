// Providers whose models are in the notebook's kernel.

import type { Provider } from "../element/index.js";
import type { SampleReport } from "../generated/core.js";
import { listen, type Model } from "./model.js";

interface Reply {
  id: number;
  error?: string;
}

/** The first coordinates, and then any second ones. */
function packed(points: SampleReport["x"], features: number): ArrayBuffer {
  const columns = new Float64Array(points.length * features);
  points.forEach((point, i) => {
    if (typeof point === "number") {
      columns[i] = point;
    } else {
      columns[i] = point[0];
      columns[points.length + i] = point[1];
    }
  });
  return columns.buffer;
}

export class Kernel {
  readonly #model: Model;
  readonly #waiting = new Map<number, (reply: Reply, buffers: DataView[]) => void>();
  /** The kernel does one thing at a time. Requests wait here, where those that are out of date can still be dropped. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(model: Model, until: AbortSignal) {
    this.#model = model;
    const receive = (reply: Reply, buffers: DataView[]): void => this.#waiting.get(reply.id)?.(reply, buffers);
    listen(model, "msg:custom", receive, until);
  }

  provider(name: string): Provider {
    return (data, at, signal) => {
      const outputs = this.#queue.then(() => {
        signal.throwIfAborted();
        return this.#ask(name, data, at);
      });
      this.#queue = outputs.catch(() => {});
      return outputs;
    };
  }

  async #ask(name: string, data: Parameters<Provider>[0], at: SampleReport["x"]): Promise<Float64Array[]> {
    // Every view of a widget hears every reply.
    const [id] = crypto.getRandomValues(new Uint32Array(1));
    const features = typeof at[0] === "number" ? 1 : 2;
    const buffers = [packed(data.x, features), packed(at, features), Uint8Array.from(data.y).buffer];
    const [{ error }, answer] = await new Promise<[Reply, DataView[]]>((resolve) => {
      this.#waiting.set(id, (...reply) => resolve(reply));
      this.#model.send({ id, name, features, classes: data.classes }, undefined, buffers);
    });
    this.#waiting.delete(id);
    if (error !== undefined) throw new Error(error);
    // A copy, as the view may begin at any byte of its message.
    const [{ buffer, byteOffset, byteLength }] = answer;
    const all = new Float64Array(buffer.slice(byteOffset, byteOffset + byteLength));
    return data.classes.map((_, k) => all.subarray(k * at.length, (k + 1) * at.length));
  }
}
