// What the page says around the figure.

import type { Control, Lock, Panel } from "../generated/core.js";
import { count, grouped } from "./count.js";

export const words = {
  figureTitle: (caption?: unknown): string =>
    typeof caption === "string" && caption.trim()
      ? `Posterior Lab: ${[...caption.trim().replace(/\s+/g, " ")].slice(0, 120).join("")}`
      : "Posterior Lab: classifiers and the posterior probability",
  badLink: (cause: string): string => `${cause} The default scene is shown instead.`,
  startAgain: "Start again",
  close: "Close",
  copy: "Copy",
  copied: "Copied.",
  copyBlocked: "This page may not use the clipboard. The text is selected: press Ctrl+C or ⌘C.",
  downloadBlocked: (name: string): string => `No download? Copy ${name} from here`,

  actions: {
    share: "Share",
    export: "Export",
    embed: "Embed",
    present: "Present",
    leave: "Stop presenting",
    copyLink: "Copy link",
    qr: "QR code",
    useData: "Use my data…",
    addToWorksheet: "Add to worksheet",
  },

  inbox: {
    added: "Added to the end of your worksheet. Add more, or go on under Worksheets.",
    full: "This browser has no room for the figure, or keeps nothing here. Under Worksheets, choose + Figure.",
  },

  data: {
    title: "Use my data",
    invitation: "Drop a CSV, TSV or ARFF file here, or paste cells from a spreadsheet.",
    needs:
      "It needs one or two columns of numbers or of yes and no, and a label with 2 to 5 values. Nothing leaves your browser.",
    choose: "Choose a file…",
    paste: "Paste cells here",
    pasted: "Pasted cells",
    reading: "Reading…",
    feature: "Feature",
    secondFeature: "Second feature",
    none: "None",
    label: "Label",
    decimal: "Decimal mark",
    decimals: { "": "Automatic", ".": "Point: 1,234.5", ",": "Comma: 1.234,5" },
    classes: "Classes to keep",
    rows: (n: number): string => count(n, "row"),
    maybeMissing: (n: number): string => `${count(n, "row")}, missing unless ticked`,
    joined: (spellings: string[]): string =>
      `${new Intl.ListFormat("en").format(spellings.map((spelling) => `“${spelling}”`))} count as one class.`,
    lone: (name: string): string => `Only one row has “${name}”. If that is a note and not a class, untick it.`,
    preview: "The first rows, as they are read",
    line: "Line",
    skipped: (n: number): string => `${count(n, "row")} left out`,
    skippedRow: (line: number, reason: string): string => `Line ${line}: ${reason}`,
    showAll: "List them all",
    use: (n?: number): string => (n ? `Use ${count(n, "row")}` : "Use these rows"),
    done: (used: number, skipped: number): string =>
      `${count(used, "row")} loaded${skipped ? `, ${grouped(skipped)} left out` : ""}. Undo goes back.`,
  },

  export: {
    title: "Export",
    groups: { figure: "The figure", numbers: "Its numbers", scene: "The scene" },
    svg: ["SVG", "Lines and text that stay sharp, for papers and slides"],
    png: ["PNG", "An image at four times the screen’s resolution"],
    sample: ["Sample CSV", "Every point and its class"],
    curves: ["Curves CSV", "The exact posterior and each fit, across the axes"],
    decisions: ["Decisions CSV", "Each fit’s risk, AUC and confusion table"],
    experiment: ["Experiment CSV", "Its table, and the points of its chart"],
    python: ["Python script", "The data, and code that draws the fits again"],
    scene: ["Save scene", "A JSON file with all the settings, and any data of yours"],
    open: ["Open scene…", "A file saved that way. You can also drop it on the page"],
    waiting: "Waiting for the fits to finish…",
    saved: (name: string): string => `Your browser is saving ${name}.`,
    noImage: "The browser could not make an image this large. Make the window smaller, or save an SVG.",
  },

  sceneFile: {
    tooLarge: (megabytes: number): string => `This file is larger than ${megabytes} MB, which no scene is.`,
    tooDeep: (levels: number): string => `This file nests more than ${levels} levels deep, which no scene does.`,
    notJson: (cause: string): string => `This file is not a scene, which is JSON in UTF-8. ${cause}`,
    opened: (name: string): string => `Opened ${name}. Undo goes back.`,
  },

  share: {
    title: "Link to this scene",
    link: "Link",
    copied: "Link copied.",
    address: "Where the lab is published",
    addressExample: "https://example.edu/posterior-lab/",
    badAddress: "Give the full address of the lab’s folder, starting with https:// or http://.",
    local:
      "This address is on your own computer, so it is useless to students. Give the one where the site is published.",
    localLink:
      "It works only on this computer: under Share, choose QR code and give the address where the site is published.",
    dataGoesAlong: "Your data goes along: whoever gets this can read it.",
    scan: "Scan to open this scene",
    tooLargeForQr: "This scene is too large for a QR code. Share the link instead.",
  },

  embed: {
    title: "Embed this figure",
    preview: "What students get",
    previewHelp: "Try it: nothing you do here is kept.",
    useLast: "Use my last choices",
    presets: {
      slide: ["Slide", "The figure and its scores. Everything can be dragged."],
      exercise: ["Exercise", "The world stays put. Students tune the fits and the sample."],
      wholeLab: ["Whole lab", "Every panel and control."],
    },
    more: "More choices",
    groups: { panels: "Panels", controls: "Controls", locked: "Locked handles" },
    panels: {
      world: "The world",
      posterior: "Posterior",
      kernels: "Kernels",
      scores: "Scores",
    } satisfies Record<Panel, string>,
    controls: {
      history: "Undo, reset",
      fits: "Add fits",
      settings: "Fit settings",
      sample: "Sample",
      prior: "Prior",
      world: "World",
      display: "Display",
      experiments: "Question tabs",
      losses: "Losses",
    } satisfies Record<Control, string>,
    locked: {
      means: "Means",
      spreads: "Spreads",
      points: "Added points",
      centers: "Centers",
      losses: "Losses",
    } satisfies Partial<Record<Lock, string>>,
    lockedThreshold: "Threshold",
    lockedClass: (k: number): string => `Class ${k}`,
    needs: {
      points: "It needs the Posterior panel, and added points that are not locked.",
      onePlot: "A figure needs The world or Posterior.",
      plotForTabs: "With Question tabs, a figure needs The world or Posterior.",
      onePanel: "A figure needs The world, Posterior or Scores.",
      decide: "This needs a figure in Decide, or Question tabs.",
      noTabs: "Question tabs bring the losses with them.",
      posterior: "This needs the Posterior panel.",
      scores: "This is part of the Scores panel.",
      fit: "This needs a fit, or Add fits.",
      classes: "This scene has no priors to set.",
    },
    task: "Task",
    clickAddsPoint: "A click adds a point",
    predictFirst: "Predict first, then reveal",
    caption: "Caption",
    theme: "Colours",
    themes: { "": "Automatic", light: "Light", dark: "Dark" },
    route: "How to embed it",
    routes: {
      frame: ["Frame", "For Canvas LMS, notebooks and other sites that strip scripts."],
      script: ["Script", "For your own pages, slides and Moodle."],
      file: ["Offline file", "One HTML file with everything inside, to hand out or to upload to an LMS."],
    },
    snippet: "Code to paste",
    placeholder: "A Posterior Lab figure appears here.",
    download: "Download HTML file",
    noTemplate: (file: string): string => `${file} could not be loaded. It belongs in the same folder as this page.`,
  },
};
