// Never answers, ignores the end of stdin, and starts one child in its group and one outside it.
import { spawn } from 'node:child_process';
import { renameSync, writeFileSync } from 'node:fs';

const IDLE = 'setTimeout(() => {}, 120_000)';
const children = [false, true].map((detached) => spawn(process.execPath, ['-e', IDLE], { detached, stdio: 'inherit' }));
writeFileSync('pids.part', JSON.stringify([process.pid, ...children.map(({ pid }) => pid)]));
renameSync('pids.part', 'pids.json');
