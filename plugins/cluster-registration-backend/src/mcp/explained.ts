type Example<Input> = { title: string; input: Input };

/** The MCP server drops an action's examples, so its description repeats them. */
export function explained<Input>(
  text: string,
  examples: Example<Input>[],
): { description: string; examples: Example<Input>[] } {
  const lines = examples.map(
    ({ title, input }) => `- ${title}: ${JSON.stringify(input)}`,
  );
  return {
    description: [text, '', 'Examples:', ...lines].join('\n'),
    examples,
  };
}
