// What scripts/steps/worksheets.mjs writes into the editor's script.

declare const WORKER_SOURCE: string;
declare const STARTS: { lecture: string; homework: string; lessons: [title: string, text: string][] };
