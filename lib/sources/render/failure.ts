import { maskText } from '../../model/masking/mask-text';
import { UserError } from '../../model/util/user-error';
import { MANIFEST_NAME } from '../files/file-names';
import { textOf } from './located';
import type { SourceFile } from './repository';
import type { ToolError } from './tool';

const CAUSES: [RegExp, string][] = [
  [
    /no matches for Id|no resource matches strategic merge patch|failed to find unique target/,
    'a patch matches no object, or several; its apiVersion, kind, name and namespace must be those of its target',
  ],
  [
    /operation does not apply|doc is missing|testing value .* failed|nonexistent key|invalid index/,
    'a JSON patch names a path that its target lacks',
  ],
  [/already registered id|namespace transformation produces ID conflict/, 'an object is defined twice'],
  [
    /nothing selected by|unable to find field|is missing for replacement source|multiple matches for selector/,
    'a replacement misses its source or a field',
  ],
  [
    /cannot merge or replace|behavior must be merge or replace/,
    "a generator's behavior does not fit its base",
  ],
  [/cycle detected/, 'a base contains the kustomization that uses it'],
  [
    /missing Resource metadata|missing metadata\.name|missing kind/,
    'a document lacks its apiVersion, kind or name',
  ],
  [
    /invalid Kustomization|kustomization\.yaml is empty|Failed to read kustomization/,
    'a kustomization is empty, or has an unknown field or a value of the wrong type',
  ],
  [/expected kind .*Component/, 'a Component is listed under resources, or a base under components'],
  [/unable to parse SM or JSON patch/, 'a patch is neither a strategic merge patch nor a JSON patch'],
  [/no template .* associated|template .* not defined/, 'it includes a template that no chart defines'],
  [/function .* not defined/, 'it calls a function that this Helm lacks'],
  [/nil pointer evaluating/, 'it reads a value that is not set'],
  [/execution error at/, 'the chart refuses these values'],
  [/YAML parse error|MalformedYAMLError|yaml: /, 'the YAML does not parse'],
  [/parse error/, 'a template does not parse'],
  [/failed parsing --set/, 'a value to set is not written as key=value'],
  [/error calling|wrong type for value|can't evaluate field|can't iterate/, 'a value is of the wrong type'],
  [/chart\.metadata|Chart\.yaml/, 'its Chart.yaml is not valid'],
];

const MESSAGE_LENGTH = 200;

/** What `required` or `fail` says, if the template has it word for word. */
function ownWordsOf(stderr: string, file: SourceFile): string | undefined {
  const said = /execution error at \(.*?\): (.+)/.exec(stderr)?.[1];
  const isLiteral = said && said.length < MESSAGE_LENGTH && textOf(file).includes(JSON.stringify(said));
  return isLiteral ? `it says ${JSON.stringify(maskText(said))}` : undefined;
}

/**
 * A tool's error can quote any value, encoded too. So none of its text is passed on: only which of our own
 * sentences fits, and which of the build's files it names. `fileAt` knows them by the tool's names.
 */
export function explainFailure(
  { message, stderr }: ToolError,
  fileAt: (name: string) => SourceFile | undefined,
  files: SourceFile[] = [],
): UserError {
  const wide = files.find(
    ({ name, bytes }) => MANIFEST_NAME.test(name) && /^(fffe|feff)/.test(bytes.toString('hex', 0, 2)),
  );
  if (wide) return new UserError(`${message}: ${wide.name} is saved as UTF-16. Save it as UTF-8`);
  const [place] = [...stderr.matchAll(/([^\s'"():]+\.\w+)(?::(\d{1,6})\b)?/g)].flatMap(
    ([, name = '', line]) => {
      const file = fileAt(name);
      return file ? { file, line } : [];
    },
  );
  const cause = (place && ownWordsOf(stderr, place.file)) ?? CAUSES.find(([sign]) => sign.test(stderr))?.[1];
  const where = place ? ` at ${place.file.name}${place.line ? `:${place.line}` : ''}` : '';
  return new UserError(
    `${message}${where}${cause ? `: ${cause}` : ''}. Its own message may quote a secret, so run it yourself to read that`,
  );
}
