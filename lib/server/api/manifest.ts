import * as z from 'zod';
import { readRelease } from '../../engine/upgrade';
import { decodeText, readBytes } from '../../model/util/read-text';
import { UserError } from '../../model/util/user-error';
import { MANIFEST_TYPE, MAX_MANIFEST_MEGABYTES, TOO_LARGE } from '../../view/manifest';
import { MAX_SECONDS } from '../manifest/process';
import { CHECKS_A_MINUTE } from '../manifest/queue';
import { scope, text } from './parameters';
import { blaming, defineRoute, Refusal } from './route';

/** No form can send this type, and another site's script would first have to ask, which is never granted. */
function refuseOtherSites({ method, headers }: Request): void {
  if (method !== 'POST') throw new Refusal(405, 'Send the YAML as the body of a POST');
  if ((headers.get('Sec-Fetch-Site') ?? 'same-origin') !== 'same-origin')
    throw new Refusal(403, 'Another site may not send a manifest');
  if (headers.get('Content-Type')?.split(';')[0]?.trim().toLowerCase() !== MANIFEST_TYPE)
    throw new Refusal(415, `Send the YAML with Content-Type: ${MANIFEST_TYPE}`);
}

async function textOf({ headers, body }: Request): Promise<string> {
  if (Number(headers.get('Content-Length')) > MAX_MANIFEST_MEGABYTES * 2 ** 20)
    throw new Refusal(413, TOO_LARGE);
  if (!body) return '';
  try {
    return decodeText(await readBytes(body, MAX_MANIFEST_MEGABYTES));
  } catch (error) {
    throw error instanceof UserError
      ? new Refusal(413, TOO_LARGE)
      : new Refusal(400, 'The YAML was cut short');
  }
}

export const manifest = defineRoute(
  z.strictObject({ ...scope, from: text }),
  async ({ from, target }, { request, viewer, now, services: { manifests } }) => {
    refuseOtherSites(request);
    const { operators, optionsFor } = now();
    const [{ catalogue }] = operators;
    // The server's waivers and installed releases are about its own sources.
    const options = {
      from: blaming('from', () => from && readRelease(from, catalogue)),
      target: optionsFor(target).target,
    };
    if (!manifests.admits(viewer?.name))
      throw new Refusal(429, `The limit is ${CHECKS_A_MINUTE} checks a minute. Wait, and try again.`);
    const job = { text: await textOf(request), options, added: catalogue.added };
    if (!manifests.hasRoom(viewer?.name))
      throw new Refusal(503, 'Other manifests are being checked. Try again in a few seconds.');
    const answer = await manifests.run(viewer?.name, job, request.signal);
    if (answer === null)
      throw new Refusal(
        422,
        `The check failed, or passed its limit of memory or of ${MAX_SECONDS} seconds. Try a part of the YAML, or use aso-ready check on the file.`,
      );
    return new Response(answer, { headers: { 'Content-Type': 'application/json' } });
  },
);
