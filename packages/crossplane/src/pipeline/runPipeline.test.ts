import { environmentConfig, registration } from '../__testUtils__/registration';
import { autoReadyStep, environmentStep, kclStep } from '../generate/steps';
import { KclRuntime } from './KclRuntime';
import { runPipeline } from './runPipeline';

const runtime = new KclRuntime();
afterAll(() => runtime.close());

const run = (pipeline, request = {}) =>
  runPipeline({
    runtime,
    composition: { spec: { pipeline } },
    xr: registration({ environmentConfig: 'default' }),
    ...request,
  });
const emit = (...items) =>
  kclStep('emit', [`_p = option("params")\nitems = [${items.join(', ')}]`]);
const thing = (name, annotations = '{}') =>
  `{apiVersion = "v1", kind = "Thing", metadata = {name = "${name}", annotations = ${annotations}}}`;
const status = value =>
  `{apiVersion = _p.oxr.apiVersion, kind = _p.oxr.kind, status = ${value}}`;
const environment = environmentStep(
  'cluster.stuttgart-things.com/environment',
  'spec.environmentConfig',
);

it('merges the selected environments by name, replacing lists', async () => {
  const result = await run(
    [
      environment,
      emit(status('_p.ctx["apiextensions.crossplane.io/environment"].x')),
    ],
    {
      environmentConfigs: [
        environmentConfig({ x: { list: [3], both: 'b' } }, 'b'),
        environmentConfig({ x: { list: [1, 2], both: 'a', only: 'a' } }, 'a'),
        environmentConfig({ x: { other: true } }, 'c', 'lab'),
      ],
    },
  );
  expect(result.status).toEqual({ list: [3], both: 'b', only: 'a' });
});

it("hands one step's resources and status to the next", async () => {
  const result = await run([
    emit(thing('a'), status('{one = 1}')),
    emit(
      status('{two = _p.dxr.status.one + 1, saw = _p.dcds.a.Resource.kind}'),
    ),
  ]);
  expect(result.status).toEqual({ one: 1, two: 2, saw: 'Thing' });
  expect(Object.keys(result.resources)).toEqual(['a']);
});

it('takes readiness from the annotation, else from the observed resource', async () => {
  const ready = { status: { conditions: [{ type: 'Ready', status: 'True' }] } };
  const result = await run(
    [
      emit(
        thing('seen'),
        thing('unseen'),
        thing('overruled', '{"krm.kcl.dev/ready" = "False"}'),
      ),
      autoReadyStep,
    ],
    { observed: { seen: ready, overruled: ready } },
  );
  expect(result).toMatchObject({
    ready: false,
    resources: {
      seen: { ready: true },
      unseen: { ready: false },
      overruled: { ready: false },
    },
  });
  expect(result.resources.overruled.resource.metadata).toEqual({
    name: 'overruled',
  });
});

it.each([
  [
    'a failed assertion',
    [kclStep('check', ['assert False, "no luck"'])],
    /step "check" returned a fatal result: .*no luck/s,
  ],
  [
    'a syntax error',
    [kclStep('parse', ['items = ['])],
    /step "parse" returned a fatal result/,
  ],
  [
    'two resources of one name',
    [emit(thing('a'), thing('a'))],
    /multiple composed resources/,
  ],
  [
    'an unknown function',
    [{ step: 'x', functionRef: { name: 'other' } }],
    /other, which cannot be run locally/,
  ],
  [
    'a missing selector field',
    [environmentStep('a', 'spec.absent')],
    /cannot get value from field path/,
  ],
])('fails on %s, and the runtime goes on', async (_, pipeline, message) => {
  await expect(run(pipeline)).rejects.toThrow(message);
  expect(await runtime.run('a = 1', {})).toEqual({ a: 1 });
});

it('answers concurrent programs in order, past what they print', async () => {
  const numbers = [1, 2, 3, 4];
  const source = 'print("noise")\nvalue = option("params").value';
  const answers = await Promise.all(
    numbers.map(value => runtime.run(source, { value })),
  );
  expect(answers.map(({ value }) => value)).toEqual(numbers);
});

it('says so when there is no python', async () => {
  const path = jest.replaceProperty(process, 'env', { PATH: '/nonexistent' });
  await expect(new KclRuntime().run('a = 1', {})).rejects.toThrow(
    /python could not be started/,
  );
  path.restore();
});
