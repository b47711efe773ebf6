import { availableParallelism } from 'node:os';
import { env, InferenceSession, Tensor } from 'onnxruntime-node';
import type { Size } from '../../model/geometry.ts';

// Its failures come back as errors, and need not be printed too.
env.logLevel = 'fatal';

export interface Output {
  data: Float32Array;
  dims: readonly number[];
}

interface Tuning {
  /** onnxruntime's names for them, best first. */
  providers?: string[];
  /** Whether its threads spin between layers. That helps a short run, and slows a long one on a busy machine. */
  spins?: boolean;
}

/** A network that takes one image. */
export class Network {
  private constructor(private readonly session: InferenceSession) {}

  static async load(
    model: Uint8Array,
    { providers = ['cpu'], spins = false }: Tuning = {},
  ): Promise<Network> {
    const session = await InferenceSession.create(model, {
      executionProviders: providers,
      intraOpNumThreads: threadCount(),
      logSeverityLevel: 4,
      // After a run they always sleep, or they would take the cores that the decoder needs.
      extra: {
        session: { intra_op: { allow_spinning: spins ? '1' : '0' }, force_spinning_stop: '1' },
      },
    });
    return new Network(session);
  }

  /** Its first output, for three planes of this size. */
  async run(planes: Float32Array, { width, height }: Size): Promise<Output> {
    const [input = '', output = ''] = [this.session.inputNames[0], this.session.outputNames[0]];
    const feeds = { [input]: new Tensor(planes, [1, 3, height, width]) };
    const { data, dims = [] } = (await this.session.run(feeds, [output]))[output] ?? {};
    if (!(data instanceof Float32Array)) throw new Error('its output is not 32-bit floats');
    return { data, dims };
  }

  release(): Promise<void> {
    return this.session.release();
  }
}

/** Where several runs share the cores, one thread each does the same work for less. */
function threadCount(): number {
  const asked = Number(process.env.PLAYPROOF_MODEL_THREADS);
  return Number.isInteger(asked) && asked > 0 ? asked : Math.min(4, availableParallelism());
}
