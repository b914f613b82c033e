import { asObject, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import { KUSTOMIZATION_NAMES } from '../../files/file-names';
import { orThrow, parseFile, type Located } from '../located';
import type { Repository, SourceFile } from '../repository';

export function kustomizationIn(folder: string, repository: Repository): SourceFile | undefined {
  const entry = KUSTOMIZATION_NAMES.map((name) => repository.find(folder, name)).find(
    (own) => own?.isFolder === false,
  );
  return entry && repository.read(entry.real);
}

export function readKustomization(file: SourceFile): Located<JsonObject> {
  const [document] = orThrow(parseFile(file));
  if (!document) throw new UserError(`${file.name} is empty`);
  return { ...document, value: asObject(document.value) };
}

/** Go matches keys in any case, so a `Path` that went unseen would be fetched like a `path`. */
export function withKeysAs(object: unknown, keys: readonly string[]): JsonObject {
  const fold = (key: string): string => key.toUpperCase().toLowerCase();
  return Object.fromEntries(
    Object.entries(asObject(object)).map(([key, value]) => [
      keys.find((own) => fold(own) === fold(key)) ?? key,
      value,
    ]),
  );
}
