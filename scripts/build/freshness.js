import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';

function changedAt(file) {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function isOlder(product, inputs) {
  return changedAt(product) === 0 || inputs.some((input) => changedAt(input) > changedAt(product));
}

export function sourcesIn(folders) {
  return folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => !name.endsWith('.test.ts'))
      .map((name) => path.join(folder, name)),
  );
}
