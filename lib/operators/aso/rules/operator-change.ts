import { toFindingNote } from '../../../engine/rules/support/notes';
import { crosses, minorOf } from '../../../model/release';
import { defineInstallationRule } from '../installation';

export const operatorChange = defineInstallationRule({
  id: 'operator-change',
  description: 'A release on the way changes the chart or the operator in a way that only you can check.',
  severity: 'info',
  messages: { noted: { problem: '{summary}', evidence: 'The upgrade includes {release}.', fix: '{advice}' } },
  check: (context) =>
    context.catalogue.notes.operator.flatMap((note) => {
      const { release, summary, advice } = note;
      if (!advice || !crosses(release, context)) return [];
      return {
        messageId: 'noted',
        release,
        subject: `ASO ${minorOf(release)}`,
        note: { ...toFindingNote(note), summary: null },
        values: { summary, advice },
      };
    }),
});
