import path from 'node:path';
import * as z from 'zod';
import { UserError } from '../../model/util/user-error';
import type { Entry } from './kubeconfig';

// kubectl takes null and the empty string for a field that is not set.
const text = z
  .string()
  .nullish()
  .transform((value) => value || undefined);
const texts = z.array(z.string()).nullish();
const flag = z.boolean().nullish();

const contextShape = z.object({ cluster: text, user: text });

const clusterShape = z.object({
  server: text,
  'certificate-authority': text,
  'certificate-authority-data': text,
  'insecure-skip-tls-verify': flag,
  'tls-server-name': text,
  'proxy-url': text,
  'disable-compression': flag,
  extensions: z.array(z.object({ name: text, extension: z.unknown() })).nullish(),
});

const execShape = z.object({
  apiVersion: text,
  command: z.string().min(1),
  args: texts,
  env: z.array(z.object({ name: z.string(), value: text })).nullish(),
  provideClusterInfo: flag,
});

const userShape = z.object({
  'client-certificate': text,
  'client-certificate-data': text,
  'client-key': text,
  'client-key-data': text,
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  as: text,
  'as-uid': text,
  'as-groups': texts,
  'as-user-extra': z.record(z.string(), texts).nullish(),
  'auth-provider': z.looseObject({ name: z.string() }).nullish(),
  exec: execShape.nullish(),
});

export type ClusterEntry = z.infer<typeof clusterShape>;
export type UserEntry = z.infer<typeof userShape>;
export type ExecEntry = z.infer<typeof execShape>;

function parse<Content>(shape: z.ZodType<Content>, type: string, entry: Entry | undefined): Content {
  const result = shape.safeParse(entry?.content ?? {});
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.') || type;
  throw new UserError(`The kubeconfig's ${type} ${entry?.name} has an invalid ${field}`);
}

function fileIn(entry: Entry | undefined, file: string | undefined): string | undefined {
  return entry && file && path.resolve(entry.folder, file);
}

export function readContext(entry: Entry): z.infer<typeof contextShape> {
  return parse(contextShape, 'context', entry);
}

export function readClusterEntry(entry: Entry | undefined): ClusterEntry {
  const cluster = parse(clusterShape, 'cluster', entry);
  return { ...cluster, 'certificate-authority': fileIn(entry, cluster['certificate-authority']) };
}

export function readUserEntry(entry: Entry | undefined): UserEntry {
  const user = parse(userShape, 'user', entry);
  const { exec } = user;
  if (
    !user.as &&
    (user['as-uid'] || user['as-groups']?.length || Object.keys(user['as-user-extra'] ?? {}).length)
  )
    throw new UserError(
      `The kubeconfig's user ${entry?.name} has as-groups, as-uid or as-user-extra without as`,
    );
  // A bare name is looked for on the PATH.
  if (entry && exec && exec.command !== path.basename(exec.command))
    exec.command = path.resolve(entry.folder, exec.command);
  return {
    ...user,
    'client-certificate': fileIn(entry, user['client-certificate']),
    'client-key': fileIn(entry, user['client-key']),
    tokenFile: fileIn(entry, user.tokenFile),
  };
}
