import type { Location as SarifLocation } from 'sarif';
import type { Location } from '../model/resource';

const STANDARD_INPUT = '(stdin)';
const DRIVE = /^[A-Za-z]:(?=\/)/;

function encodeSegment(segment: string): string {
  return encodeURIComponent(segment.replace(/\p{Cs}/gu, '\ufffd'));
}

function encodePath(path: string): string {
  const drive = DRIVE.exec(path)?.[0] ?? '';
  return `${drive && `/${drive}`}${path.slice(drive.length).split('/').map(encodeSegment).join('/')}`;
}

/** Relative for a file under `root`, since code scanning finds files by their path in the repository. */
export function uriOf(file: string, root: string): string {
  const base = new URL(`file://${encodePath(root.replace(/\/?$/, '/'))}`).href;
  const { href } = new URL(encodePath(file), base);
  return href.startsWith(base) && href !== base ? href.slice(base.length) : href;
}

/** Code scanning refuses a result without a file, so what is in none gets a path that names its source. */
export function locationOf(root: string, source: string, name: string, location?: Location): SarifLocation {
  const isInFile = location !== undefined && location.file !== STANDARD_INPUT;
  const uri = isInFile
    ? uriOf(location.file, root)
    : `aso-ready/${location ? 'stdin' : encodeSegment(source)}`;
  return {
    physicalLocation: { artifactLocation: { uri }, region: { startLine: Math.max(1, location?.line ?? 1) } },
    logicalLocations: [{ name, fullyQualifiedName: `${source}/${name}`, kind: 'resource' }],
  };
}
