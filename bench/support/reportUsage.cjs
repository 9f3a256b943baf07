// Loaded into the portal's process. On SIGUSR2 it answers the question in the file that USAGE_FILE names.
const { readFileSync, writeFileSync } = require('node:fs');

const file = String(process.env.USAGE_FILE);

process.on('SIGUSR2', () => {
  if (readFileSync(file, 'utf8') === 'heap') {
    global.gc?.();
    global.gc?.();
  }
  const { user, system } = process.cpuUsage();
  const usage = {
    cpu: (user + system) / 1000,
    heap: process.memoryUsage().heapUsed,
  };
  writeFileSync(file, JSON.stringify(usage));
});
