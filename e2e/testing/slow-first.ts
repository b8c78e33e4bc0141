import { BaseSequencer, type TestSpecification } from "vitest/node";

const SLOWEST = ["/e2e/package.", "/e2e/"];

/** So that no core is left alone with a long file at the end. On a fresh clone, Vitest knows only their sizes. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const weight = ({ moduleId }: TestSpecification) =>
      SLOWEST.filter((part) => moduleId.includes(part)).length;
    return (await super.sort(files)).sort((a, b) => weight(b) - weight(a));
  }
}
