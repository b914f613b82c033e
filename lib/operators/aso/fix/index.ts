import { displayName } from '../../../model/names';
import { lineFinder } from '../../../model/util/lines';
import { isSopsFile } from '../../../model/util/variables';
import { splitDocuments } from '../../../model/yaml/split';
import { toResource } from '../../../sources/files/resource';
import { formatDiff, type Stretch } from './diff';
import { describeOperation } from './operations';
import { planFixes, type Candidate, type ObjectFix, type OtherFiles } from './plan';
import { readVersion, rewriteDocument } from './rewrite';

const BYTE_ORDER_MARK = '\uFEFF';
const NOT_UTF_8 = 'The file is not UTF-8, so it could not be written back byte for byte. Save it as UTF-8.';
const ENCRYPTED = 'SOPS has signed the file, and would refuse it after an edit. Change it with sops edit.';
const ODD_LAYOUT =
  'It is shared through an anchor, stands in a quoted string, or is laid out so that an edit would change more than is meant.';

export interface FileToFix {
  file: string;
  text: string;
  /** Whether the text, as UTF-8, is exactly the file. */
  isExact: boolean;
}

export interface ObjectOutcome {
  line: number;
  name: string;
  changes: string[];
  obstacles: string[];
  heldBy: ObjectFix['heldBy'];
  changesVersion: boolean;
}

export interface FixedFile {
  text: string;
  diff: () => string;
  outcomes: ObjectOutcome[];
}

type Fixes = Map<Candidate, ObjectFix>;

interface Part extends Stretch {
  firstLine: number;
  candidates: Candidate[];
}

function partsOf({ file, text, isExact }: FileToFix, { operators, patchFiles }: OtherFiles): Part[] {
  const lineAt = lineFinder(text);
  const obstacle = isSopsFile(text) ? ENCRYPTED : isExact ? null : NOT_UTF_8;
  const stuck = obstacle === null ? undefined : ({ part: 'all', obstacle } as const);
  let reached = 0;
  return splitDocuments(text).map(({ text: body, offset }) => {
    // The mark goes with its document, so that the parts add up to the file.
    const before = readVersion(offset > reached ? `${BYTE_ORDER_MARK}${body}` : body, operators);
    reached = offset + body.length;
    const candidates = before.objects.map((found) => ({ found, isInPatchFile: patchFiles.has(file), stuck }));
    return { before, after: before, firstLine: lineAt(offset), candidates };
  });
}

/** An object whose edit fails is held back, which can change the plans of others; so this plans again until none does. */
function rewriteParts(parts: Part[], otherFiles: OtherFiles): Fixes {
  const fixes = planFixes(
    parts.flatMap(({ candidates }) => candidates),
    otherFiles,
  );
  const failed = parts.flatMap((part) => {
    const plans = part.candidates.map((candidate) => fixes.get(candidate)?.operations ?? []);
    const result = rewriteDocument(part.before, plans, otherFiles.operators);
    if (Array.isArray(result)) return result.flatMap((index) => part.candidates[index] ?? []);
    part.after = result;
    return [];
  });
  for (const candidate of failed)
    candidate.stuck = { part: candidate.stuck ? 'all' : 'fields', obstacle: ODD_LAYOUT };
  return failed.length > 0 ? rewriteParts(parts, otherFiles) : fixes;
}

function outcomesOf({ firstLine, candidates }: Part, file: string, fixes: Fixes): ObjectOutcome[] {
  return candidates.flatMap((candidate) => {
    const { operations = [], obstacles = [], heldBy } = fixes.get(candidate) ?? {};
    if (operations.length + obstacles.length === 0) return [];
    return {
      line: firstLine + candidate.found.lineOf([]) - 1,
      name: displayName(toResource(candidate.found, file)),
      changes: operations.map(describeOperation),
      obstacles: [...new Set(obstacles)],
      heldBy,
      changesVersion: operations.some(({ type }) => type === 'version'),
    };
  });
}

/** The files as the target wants them, as far as that is safe. */
export function fixFiles<File extends FileToFix>(
  files: File[],
  otherFiles: OtherFiles,
): Map<File, FixedFile> {
  const parts = new Map(files.map((file) => [file, partsOf(file, otherFiles)]));
  const fixes = rewriteParts([...parts.values()].flat(), otherFiles);
  return new Map(
    [...parts].map(([file, own]) => [
      file,
      {
        text: own.map(({ after }) => after.text).join(''),
        diff: () => formatDiff(file.file, own, otherFiles.catalogue),
        outcomes: own.flatMap((part) => outcomesOf(part, file.file, fixes)),
      },
    ]),
  );
}
