import { mkdtempSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { input, withoutMarkers, type Service } from './service';

const { env } = process;

const asData = (text: string): string =>
  withoutMarkers(text)
    .replaceAll('%', '%AZP25')
    .replace(/[\r\n]/g, encodeURIComponent);
const asProperty = (text: string): string => asData(text).replace(/[;\]]/g, encodeURIComponent);

export const azure: Service = {
  enter() {
    const branch = env.SYSTEM_PULLREQUEST_TARGETBRANCH;
    const isMerge = env.BUILD_SOURCEBRANCH?.endsWith('/merge');
    return branch ? { branch, mergeCommit: isMerge ? env.BUILD_SOURCEVERSION : undefined } : null;
  },

  annotation({ level, title, message, file, line }) {
    const place = file ? `sourcepath=${asProperty(file)};linenumber=${line};` : '';
    return `##vso[task.logissue type=${level};${place}code=${asProperty(title)};]${asData(message)}`;
  },

  publish({ summary, sarif }) {
    const folder = mkdtempSync(path.join(env.AGENT_TEMPDIRECTORY!, 'aso-ready-'));
    function upload(command: string, name: string, text: string): void {
      writeFileSync(path.join(folder, name), text);
      console.log(`##vso[${command}]${asData(path.join(folder, name))}`);
    }
    upload('task.uploadsummary', 'aso-ready.md', summary);
    if (input('sarif').toLowerCase() === 'true')
      upload('artifact.upload artifactname=CodeAnalysisLogs;', 'aso-ready.sarif', sarif);
  },
};
