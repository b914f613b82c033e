import { MASK } from '../../../model/masking/mask-text';
import { EVIDENCE_NAMES } from '../../../model/names';
import type { Resource, ValidationError } from '../../../model/resource';
import { formatPath, valuesAt } from '../../../model/util/field-path';
import type { ResourceContext } from '../../operator';

const MAX_VALUE_LENGTH = 80;

/** Read from the masked document, the only place where a finding can get a value. */
function shownValue({ document }: Resource, { path, problem }: ValidationError): string {
  const [value] = valuesAt(document, path);
  // Nothing says whether a value is a secret when it stands in the wrong place.
  const isTelling = problem === 'limit' || (problem === 'type' && value === MASK);
  if (value === undefined || typeof value === 'object' || !isTelling) return '';
  const text = JSON.stringify(value);
  return ` to ${text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text}`;
}

export function evidenceOf(error: ValidationError, { resource, operator }: ResourceContext): string {
  const { evidence, problem, version, mayBeStale, doubt } = error;
  const where = EVIDENCE_NAMES[evidence];
  const path = formatPath(error.path);
  if (problem === 'kind' || problem === 'version')
    return `Its API version is ${resource.version?.version ?? version}, according to ${where}.`;
  if (evidence === 'metadata-name')
    return `${path} is not set, so ${operator.title} takes ${where}, ${JSON.stringify(resource.name)}.`;

  const seen =
    problem === 'required'
      ? `${path} is not set in ${where}`
      : `${path} is set${evidence === 'last-applied' ? '' : shownValue(resource, error)} in ${where}`;
  const caveats = [
    mayBeStale && 'The stored object differs, so the annotation may be stale.',
    doubt === 'patched' && 'A Kustomize patch sets it, though perhaps not in every overlay.',
  ];
  return [`${seen} (API version ${version}).`, ...caveats].filter(Boolean).join(' ');
}
