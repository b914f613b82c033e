import { defineValidationRule } from './support/validation-rule';

export const explicitNull = defineValidationRule({
  id: 'explicit-null',
  description: 'A manifest sets a field to null, which server-side apply refuses.',
  appliesTo: ({ problem }, upgradeImpact) => problem === 'null' && upgradeImpact === 'already-invalid',
  explain: ({ path }) => ({
    severity: 'warning',
    release: null,
    until: null,
    message: `${path} is null. Server-side apply, which Flux and Helm 4 use, refuses that.`,
    evidence: `In the manifest, ${path} is null or has no value.`,
    remedy: `Remove ${path}, or give it a value.`,
  }),
});
