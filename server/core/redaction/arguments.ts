import { isCredential } from './named-values.ts';
import type { Find } from './options.ts';
import { isDistinctive, isOpaque, type Secrecy, secrecyOf } from './secret-names.ts';

const FLAG = /^--?[\w.-]+$/;
const ASSIGNMENT = /^(?:--env=)?([\w.-]+)=/;
/** As `docker run -e` and `env` take them. */
const VARIABLE = /^[A-Z][A-Z\d_]*$/;
/** These mean a port or a switch as often as a secret. */
const TERSE_FLAG = /^-[kpt]$/;

function secrecyAfter(flag: string, argument: string): Secrecy | undefined {
  return TERSE_FLAG.test(flag) && !/[/:]/.test(argument) ? 'weak' : secrecyOf(flag);
}

/** The private part of a command's argument. Its bounds are exact, so the value runs to the end, spaces included. */
export function findInArgument(argument: string, previous: unknown): Find[] {
  const from = (start: number, kind: Find['kind'] = 'credential') => [{ start, end: argument.length, kind }];
  const holds = (start: number, secrecy: Secrecy | undefined) =>
    secrecy && isCredential(argument.slice(start), secrecy);
  const flag = typeof previous === 'string' && FLAG.test(previous) && !argument.startsWith('--') ? previous : '';
  const [{ length: valueStart } = '', name = ''] = ASSIGNMENT.exec(argument) ?? [];
  const passwordStart = /^(?:-u|--user)$/.test(flag) ? /^[^:]+:(?=\D)/.exec(argument)?.[0].length : undefined;

  if (holds(0, secrecyAfter(flag, argument))) return from(0);
  if (holds(valueStart, secrecyOf(name))) return from(valueStart);
  if (VARIABLE.test(name) && isDistinctive(argument.slice(valueStart)) && holds(valueStart, 'strong'))
    return from(valueStart, 'environment');
  if (passwordStart && holds(passwordStart, 'strong')) return from(passwordStart);
  return isOpaque(argument.slice(valueStart)) ? from(valueStart) : [];
}
