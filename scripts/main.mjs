// Every npm script starts here, before anything is installed. This file keeps
// to old syntax, so that an old Node gets as far as the message about it.
//
// Without a command it only checks the machine. The other scripts use `exec`,
// so that signals reach us, and Windows would stop at that word unexplained.
import { hostProblem } from './lib/hostProblem.mjs';

async function main() {
  const problem = hostProblem(process.platform, process.arch, process.version);
  if (problem) {
    console.error(problem);
    return 1;
  }
  const [name, ...args] = process.argv.slice(2);
  if (!name) {
    return 0;
  }
  const command = await import(`./commands/${name}.mjs`);
  return command.default(args);
}

main().then(
  exitCode => {
    process.exitCode = exitCode;
  },
  error => {
    console.error(error.name === 'Problem' ? `\n${error.message}` : error);
    process.exitCode = 1;
  },
);
