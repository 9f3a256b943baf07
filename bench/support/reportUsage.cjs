// Loaded into the portal's process. On SIGUSR2 it answers the question in the file that USAGE_FILE names.
const { readFileSync, writeFileSync } = require('node:fs');
const { monitorEventLoopDelay } = require('node:perf_hooks');

const file = String(process.env.USAGE_FILE);

const delays = monitorEventLoopDelay();

process.on('SIGUSR2', () => {
  const question = readFileSync(file, 'utf8');
  if (question === 'heap') {
    global.gc?.();
    global.gc?.();
  }
  const { user, system } = process.cpuUsage();
  const usage = {
    cpu: (user + system) / 1000,
    heap: process.memoryUsage().heapUsed,
    stall: Math.max(1, delays.max / 1e6),
  };
  // Its timer costs a little CPU, so it runs only once asked for.
  if (question === 'stall') {
    delays.reset();
    delays.enable();
  }
  writeFileSync(file, JSON.stringify(usage));
});
