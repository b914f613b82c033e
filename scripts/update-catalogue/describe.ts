import type { Kind } from '../../lib/catalogue/kind';
import { diffSchemas } from '../../lib/catalogue/schema-diff';
import { formatPath } from '../../lib/model/util/field-path';

// GitHub refuses a description of more than 65,536 characters.
const MAX_CHARACTERS = 60_000;

const NEXT_STEPS = `## Before merging

- [ ] Read upstream's release notes and breaking changes, and update \`catalogue/aso/notes/\`.
- [ ] Run \`npm run catalogue:arm\` if there are new kinds.
- [ ] Update the tests and the manual where they name the newest release, and run \`.ci/run\`.`;

function code(text: string): string {
  return `\`${text.replace(/[`\r\n]/g, ' ')}\``;
}

/** By heading. What can break a user's resources comes first. */
function changesIn(release: string, kinds: Kind[]): Record<string, string[]> {
  const nameOf = ({ kind, group }: Kind): string => code(`${kind}.${group}`);
  const lasting = kinds.filter(({ served }) => served.from !== release && served.until !== release);
  const versions = lasting.flatMap((kind) =>
    [...kind.versions.values()]
      .filter(({ name }) => !name.endsWith('storage'))
      .map((version) => ({ ...version, label: `${nameOf(kind)} ${code(version.name)}` })),
  );
  return {
    'Removed kinds': kinds.filter(({ served }) => served.until === release).map(nameOf),
    'Removed versions': versions.filter(({ served }) => served.until === release).map(({ label }) => label),
    'Stricter fields': versions.flatMap(({ label, specHistory }) => {
      const index = specHistory().findIndex(([changedIn]) => changedIn === release);
      const [before, after] = [specHistory()[index - 1], specHistory()[index]];
      return (before && after ? diffSchemas(before[1], after[1], ['spec']) : []).map(
        ({ change, pattern }) => `${label}: ${code(formatPath(pattern))} ${change}`,
      );
    }),
    'New kinds': kinds.filter(({ served }) => served.from === release).map(nameOf),
    'New storage versions': lasting.flatMap((kind) =>
      kind.storage.filter(([from]) => from === release).map(([, name]) => `${nameOf(kind)} ${code(name)}`),
    ),
    'New versions': versions.filter(({ served }) => served.from === release).map(({ label }) => label),
  };
}

/** The pull request's description. */
export function describeReleases(dated: string[], minors: string[], kinds: Kind[]): string {
  const sections = minors.flatMap((release) =>
    Object.entries(changesIn(release, kinds))
      .filter(([, lines]) => lines.length > 0)
      .map(([heading, lines]) => ({ heading: `## ${release}: ${heading} (${lines.length})`, lines })),
  );
  const room = MAX_CHARACTERS / sections.length;
  const texts = sections.map(({ heading, lines }) => {
    const list = lines.map((line) => `- ${line}\n`).join('');
    const end = list.lastIndexOf('\n', room - heading.length) + 1;
    return `${heading}\n\n${list.slice(0, end)}${end < list.length ? '- The rest is in the diff.\n' : ''}`;
  });
  const summary = [
    minors.length > 0 ? `Adds the schemas of ASO ${minors.join(', ')}.` : [],
    dated.length > 0 ? `Adds the date of ${dated.join(', ')}.` : [],
  ].flat();
  return [`${summary.join(' ')}\n`, ...texts, NEXT_STEPS].join('\n');
}
