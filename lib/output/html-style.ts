import type { Markup } from './markup';

/** The dashboard's colours. Paper is always light. */
export const STYLE: Markup = {
  source: `
:root { color-scheme: light; --page: #fff; --raised: #f7f8fa; --line: #e3e5ea; --ink: #1a1d24; --muted: #5d6472;
  --accent: #4450c8; --blocker: #bd2430; --warning: #8a5600; --ready: #17713f; }
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --page: #101216; --raised: #171a20; --line: #292d36; --ink: #e6e8ec; --muted: #989fad;
    --accent: #97a0ff; --blocker: #ff8a90; --warning: #e9b552; --ready: #5fcf90; }
}
* { box-sizing: border-box; margin: 0; }
body { max-width: 72rem; margin: 0 auto; padding: 2rem 1.5rem 3rem; background: var(--page); color: var(--ink);
  font: 13px/1.5 Inter, ui-sans-serif, system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 24px; line-height: 1.3; }
h2 { margin: 2rem 0 .5rem; padding-bottom: .3rem; border-bottom: 1px solid var(--ink); font-size: 15px; }
h3 { margin: 1.25rem 0 .4rem; font-size: 13.5px; }
h2 + h3 { margin-top: .75rem; }
h2 small, h3 small { margin-left: .4rem; color: var(--muted); font-size: 12px; font-weight: 400; }
h1, h2, h3, b { font-weight: 600; }
header p { margin-top: .15rem; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: .75rem; }
a, summary { color: var(--accent); text-decoration: none; cursor: pointer; }
code, pre { font: 12px/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
pre { margin-top: .35rem; padding: .4rem .6rem; border-radius: 4px; background: var(--raised); white-space: pre-wrap; }
dl { display: grid; grid-template-columns: 7rem minmax(0, 1fr); gap: .2rem .75rem; }
dt, .muted, .info, .waived, .unused { color: var(--muted); }
ul { padding: 0; list-style: none; }
table { width: 100%; border-collapse: collapse; font-size: 12px; }
th, td { padding: .25rem .75rem .25rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { color: var(--muted); font-weight: 500; white-space: nowrap; }
td { min-width: 6.5rem; }
dd li { padding-left: 1rem; text-indent: -1rem; }
article { margin-top: .5rem; padding: .6rem .8rem; border: 1px solid var(--line); border-radius: 6px; }
article > p { margin-bottom: .3rem; }
article dl { margin-bottom: .2rem; grid-template-columns: 6.2rem minmax(0, 1fr); }
footer { margin-top: 2rem; }
.blocker, .blocked { color: var(--blocker); }
.warning, .incomplete, .expired { color: var(--warning); }
.ready { color: var(--ready); }
header table { margin-top: .75rem; }
@media screen and (max-width: 40rem) {
  dl, article dl { grid-template-columns: minmax(0, 1fr); }
  table { display: block; overflow-x: auto; }
}
@page { margin: 14mm; }
@media print {
  body { max-width: none; padding: 0; font-size: 9pt; }
  table, code, pre { font-size: 8pt; }
  nav { display: none; }
  h2, h3 { break-after: avoid; }
  tr, article { break-inside: avoid; }
  details::details-content { content-visibility: visible; }
}
`,
};
