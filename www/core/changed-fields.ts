import type { Scene } from "./scene.js";

/** The fields of a scene that a student has changed, with null for one that is gone. So a teacher's table is never stored. */
export type ChangedFields = Record<string, unknown>;

export function changedFields(home: Scene, scene: Scene): ChangedFields | undefined {
  const changed = (Object.keys({ ...home, ...scene }) as (keyof Scene)[])
    .filter((field) => JSON.stringify(home[field]) !== JSON.stringify(scene[field]))
    .map((field) => [field, scene[field] ?? null]);
  return changed.length > 0 ? Object.fromEntries(changed) : undefined;
}

export function withFields(home: Scene, fields: ChangedFields): Scene {
  return Object.fromEntries(Object.entries({ ...home, ...fields }).filter(([, value]) => value !== null));
}
