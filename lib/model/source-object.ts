import type { GroupKind } from './group-kind';
import type { Location } from './resource';
import type { FieldPath } from './util/field-path';

/** How a kind was listed. */
export interface Listing {
  version: string;
  /** Every version that the cluster serves for the kind. */
  served: string[];
  /** In a dump: the server may have converted it to this version, and dropped what that has no place for. */
  isConverted?: boolean;
}

export interface LiveSource extends GroupKind {
  source: string;
  listing: Listing;
}

export interface ManifestSource {
  source: string;
  location: Location;
  /** The file's line for a field, or for a line within the text that the field holds. */
  lineOf: (path: FieldPath, within?: number) => number;
}
