import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { load } from 'js-yaml';
import { PACKAGE_ROOT } from '../../lib/model/util/package-root';
import type { Crd } from './crds';
import type { Manifest } from './fixtures';

/** Upstream's CRD bundles and the conformance cases are too large to commit. Tests that need them skip without. */
const REFERENCE_DATA = path.join(PACKAGE_ROOT, '..', 'shared');

export const BUNDLES = path.join(REFERENCE_DATA, 'aso', 'releases');
export const hasReferenceData = existsSync(BUNDLES);

export const ARM_DATA = path.join(REFERENCE_DATA, 'arm');
export const hasArmData = existsSync(ARM_DATA);

export interface ConformanceCase {
  from: string;
  to: string;
  rejected: boolean;
  server: string | null;
  manifest: Manifest;
}

export function conformanceCases(): ConformanceCase[] {
  if (!hasReferenceData) return [];
  const lines = readFileSync(path.join(REFERENCE_DATA, 'conformance', 'cases.jsonl'), 'utf8')
    .trim()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}

/** Upstream's own CRDs for the kinds of these objects. */
export function realCrds(release: string, objects: Manifest[]) {
  const file = path.join(BUNDLES, `azureserviceoperator_customresourcedefinitions_${release}.yaml.gz`);
  const isOf = (text: string, { apiVersion, kind }: Manifest) =>
    text.includes(`\n  group: ${apiVersion.split('/')[0]}\n`) && text.includes(`\n    kind: ${kind}\n`);
  // Parsing a whole bundle takes seconds.
  return gunzipSync(readFileSync(file))
    .toString()
    .split(/^---$/m)
    .filter((text) => objects.some((object) => isOf(text, object)))
    .map((text) => load(text) as Crd);
}
