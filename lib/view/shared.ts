// The types and words that the pages share with the other outputs. Pages import only from this folder.
// Write `export type {…}`: with `export { type … }` the browser gets the module and all that it imports.

export type {
  ArmEntry,
  Comparison,
  FieldChange,
  KindChangelog,
  VersionEntry,
} from '../catalogue/changelog/types';
export { adviceOf, describeNote, timingOf } from '../engine/finding-words';
export type { EffectivePolicy } from '../model/cascade';
export { COLUMN_KEYS, COLUMNS, UNKNOWN, type Cell, type Column } from '../model/columns';
export type { Finding, Severity } from '../model/finding';
export { EVIDENCE_NAMES, describeManagedBy } from '../model/names';
export { isAfter } from '../model/release';
export type { CascadeResource, ReportResource, Verdict } from '../model/report';
export type { Location } from '../model/resource';
export { groupBy } from '../model/util/collections';
export { count } from '../model/util/words';
export type { ReportFormat } from '../output';
export { describeWaiver } from '../output/words/gate';
export { describeReachable, OVERVIEW_COLUMNS } from '../output/words/plan';
export { describeRead, totalRead } from '../output/words/summary';
