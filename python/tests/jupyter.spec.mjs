// The installed wheel in a real JupyterLab.

import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { PYTHON } from "../../scripts/steps/python.mjs";
import { Lab } from "../../tests/browser/lab.mjs";

const CELLS = [
  `import posterior_lab as pl
from sklearn.neighbors import KNeighborsClassifier

def broken(X, y):
    raise RuntimeError("not written yet")

lab = pl.Lab({"fits": [{"method": "neighbors"}]}, models={"Mine": KNeighborsClassifier(15), "Broken": broken})
lab`,
  `print("mean", lab.scene["classes"][1]["density"][0]["mean"], "error", lab.report and lab.report["fits"][1]["error_rate"])`,
  `lab.scene = {"classes": [{"density": [{"mean": [0, 0]}]}, {"density": [{"mean": [2, 1]}]}], "fits": [{"method": "neighbors", "scale": 1}]}`,
  `lab.models = {"Mine": KNeighborsClassifier(1)}`,
  `lab.scene = lab.scene`,
  `lab.models = {}
lab.scene = {"classes": [{"density": [{"mean": [k, k % 2]}]} for k in range(5)], "n": 100_000, "fits": [{"method": "polynomial"}] * 16}`,
  `print("report of", lab.report and (len(lab.report["data"]["y"]), len(lab.report["fits"])))`,
];

const test = base.extend({
  /** The address of a notebook of those cells, on a server of its own. */
  notebook: async ({ browserName: _ }, use, { outputDir }) => {
    mkdirSync(outputDir, { recursive: true });
    const cell = (source, id) => ({
      cell_type: "code",
      id: `c${id}`,
      metadata: {},
      source,
      outputs: [],
      execution_count: null,
    });
    const metadata = { kernelspec: { name: "python3", display_name: "Python 3" } };
    writeFileSync(
      `${outputDir}/lab.ipynb`,
      JSON.stringify({ cells: CELLS.map(cell), metadata, nbformat: 4, nbformat_minor: 5 }),
    );
    const token = randomUUID();
    const options = [
      "--no-browser",
      "--allow-root",
      "--ip=127.0.0.1",
      "--port=0",
      "--expose-app-in-browser",
      // Without these the server would fetch news, updates and a list of extensions.
      "--LabApp.news_url=None",
      "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
      "--LabApp.extension_manager=readonly",
    ];
    const own = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"].map((name) => [name, `${outputDir}/.${name}`]);
    const env = { ...process.env, ...Object.fromEntries(own), JUPYTER_TOKEN: token };
    const server = spawn(PYTHON, ["-m", "jupyterlab", ...options], { cwd: outputDir, env });
    const ended = once(server, "exit");
    try {
      let log = "";
      server.stderr.on("data", (text) => (log += text));
      const address = /http:\/\/127\.0\.0\.1:[1-9]\d*\//;
      await expect.poll(() => log, { timeout: 60_000 }).toMatch(address);
      await use(`${address.exec(log)[0]}lab/tree/lab.ipynb?token=${token}`);
    } finally {
      server.kill();
      await ended;
    }
  },
});

test("a scikit-learn model follows a dragged mean, and the figure and the kernel follow each other", async ({
  page,
  notebook,
}) => {
  test.setTimeout(240_000);
  const origins = new Set();
  page.on("request", (request) => /^http/.test(request.url()) && origins.add(new URL(request.url()).origin));
  await page.setViewportSize({ width: 1500, height: 1400 });
  await page.goto(notebook);
  await page.waitForFunction(
    () => globalThis.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === "idle",
  );
  const run = (index) =>
    page.evaluate(async (index) => {
      jupyterapp.shell.currentWidget.content.activeCellIndex = index;
      await jupyterapp.commands.execute("notebook:run-cell");
    }, index);
  const lab = new Lab(page);
  /** How far scikit-learn's distance is from that of our own 15 neighbors. */
  const gap = async () => {
    const [ours, mine] = (await lab.report()).fits;
    return Math.abs(mine.distance?.[1] - ours.distance[1]);
  };

  await run(0);
  await expect.poll(gap).toBeLessThan(0.001);
  const before = (await lab.report()).fits;
  expect(before[2].notices[0].message).toContain("RuntimeError: not written yet");

  await lab.handle("Mean of class 1").scrollIntoViewIfNeeded();
  await lab.drag("Mean of class 1", 80);
  await expect.poll(gap).toBeLessThan(0.001);
  const { errorRate } = (await lab.report()).fits[1];
  expect(errorRate).toBeLessThan(before[1].errorRate - 0.03);
  const { mean } = (await lab.scene()).classes[1].density[0];
  await expect(async () => {
    await run(1);
    expect(await page.locator(".jp-OutputArea-output", { hasText: /^mean/ }).innerText()).toContain(
      `mean ${mean} error ${errorRate}`,
    );
  }).toPass({ timeout: 20_000 });

  // The keys stay with the figure, and the kernel's echo has left its history alone.
  await lab.handle("Mean of class 1").press("ArrowUp");
  await expect(lab.handle("Mean of class 1")).toBeFocused();
  await expect(lab.button("Undo")).toBeEnabled();

  await run(2);
  await expect.poll(async () => (await lab.scene()).view.axes.length).toBe(2);
  await expect.poll(gap).toBeLessThan(0.001);
  await run(3);
  await expect.poll(gap).toBeGreaterThan(0.1);
  expect((await lab.scene()).fits.map(({ name }) => name)).toEqual([undefined, "Mine"]);

  // A report comes for a scene that was assigned unchanged, and for one whose numbers would not fit in one message.
  for (const [cell, sizes] of [
    [4, "(200, 2)"],
    [5, "(100000, 16)"],
  ]) {
    await run(cell);
    await expect(async () => {
      await run(6);
      expect(await page.locator(".jp-OutputArea-output", { hasText: /^report of/ }).innerText()).toContain(sizes);
    }).toPass({ timeout: 60_000 });
  }
  expect([...origins]).toEqual([new URL(notebook).origin]);
});
