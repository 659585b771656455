import { blankLine } from '../rules/blank-line.ts';
import { byteOrderMark } from '../rules/byte-order-mark.ts';
import { commandNotFound } from '../rules/command-not-found.ts';
import { commandNotRunnable } from '../rules/command-not-runnable.ts';
import { concatenatedMessages } from '../rules/concatenated-messages.ts';
import { contentLengthFraming } from '../rules/content-length-framing.ts';
import { crashed } from '../rules/crashed.ts';
import { cwdNotFound } from '../rules/cwd-not-found.ts';
import { duplicateId } from '../rules/duplicate-id.ts';
import { echoedInput } from '../rules/echoed-input.ts';
import { eraMismatch } from '../rules/era-mismatch.ts';
import { exitedEarly } from '../rules/exited-early.ts';
import { gluedText } from '../rules/glued-text.ts';
import { handshakeRejected } from '../rules/handshake-rejected.ts';
import { hostEnvironment } from '../rules/host-environment.ts';
import { idMismatch } from '../rules/id-mismatch.ts';
import { ignoresEof } from '../rules/ignores-eof.ts';
import { interleavedMessage } from '../rules/interleaved-message.ts';
import { invalidJson } from '../rules/invalid-json.ts';
import { invalidMessage } from '../rules/invalid-message.ts';
import { invalidToolSchema } from '../rules/invalid-tool-schema.ts';
import { invalidUtf8 } from '../rules/invalid-utf8.ts';
import { lifecycleOrder } from '../rules/lifecycle-order.ts';
import { listFailed } from '../rules/list-failed.ts';
import { messageOnStderr } from '../rules/message-on-stderr.ts';
import { missingNewline } from '../rules/missing-newline.ts';
import { multilineMessage } from '../rules/multiline-message.ts';
import { oversizedMessage } from '../rules/oversized-message.ts';
import { probeMishandled } from '../rules/probe-mishandled.ts';
import { recordingGap } from '../rules/recording-gap.ts';
import { schemaViolation } from '../rules/schema-violation.ts';
import { secretInOutput } from '../rules/secret-in-output.ts';
import { slowStart } from '../rules/slow-start.ts';
import { staleBuild } from '../rules/stale-build.ts';
import { stdinClosedEarly } from '../rules/stdin-closed-early.ts';
import { strayJson } from '../rules/stray-json.ts';
import { strayText } from '../rules/stray-text.ts';
import { truncatedMessage } from '../rules/truncated-message.ts';
import { unansweredRequest } from '../rules/unanswered-request.ts';
import { undeclaredCapability } from '../rules/undeclared-capability.ts';
import { unexpectedResponse } from '../rules/unexpected-response.ts';
import { unflushedOutput } from '../rules/unflushed-output.ts';
import { versionMismatch } from '../rules/version-mismatch.ts';
import { waitingForInput } from '../rules/waiting-for-input.ts';
import { wrongTransport } from '../rules/wrong-transport.ts';
import type { Rule } from './rule.ts';

/** A rule sees what those before it concluded, and the first to explain a silence is taken as its cause. */
export const RULES: readonly Rule[] = [
  // Why nothing could start, or answer.
  hostEnvironment,
  commandNotFound,
  cwdNotFound,
  commandNotRunnable,
  contentLengthFraming,
  eraMismatch,
  versionMismatch,
  handshakeRejected,
  probeMishandled,
  waitingForInput,
  wrongTransport,
  crashed,
  truncatedMessage,
  exitedEarly,
  unflushedOutput,
  slowStart,
  // What is on the streams.
  invalidUtf8,
  invalidJson,
  echoedInput,
  byteOrderMark,
  gluedText,
  strayText,
  strayJson,
  blankLine,
  concatenatedMessages,
  multilineMessage,
  interleavedMessage,
  missingNewline,
  messageOnStderr,
  oversizedMessage,
  // What the messages say.
  invalidMessage,
  idMismatch,
  duplicateId,
  unexpectedResponse,
  schemaViolation,
  invalidToolSchema,
  listFailed,
  lifecycleOrder,
  undeclaredCapability,
  // The rest, and what all of it cost.
  stdinClosedEarly,
  ignoresEof,
  staleBuild,
  secretInOutput,
  recordingGap,
  unansweredRequest,
];
