import { useSummary } from './use-api';
import { useViewState } from './use-view-state';

/** The team that the filters name, if any. Without a label, a team is a namespace. */
export function useChosenTeam(): string {
  const [{ team, namespace }] = useViewState();
  const teamLabel = useSummary().data?.teamLabel;
  return team || (teamLabel ? '' : namespace);
}
