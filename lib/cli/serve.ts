import { Command, Option } from 'commander';
import { isLoopback } from '../model/util/loopback';
import { UserError } from '../model/util/user-error';
import type { DashboardSettings } from '../server/dashboard';
import { createLog, LOG_FORMATS } from '../server/log';
import { readSources } from '../sources';
import { authSettingsOf, withAuthOptions, type AuthOptions } from './auth-options';
import { publicUrlOf } from './auth-values';
import { ENVIRONMENT_HELP, withEnvironment } from './environment';
import { readWithReleases, withFetchOptions, type FetchOptions } from './fetch';
import { wholeNumber } from './flags';
import type { Io } from './io';
import { withReleaseOptions, type ReleaseOptions } from './release-options';
import { openChosen, withSourceOptions, type SourceOptions } from './source-options';
import { teamLabelOption } from './team-options';
import { readWaivers, WAIVERS_FILE } from './waiver-options';

const parsePort = wholeNumber(0, 65_535);

const HELP = `
${ENVIRONMENT_HELP}

Examples:
  aso-ready serve                        the current kube context
  aso-ready serve --all-contexts         a fleet
  aso-ready serve .                      a repository, as its files are saved
  aso-ready serve --demo                 an invented cluster`;

interface ServeOptions extends SourceOptions, ReleaseOptions, FetchOptions, AuthOptions {
  port: number;
  host: string;
  metricsPort?: number;
  maxStreams: number;
  logFormat: (typeof LOG_FORMATS)[number];
}

async function settingsOf(options: ServeOptions): Promise<DashboardSettings> {
  const { host, port, metricsPort, maxStreams, auth } = options;
  const publicUrl = options.publicUrl === undefined ? null : publicUrlOf(options.publicUrl);
  const exposure = [host, ...(publicUrl ? [new URL(publicUrl).hostname] : [])].find(
    (name) => !isLoopback(name),
  );
  if (auth === undefined && exposure !== undefined)
    throw new UserError(
      `Others could reach the dashboard at ${JSON.stringify(exposure)}, so choose who may: --auth oidc, --auth proxy, or --auth none for everyone`,
    );
  const signIn = (await authSettingsOf(options)) ?? (auth ? 'none' : null);
  return { host, port, metricsPort, maxStreams, publicUrl, auth: signIn };
}

async function serve(paths: string[], options: ServeOptions, io: Io): Promise<void> {
  const settings = await settingsOf(options);
  if (paths.includes('-'))
    throw new UserError('serve cannot read standard input again and again; save it to a file');
  const log = createLog(options.logFormat, io.err);
  const logged: Io = { ...io, isTerminal: false, err: (line) => log('progress', { message: line.trim() }) };
  const { sources, upgradeOptions, operators } = await readWithReleases(
    options,
    io.isTerminal && options.logFormat === 'text' ? io : logged,
    async (known, input, upgrade) => {
      const opened = await openChosen(paths, options, input, known, upgrade);
      // A cluster is not waited for: it has the installed release's schemas itself.
      const fixed = options.fetch ? opened.filter(({ isFixed }) => isFixed) : [];
      return { sources: opened, inventories: await readSources(fixed) };
    },
    { say: (message) => log('fetch', { message }), goesOn: true },
  );

  const { runService } = await import('../server/service');
  // They are edited beside the files.
  const waiversFile =
    paths.length > 0
      ? { file: options.waivers ?? WAIVERS_FILE, read: () => readWaivers(options.waivers) }
      : undefined;
  const url = await runService({ sources, options: upgradeOptions, operators, waiversFile, settings, log });
  if (options.logFormat === 'text') io.out(`aso-ready is at ${url}\n`);
}

export function serveCommand(io: Io): Command {
  const command = withSourceOptions(withFetchOptions(withReleaseOptions(new Command('serve'))))
    .description('serve the dashboard')
    .argument('[path...]', 'manifest files and folders (default: the cluster)')
    .option('--port <number>', 'the port; 0 takes a free one', parsePort, 3000)
    .option('--host <address>', 'the address to listen on; any but loopback needs --auth', '127.0.0.1')
    .option('--metrics-port <number>', 'serve /metrics on this port, without sign-in', parsePort)
    .option(
      '--max-streams <number>',
      'how many pages may follow changes at once',
      wholeNumber(1, 100_000),
      500,
    )
    .addOption(teamLabelOption())
    .addOption(
      new Option('--log-format <format>', 'of the log, on standard error')
        .choices(LOG_FORMATS)
        .default('text'),
    )
    .addHelpText('after', HELP);
  return withEnvironment(withAuthOptions(command)).action((paths: string[], options: ServeOptions) =>
    serve(paths, options, io),
  );
}
