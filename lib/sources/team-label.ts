import type { Resource } from '../model/resource';
import { labelledTeam } from '../model/team';
import type { JsonObject } from '../model/util/json';
import type { OperatorReader, Readers } from './operator';

function keeping(operator: OperatorReader, teamLabel: string): OperatorReader {
  function withTeam(resource: Resource, object: JsonObject): Resource {
    const team = labelledTeam(object, teamLabel);
    return team === null ? resource : { ...resource, team };
  }
  return {
    ...operator,
    teamLabel,
    readLive: (object, ...rest) => operator.readLive(object, ...rest).map((own) => withTeam(own, object)),
    readManifest: (object, ...rest) => withTeam(operator.readManifest(object, ...rest), object),
  };
}

/** Readers that keep the value of one label, which masking would hide. */
export function withTeamLabel(operators: Readers, label: string | undefined): Readers {
  if (label === undefined) return operators;
  const [main, ...others] = operators;
  return [keeping(main, label), ...others.map((operator) => keeping(operator, label))];
}
