import { BaseSequencer, type TestSpecification } from "vitest/node";

const SLOWEST = ["/e2e/package.", "/e2e/"];
/** Starting a program costs more the larger the process, and the other files leave theirs large. */
const STARTS_PROGRAMS = /\/server\/(agents|workbench\/delivery)\//;

/** So that no core is left alone with a long file at the end. On a fresh clone, Vitest knows only their sizes. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const weight = ({ moduleId, project }: TestSpecification) =>
      3 * SLOWEST.filter((part) => moduleId.includes(part)).length +
      (project.config.isolate ? 2 : Number(STARTS_PROGRAMS.test(moduleId)));
    return (await super.sort(files)).sort((a, b) => weight(b) - weight(a));
  }
}
