import { followDefinition } from './followDefinition';

async function firstRead(answerToGet) {
  const controller = new AbortController();
  const get = async path =>
    path.includes('?') ? Response.json({}, { status: 403 }) : answerToGet;
  let read;
  const onRead = each => {
    read = each;
    controller.abort();
  };
  await followDefinition({ xrd: 'a.b' }, get, onRead, controller.signal);
  return read;
}

it('gets an XRD that it may not watch, as under the roles of 0.1.0', async () => {
  const xrd = { metadata: { resourceVersion: '1' }, spec: { group: 'b' } };
  expect(await firstRead(Response.json(xrd))).toMatchObject({
    document: { spec: xrd.spec },
  });
});

it.each([
  [403, 'forbidden'],
  [404, 'not-installed'],
])('tells what %d means there', async (status, reason) => {
  expect(await firstRead(Response.json({}, { status }))).toMatchObject({
    reason,
  });
});
