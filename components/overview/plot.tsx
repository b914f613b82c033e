import type { ReactNode } from 'react';
import { Bar, BarChart, XAxis, YAxis } from 'recharts';

export interface PlotProps {
  /** For each bar, the lengths of its stacked parts. */
  bars: number[][];
  colours: string[];
  isUpright?: boolean;
}

const NO_MARGIN = { top: 0, right: 0, bottom: 0, left: 0 };

/** The bars alone, in bands of equal size. Their words and links are HTML that lies over them. */
export default function Plot({ bars, colours, isUpright = false }: PlotProps): ReactNode {
  const longest = Math.max(1, ...bars.map((parts) => parts.reduce((sum, part) => sum + part, 0)));
  const [Bands, Lengths] = isUpright ? [XAxis, YAxis] : [YAxis, XAxis];
  return (
    <BarChart
      responsive
      width="100%"
      height="100%"
      data={bars.map((parts, band) => ({
        band,
        ...Object.fromEntries(parts.map((part, at) => [`part${at}`, part])),
      }))}
      layout={isUpright ? 'horizontal' : 'vertical'}
      margin={NO_MARGIN}
      barSize={isUpright ? 18 : 10}
      accessibilityLayer={false}
    >
      <Bands hide type="category" dataKey="band" />
      <Lengths hide type="number" domain={[0, longest]} />
      {colours.map((colour, at) => (
        <Bar
          key={colour}
          dataKey={`part${at}`}
          stackId="all"
          fill={`var(--color-${colour})`}
          radius={2}
          isAnimationActive={false}
        />
      ))}
    </BarChart>
  );
}
