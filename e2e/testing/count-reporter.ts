import type { Reporter, TestModule, TestSuite } from "vitest/node";

/** Ends a run with one plain line. Errors outside any test, as in an import or a hook, count as failures. */
export default class CountReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[]): void {
    const count = (state: "passed" | "failed" | "skipped") =>
      modules.flatMap((module) => [...module.children.allTests(state)]).length;
    const broken = modules
      .flatMap((module): (TestModule | TestSuite)[] => [module, ...module.children.allSuites()])
      .filter((suite) => suite.errors().length > 0);
    const failed = count("failed") + broken.length + unhandledErrors.length;
    const skipped = count("skipped");
    // Reporters are called side by side, so wait until the default one has written its summary.
    setImmediate(() => {
      console.log(`${count("passed")} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`);
    });
  }
}
