import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../lib/model/util/user-error';
import { headCommit } from './base';
import { input, withoutMarkers, type Service } from './service';

const { env } = process;
const WORKSPACE = env.GITHUB_WORKSPACE ?? process.cwd();

const asData = (text: string): string => withoutMarkers(text).replace(/[%\r\n]/g, encodeURIComponent);
const asProperty = (text: string): string => asData(text).replace(/[:,]/g, encodeURIComponent);

export const gitHub: Service = {
  enter() {
    const checkout = path.resolve(WORKSPACE, input('checkout-path'));
    if (!existsSync(path.join(checkout, '.git')))
      throw new UserError(
        `${checkout} is no Git checkout. Run actions/checkout first, and give its path as checkout-path`,
      );
    process.chdir(checkout);

    const { GITHUB_EVENT_NAME: event, GITHUB_BASE_REF: branch, GITHUB_SHA: commit } = env;
    if (event === 'merge_group') {
      const payload = JSON.parse(readFileSync(env.GITHUB_EVENT_PATH!, 'utf8')) as {
        merge_group: { base_ref: string };
      };
      return { branch: payload.merge_group.base_ref };
    }
    if (event === 'pull_request_target' && headCommit() === commit)
      throw new UserError(
        'This checkout is of the target branch, without the change. Use the event pull_request',
      );
    return branch ? { branch, mergeCommit: env.GITHUB_REF?.endsWith('/merge') ? commit : undefined } : null;
  },

  annotation({ level, title, message, file, line }) {
    const place = file ? `,file=${asProperty(file)},line=${line}` : '';
    return `::${level} title=${asProperty(title)}${place}::${asData(message)}`;
  },

  publish({ verdict, code, summary, sarif }) {
    appendFileSync(env.GITHUB_STEP_SUMMARY!, summary);
    appendFileSync(env.GITHUB_OUTPUT!, `verdict=${verdict}\nexit-code=${code}\n`);
    if (!input('sarif-file')) return;
    const file = path.resolve(WORKSPACE, input('sarif-file'));
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, sarif);
  },
};
