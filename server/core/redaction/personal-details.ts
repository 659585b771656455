import type { Find } from './options.ts';
import { matchesOf, tailOf } from './span.ts';

const LONGEST_LOCAL_PART = 64;
/** A domain never starts like a version, which keeps `dotenv@17.2.1-rc.one` out. */
const AT_DOMAIN =
  /@(?!\d+\.\d)(?:[\w\u00c0-\u1fff-]{1,63}\.){1,8}(?!(?:png|jpe?g|svg|[cm]?js|ts|json|tgz)\b)[A-Za-z]{2,24}(?![A-Za-z])/g;
const LOCAL_PART = /(?<!\\(?=[nrt]))[\w\u00c0-\u1fff][\w\u00c0-\u1fff.%+'-]*$/;

// oxlint-disable-next-line no-control-regex -- a colour code ends a name
const NAME = /[^\s\\/"`:;,<>|*?()[\]{}\u001b、。]{1,64}/.source;
/** A name has spaces only when the path goes on after it, or ends with a quote. */
const HOMES = [
  new RegExp(`(?:/Users|/home)/(${NAME}(?:[ \u3000]${NAME}(?=[/"']))?)`, 'g'),
  new RegExp(
    `(?:\\\\|(?:\\b[a-z]:|/[a-z])/)(?:users|home|documents and settings)[\\\\/]{1,8}(${NAME}(?:(?:[ \u3000]${NAME}){1,3}(?=[\\\\/])| ${NAME}(?=["']))?)`,
    'gi',
  ),
];
const WEB_SITE = /https?:\/\/[\w-]+(?:\.[a-z][\w-]*)+$/;
const NOT_A_NAME = /^(?:REDACTED-|Shared$|Public$|Default$|linuxbrew$|.*\.html?$|\.+$|[$%])/;

export function findEmails(text: string): Find[] {
  return matchesOf(AT_DOMAIN, text).flatMap(({ index, 0: domain }) => {
    const local = LOCAL_PART.exec(text.slice(Math.max(0, index - LONGEST_LOCAL_PART), index))?.[0];
    if (local === undefined || local === 'git' || local.startsWith('REDACTED-')) return [];
    return { start: index - local.length, end: index + domain.length, kind: 'email' };
  });
}

export function findUserNames(text: string): Find[] {
  return HOMES.flatMap((pattern) => matchesOf(pattern, text))
    .filter(
      ({ index, 1: name = '' }) => !NOT_A_NAME.test(name) && !WEB_SITE.test(text.slice(Math.max(0, index - 80), index)),
    )
    .map((match) => {
      const { start } = tailOf(match);
      return { start, end: start + (match[1] ?? '').replace(/['.]+$/, '').length, kind: 'user' };
    });
}
