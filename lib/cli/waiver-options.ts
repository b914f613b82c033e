import { existsSync } from 'node:fs';
import { Option } from 'commander';
import { formatPath, type FieldPath } from '../model/util/field-path';
import { lineFinder } from '../model/util/lines';
import { readNamedFile } from '../model/util/read-text';
import { UserError } from '../model/util/user-error';
import { waiversFileSchema, type Waiver } from '../model/waiver';
import { YamlError } from '../model/yaml/error';
import { parseYaml12 } from '../model/yaml/parse';

export const WAIVERS_FILE = '.aso-ready.yaml';

const MAX_MEGABYTES = 4;

export function waiversOption(): Option {
  return new Option(
    '--waivers <file>',
    `the findings and unread sources to let pass (default: ${WAIVERS_FILE}, if it is there)`,
  );
}

function parseWaivers(text: string, file: string): Waiver[] {
  let documents: unknown[];
  try {
    documents = parseYaml12(text);
  } catch (error) {
    if (!(error instanceof YamlError)) throw error;
    if (error.isPastLimit) throw new UserError(`${file}: ${error.message}`);
    throw new UserError(`${file}:${lineFinder(text)(error.position)} is not valid YAML`);
  }
  return documents.flatMap((document) => {
    const { data, error } = waiversFileSchema.safeParse(document ?? {});
    if (data) return [...(data.waivers ?? []), ...(data.unreadSources ?? [])];
    // A later format has keys of its own, and a misspelt key makes the real one go missing: name the cause.
    const issue =
      error.issues.find(({ path }) => path[0] === 'formatVersion') ??
      error.issues.find(({ code }) => code === 'unrecognized_keys') ??
      error.issues[0];
    throw new UserError(`${file}: ${formatPath(issue?.path as FieldPath) || 'the file'}: ${issue?.message}`);
  });
}

export async function readWaivers(waivers: string | undefined): Promise<Waiver[]> {
  if (waivers === undefined && !existsSync(WAIVERS_FILE)) return [];
  const file = waivers ?? WAIVERS_FILE;
  return parseWaivers(await readNamedFile(file, 'the waivers', MAX_MEGABYTES), file);
}
