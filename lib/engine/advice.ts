/** The words in the engine's messages that depend on what the operator manages. */
export const GENERAL_ADVICE = {
  /** What an object stands for. */
  managed: 'the resource that it manages',
  /** Follows "Helm deletes the object, and". */
  afterDeletion: 'what it manages may be deleted too',
  /** Part of every fix that might tempt its reader to delete an object. */
  deletionWarning: (descendants: string): string =>
    `Deleting the object also deletes every object that it owns${descendants}.`,
  /** The same in a few words. */
  deletionCaution: 'Do not delete the object: all that it owns is deleted too.',
  /** For an object that is stored in a form that a release cannot read. */
  recreating: 'Do not simply delete and re-create it.',
  /** For an object whose kind a release drops. */
  detaching: '',
  /** For an object whose name is invalid. */
  renaming: '',
  /** What follows for a stored object when the API version that it was written at is removed. */
  storedAtRemovedVersion: 'the next apply fails',
  /** By path, for the fields whose value cannot simply be changed. */
  changingValue: new Map<string, string>(),
};

export type Advice = typeof GENERAL_ADVICE;
