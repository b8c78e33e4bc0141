import type { FileHandle } from "node:fs/promises";
import { WEIGHTS_FILE } from "./models";
import type { Element, Graph } from "./onnx";
import type { Safetensors } from "./safetensors";

const ALIGNMENT = 4096;
const ROWS_AT_ONCE = 4096;
// Seven bits: without VNNI, x86 sums two products in 16 bits, which eight-bit weights would overflow.
const LARGEST_WEIGHT = 63;

/** Copies a model's tensors into the weights file, a little at a time, as constants of the graph. */
export class Weights {
  private end = 0;

  constructor(
    private readonly source: Safetensors,
    private readonly target: FileHandle,
    private readonly graph: Graph,
  ) {}

  async floats(name: string, count?: number): Promise<string> {
    const values = await this.source.read(name, 0, count);
    return this.store("float32", count ? [count] : this.source.shapeOf(name), [values]);
  }

  /** A lookup table in bytes, with a scale for each row. */
  async table(name: string): Promise<{ rows: string; scales: string }> {
    const { source } = this;
    const [height = 0, width = 0] = source.shapeOf(name);
    const scales = new Float32Array(height);
    async function* pieces() {
      for (let row = 0; row < height; row += ROWS_AT_ONCE) {
        const piece = quantise(await source.read(name, row * width, ROWS_AT_ONCE * width), width, 127);
        scales.set(piece.scales, row);
        yield piece.bytes;
      }
    }
    const rows = await this.store("int8", [height, width], pieces());
    return { rows, scales: await this.store("float32", [height, 1], [scales]) };
  }

  /** A linear layer's matrix in bytes, with a column and a scale for each output. */
  async matrix(name: string): Promise<[matrix: string, scales: string]> {
    const [outputs = 0, inputs = 0] = this.source.shapeOf(name);
    const { bytes, scales } = quantise(await this.source.read(name), inputs, LARGEST_WEIGHT);
    const transposed = new Int8Array(bytes.length);
    for (let at = 0; at < bytes.length; at += 1) {
      transposed[(at % inputs) * outputs + Math.floor(at / inputs)] = bytes[at] ?? 0;
    }
    return [
      await this.store("int8", [inputs, outputs], [transposed]),
      await this.store("float32", [outputs], [scales]),
    ];
  }

  private async store(
    element: Element,
    dims: number[],
    pieces: Iterable<NodeJS.TypedArray> | AsyncIterable<NodeJS.TypedArray>,
  ): Promise<string> {
    const padding = (ALIGNMENT - (this.end % ALIGNMENT)) % ALIGNMENT;
    await this.append(new Uint8Array(padding));
    const offset = this.end;
    for await (const piece of pieces) await this.append(new Uint8Array(piece.buffer));
    return this.graph.stored(element, dims, { location: WEIGHTS_FILE, offset, length: this.end - offset });
  }

  private async append(bytes: Uint8Array): Promise<void> {
    await this.target.appendFile(bytes);
    this.end += bytes.length;
  }
}

/** Scales each row so that its largest number becomes `largest`, and rounds. */
function quantise(values: Float32Array, width: number, largest: number) {
  const bytes = new Int8Array(values.length);
  const scales = new Float32Array(values.length / width);
  for (let row = 0; row < scales.length; row += 1) {
    const [start, end] = [row * width, (row + 1) * width];
    let peak = 0;
    for (let at = start; at < end; at += 1) peak = Math.max(peak, Math.abs(values[at] ?? 0));
    const scale = peak / largest || 1;
    for (let at = start; at < end; at += 1) bytes[at] = Math.floor((values[at] ?? 0) / scale + 0.5);
    scales[row] = scale;
  }
  return { bytes, scales };
}
