import type { OnPath } from '../../files/paths';
import type { Repository, SourceFile } from '../repository';

/** What an OCIRepository may say of its tags and layers. */
export interface OciSelectors {
  /** A pattern for the tags that a range chooses among. */
  tagFilter?: string;
  mediaType?: string;
}

/** A Git repository, or Flux's OCI artifact. Without a `ref`, its default branch or `latest`. */
export interface RemoteRepository extends OciSelectors {
  url: string;
  /** A branch, a tag, a commit or a digest. */
  ref?: string;
  /** A range of versions, of which the newest tag counts. */
  semver?: string;
}

/** In a Helm repository, or under an `oci://` address. `version` may be a range. */
export interface RemoteChart extends OciSelectors {
  url: string;
  name: string;
  version?: string;
}

/** How what was read differs from what was asked for. */
export interface Caveats {
  notices?: string[];
  unread?: { address: string; what: string; advice?: string }[];
}

/** Each gives null for what the user has not allowed, and throws a UserError where the read fails. */
export interface Remotes {
  repository: (wanted: RemoteRepository) => Promise<(Repository & Caveats) | null>;
  file: (url: string) => Promise<SourceFile | null>;
  /** Its archive, or its folder in a checkout. */
  chart: (
    wanted: RemoteChart,
  ) => Promise<SourceFile | ({ repository: Repository; folder: string } & Caveats) | null>;
}

/** A folder that stands for the source at a URL. */
export interface LocalCopy {
  url: string;
  folder: string;
  /** Where its tags and commits are, if the folder is a copy of another revision. */
  history?: string;
}

/** What may differ from one reading to the next. */
export interface RemoteReading {
  checkouts?: LocalCopy[];
  onPath?: OnPath;
  /** A checkout may hold files that were named too, and each of those is one file. */
  asNamed?: (file: SourceFile, real: string) => SourceFile;
}

/** What the user allows. */
export interface RemoteAccess {
  checkouts: LocalCopy[];
  mayFetch: boolean;
  dataFolder: string;
  /** For each request, and each run of Git. */
  seconds?: number;
  onFetch?: (address: string) => void;
}

const nothing = (): Promise<null> => Promise.resolve(null);

export const OFFLINE: Remotes = { repository: nothing, file: nothing, chart: nothing };
