/** For a server written in Go: it takes a little more memory, and a fifth less time. */
export const LESS_COLLECTING: NodeJS.ProcessEnv = { GOGC: '400' };
