import * as z from 'zod';
import { installationSchema, type VersionEvidence } from '../../model/installation';
import { compareReleases, parseRelease } from '../../model/release';
import { text } from '../../model/shapes';
import { uniqueBy } from '../../model/util/collections';
import { EACH_ITEM, valuesAt } from '../../model/util/field-path';
import { asObject, asText, type JsonObject } from '../../model/util/json';
import { CHART } from './keys';

// `v0.0` moves on with each patch, and `2025.06.1` is a mirror's own name.
const FULL_RELEASE = /^v?\d{1,2}\.\d+\.\d+/;
// An early chart calls itself this, whatever it installs.
const PLACEHOLDER_CHART = 'v0.1.0';

export interface Deployment {
  subject: string;
  evidence: VersionEvidence | null;
  floatingTag: string | null;
}

function releaseIn(text: string): string | null {
  return FULL_RELEASE.test(text) ? parseRelease(text) : null;
}

/** `app.kubernetes.io/version` is skipped: every chart sets it to the same. */
export function readDeployment(object: JsonObject): Deployment {
  const { namespace, name, labels } = asObject(object.metadata);
  const subject = `Deployment ${asText(namespace)}/${asText(name)}`;
  const containers = valuesAt(object, ['spec', 'template', 'spec', 'containers', EACH_ITEM]).map(asObject);
  const image =
    asText((containers.find((container) => container.name === 'manager') ?? containers[0])?.image) ?? '';
  const [reference = '', digest] = image.split(/@(?=sha\d+:)/);
  const tag = /:([\w.-]+)$/.exec(reference)?.[1] ?? 'latest';

  const ofImage = releaseIn(tag);
  const ofChart = releaseIn(asText(asObject(labels)['helm.sh/chart'])?.replace(`${CHART}-`, '') ?? '');
  const release = ofImage ?? (ofChart === PLACEHOLDER_CHART ? null : ofChart);
  return {
    subject,
    evidence: release === null ? null : { from: ofImage ? 'image' : 'deployment-label', release, subject },
    floatingTag: ofImage || digest ? null : tag,
  };
}

export const templateInstallationSchema = installationSchema.extend({
  /** The Deployments whose image is pinned neither to a release nor to a digest. A restricted viewer sees none. */
  floatingTags: z.array(z.object({ subject: text, tag: text })).optional(),
});

export type TemplateInstallation = z.infer<typeof templateInstallationSchema>;

export function describeInstallation(found: Deployment[]): TemplateInstallation {
  const deployments = uniqueBy(found, ({ subject }) => subject);
  return {
    crds: null,
    // Of several, the oldest has the furthest to go.
    versionEvidence: deployments
      .flatMap(({ evidence }) => evidence ?? [])
      .sort((left, right) => compareReleases(left.release, right.release)),
    floatingTags: deployments.flatMap(({ subject, floatingTag: tag }) => (tag ? { subject, tag } : [])),
  };
}
