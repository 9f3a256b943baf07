import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen, type Listening } from '../__testUtils__/listen';
import { HostConnection } from './HostConnection';

jest.mock('node:timers/promises', () => ({ setTimeout: jest.fn() }));

const NOW = Date.parse('2030-01-01T00:00:00Z');
const inSeconds = seconds => String(NOW / 1000 + seconds);

describe('HostConnection', () => {
  let server: Listening;
  let replies;
  let received;
  let connection: HostConnection;
  const call = (method = 'GET') =>
    connection.json({ method, url: `${server.url}/x` });

  beforeAll(async () => {
    server = await listen((request, response) => {
      received.push(request.headers);
      const [status, headers, body = '{}'] = replies.shift() ?? [200];
      response.writeHead(status, headers).end(body);
    });
  });
  afterAll(() => server.close());
  beforeEach(() => {
    received = [];
    jest.mocked(sleep).mockClear();
    jest.spyOn(Date, 'now').mockReturnValue(NOW);
    connection = new HostConnection({
      repository: 'https://git.example.org/a/b',
      integration: 'github',
      authorization: async () => 'Bearer s3cret',
    });
  });
  afterEach(() => jest.restoreAllMocks());

  it.each([
    [429, { 'retry-after': '3' }],
    [429, { 'retry-after': 'Tue, 01 Jan 2030 00:00:03 GMT' }],
    [403, { 'retry-after': '3' }],
    [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inSeconds(3) }],
    [429, { 'ratelimit-remaining': '0', 'ratelimit-reset': inSeconds(3) }],
  ])(
    'waits out a short limit, and sends the refused write again: %s %j',
    async (status, headers) => {
      replies = [[status, headers], [201]];
      expect((await call('POST')).status).toBe(201);
      expect(jest.mocked(sleep).mock.calls).toEqual([[3000]]);
    },
  );

  it.each([
    [
      [
        403,
        { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inSeconds(1800) },
      ],
      '00:30:00',
    ],
    [
      [
        403,
        { 'x-ratelimit-remaining': '9', 'x-ratelimit-reset': inSeconds(1800) },
        '{"message":"A secondary rate limit"}',
      ],
      '00:01:00',
    ],
    [[429, { 'retry-after': 'soon' }, 'Retry later'], '00:01:00'],
  ])(
    'says until when a long limit lasts, and makes no call before then: %j',
    async (reply, time) => {
      replies = [reply];
      await expect(call()).rejects.toThrow(
        `a/b is limiting our calls until 2030-01-01T${time}`,
      );
      await expect(call()).rejects.toThrow('is limiting our calls');
      expect(received).toHaveLength(1);

      jest.mocked(Date.now).mockReturnValue(NOW + 1_800_000);
      expect((await call()).status).toBe(200);
    },
  );

  it('goes on with other calls while archives are limited', async () => {
    const download = () =>
      buffer(connection.download({ method: 'GET', url: `${server.url}/x` }));
    replies = [[429, { 'retry-after': '60' }]];
    await expect(download()).rejects.toThrow('is limiting our calls');
    expect((await call()).status).toBe(200);
    await expect(download()).rejects.toThrow('is limiting our calls');
    expect(received).toHaveLength(2);
  });

  it('gives up on a limit that keeps coming back', async () => {
    replies = Array(9).fill([429, { 'retry-after': '0' }]);
    await expect(call()).rejects.toThrow('is limiting our calls');
    expect(received).toHaveLength(3);
  });

  it('does not let a redirect turn a write into a read', async () => {
    replies = [[301, { location: '/moved' }]];
    await expect(call('POST')).rejects.toThrow('If the repository has moved');
  });

  it('does not carry the token to another origin', async () => {
    const other = await listen((request, response) =>
      response.end(JSON.stringify(request.headers)),
    );
    replies = [[302, { location: other.url }]];
    const { data } = await call().finally(other.close);
    expect(received[0].authorization).toBe('Bearer s3cret');
    expect(data).toMatchObject({ host: new URL(other.url).host });
    expect(data).not.toHaveProperty('authorization');
  });

  it('hides a token that the host repeats, even where the message is cut', async () => {
    replies = [
      [401, {}, JSON.stringify({ message: `${'x'.repeat(396)}s3cret` })],
    ];
    const error = await call().catch(thrown => thrown);
    expect(error.message).toContain('x***');
    expect(error.message + error.detail).not.toContain('s3c');
  });

  it('stops reading a reply that is too large', async () => {
    replies = [[200, {}, Buffer.alloc(49 * 1024 * 1024)]];
    await expect(call()).rejects.toThrow('too large');
  });
});
