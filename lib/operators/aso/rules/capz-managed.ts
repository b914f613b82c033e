import { defineInstallationRule } from '../installation';

const problem = 'This ASO belongs to CAPZ: it is upgraded by upgrading CAPZ, never on its own.';

export const capzManaged = defineInstallationRule({
  id: 'capz-managed',
  description: 'Cluster API Provider Azure (CAPZ) installed ASO, and upgrades it.',
  order: 2,
  messages: {
    known: { problem, fix: '{target} comes with CAPZ {capz}.' },
    unknown: {
      problem,
      fix: "No known release of CAPZ deploys {target}. Pass as --target the release in your next CAPZ's config/aso/kustomization.yaml.",
    },
  },
  check({ installation: { capzEvidence: evidence }, installed, target, catalogue }) {
    if (!evidence || installed === target) return null;
    const capz = catalogue.notes.capzReleases[target];
    return { messageId: capz ? 'known' : 'unknown', evidence, values: { capz } };
  },
});
