import { LISTS } from '../../core/protocol/methods.ts';
import type { JsonObject } from '../../core/text/json.ts';
import type { FollowedCapture } from '../../store/followed-capture.ts';
import type { ReportOptions } from '../options/report.ts';
import { formatJson } from './json-text.ts';
import { formatReport } from './report-text.ts';

/** What a command adds to the report, in each of its forms. */
export interface ReportExtra {
  json?: JsonObject;
  text?: string;
}

function reportJson({ analysis, file }: FollowedCapture): JsonObject {
  const { session, lifetime, latencies } = analysis;
  const { era, revision, server, client, lists } = session;
  return {
    ...analysis.report(),
    capture: file,
    session: {
      era,
      revision,
      server,
      client,
      ...Object.fromEntries(LISTS.map(({ key }) => [key, lists[key]?.length])),
    },
    requests: latencies.all(),
    exit: lifetime.exit && { code: lifetime.exit.code, signal: lifetime.exit.signal },
    experiments: lifetime.events('experiment').map(({ trial, outcome, afterMs }) => ({ trial, outcome, afterMs })),
  };
}

/** Prints the diagnosis on stdout, and sets the exit status by it. */
export function printReport(followed: FollowedCapture, { json, strict }: ReportOptions, extra: ReportExtra = {}): void {
  const text = json ? formatJson({ ...reportJson(followed), ...extra.json }) : formatReport(followed, extra.text);
  process.stdout.write(`${text}\n`);
  const { findings } = followed.analysis.report();
  const hasFailed = findings.some(({ severity }) => severity === 'error' || (strict && severity === 'warning'));
  process.exitCode = hasFailed ? 1 : 0;
}
