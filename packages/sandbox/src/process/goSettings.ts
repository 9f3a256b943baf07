/** For a server written in Go. */
export const GO_SETTINGS: NodeJS.ProcessEnv = {
  // It takes a little more memory, and a fifth less time.
  GOGC: '400',
  GOMAXPROCS: process.env.GOMAXPROCS,
};
