export const cardMessages = { title: 'Status' } as const;
