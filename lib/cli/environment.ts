import { InvalidArgumentError, type Command, type Option } from 'commander';
import { UserError } from '../model/util/user-error';

const PREFIX = 'ASO_READY_';

export const ENVIRONMENT_HELP = `Each flag is also an environment variable: --metrics-port is ${PREFIX}METRICS_PORT. A flag that repeats takes a list with commas.`;

function valueOf(option: Option, text: string): unknown {
  if (option.isBoolean()) {
    if (text !== 'true' && text !== 'false') throw new InvalidArgumentError('Use true or false.');
    return text === 'true' || undefined;
  }
  const parse = (part: string, earlier?: unknown): unknown =>
    option.parseArg ? option.parseArg(part, earlier) : part;
  const whole = parse(text);
  // Only a flag that repeats makes a list.
  if (!Array.isArray(whole)) return whole;
  return text.split(',').reduce<unknown>((earlier, part) => parse(part.trim(), earlier), undefined);
}

/** Commander's own support takes `false` for true, and knows no lists. A flag wins, and an empty variable is unset. */
export function withEnvironment(command: Command): Command {
  return command.hook('preAction', () => {
    for (const option of command.options) {
      const name = `${PREFIX}${option.name().toUpperCase().replaceAll('-', '_')}`;
      const text = process.env[name];
      if (!text || command.getOptionValueSource(option.attributeName()) === 'cli') continue;
      try {
        command.setOptionValueWithSource(option.attributeName(), valueOf(option, text), 'env');
      } catch (error) {
        throw error instanceof InvalidArgumentError
          ? new UserError(`${name} is invalid. ${error.message}`)
          : error;
      }
    }
  });
}
