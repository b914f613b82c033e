/** Fewer are for a quick look. */
const RUNS = Number(process.env.BENCH_RUNS ?? 5);

export interface Comparison {
  work: string;
  baseline: string;
  /** The most that `measured / against` may be. */
  goal: number;
  unit: string;
  measured: number;
  against: number;
  /** Of the measured process. */
  peakMegabytes?: number;
}

export interface Sample {
  milliseconds: number;
  peakMegabytes?: number;
}

export function median(values: number[]) {
  return values.toSorted((left, right) => left - right)[Math.floor(values.length / 2)];
}

/** Takes turns, so that a busy spell of the machine falls on all. Run 0 warms up, and does not count. */
export async function takeTurns<Result>(contenders: ((run: number) => Promise<Result>)[]) {
  const results = contenders.map((): Result[] => []);
  for (let run = 0; run <= RUNS; run += 1)
    for (const [index, contender] of contenders.entries()) results[index].push(await contender(run));
  return results.map((runs) => runs.slice(1));
}

/** For each process, the median time and the highest peak. */
export async function inTurns(...processes: (() => Promise<Sample>)[]): Promise<Sample[]> {
  return (await takeTurns(processes)).map((samples) => ({
    milliseconds: median(samples.map(({ milliseconds }) => milliseconds)),
    peakMegabytes: Math.max(...samples.map(({ peakMegabytes = 0 }) => peakMegabytes)),
  }));
}

export function timeRow(
  work: string,
  ours: Sample,
  baseline: string,
  theirs: Sample,
  goal: number,
): Comparison {
  const { milliseconds: measured, peakMegabytes } = ours;
  return { work, baseline, goal, unit: 'ms', measured, against: theirs.milliseconds, peakMegabytes };
}

export function memoryRow(work: string, megabytes: number, limit: number): Comparison {
  return { work, baseline: 'the limit', goal: 1, unit: 'MB', measured: megabytes, against: limit };
}
