export const FETCH_LIMITS = {
  seconds: 300,
  atOnce: 6,
  /** Of a file, an index or an archive. */
  downloadMegabytes: 100,
  /** Of what Git fetches, and of the files of a revision or an artifact. */
  treeMegabytes: 500,
  treeFiles: 200_000,
};
