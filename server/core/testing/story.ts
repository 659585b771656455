import { Capture } from '../capture/capture.ts';
import { toChunk } from '../capture/chunk.ts';
import { encodeRecord } from '../capture/format.ts';
import { headerSchema } from '../capture/header.ts';
import { META, MODERN_REVISION } from '../protocol/methods.ts';
import { toBytes } from '../text/wire-text.ts';

export const request = (id, method, params?) => ({ jsonrpc: '2.0', id, method, params });
export const notification = (method, params?) => ({ jsonrpc: '2.0', method, params });
export const result = (id, value = {}) => ({ jsonrpc: '2.0', id, result: value });
export const failure = (id, code, message = 'No', data?) => ({ jsonrpc: '2.0', id, error: { code, message, data } });
export const json = (value) => JSON.stringify(value);
export const line = (value) => `${json(value)}\n`;

const identity = { name: 'weather', version: '1.0.0' };
export const MODERN_META = { _meta: { [META.version]: MODERN_REVISION, [META.clientCapabilities]: {} } };
export const CACHEABLE = { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };

export const initialize = (id = 0, fields = {}) =>
  request(id, 'initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: identity, ...fields });
export const welcome = (fields = {}, id = 0) =>
  result(id, { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo: identity, ...fields });
export const discover = (id = 'probe') => request(id, 'server/discover', MODERN_META);
export const answer = (text = '晴れ', id = 1) => result(id, { content: [{ type: 'text', text }] });

/** Builds a capture step by step. A step takes a millisecond, and is wire text, or a message to put on a line. */
export class Story {
  readonly records = [];
  readonly header;
  #nowUs = 0;

  constructor(header = {}) {
    const launch = { command: 'node', args: ['server.js'], cwd: '/app', timeoutMs: 10_000 };
    this.header = headerSchema.parse({ format: 'stdioscope', version: 1, ...launch, ...header });
  }

  stdin(...writes) {
    return this.write('stdin', ...writes);
  }

  stdout(...writes) {
    return this.write('stdout', ...writes);
  }

  stderr(...writes) {
    return this.write('stderr', ...writes);
  }

  write(stream, ...writes) {
    for (const data of writes)
      this.records.push(toChunk((this.#nowUs += 1000), stream, typeof data === 'string' ? data : line(data)));
    return this;
  }

  event(event, fields = {}) {
    this.records.push({ t: (this.#nowUs += 1000), event, ...fields });
    return this;
  }

  wait(milliseconds) {
    this.#nowUs += milliseconds * 1000;
    return this.event('tick');
  }

  timeOut() {
    return this.wait(this.header.timeoutMs);
  }

  closeStdin() {
    return this.event('end', { of: 'stdin' });
  }

  exit(code = 0, signal = null) {
    return this.event('exit', { code, signal });
  }

  /** A clean shutdown. */
  finish() {
    return this.closeStdin().exit();
  }

  experiment(trial, outcome, afterMs = 100) {
    return this.event('experiment', { trial, outcome, afterMs });
  }

  bytes() {
    return toBytes([this.header, ...this.records].map(encodeRecord).join(''));
  }

  capture() {
    return Capture.of(this.bytes());
  }

  report() {
    return this.capture().analysis.report();
  }
}

export const story = (header?) => new Story(header);

/** `initialize` has been sent. */
export const greeted = (header?) => story(header).stdin(initialize());

/** A legacy session is open. */
export const opened = (fields?, header?) =>
  greeted(header).stdout(welcome(fields)).stdin(notification('notifications/initialized'));

/** The call with id 1 is waiting for its reply. */
export const calling = (header?) => opened({}, header).stdin(request(1, 'tools/call', { name: 'forecast' }));

/** `tools/list`, with id 1, is waiting for its reply. */
export const listing = () => opened().stdin(request(1, 'tools/list'));

export const openedModern = () =>
  story()
    .stdin(discover())
    .stdout(result('probe', { ...CACHEABLE, supportedVersions: [MODERN_REVISION], capabilities: { tools: {} } }));

/** A message as LSP frames it. */
export const withHeader = (value, length = toBytes(json(value)).length) =>
  `Content-Length: ${length}\r\n\r\n${json(value)}`;
