import { seededRandom } from "../random";

const MOST_FEATURES = 80_000;
const EPOCHS = 4;
const LEARNING_RATE = 0.5;
// Most outputs of most examples are already right. Passing over them makes training several times quicker.
const LEAST_ERROR = 0.01;

/** One logistic regression for each output, over the same hashed features. Plain data, to go between threads. */
export interface LinearModel {
  outputs: number;
  features: Uint32Array;
  /** `outputs` weights for the bias, then for each feature. */
  weights: Float32Array;
}

export interface Example {
  features: Uint32Array;
  /** The outputs that are true of it. */
  truths: number[];
}

/** By AdaGrad, in a seeded order, so the same examples always give the same model. */
export function train(examples: Example[], outputs: number): LinearModel {
  const features = commonFeatures(examples);
  const size = (features.length + 1) * outputs;
  const model = { outputs, features, weights: new Float32Array(new SharedArrayBuffer(size * 4)) };
  const { weights } = model;
  const truthCounts = new Float64Array(outputs);
  for (const { truths } of examples)
    for (const output of truths) truthCounts[output] = (truthCounts[output] ?? 0) + 1;
  weights.set(truthCounts.map((count) => Math.log((count + 0.5) / (examples.length - count + 0.5))));

  const offsetsOf = offsetFinder(model);
  const prepared = examples.map(({ features: own, truths }) => ({ offsets: offsetsOf(own), truths }));
  const squares = new Float32Array(size).fill(0.02);
  const random = seededRandom();
  for (let epoch = 0; epoch < EPOCHS; epoch += 1) {
    const order = prepared.map((example) => ({ example, place: random() })).sort((a, b) => a.place - b.place);
    for (const {
      example: { offsets, truths },
    } of order) {
      const scale = scaleOf(offsets);
      logits(model, offsets).forEach((logit, output) => {
        const error = 1 / (1 + Math.exp(-logit)) - Number(truths.includes(output));
        if (Math.abs(error) < LEAST_ERROR) return;
        const gradient = error * scale;
        for (const offset of offsets) {
          const at = offset + output;
          const square = (squares[at] ?? 0) + gradient * gradient;
          squares[at] = square;
          weights[at] = (weights[at] ?? 0) - (LEARNING_RATE * gradient) / Math.sqrt(square);
        }
      });
    }
  }
  return model;
}

/** Returns a function that gives each output's log-odds. */
export function scorerOf(model: LinearModel): (features: Iterable<number>) => Float32Array {
  const offsetsOf = offsetFinder(model);
  return (features) => logits(model, offsetsOf(features));
}

/** Those in at least two examples, the commonest first. */
function commonFeatures(examples: Example[]): Uint32Array {
  const counts = new Map<number, number>();
  for (const { features } of examples)
    for (const feature of features) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  const common = [...counts].filter(([, count]) => count >= 2).sort((a, b) => b[1] - a[1]);
  return Uint32Array.from(common.slice(0, MOST_FEATURES), ([feature]) => feature);
}

function offsetFinder({ features, outputs }: LinearModel): (own: Iterable<number>) => number[] {
  const known = new Map(Array.from(features, (feature, position) => [feature, (position + 1) * outputs]));
  return (own) => {
    const offsets = [0];
    for (const feature of own) {
      const offset = known.get(feature);
      if (offset !== undefined) offsets.push(offset);
    }
    return offsets;
  };
}

/** Less than full normalisation: one sentence on a theme is enough, however long the rest of the row. */
const scaleOf = (offsets: number[]) => offsets.length ** -0.25;

function logits({ weights, outputs }: LinearModel, offsets: number[]): Float32Array {
  const sums = new Float32Array(outputs);
  const scale = scaleOf(offsets);
  for (const offset of offsets) {
    const factor = offset === 0 ? 1 : scale;
    for (let output = 0; output < outputs; output += 1) {
      sums[output] = (sums[output] ?? 0) + factor * (weights[offset + output] ?? 0);
    }
  }
  return sums;
}
