import { asList, isObject, type JsonObject } from '../../model/util/json';
import { UserError } from '../../model/util/user-error';
import { YamlError } from '../../model/yaml/error';
import { budgetFor } from '../../model/yaml/limits';
import { parseDocument } from '../../model/yaml/parse';
import { splitDocuments } from '../../model/yaml/split';

/** An object that a tool printed, and its document. Equal builds share it, so nobody may change it. */
export interface Output {
  value: JsonObject;
  text: string;
}

function itemsOf(value: unknown): JsonObject[] {
  if (!isObject(value)) return [];
  return String(value.kind).endsWith('List') && 'items' in value
    ? asList(value.items).flatMap(itemsOf)
    : [value];
}

export function parseOutput(printed: string, tool: string): Output[] {
  const budget = budgetFor(printed);
  return splitDocuments(printed).flatMap((chunk) => {
    const parsed = parseDocument(chunk, budget);
    if (parsed instanceof YamlError)
      throw new UserError(`What ${tool} printed was not read: ${parsed.message}`);
    return itemsOf(parsed.value).map((value) => ({ value, text: chunk.text }));
  });
}
