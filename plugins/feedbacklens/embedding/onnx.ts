import protobuf from "protobufjs";

// The fields of onnx.proto that our graphs use, under the numbers that the format gives them.
const SCHEMA = `syntax = "proto2";
message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
message Opset { optional string domain = 1; optional int64 version = 2; }
message Graph {
  repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
  repeated Value inputs = 11; repeated Value outputs = 12;
}
message Node {
  repeated string inputs = 1; repeated string outputs = 2; optional string op = 4;
  repeated Attribute attributes = 5; optional string domain = 7;
}
message Attribute {
  optional string name = 1; optional float float = 2; optional int64 int = 3;
  repeated int64 ints = 8; optional int32 type = 20;
}
message Tensor {
  repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes bytes = 9;
  repeated Entry external = 13; optional int32 location = 14;
}
message Entry { optional string key = 1; optional string value = 2; }
message Value { optional string name = 1; optional Type type = 2; }
message Type { optional TensorType tensor = 1; }
message TensorType { optional int32 element = 1; }`;

export const ELEMENT = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 } as const;
export type Element = keyof typeof ELEMENT;
/** ONNX Runtime's own operators, each of which fuses several standard ones, are named with this prefix. */
const FUSED = "com.microsoft";
const IN_ANOTHER_FILE = 1;

type Attributes = Record<string, number | number[]>;

/** Writes an ONNX model. Values are known by their names, which each method returns. */
export class Graph {
  private readonly nodes: object[] = [];
  private readonly constants: object[] = [];
  private readonly inputs: object[] = [];

  input(name: string, element: Element): string {
    this.inputs.push(typedValue([name, element]));
    return name;
  }

  /** A constant that lies in a file beside the model, which the runtime maps into memory. */
  stored(element: Element, dims: number[], place: { location: string; offset: number; length: number }) {
    const external = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    return this.constant({ type: ELEMENT[element], dims, external, location: IN_ANOTHER_FILE });
  }

  integers(...values: number[]): string {
    const bytes = new Uint8Array(BigInt64Array.from(values, BigInt).buffer);
    return this.constant({ type: ELEMENT.int64, dims: [values.length], bytes });
  }

  /** An operator with one output. An empty name leaves an optional input out. */
  op(op: string, inputs: string[], attributes: Attributes = {}): string {
    const output = `value${this.nodes.length}`;
    this.node(op, inputs, [output], attributes);
    return output;
  }

  node(op: string, inputs: string[], outputs: string[], attributes: Attributes = {}): void {
    this.nodes.push({
      op: op.replace(`${FUSED}.`, ""),
      domain: op.startsWith(FUSED) ? FUSED : "",
      inputs,
      outputs,
      attributes: Object.entries(attributes).map(([name, value]) => {
        if (Array.isArray(value)) return { name, type: 7, ints: value };
        return Number.isInteger(value) ? { name, type: 2, int: value } : { name, type: 1, float: value };
      }),
    });
  }

  encode(outputs: Record<string, Element>): Uint8Array {
    const { nodes, constants, inputs } = this;
    const graph = {
      name: "graph",
      nodes,
      constants,
      inputs,
      outputs: Object.entries(outputs).map(typedValue),
    };
    const opsets = [
      { domain: "", version: 17 },
      { domain: FUSED, version: 1 },
    ];
    return protobuf.parse(SCHEMA).root.lookupType("Model").encode({ irVersion: 8, graph, opsets }).finish();
  }

  private constant(tensor: object): string {
    const name = `constant${this.constants.length}`;
    this.constants.push({ ...tensor, name });
    return name;
  }
}

function typedValue([name, element]: [string, Element]) {
  return { name, type: { tensor: { element: ELEMENT[element] } } };
}
