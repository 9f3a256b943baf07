// Loaded into a replica. On SIGUSR2 it collects garbage, and writes the size of its heap to HEAP_FILE.
const { writeFileSync } = require('node:fs');

process.on('SIGUSR2', () => {
  global.gc?.();
  writeFileSync(
    String(process.env.HEAP_FILE),
    String(process.memoryUsage().heapUsed),
  );
});
