import { toFindingNote } from '../../../engine/rules/support/notes';
import { crosses, minorOf } from '../../../model/release';
import type { InstallationRule } from '../installation';

export const operatorChange: InstallationRule = {
  id: 'operator-change',
  description: 'A release on the way changes the chart or the operator in a way that only you can check.',
  check: (subject) =>
    subject.catalogue.notes.operator.flatMap((note) => {
      const { release, summary, advice } = note;
      if (!advice || !crosses(release, subject)) return [];
      return {
        severity: 'info',
        release,
        until: null,
        impact: null,
        subject: `ASO ${minorOf(release)}`,
        path: null,
        message: summary,
        evidence: `The upgrade passes ${release}.`,
        remedy: advice,
        note: { ...toFindingNote(note), summary: null },
      };
    }),
};
