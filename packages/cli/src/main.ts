import { runCli } from './runCli';

for (const stream of [process.stdout, process.stderr]) {
  // A reader such as `head` may leave early. The exit code stands without it.
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') {
      throw error;
    }
  });
}

runCli(process.argv.slice(2), process).then(exitCode => {
  process.exitCode = exitCode;
});
