// Loaded with `--require` into every Node process and worker of a traced run. It notes each write to stdout, with its
// call stack, in a file beside itself. The records are described in ../trace.ts.
'use strict';

const childProcess = require('node:child_process');
const fs = require('node:fs');
const { findSourceMap, syncBuiltinESMExports } = require('node:module');
const path = require('node:path');
const { threadId } = require('node:worker_threads');

const STDOUT = 1;
const MAX_FRAMES = 100;
const MAX_TRACE_BYTES = 32e6;

const { appendFileSync, writeFileSync } = fs;
const thread = `${process.pid}-${threadId}`;
/** @type {Map<string, string | undefined>} */
const savedMaps = new Map();
const hookedStreams = new WeakSet();
let traceBytes = 0;
let isInsideHook = false;

/** @param {() => object | undefined} describe */
function record(describe) {
  if (traceBytes > MAX_TRACE_BYTES) return;
  try {
    const description = describe();
    if (description === undefined) return;
    const line = `${JSON.stringify({ ...description, atMs: performance.timeOrigin + performance.now() })}\n`;
    traceBytes += line.length;
    appendFileSync(path.join(__dirname, `${thread}.jsonl`), line);
  } catch {
    // The server must behave as it does untraced, whatever goes wrong here.
  }
}

/**
 * A loader such as tsx compiles in memory, so only this process has the map.
 * @param {string} file
 */
function saveSourceMap(file) {
  if (!savedMaps.has(file)) {
    const payload = findSourceMap(file)?.payload;
    const saved = payload && path.join(__dirname, `${thread}-${savedMaps.size}.map`);
    if (saved) writeFileSync(saved, JSON.stringify(payload));
    savedMaps.set(file, saved);
  }
  return savedMaps.get(file);
}

function callStack() {
  // oxlint-disable-next-line typescript/unbound-method -- it is only put back
  const { prepareStackTrace, stackTraceLimit } = Error;
  /** @type {{ stack?: NodeJS.CallSite[] }} */
  const holder = {};
  Object.assign(Error, { prepareStackTrace: keepCallSites, stackTraceLimit: MAX_FRAMES });
  Error.captureStackTrace(holder);
  const sites = holder.stack ?? [];
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });

  return sites.flatMap((site) => {
    const file = site.getFileName();
    if (!file || file === __filename) return [];
    return { file, line: site.getLineNumber(), column: site.getColumnNumber(), map: saveSourceMap(file) };
  });
}

/** @type {(error: Error, sites: NodeJS.CallSite[]) => unknown} */
const keepCallSites = (_, sites) => sites;

/**
 * Records the calls of a method. One hooked method often calls another, and only the outermost is recorded.
 * @param {object} owner
 * @param {string} name
 * @param {(args: unknown[]) => object | undefined} describe
 */
function hook(owner, name, describe) {
  /** @type {unknown} */
  const method = Reflect.get(owner, name);
  if (typeof method !== 'function') return;
  /** @type {(target: Function, self: unknown, args: unknown[]) => unknown} */
  const apply = (target, self, args) => {
    if (isInsideHook) return Reflect.apply(target, self, args);
    isInsideHook = true;
    try {
      record(() => describe(args));
      return Reflect.apply(target, self, args);
    } finally {
      isInsideHook = false;
    }
  };
  // A proxy keeps the method's own properties, which `util.promisify` reads.
  Reflect.set(owner, name, new Proxy(method, { apply }));
}

/**
 * @param {unknown} data
 * @param {unknown[]} options
 * @returns {Buffer}
 */
function bytesOf(data, options = []) {
  if (Array.isArray(data)) return Buffer.concat(data.map((part) => bytesOf(part)));
  if (!ArrayBuffer.isView(data)) return Buffer.from(typeof data === 'string' ? data : '', options.find(isEncoding));
  const [first, second] = options;
  const { offset, length } = { offset: first, length: second, ...(typeof first === 'object' && first) };
  const rest = Buffer.from(data.buffer, data.byteOffset, data.byteLength).subarray(Number(offset) || 0);
  return typeof length === 'number' ? rest.subarray(0, length) : rest;
}

/** @type {(option: unknown) => option is BufferEncoding} */
const isEncoding = (option) => typeof option === 'string' && Buffer.isEncoding(option);

/** @param {unknown[]} args */
function describeWrite([data, ...options]) {
  return { kind: 'write', base64: bytesOf(data, options).toString('base64'), stack: callStack() };
}

/** @param {unknown[]} args */
function describeSpawn([command, ...rest]) {
  const options = rest.find((option) => option instanceof Object && 'stdio' in option);
  const stdio = options && /** @type {{ stdio: unknown }} */ (options).stdio;
  /** @type {unknown} */
  const target = Array.isArray(stdio) ? stdio[STDOUT] : stdio;
  const isShared = target === 'inherit' || target === STDOUT || (target instanceof Object && hookedStreams.has(target));
  return isShared ? { kind: 'spawn', command: String(command), stack: callStack() } : undefined;
}

/** Node creates the stream on first use, and that changes the descriptor's mode, so it is not created any sooner. */
function hookStdoutStream() {
  const descriptor = Object.getOwnPropertyDescriptor(process, 'stdout');
  const get = () => {
    /** @type {unknown} */
    const stream = descriptor?.get?.call(process);
    if (stream instanceof Object && !hookedStreams.has(stream)) {
      hookedStreams.add(stream);
      for (const name of ['write', 'end']) hook(stream, name, describeWrite);
    }
    return stream;
  };
  if (descriptor?.get) Object.defineProperty(process, 'stdout', { ...descriptor, get });
}

const entry = threadId === 0 ? process.argv[1] : undefined;
// Without `bigint`, a stat of a pipe lingers in an array that `realpathSync` reads, and it stops following links.
record(() => ({ kind: 'start', entry, output: String(fs.fstatSync(STDOUT, { bigint: true }).ino) }));
process.setSourceMapsEnabled?.(true);
hookStdoutStream();
for (const name of ['write', 'writeSync', 'writev', 'writevSync', 'writeFile', 'writeFileSync']) {
  hook(fs, name, ([descriptor, ...args]) => (descriptor === STDOUT ? describeWrite(args) : undefined));
}
for (const name of ['spawn', 'spawnSync', 'execSync', 'execFileSync', 'fork']) hook(childProcess, name, describeSpawn);
syncBuiltinESMExports();
