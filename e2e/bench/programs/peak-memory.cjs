// Preloaded into a measured process: reports its peak memory in kB on descriptor 3 as it exits.
const { readFileSync, writeSync } = require('node:fs');

process.on('exit', () => {
  // On Linux, maxRSS starts at the size of the process that forked us.
  const peakKb =
    process.platform === 'linux'
      ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
      : process.resourceUsage().maxRSS;
  writeSync(3, String(peakKb));
});
