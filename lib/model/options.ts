import type { Waiver } from './waiver';

/** Releases go by their canonical names. */
export interface Releases {
  from?: string;
  target?: string;
}

/** What the user asked for. `from` and `target` are ASO's. */
export interface UpgradeOptions extends Releases {
  /** Those of the other operators, by name. */
  others?: Record<string, Releases>;
  kubeVersion?: string;
  waivers?: Waiver[];
  /** What the plan's commands must give as `--waivers`. */
  waiversFile?: string;
}
