// Loaded into each measured process, so that all are measured the same way.
import { readFileSync, writeSync } from 'node:fs';

/** In kilobytes. On Linux, `maxRSS` starts at the size of the parent, which may hold a large input. */
function peakMemory() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1];
}

process.on('exit', () => writeSync(3, String(peakMemory())));
