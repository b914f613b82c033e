import { lineFinder } from '../../model/util/lines';
import type { OperatorReader } from '../operator';
import { API_VERSION_KEY, patternsOf } from './api-names';
import { emptyContent, foundOnLine, type Content } from './found';
import { literalsIn, type Literal } from './literals';
import { isOutputText } from './outputs';
import { matchesOfName } from './references';

const UNREAD =
  'It is not plain YAML or JSON, so only its literal API versions were checked, and no fields. Leave it out with --exclude, and if it is deployed, render it and pipe that in: … | aso-ready check -';

const COMMENT =
  /^[ \t]*(?:#(?!@)|\/\/).*|^[ \t]*\/\*(?:(?!\/\*)[^])*?\*\/|\{#(?<!\$\{#)(?:(?!\{#)[^])*?#\}/gm;

/** The API versions in a script, or in a template of any language. Null if it has none. */
export function scanSourceText(whole: string, file: string, operator: OperatorReader): Content | null {
  const { catalogue } = operator;
  const { hint, versionPrefix } = patternsOf(catalogue);
  if (!hint.test(whole) || isOutputText(whole)) return null;
  const text = whole.replace(COMMENT, (comment) => comment.replace(/[^\n]/g, ' '));
  const literals = literalsIn(text, catalogue);
  // A .txt file is prose, unless it holds a manifest.
  const exact = literals.filter(
    ({ match, beside }) => match === 'exact' && (beside?.isObject || !/\.txt$/i.test(file)),
  );
  // `group/*` is a pattern of CRDs, and `group/word` a label.
  const isComputed = ({ match, group, version, offset, beside }: Literal): boolean =>
    match !== 'host' &&
    (beside !== undefined ||
      (version === ''
        ? !text.startsWith('/*', offset + group.length)
        : match === 'partial' && versionPrefix.test(version)));
  // A script that only asks kubectl for `plural.version.group` has no fields.
  const unread =
    exact.find(({ form }) => form === 'apiVersion') ??
    (API_VERSION_KEY.test(text) && /\bkind\b/i.test(text) ? literals.find(isComputed) : undefined);
  if (exact.length === 0 && !unread) return null;

  const lineAt = lineFinder(text);
  const content = { ...emptyContent(), documents: 1, isSourceText: true };
  if (unread)
    content.gaps.push({
      reason: 'unrendered-template',
      subject: `${file}:${lineAt(unread.offset)}`,
      message: UNREAD,
    });
  for (const { beside, ...name } of exact) {
    const { group, version, offset } = name;
    const { isObject = false, plainName } = beside ?? {};
    const line = lineAt(offset);
    const kinds = beside?.kinds.filter((kind) => catalogue.kind({ group, kind })) ?? [];
    for (const kind of isObject ? kinds : []) {
      const value = { apiVersion: `${group}/${version}`, kind, metadata: { name: plainName } };
      content.objects.push(foundOnLine(value, line, operator));
    }
    if (!isObject || kinds.length === 0)
      for (const match of matchesOfName({ ...name, kind: kinds[0] ?? name.kind }, catalogue))
        content.references.push({ ...match, line, isObject });
  }
  return content;
}
