// The numbers behind what is on screen, as the element's `report` gives them.

import type { CoreLab, Experiment, Finding, Report, Series } from "../generated/core.js";

export interface ScreenReport extends Report {
  at: number[] | [number, number][];
  /** For each fit, the indices into `at` where its curve has a gap, as a histogram's has over an empty bin. */
  gaps: number[][];
  /** For each fit, false if it rests on a broken tie or a local optimum, so that another program might find another. */
  unique: boolean[];
  experiment: {
    name: Experiment;
    /** From 0 to 1. */
    progress: number;
    refits: number;
    /** For each fit on show, or each runner in the race, its line of the table and what the chart draws of it. */
    rows: { name: string; numbers: Record<string, number>; series: Series[] }[];
  } | null;
}

/** Null while a fit has no result yet. */
export function screenReport(lab: CoreLab): ScreenReport | null {
  const [at, report, [gaps, unique]] = lab.report();
  const { experiment } = lab.readout();
  const row = ({ name, cells, series }: Finding) => ({
    name,
    numbers: Object.fromEntries(cells.map(({ column, value }) => [column, value])),
    series,
  });
  return (
    report && {
      ...report,
      at,
      gaps,
      unique,
      experiment: experiment && { ...experiment, rows: experiment.rows.map(row) },
    }
  );
}
