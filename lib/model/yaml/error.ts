import { PAST_LIMIT } from './limits';

/** Why a document was not read. The reason quotes none of the text, which may be a secret. */
export class YamlError extends Error {
  constructor(
    reason: string,
    readonly position: number,
  ) {
    super(reason);
  }

  get isPastLimit(): boolean {
    return Object.values(PAST_LIMIT).includes(this.message);
  }
}
