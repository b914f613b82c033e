import { UNTIED_TO_A_RELEASE } from '../../../model/finding';
import type { InstallationRule } from '../installation';

export const capzManaged: InstallationRule = {
  id: 'capz-managed',
  description: 'Cluster API Provider Azure (CAPZ) installed ASO, and upgrades it.',
  check({ installation: { capzEvidence }, installed, target, catalogue }) {
    if (!capzEvidence || installed === target) return [];
    const capz = catalogue.notes.capzReleases[target];
    return [
      {
        ...UNTIED_TO_A_RELEASE,
        severity: 'warning',
        path: null,
        message: 'This ASO belongs to CAPZ: it is upgraded by upgrading CAPZ, never on its own.',
        evidence: capzEvidence,
        remedy: capz
          ? `${target} comes with CAPZ ${capz}.`
          : `No known release of CAPZ deploys ${target}. Pass as --target the release in your next CAPZ's config/aso/kustomization.yaml.`,
      },
    ];
  },
};
