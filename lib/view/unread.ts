import type { ReportSource } from '../model/report';
import { describeUses, isUnread } from '../model/unread-source';
import { compareText, groupBy } from '../model/util/collections';
import type { ReportWaiver } from '../model/waiver';
import { describeSources, sourcesOf, type SharedGap } from '../output/environments';
import { linesToAccept } from '../output/unread-sources';
import { some } from './paging';
import type { Summary, UnreadSource } from './types';

const UNREAD_SHOWN = 200;

function acceptedIn(sources: ReportSource[], waivers: ReportWaiver[]): UnreadSource[] {
  const all = sources.flatMap(({ name, read }) =>
    (read.accepted ?? []).map((address) => ({ name, address })),
  );
  return [...groupBy(all, ({ address }) => address)].map(([address, own]) => {
    const waiver = waivers.find(({ state, unread }) => state === 'active' && unread?.includes(address));
    const names = own.map(({ name }) => name);
    return {
      address,
      sources: describeSources(names, { sources }),
      uses: '',
      advice: null,
      waiver: waiver ? { reason: waiver.reason, expires: waiver.expires } : null,
    };
  });
}

/** One entry for each remote source, however many environments use it. Those that are accepted come last. */
export function unreadOf(
  gaps: SharedGap[],
  sources: ReportSource[],
  waivers: ReportWaiver[],
): Summary['unread'] {
  const open = gaps.filter(isUnread).map((gap): UnreadSource => ({
    address: gap.subject,
    sources: describeSources(sourcesOf(gap), { sources }),
    uses: describeUses(gap.uses ?? []),
    advice: gap.advice ?? gap.message,
    waiver: null,
  }));
  const accepted = acceptedIn(sources, waivers);
  const all = [open, accepted].flatMap((own) =>
    own.sort((left, right) => compareText(left.address, right.address)),
  );
  return {
    ...some(all, UNREAD_SHOWN),
    accepted: accepted.length,
    linesToAccept: linesToAccept({ gaps, waivers }),
  };
}
