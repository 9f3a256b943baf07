import { metrics } from '@opentelemetry/api';
import {
  AggregationTemporality,
  MeterProvider,
  MetricReader,
} from '@opentelemetry/sdk-metrics';
import { mapKeys } from 'lodash';

class Reader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

const short = name => name.replace(/^cluster_registration\./, '');

/** OpenTelemetry's SDK, as a backend would start it. Call it before anything asks for a meter. */
export function startMetrics() {
  const reader = new Reader({
    aggregationTemporalitySelector: () => AggregationTemporality.DELTA,
  });
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  afterAll(() => metrics.disable());
  return {
    /** The points since the last call, by metric. Names come without our prefix. */
    async collect() {
      const { resourceMetrics, errors } = await reader.collect();
      expect(errors).toEqual([]);
      return Object.fromEntries(
        resourceMetrics.scopeMetrics
          .flatMap(scope => scope.metrics)
          .map(({ descriptor, dataPoints }) => [
            short(descriptor.name),
            dataPoints.map(({ attributes, value }) => ({
              ...mapKeys(attributes, (_, name) => short(name)),
              value,
            })),
          ]),
      );
    },
  };
}
