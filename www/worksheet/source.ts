/** A file that is read only when its turn comes. */
export interface Source {
  name: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}
