// Why a scene cannot go into a link, or come out of one.

import { grouped } from "./count.js";

export const words = {
  tooLarge:
    "This scene holds too much data for a link. Share a scene file or the offline HTML file instead. In the Share menu, Save scene is under Export, and Offline file under Embed.",
  damaged: "This link is damaged or cut short. Copy the whole of it, or ask for it again.",
  tooLong: (most: number) => `This link is too long: a link has at most ${grouped(most)} characters.`,
  newer: "This link is from a newer release of Posterior Lab than this page.",
  expands: (megabytes: number) => `This link expands to more than ${megabytes} MB, the most that a link may hold.`,
};
