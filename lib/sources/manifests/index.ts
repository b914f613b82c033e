import path from 'node:path';
import type { Readable } from 'node:stream';
import type { Catalogue } from '../../catalogue/catalogue';
import { createInventory } from '../../inventory/create';
import { withDistinctIds } from '../../inventory/stable-id';
import type { Gap, Inventory, Resource } from '../../inventory/types';
import { readManifestResource } from '../../operators/aso/read-resource';
import { count } from '../../shared/words';
import { embedsAsoObject, garblesApiVersion, isAsoObject } from './recognise';
import { causeOf, findFiles, readText, STANDARD_INPUT } from './files';
import { parseManifests } from './parse';

export const MANIFESTS_SOURCE = 'manifests';

type Content = Pick<Inventory, 'resources' | 'gaps'>;

export function readManifestText(text: string, file: string, catalogue: Catalogue): Content {
  const resources: Resource[] = [];
  const gaps: Gap[] = [];
  for (const parsed of parseManifests(text)) {
    const subject = `${file}:${parsed.line}`;
    if ('error' in parsed) {
      gaps.push({ reason: 'parse-error', subject, message: `The document was not read: ${parsed.error}.` });
    } else if (isAsoObject(parsed.value, catalogue)) {
      resources.push(
        readManifestResource(parsed.value, MANIFESTS_SOURCE, { file, line: parsed.line }, catalogue),
      );
    } else if (garblesApiVersion(parsed.value, catalogue)) {
      gaps.push({
        reason: 'parse-error',
        subject,
        message:
          'The document was not read: it looks like an ASO resource, but its apiVersion is missing, misspelt or a variable.',
      });
    } else if (embedsAsoObject(parsed.value, catalogue)) {
      const message = 'The document holds ASO objects inside another object, and those were not judged.';
      gaps.push({ reason: 'embedded-object', subject, message });
    }
  }
  return { resources: withDistinctIds(resources), gaps };
}

function labelOf(file: string): string {
  return file === STANDARD_INPUT ? '(stdin)' : file.split(path.sep).join('/');
}

function unreadableGap(file: string, cause: string): Gap {
  return { reason: 'unreadable', subject: labelOf(file), message: `The file was not read: ${cause}.` };
}

export async function readManifests(
  paths: string[],
  standardInput: Readable,
  catalogue: Catalogue,
): Promise<Inventory> {
  const { files, unreadable } = await findFiles(paths);
  const parts: Content[] = [];
  for (const file of files) {
    const part = await readText(file, standardInput).then(
      (text) => readManifestText(text, labelOf(file), catalogue),
      (error: unknown) => ({ resources: [], gaps: [unreadableGap(file, causeOf(error))] }),
    );
    parts.push(part);
  }

  const resources = parts.flatMap((part) => part.resources);
  const gaps = [
    ...unreadable.map(({ file, cause }) => unreadableGap(file, cause)),
    ...parts.flatMap((part) => part.gaps),
  ];
  if (resources.length === 0) {
    const message = `Found no ASO resource in ${count(files.length, 'file')}.`;
    gaps.push({ reason: 'nothing-read', subject: paths.map(labelOf).join(', '), message });
  }
  return createInventory({ name: MANIFESTS_SOURCE, type: 'manifests', resources, gaps });
}
