import { UNTIL_FIRST_ISSUE } from '../../model/shapes';
import { formatPath } from '../../model/util/field-path';
import { asObject, parseJson } from '../../model/util/json';
import { UserError } from '../../model/util/user-error';
import type { Readers } from '../operator';
import { SNAPSHOT_FORMAT, SNAPSHOT_FORMAT_VERSION, snapshotSchema, type Snapshot } from './format';
import { migrateSources } from './migrate';

const HOW_TO_TAKE = 'take one with: aso-ready snapshot';

// As in `sources[0].resources[7]`. Further down, a key may be the file's own text.
const PATH_DEPTH_SHOWN = 4;

function whyNotJson(text: string): string {
  if (text.trim() === '') return 'it is empty';
  return text.includes(SNAPSHOT_FORMAT)
    ? 'it is cut short, or has other text mixed in'
    : `it is not JSON; ${HOW_TO_TAKE}`;
}

function whyNoSnapshot(content: unknown): string | null {
  const { format, formatVersion, schemaVersion } = asObject(content);
  if (format !== SNAPSHOT_FORMAT) {
    const what = schemaVersion === undefined ? 'not a snapshot' : 'a report or a plan, not a snapshot';
    return `it is ${what}; ${HOW_TO_TAKE}`;
  }
  return typeof formatVersion === 'number' && formatVersion > SNAPSHOT_FORMAT_VERSION
    ? `it has format version ${formatVersion}, and this aso-ready reads up to ${SNAPSHOT_FORMAT_VERSION}; upgrade aso-ready`
    : null;
}

/** Throws a UserError that completes "Cannot read the snapshot: …", and that quotes none of the text. */
export function parseSnapshot(text: string, operators: Readers): Snapshot {
  const content = parseJson(text);
  const refusal = content === undefined ? whyNotJson(text) : whyNoSnapshot(content);
  if (refusal) throw new UserError(refusal);

  const { formatVersion, sources } = asObject(content);
  const isOlder = formatVersion !== SNAPSHOT_FORMAT_VERSION && Array.isArray(sources);
  const { data, error } = snapshotSchema(operators).safeParse(
    isOlder ? { ...asObject(content), sources: migrateSources(sources) } : content,
    UNTIL_FIRST_ISSUE,
  );
  if (data) return data;
  const path = error.issues[0]?.path.slice(0, PATH_DEPTH_SHOWN).filter((key) => typeof key !== 'symbol');
  throw new UserError(`it is damaged at ${formatPath(path ?? [])}`);
}
