import type { Line } from '../framing/line.ts';
import type { Exchange } from '../protocol/exchange.ts';
import type { Facts } from '../report/rule.ts';
import { withoutEscapes } from '../report/wording.ts';
import { LAUNCH_CAUSES } from './launch-causes.ts';
import { PROGRAM_CAUSES } from './program-causes.ts';

const CAUSES = [...LAUNCH_CAUSES, ...PROGRAM_CAUSES];

const TRACE =
  /^\s+(?:at |File "|from )|^\s*(?:[\^~}]+\s*$|throw |raise |code: |errno: |syscall: )|^(?:Exception Group )?Traceback |^(?:PHP )?Stack trace:|^stack backtrace:|^ +\d+: \S+$|^#\d+ |^goroutine \d|^Node\.js v|^npm (?:warn|notice|(?:error|ERR!) (?:code|errno|A complete log|$))|^note: run with|^exit status|^[\s+-]*$/;
const ROUTINE = /^\W*(?:[\d:.,TZ /-]+\W*|level\W+)?(?:warn(?:ing)?|info|debug)\b/i;
const EXCEPTION =
  /^\s*(?:Uncaught |Caused by: )?[\w.]*(?:Error|Exception)\b[^:]{0,40}:|^Exception in thread |^Unhandled exception|^panic: |panicked at |^(?:PHP )?(?:Fatal|Parse) error: |^\S+:\d+:in .*\(\S*Error\)$| at \S+\.p[lm] line \d+\.$/;
const FAILURE = /\b(?:error|fatal|fail(?:ed|ure)?|cannot|could not|unable)\b|エラー|失敗|错误/i;
/** Python draws this beside the exceptions of a group. */
const GUTTER = /^ +[|+] /;
const ANNOUNCES_MORE = /[:[{：]$|validation errors? for \w+$/;
const MAX_FURTHER_LINES = 10;
const MAX_STALL_LINES = 50;
const SEARCHED_CHARACTERS = 500;

interface Statement {
  line: Line;
  text: string;
}

export interface CrashCause extends Statement {
  fix: string | undefined;
  /** Whether the line reports a failure, and is not just the last one. */
  isFailure: boolean;
}

/** The lines that say something. One that only announces a reason or a list takes in the lines that follow. */
function statementsOf(lines: readonly Line[]): Statement[] {
  const texts = lines.map(({ text }) => withoutEscapes(text.slice(0, SEARCHED_CHARACTERS)).replace(GUTTER, ''));
  return lines.flatMap((line, index) => {
    const text = texts[index] ?? '';
    if (TRACE.test(text)) return [];
    const further = ANNOUNCES_MORE.test(text) ? texts.slice(index + 1, index + 1 + MAX_FURTHER_LINES) : [];
    const end = further.findIndex((next) => TRACE.test(next));
    const parts = [text, ...(end < 0 ? further : further.slice(0, end))].map((part) => part.replace(/^\s+/, ''));
    return { line, text: parts.join(' ').slice(0, SEARCHED_CHARACTERS) };
  });
}

/** The first of the known causes that any of `suspects` names. */
function recognise<T extends { text: string }>(suspects: T[], facts: Facts): (T & { fix: string }) | undefined {
  for (const { pattern, fix } of CAUSES) {
    for (const suspect of suspects) {
      const match = pattern.exec(suspect.text);
      const advice = match && (typeof fix === 'string' ? fix : fix(match.slice(1).find(Boolean) ?? '', facts));
      if (advice) return { ...suspect, fix: advice };
    }
  }
  return undefined;
}

/** The way out of an error that came in a reply, if it is a known one. */
export function fixForError(message: string, facts: Facts): string | undefined {
  return recognise([{ text: message.slice(0, SEARCHED_CHARACTERS) }], facts)?.fix;
}

/** What best explains a failure, among these statements. */
function explain(statements: Statement[], facts: Facts): CrashCause | undefined {
  const exception = statements.findLast(({ text }) => EXCEPTION.test(text));
  const last = statements.at(-1);
  // What comes before an exception is often source code, or a complaint that the server survived.
  const suspects = statements
    .slice(exception ? statements.indexOf(exception) : 0)
    .filter(({ text }) => !ROUTINE.test(text));
  const known = recognise(suspects, facts);
  if (known) return { ...known, isFailure: true };
  const failure = exception ?? suspects.findLast(({ text }) => FAILURE.test(text));
  if (failure) return { ...failure, fix: undefined, isFailure: true };
  const wasFatal = (facts.lifetime.exit?.code ?? 0) > 0;
  return last && { ...last, fix: wasFatal ? recognise([last], facts)?.fix : undefined, isFailure: false };
}

/** Why the process ended: what it wrote during its last exchange, or an exception at any time. */
export function findCrashCause(facts: Facts): CrashCause | undefined {
  const sinceRow = facts.exchanges.lastAnswered?.request.row ?? 0;
  const statements = statementsOf(facts.output.lines());
  return explain(
    statements.filter(({ line, text }) => line.row >= sinceRow || EXCEPTION.test(text)),
    facts,
  );
}

/** What the server said while a request waited. A live report asks again and again, so only the last lines are read. */
export function findStallCause({ sentUs }: Exchange, facts: Facts): CrashCause | undefined {
  const { output, lifetime } = facts;
  const lines = output.lines().filter(({ timeUs }) => timeUs >= sentUs && timeUs <= lifetime.waitedUntilUs);
  return explain(statementsOf(lines.slice(-MAX_STALL_LINES)), facts);
}
