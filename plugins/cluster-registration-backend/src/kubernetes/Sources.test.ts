import { Sources } from './Sources';

it('makes a read once for one request, and again for the next', async () => {
  const send = jest.fn(async (path: string) => Response.json(path));
  const sources = new Sources(new Map([['clusterbook', send]]));
  const read = (view: Sources, path: string) =>
    view.read({ source: 'clusterbook', path });

  const view = sources.memoized();
  expect(
    await Promise.all(['/a', '/b', '/a'].map(path => read(view, path))),
  ).toMatchObject([{ body: '/a' }, { body: '/b' }, { body: '/a' }]);
  expect(send).toHaveBeenCalledTimes(2);

  await read(sources.memoized(), '/a');
  expect(send).toHaveBeenCalledTimes(3);
});
