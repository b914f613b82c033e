import { valueAtRelease, type ApiVersion, type Kind } from '../../../catalogue/kind';
import { specHistoryOf } from '../../../catalogue/spec-history';
import { rewrittenVersion } from '../../../catalogue/versions';
import { findReplacement, restsOnMask } from '../../../engine/replacement';
import { violationKey } from '../../../engine/validate/field-errors';
import { restsOnVariable } from '../../../engine/validate/unknown-values';
import { validate } from '../../../engine/validate/validate';
import { maskPath } from '../../../model/masking/mask-object';
import { covers, isAfter, type Upgrade } from '../../../model/release';
import { schemaAt, type Schema, type Violation } from '../../../model/schema';
import { formatPath, toPattern, valuesAt } from '../../../model/util/field-path';
import type { JsonObject } from '../../../model/util/json';
import { rewriteOf } from '../conventions';

/** One of the objects that must end up at the same version. */
export interface Mover {
  /** Null where its fields are not all known, and then `obstacle` says why. */
  object: JsonObject | null;
  obstacle?: string;
  isPatch: boolean;
}

export type Destination =
  { version: ApiVersion; obstacle?: string } | { version?: undefined; obstacle: string };

function specAt(kind: Kind, version: ApiVersion, release: string): Schema {
  const history = specHistoryOf(kind, version);
  return valueAtRelease(history, release) ?? history[0]?.[1] ?? {};
}

function violationsOf({ object, isPatch }: Mover, spec: Schema, kind: Kind): Violation[] {
  if (!object) return [];
  const isExcused = (violation: Violation): boolean => {
    const { problem, path } = violation;
    // A variable that stands for a whole object hides the fields that a move could lose.
    const hidesFields =
      problem === 'type' &&
      ['object', 'array'].includes(schemaAt(spec, toPattern(path).slice(1))?.type ?? '');
    if (restsOnVariable(violation, object)) return !hidesFields && problem !== 'unknown-field';
    const steersMerge = String(path.at(-1)).startsWith('$') || valuesAt(object, path).length === 0;
    return isPatch && (steersMerge || restsOnMask(violation, object.spec));
  };
  return validate(object.spec ?? {}, spec, ['spec'])
    .filter((violation) => !isExcused(violation))
    .map((violation) => ({ ...violation, path: maskPath(violation.path, object, kind) }));
}

interface Move extends Upgrade {
  kind: Kind;
  from: ApiVersion;
  movers: Mover[];
  /** What is advised for other objects that the same text makes. */
  to?: ApiVersion;
}

/** What the new version refuses under a release, less what the old one refuses too and `tolerates` lets pass. */
function misfits(
  to: ApiVersion,
  release: string,
  { kind, from, movers }: Move,
  tolerates: (known: Violation) => boolean,
): Violation[] {
  return movers.flatMap((mover) => {
    const under = (version: ApiVersion): Violation[] =>
      violationsOf(mover, specAt(kind, version, release), kind);
    const known = new Set(under(from).filter(tolerates).map(violationKey));
    return under(to).filter((violation) => !known.has(violationKey(violation)));
  });
}

/** The same API under another prefix, where the objects lose nothing by it. */
function twinsOf(move: Move): ApiVersion[] {
  const { kind, from } = move;
  if (rewriteOf(from.name) === null) return [];
  return [rewrittenVersion(kind, from.name), kind.versions.get(from.name.replace('v1alpha1api', 'v1beta'))]
    .filter((twin) => twin !== undefined)
    .filter(
      (twin) =>
        twin !== from && misfits(twin, from.served.until ?? move.target, move, () => true).length === 0,
    );
}

function survivorOf(version: ApiVersion | undefined, move: Move): Destination {
  const { from, movers, installed, target } = move;
  const obstacle = movers.find((mover) => mover.obstacle)?.obstacle;
  if (obstacle) return { obstacle };
  if (!version) return { obstacle: `${target} serves no version that it could move to.` };
  const { name, served } = version;
  if (name.includes('preview') && !from.name.includes('preview'))
    return { obstacle: `${name} is a preview: decide whether you accept that, and move it by hand.` };
  if (installed !== null && !covers(served, installed) && isAfter(served.from, installed))
    return {
      obstacle: `${installed} does not serve ${name} yet: upgrade ASO to ${served.from} or later, then run fix again.`,
    };
  if (![target, installed ?? target].every((release) => covers(served, release)))
    return {
      obstacle: `It must move twice, since ${served.until} removes ${name} too: run fix with an earlier --target first.`,
    };
  // A break that moved along would pass for a slip of the author's, and lose the warnings that go with it.
  const [refusal] = [
    ...misfits(version, target, move, ({ problem }) => problem === 'required'),
    ...(installed === null ? [] : misfits(version, installed, move, () => true)),
  ];
  return refusal
    ? {
        obstacle: `Under ${version.name}, ${formatPath(refusal.path)} ${refusal.constraint}: decide what it becomes, then run fix again.`,
      }
    : { version };
}

/** Only ever the version that `check` advises. A prefix is swapped even where that is not far enough. */
export function destinationOf(move: Move): Destination {
  const { kind, from, movers, installed, target } = move;
  const spec = movers[0]?.object?.spec;
  const removedIn = from.served.until ?? target;
  const advised =
    move.to ?? findReplacement({ kind, from: from.name, spec, removedIn, installed, target })?.version;
  const twin = twinsOf(move).find((version) => version === advised);
  if (twin && covers(twin.served, target)) return { version: twin };

  const survivor = survivorOf(advised, move);
  const isHalfway = twin && (installed === null || covers(twin.served, installed));
  return isHalfway ? { ...survivor, version: twin } : survivor;
}
