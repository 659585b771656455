#!/usr/bin/env node
import { runTap } from '../tap/tap.ts';

// A host starts the tap in place of its server, so the tap is in this file and every other command is loaded later.
// Those import this file's modules in turn, which a top-level `await` would keep waiting for ever.
if (process.argv[2] === 'tap') void runTap(process.argv.slice(3));
else void import('./program.ts').then(({ runProgram }) => runProgram(process.argv));
